"""Reads a voyage of format 1: JSON that held its state, and each island as a scenario with a list of moves."""

import zlib
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from game.content.voyage_files import STOPS
from game.errors import InputError, blaming
from game.history import database, multisave
from game.history.game import Game
from game.sim import commands
from game.sim.engine import Engine
from game.sim.spec import coherence
from game.sim.spec.scenario import Scenario, Seed
from game.voyage import events, home
from game.voyage.events import Counts, Ending, Event, Hold, Moment, Number, Phase, Result, Stores, Table, Terms, Visit
from game.voyage.state import MOST_UNDONE

Shape = TypeVar("Shape")
_MAX_BYTES = 32 * 2**20


class _File(Struct):
    format: int
    checksum: int
    voyage: Raw


class _Offer(Struct):
    task: str
    hint: str
    reward: str
    settlers: Number
    solution: str


class _Name(Struct):
    name: str


class _Leg(Struct):
    offer: _Offer
    scenario: Raw  # The journal has no need of it.
    moves: list[str]
    hash: str
    ending: Ending | None
    has_bonus: bool


class _Home(Struct):
    scenario: Raw
    points: Counts
    hash: str


class OldVoyage(Struct):
    seed: Seed
    tier: Annotated[int, Meta(ge=1)]
    kit: str
    ability: str
    is_relaxed: bool
    is_daily: bool
    began_at: Moment
    charges: Number
    rewinds: Number
    hold: Hold
    settlers: Counts
    boons: dict[str, Table]
    legs: Annotated[list[_Leg], Meta(max_length=STOPS)]
    boons_offered: dict[str, Table]
    home: _Home | None


def read(path: Path) -> OldVoyage:
    with blaming(path):
        if path.stat().st_size > _MAX_BYTES:
            raise InputError("it is larger than the limit of 32 MiB")
        file = _decoded(path.read_bytes(), _File)
        database.refuse_newer(file.format, multisave.FORMAT)
        if zlib.crc32(file.voyage) != file.checksum:
            raise InputError("the voyage is damaged: it has been altered")
        return _decoded(file.voyage, OldVoyage)


def _decoded(data: bytes | Raw, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise InputError(f"the voyage is damaged: {error}") from None


def events_of(old: OldVoyage) -> list[Event]:
    terms = Terms(seed=old.seed, tier=old.tier, kit=old.kit, is_relaxed=old.is_relaxed, is_daily=old.is_daily)
    stores = Stores(aboard=old.settlers, hold=old.hold, charges=old.charges, rewinds=old.rewinds)
    phase, visits = _phase(old), list(map(_visit, old.legs))
    if phase == "island":
        visits[-1] = msgspec.structs.replace(visits[-1], result=None)
    history: list[Event] = [
        events.Began(terms=terms, at=old.began_at, ability=old.ability, stores=stores, boons=old.boons),
        events.CarriedOver(visits=tuple(visits), boons_offered=old.boons_offered, phase=phase),
    ]
    if old.home:
        lasted = tuple(name for name, points in old.home.points.items() if points)
        history.append(events.Ended(is_won=True, reason="arrived", thriving=lasted, points=old.home.points))
    elif phase == "lost":
        history.append(events.Ended(is_won=False, reason="wrecked"))
    return history


def _phase(old: OldVoyage) -> Phase:
    """After a death that he could still take back, he is on the island."""
    endings = [leg.ending for leg in old.legs]
    has_fallen = endings[-1:] in (["died"], ["missed"])
    if endings[-1:] == [None] or (has_fallen and (old.is_relaxed or old.rewinds)):
        return "island"
    if has_fallen or endings.count("undone") > MOST_UNDONE or endings[STOPS - 1 :] == ["undone"]:
        return "lost"
    if old.boons_offered:
        return "boon"
    return "chart" if len(endings) < STOPS else "reckoning"


def _visit(leg: _Leg) -> Visit:
    offer, result = leg.offer, None
    reward = {offer.reward: offer.settlers} if offer.reward else {}
    if leg.ending:
        turns, saved = sum(word != commands.ABILITY for word in leg.moves), reward if leg.ending == "done" else {}
        result = Result(ending=leg.ending, turns=turns, hash=leg.hash, saved=saved, has_bonus=leg.has_bonus)
    name = _decoded(leg.scenario, _Name).name
    return Visit(
        row=0, task=offer.task, name=name, hint=offer.hint, reward=reward, solution=offer.solution, result=result
    )


def games_of(old: OldVoyage, engine: Engine) -> tuple[list[Game], Game | None]:
    """Its islands and its Home, played again by the rules, as the file kept nothing else of them."""
    islands = []
    for leg in old.legs:
        scenario = coherence.check(_decoded(leg.scenario, Scenario))
        islands.append(game := Game.start(scenario, scenario.seed or 0, engine))
        for word in leg.moves:
            game.do(commands.parse(word, scenario))
    if not old.home:
        return islands, None
    settled = Game.start(coherence.check(_decoded(old.home.scenario, Scenario)), old.seed, engine)
    list(home.turns(settled, home.EPILOGUE_TURNS))
    return islands, settled


def hashes_of(old: OldVoyage) -> list[str]:
    """As they were recorded, with Home's last."""
    return [*(leg.hash for leg in old.legs), *([old.home.hash] if old.home else [])]
