"""A game at rest: an unchanging copy that can be written out while play goes on."""

import time
import zlib
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta

from game.errors import InputError
from game.history.branches import Branch, Fork, Label, is_a_tree, path_to
from game.history.damage import DamageError, require, within
from game.history.game import Game
from game.history.mode import Mode
from game.history.records import Record, Records
from game.history.timeline import DEFAULT_BUDGET, Timeline
from game.sim.asking.player import outcome_of
from game.sim.asking.variation import SAMPLE
from game.sim.engine import PLAIN, Engine
from game.sim.spec import coherence
from game.sim.spec.amendment import PREFIX
from game.sim.spec.orders import parse
from game.sim.spec.scenario import MAX_TURN, Scenario, Seed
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
    amendments: tuple[str, ...] = ()  # the table of `set:` commands that events refer to
    line: Label = msgspec.field(default_factory=Label)
    forks: Annotated[tuple[Fork, ...], Meta(max_length=1000)] = ()

    @property
    def is_unplayed(self) -> bool:
        return self.records == 1

    def has_the_turns_of(self, other: "Header") -> bool:
        return (self.records, self.records_checksum) == (other.records, other.records_checksum)

    def check(self) -> "Header":
        require(is_a_tree(self.forks, self.line, self.records - 1), "its branches are wrong")
        require(not self.scenario.changes, "its world does not start unchanged")
        try:
            coherence.check(self.scenario)
            for word in self.amendments:
                require(word.startswith(PREFIX) and parse(word, self.scenario).word == word, "a change is misspelt")
        except InputError as error:
            raise error if isinstance(error, DamageError) else DamageError(error.problems[0]) from None
        kinds, ground = (np.frombuffer(part, np.uint8) for part in (self.preview.kinds, self.preview.ground))
        known = within(kinds, 0, len(self.scenario.species)) and within(ground, 0, len(self.scenario.grounds) - 1)
        require(known and len(kinds) == len(ground) and len(kinds) % self.preview.width == 0, "its picture is wrong")
        return self


class Saved(NamedTuple):
    header: Header
    records: Sequence[Record]
    branches: tuple[Branch, ...] = ()

    @classmethod
    def of(cls, game: Game, name: str = "") -> "Saved":
        world, timeline, records = game.world, game.timeline, game.timeline.records.copy()
        branches = tuple(one._replace(records=one.records.copy()) for one in timeline.branches)
        where = (world.turn, game.position, len(records), _checksum(records, branches), Preview.around_player(world))
        how = (bool(outcome_of(world)), game.mode, len(game.ahead), tuple(world.amendments))
        header = Header(name, time.time(), world.origin, world.seed, *where, *how, timeline.line, timeline.forks)
        return cls(header, records, branches)

    def check(self) -> "Saved":
        header, records = self.header, self.records
        for first, line in [(0, records), *((one.after + 1, one.records) for one in self.branches)]:
            _check_records(line, first, 4 * len(header.scenario.species))
        is_whole = tuple(one.fork for one in self.branches) == header.forks and len(records) == header.records
        is_whole &= _checksum(records, self.branches) == header.records_checksum
        require(is_whole, "turns are missing or altered")
        require(header.position < len(records) and records[0].keyframe is not None, "it has no beginning")
        return self

    def records_of(self, number: int) -> list[Record]:
        """Of a branch, from turn 0."""
        records, branches = list(self.records), {one.label: one for one in self.branches}
        for fork in path_to(number, self.header.forks):
            records[fork.after + 1 :] = branches[fork.label].records
        return records

    def at(self, turn: int | None) -> "Saved":
        """The same game, to be resumed at some turn of its past."""
        if turn is None:
            return self
        if turn > self.records[-1].turn:
            raise InputError(f"it has no turn {turn}; its last is {self.records[-1].turn}")
        timeline = Timeline(self.records, len(self.header.scenario.species))
        if (kept := timeline.nearest_kept(turn)) != turn:
            later = timeline.nearest_kept(turn, 1)
            raise InputError(f"turn {turn} was thinned out to save memory; the nearest kept are {kept} and {later}")
        return self._replace(header=msgspec.structs.replace(self.header, turn=turn, position=turn, ahead=0))

    def resume(self, engine: Engine = PLAIN, budget: int = DEFAULT_BUDGET) -> Game:
        game = Game(World(self.header.scenario, self.header.seed, engine), self.records, -1, budget)
        game.mode = self.header.mode or game.mode
        game.world.amendments += self.header.amendments
        game.timeline.take_in(self.header.line, self.branches)
        game.seek(self.header.position, self.header.ahead)
        return game


def _check_records(records: Sequence[Record], first: int, row: int) -> None:
    for position, record in enumerate(records, first):
        is_open = 0 < position == first + len(records) - 1 and record.turn == position - 1
        fits = len(record.counts) >= row and (len(record.counts) - row) % SAMPLE.itemsize == 0
        sound = record.sealed() == record and (record.turn == position or is_open) and fits
        require(sound, f"the record of turn {position} has been altered")


def _checksum(records: Sequence[Record], branches: Sequence[Branch]) -> int:
    numbers = Records(records).checksums() + [number for one in branches for number in one.records.checksums()]
    return zlib.crc32(np.array(numbers, "<u4").tobytes())
