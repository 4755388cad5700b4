"""resvg, as it runs in a child process, where a drawing that never ends or eats all memory harms nothing."""

import faulthandler
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

SIZES = (128, 512)
MAX_SECONDS, MAX_MEMORY = 5, 2**30
_FAMILY = "Source Sans Pro"


def render_each(drawings: Sequence[bytes]) -> Iterator[tuple[bytes, ...] | str]:
    """A PNG of each size, or why there is none. Where resvg itself will not load, there are no sizes."""
    import font_source_sans_pro

    try:
        import resvg_py
    except ImportError:  # as under Wine 8, which lacks a library of Windows 10
        yield from (() for _ in drawings)
        return

    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Its last words are of no use to a player.
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # There is a lower limit already.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    for drawing in drawings:
        faulthandler.dump_traceback_later(MAX_SECONDS, exit=True, file=2)
        fonts = [str(font_source_sans_pro.font_directory)] if b"text" in drawing else []
        try:
            yield tuple(
                resvg_py.svg_to_bytes(
                    drawing.decode(),
                    width=size,
                    height=size,
                    dpi=96,
                    languages=["en"],
                    skip_system_fonts=True,
                    font_dirs=fonts,
                    font_family=_FAMILY,
                    serif_family=_FAMILY,
                    sans_serif_family=_FAMILY,
                    monospace_family=_FAMILY,
                    cursive_family=_FAMILY,
                    fantasy_family=_FAMILY,
                )
                for size in SIZES
            )
        except ValueError as error:
            yield f"it cannot be read as SVG ({error})"
