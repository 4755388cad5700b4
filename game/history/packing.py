"""Events and keyframes as bytes, and back. Compiled code trusts its indices, so all that is read is checked here."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.history.columns import squeeze, unsqueeze, unzigzag, zigzag
from game.history.damage import require, within
from game.sim.engine import Engine
from game.sim.spec.amendment import PREFIX
from game.sim.spec.scenario import MAX_TURN
from game.sim.spec.species import MAX_CARRIED
from game.sim.state import events as happenings
from game.sim.state.arrays import LONG_AGO, MAX_STRENGTH, WALL
from game.sim.state.kernels import LONG_HOP, Packing
from game.sim.state.parts import Contents
from game.sim.world import BODY, EVENT, NOW, TALLY, Events, World

_MOST_NUMBERS = 64_000_000
_MOST_EVENTS_A_CELL = 1000
_BROUGHT_BY_TRAITS = {"mood", "hands", "genes", "vitals", "loads", "dives"}
_CAUSES = np.array([kind.causes for kind in happenings.KINDS])
_OF_THE_HANDS = [what for what, kind in enumerate(happenings.KINDS) if kind.part == "hands"]


def pack_events(events: Events, engine: Engine) -> bytes:
    count = len(events)
    packing = Packing.of(count, engine.expose)
    found = engine.split_events(engine.expose(events.view(np.int64)), engine.bundle(packing))
    forms, _, codes, hops, long_hops = map(np.asarray, packing)
    reaches, details = forms[: 2 * found].reshape(-1, 2).T
    long_hops = long_hops[: np.count_nonzero(hops == LONG_HOP)]
    return squeeze([codes, hops, long_hops, zigzag(reaches), details.view(np.uint64)])


def unpack_events(packed: bytes, world: World) -> Events:
    most = min(_MOST_NUMBERS, _MOST_EVENTS_A_CELL * world.grid.size + 1_000_000)
    codes, hops, long_hops, reaches, details = unsqueeze(packed, 5, most, narrow=2)
    lengths = len(hops), len(details), int(np.count_nonzero(hops == LONG_HOP))
    require(
        (len(codes), len(reaches), len(long_hops)) == lengths and within(hops, 0, LONG_HOP),
        "a turn's events are incomplete",
    )
    require(within(codes, 0, len(details) - 1), "an event is of no known form")
    require(within(reaches, 0, 2 * world.grid.size), "an event lies off the board")
    words = np.stack([unzigzag(reaches), details], axis=1, dtype=np.int64).ravel()
    _check_forms(words.view(EVENT), world)
    if (crouches := words.view(EVENT)["what"] == happenings.CROUCHED).any():
        require(np.isin(words[::2][crouches], [0, *world.grid.directions.values()]), "a pounce leads nowhere")
    columns: tuple[Any, ...] = (
        words,
        np.zeros(0, np.uint32),
        codes.astype(np.uint32),
        hops.astype(np.uint8, copy=False),
        long_hops.astype(np.uint32),
    )
    events, engine = np.empty(len(codes), EVENT), world.engine
    packing = engine.bundle(Packing(*map(engine.expose, columns)))
    turns = engine.join_events(world.state(), packing, engine.expose(events.view(np.int64)))
    require(turns >= 0, "an event lies off the board")
    require(turns <= 1, "a turn begins twice")
    return events


def _check_forms(forms: Events, world: World) -> None:
    what, scenario = forms["what"], world.scenario
    require(within(what, 0, len(_CAUSES) - 1) and (forms["why"] < _CAUSES[what]).all(), "an event is of no known kind")
    painted = what == happenings.PAINTED
    last_who = np.where(painted, len(scenario.grounds) - 1, len(scenario.species))
    require((forms["who"] <= last_who) & (forms["whom"] <= len(scenario.species)), "an event names a stranger")
    if what.max(initial=0) > happenings.PAINTED:
        # A change of traits can bring these parts, in a turn yet to be folded. `apply` checks that they are there.
        used = {part.name for part in world.parts} | (_BROUGHT_BY_TRAITS if world.amendments else set())
        changes = forms[what == happenings.CHANGED]
        numbers = changes["strength"].astype(np.int64) << 16 | changes["against"]
        require(within(numbers, 0, len(world.amendments) - 1), "an event names a change that was never made")
        require(all(happenings.KINDS[one].part in used for one in what.tolist()), "an event has no place here")
        by_hand = np.isin(what, _OF_THE_HANDS)
        require((forms["strength"] < MAX_CARRIED) | ~by_hand, "an event names a hand that he lacks")


def _on_board(cells: NDArray[np.int64], world: World) -> NDArray[np.bool_]:
    # Whatever is out of range is clipped to the first or the last cell, and both are walls.
    inside: NDArray[np.bool_] = world.kind.take(cells, mode="clip") != WALL
    return inside


def pack_keyframe(world: World) -> bytes:
    return keyframe_packer(world)()


def keyframe_packer(world: World) -> Callable[[], bytes]:
    """It holds a copy of the state, so it may be called later and on any thread."""
    cells, later = world.living, [part.name for part in world.later_parts]
    contents = world.contents(cells)
    contents |= {part.name: contents[part.name].copy() for part in world.parts if part.per != "organism"}
    # The changes in force come first, as text, since they decide which columns follow.
    changes = "\n".join(world.scenario.changes).encode()
    return lambda: (changes and changes + b"\0") + squeeze(_columns(cells, contents, later))


def _columns(cells: NDArray[np.int32], contents: Contents, later: list[str]) -> Iterator[NDArray[Any]]:
    """One at a time, as each may take megabytes."""
    bodies, turn = contents["body"], int(contents["clock"]["turn"][0])
    yield zigzag(contents["clock"].view(np.int64))
    yield contents["tally"].view(np.int64)
    yield contents["ground"]
    yield zigzag(np.diff(cells, prepend=np.int32(0)))
    yield contents["kind"]
    yield bodies["strength"]
    yield turn - bodies["born"]
    yield turn - bodies["fed"]
    yield np.maximum(bodies["bred"], 0)
    yield from (zigzag(contents[name].view(np.int32)).view(np.uint32) for name in later)


def restore_keyframe(packed: bytes, world: World) -> None:
    changes, _, packed = packed.partition(b"\0") if packed.startswith(PREFIX.encode()) else (b"", b"", packed)
    world.amend(tuple(changes.decode(errors="replace").split()))
    size, species, later = world.grid.size, len(world.scenario.species), world.later_parts
    columns = unsqueeze(packed, 9 + len(later), (7 + sum(part.dtype.itemsize // 4 for part in later)) * size + 4000)
    clock, tally, ground, hops, kinds, strengths, ages, unfed, bred, *rest = columns
    clock, tally = clock.astype(np.int64), tally.astype(np.int64)
    require(clock.nbytes == NOW.itemsize and tally.nbytes == world.tally.nbytes, "a keyframe is incomplete")
    require({*map(len, (kinds, strengths, ages, unfed, bred))} == {len(hops)}, "a keyframe is incomplete")
    require(len(ground) == size and within(ground, 0, len(world.scenario.grounds) - 1), "a keyframe has unknown ground")
    now, cells = unzigzag(clock).view(NOW), np.cumsum(unzigzag(hops))
    turn, player = int(now["turn"][0]), int(now["player"][0])
    require(len(cells) <= size and _on_board(cells, world).all(), "an organism lies off the board")
    require(within(kinds, 1, species) and within(now["killer"], 0, species), "a keyframe names a stranger")
    require(player == 0 or player in cells, "the player is nowhere")
    require(
        within(now["died_of"], 0, happenings.DEATHS[-1]) and within(strengths, 0, MAX_STRENGTH), "a number is absurd"
    )
    require(0 <= turn <= MAX_TURN and all(within(times, 0, turn) for times in (ages, unfed, bred)), "a time is absurd")
    bodies = np.zeros(len(cells), BODY)
    bodies["strength"], bodies["born"], bodies["fed"] = strengths, turn - ages, turn - unfed
    bodies["bred"] = np.where(bred == 0, LONG_AGO, bred)
    contents: Contents = {"clock": now, "tally": tally.view(TALLY), "ground": ground, "kind": kinds, "body": bodies}
    for part, numbers in zip(later, rest, strict=True):
        length = len(cells) if part.per == "organism" else part.length(world.scenario, world.grid)
        require(4 * len(numbers) == length * part.dtype.itemsize, "a keyframe is incomplete")
        contents[part.name] = unzigzag(numbers).astype(np.int32).view(part.dtype)
    _check_later_parts(contents, world)
    world.restore(cells, contents)


def _check_later_parts(contents: Contents, world: World) -> None:
    if "mood" in contents:
        require(np.isin(contents["mood"]["aim"], [0, *world.grid.directions.values()]), "a pounce leads nowhere")
    if "hands" in contents:
        hands = contents["hands"]
        require(within(hands["kind"], 0, len(world.scenario.species)), "the player carries a stranger")
        require("mood" in contents or not hands["rest"].any(), "a time is absurd")
    if "loads" in contents:
        loads = contents["loads"]
        require(within(loads["kind"], 0, len(world.scenario.species)), "an organism carries a stranger")
        require("mood" in contents or not loads["rest"].any(), "a time is absurd")
    if "dives" in contents:
        marked = contents["dives"]["cell"]
        require(_on_board(marked[marked != 0], world), "a dive leads nowhere")
