"""Voyages on disk: the one under way, and the journal of those that have ended."""

import zlib
from pathlib import Path
from typing import NamedTuple

import msgspec

from game import disk, folders
from game.errors import InputError, blaming
from game.language import tr
from game.sim.engine import Engine
from game.sim.spec import coherence
from game.sim.start import begun
from game.voyage import settling
from game.voyage.catalogue import Catalogue
from game.voyage.run import FORMAT, Voyage

SUFFIX = ".voyage"
_MAX_BYTES = 32 * 2**20


class _File(msgspec.Struct):
    format: int
    checksum: int
    voyage: msgspec.Raw


def path_of(voyage: Voyage) -> Path:
    """Each has a file of its own from its start, so a new one replaces none."""
    return folders.user_folder() / "voyages" / f"{round(1000 * voyage.began_at):015}-{voyage.seed}{SUFFIX}"


def encoded(voyage: Voyage) -> bytes:
    body = msgspec.json.encode(voyage)
    return msgspec.json.encode(_File(FORMAT, zlib.crc32(body), msgspec.Raw(body)))


def write(path: Path, data: bytes) -> None:
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        disk.write(path, data)


def read(path: Path) -> Voyage:
    with blaming(path):
        if path.stat().st_size > _MAX_BYTES:
            raise InputError("it is larger than the limit of 32 MiB")
        try:
            file = msgspec.json.decode(path.read_bytes(), type=_File)
            if file.format > FORMAT:
                raise InputError(
                    tr(
                        "it was saved by a newer Wildgrid, in format {n}; this one reads up to {most}",
                        n=file.format,
                        most=FORMAT,
                    )
                )
            if zlib.crc32(file.voyage) != file.checksum:
                raise InputError("the voyage is damaged: it has been altered")
            voyage = msgspec.json.decode(file.voyage, type=Voyage)
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"the voyage is damaged: {error}") from None
        scenarios = [leg.scenario for leg in voyage.legs] + [offer.scenario for offer in voyage.offers]
        for scenario in scenarios + ([voyage.home.scenario] if voyage.home else []):
            coherence.check(scenario)
        return voyage


def first_divergence(voyage: Voyage, engine: Engine) -> int | None:
    """The first stop whose moves no longer give the world that they gave, home being the last."""
    for stop, leg in enumerate(voyage.legs, 1):
        if leg.world(engine).hash() != leg.hash:
            return stop
    if voyage.home:
        world = begun(voyage.home.scenario, voyage.seed, engine)
        for _ in range(settling.TURNS):
            world.play()
        return None if world.hash() == voyage.home.hash else len(voyage.legs) + 1
    return None


class Journal(NamedTuple):
    """What is open and what is best follow from the voyages themselves."""

    voyages: list[Voyage]  # newest first
    problems: list[str]

    @classmethod
    def read(cls) -> "Journal":
        journal = cls([], [])
        for path in sorted((folders.user_folder() / "voyages").glob(f"*{SUFFIX}"), reverse=True):
            try:
                journal.voyages.append(read(path))
            except InputError as error:
                journal.problems.append(error.problems[0])
        return journal

    @property
    def under_way(self) -> Voyage | None:
        """The newest, if it can go on: after a death, that is while it has a rewind."""
        newest = next(iter(self.voyages), None)
        return newest if newest and newest.phase != "won" and (newest.phase != "lost" or newest.can_rewind) else None

    @property
    def wins(self) -> list[Voyage]:
        return [voyage for voyage in self.voyages if voyage.phase == "won"]

    def open_tiers(self, catalogue: Catalogue) -> int:
        return min(len(catalogue.tiers), 1 + max((voyage.tier for voyage in self.wins), default=0))

    def open_kits(self, catalogue: Catalogue) -> list[str]:
        return [name for name, kit in catalogue.kits.items() if kit.wins <= len(self.wins)]

    def best(self, tier: int, is_relaxed: bool) -> int:
        return max((one.score for one in self.wins if (one.tier, one.is_relaxed) == (tier, is_relaxed)), default=0)
