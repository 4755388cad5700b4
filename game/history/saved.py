"""A game at rest: an unchanging copy that can be written out while play goes on."""

import time
import zlib
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta

from game.errors import InputError
from game.history.columns import DamageError, require, within
from game.history.game import Game
from game.history.mode import Mode
from game.history.records import Record, Records
from game.history.timeline import DEFAULT_BUDGET, Timeline
from game.sim import coherence
from game.sim.engine import PLAIN, Engine
from game.sim.player import outcome_of
from game.sim.scenario import MAX_TURN, Scenario, Seed
from game.sim.world import World

_PREVIEW_RADIUS = 6
_Turn = Annotated[int, Meta(ge=0, le=MAX_TURN)]


class Preview(msgspec.Struct, frozen=True):
    """A corner of the board as data, so that it is drawn with today's sprites and `sim` can make one."""

    width: Annotated[int, Meta(ge=1, le=64)]
    kinds: Annotated[bytes, Meta(min_length=1, max_length=4096)]
    ground: bytes

    @classmethod
    def around_player(cls, world: World) -> "Preview":
        grid = world.grid
        area = grid.around(world.now.player or grid.cell(grid.width // 2, grid.height // 2), _PREVIEW_RADIUS)
        kinds, ground = grid.rows(world.kind, area), grid.rows(world.ground, area)
        return cls(kinds.shape[1], kinds.tobytes(), ground.tobytes())


class Header(msgspec.Struct, frozen=True):
    name: Annotated[str, Meta(max_length=200)]
    saved_at: Annotated[float, Meta(ge=0, le=32e9)]
    scenario: Scenario
    seed: Seed
    turn: _Turn
    position: _Turn
    records: _Turn
    records_checksum: int
    preview: Preview
    is_settled: bool = False  # Its goal is won or lost.
    mode: Mode | None = None  # The first saves have none.
    ahead: _Turn = 0  # how many of the next record's commands have been given

    @property
    def is_unplayed(self) -> bool:
        return self.records == 1

    def has_the_turns_of(self, other: "Header") -> bool:
        return (self.records, self.records_checksum) == (other.records, other.records_checksum)

    def check(self) -> "Header":
        try:
            coherence.check(self.scenario)
        except InputError as error:
            raise DamageError(error.problems[0]) from None
        kinds, ground = (np.frombuffer(part, np.uint8) for part in (self.preview.kinds, self.preview.ground))
        known = within(kinds, 0, len(self.scenario.species)) and within(ground, 0, len(self.scenario.grounds) - 1)
        require(known and len(kinds) == len(ground) and len(kinds) % self.preview.width == 0, "its picture is wrong")
        return self


class Saved(NamedTuple):
    header: Header
    records: Sequence[Record]

    @classmethod
    def of(cls, game: Game, name: str = "") -> "Saved":
        world, records = game.world, Records(game.timeline.records)
        where = (world.turn, game.position, len(records), _checksum(records), Preview.around_player(world))
        header = Header(name, time.time(), world.scenario, world.seed, *where, bool(outcome_of(world)), game.mode)
        return cls(msgspec.structs.replace(header, ahead=len(game.ahead)), records)

    def check(self) -> "Saved":
        records, row = self.records, 4 * len(self.header.scenario.species)
        for position, record in enumerate(records):
            is_open = 0 < position == len(records) - 1 and record.turn == position - 1
            sound = record.sealed() == record and (record.turn == position or is_open) and len(record.counts) == row
            require(sound, f"the record of turn {position} has been altered")
        require(_checksum(records) == self.header.records_checksum, "turns are missing or altered")
        require(self.header.position < len(records) and records[0].keyframe is not None, "it has no beginning")
        return self

    def at(self, turn: int | None) -> "Saved":
        """The same game, to be resumed at some turn of its past."""
        if turn is None:
            return self
        if turn > self.records[-1].turn:
            raise InputError(f"it has no turn {turn}; its last is {self.records[-1].turn}")
        timeline = Timeline(self.records)
        if (kept := timeline.nearest_kept(turn)) != turn:
            later = timeline.nearest_kept(turn, 1)
            raise InputError(f"turn {turn} was thinned out to save memory; the nearest kept are {kept} and {later}")
        return self._replace(header=msgspec.structs.replace(self.header, turn=turn, position=turn, ahead=0))

    def resume(self, engine: Engine = PLAIN, budget: int = DEFAULT_BUDGET) -> Game:
        game = Game(World(self.header.scenario, self.header.seed, engine), self.records, -1, budget)
        game.mode = self.header.mode or game.mode
        game.seek(self.header.position, self.header.ahead)
        return game


def _checksum(records: Sequence[Record]) -> int:
    return zlib.crc32(np.array(Records(records).checksums(), "<u4").tobytes())
