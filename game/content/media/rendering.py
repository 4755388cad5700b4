"""A mod's drawings as PNGs: from the cache, or else from the renderer."""

from collections.abc import Iterable
from contextlib import closing

import msgspec

from game.children import Child
from game.content.media import picture_cache
from game.content.media.renderer import MAX_MEMORY, MAX_SECONDS, SIZES, render_each

Rendering = tuple[bytes, ...]
_MAKER = f"resvg 2 {SIZES}"
_TOO_MUCH = f"it cannot be drawn within the limits of {MAX_SECONDS} seconds and {MAX_MEMORY // 2**30} GiB; simplify it"
_hopeless: set[int] = set()  # the hashes of those, so that each costs its seconds once


def render(drawings: Iterable[bytes]) -> dict[bytes, Rendering | str]:
    """Text says why there is no picture."""
    done: dict[bytes, Rendering | str] = {}
    waiting = []
    for drawing in dict.fromkeys(drawings):
        if kept := picture_cache.recall(_MAKER, drawing):
            done[drawing] = msgspec.msgpack.decode(kept, type=Rendering)
        elif hash(drawing) in _hopeless:
            done[drawing] = _TOO_MUCH
        else:
            waiting.append(drawing)
    while waiting:
        fresh = _until_one_fails(waiting)
        sound = {
            drawing: msgspec.msgpack.encode(made) for drawing, made in fresh.items() if made and isinstance(made, tuple)
        }
        picture_cache.keep(_MAKER, sound)
        done, waiting = done | fresh, waiting[len(fresh) :]
    return done


def _until_one_fails(drawings: list[bytes]) -> dict[bytes, Rendering | str]:
    done: dict[bytes, Rendering | str] = {}
    try:
        child = Child(render_each, drawings)
    except OSError as error:
        return dict.fromkeys(drawings, f"the renderer could not be started: {error.strerror}")
    with closing(child):
        for drawing in drawings:
            try:
                done[drawing] = child.receive()
            except ChildProcessError:
                _hopeless.add(hash(drawing))
                return done | {drawing: _TOO_MUCH}
    return done
