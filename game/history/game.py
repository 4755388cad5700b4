"""A game: a world, and the timeline along which it can be moved."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import accumulate

import numpy as np

from game import heap
from game.errors import InputError
from game.history.branches import path_to
from game.history.damage import DamageError
from game.history.mode import Mode
from game.history.packing import keyframe_packer, pack_events, pack_keyframe, restore_keyframe, unpack_events
from game.history.records import Record, Records
from game.history.timeline import DEFAULT_BUDGET, Timeline
from game.sim import commands
from game.sim.asking import variation
from game.sim.commands import Command
from game.sim.engine import PLAIN, Engine
from game.sim.spec.scenario import Scenario
from game.sim.start import opening
from game.sim.world import Events, World, new_events

_LARGE_BOARD, _EVENTS_WORTH_A_THREAD = 100_000, 50_000
_PACKER = ThreadPoolExecutor(1, "packing")  # It packs one turn while the next is played.


class Game:
    def __init__(self, world: World, records: Iterable[Record], position: int, budget: int = DEFAULT_BUDGET) -> None:
        """The world must be at that position already."""
        self.world, self.position = world, position
        self.timeline = Timeline(records, len(world.scenario.species), budget)
        self.mode = Mode.usual(world.scenario)
        # The world may be part of the way into the next record: past these of its commands, none of which took a turn.
        self.ahead: list[tuple[Command, Events]] = []
        self._before_them = b""  # as a keyframe
        self._unkeyed = 0  # events since the last keyframe
        self._open_parts: list[Events] = []  # those of an open record that has not been packed

    @classmethod
    def start(cls, scenario: Scenario, seed: int, engine: Engine = PLAIN, budget: int = DEFAULT_BUDGET) -> "Game":
        world = World(scenario, seed, engine)
        world.fold(events := opening(scenario, seed))
        return cls(world, [_whole_record(world, "", [events], is_key=True)], 0, budget)

    def do(self, command: Command) -> Events:
        """Carries a command out. In the past it branches, unless it is just what happened next."""
        coming = self._next_commands.split()[len(self.ahead) :]
        if coming[:1] == [command.word]:
            return self._go_ahead(command) if len(coming) > 1 else self._finish_record()
        if command.takes_turn and self.timeline.is_open(self.position):
            self.timeline.finish_packing()  # while the world is still as the edits left it
        with self._recording() as done:
            done.append((command, commands.perform(self.world, command)))
        return done[0][1]

    def edit(self, edits: Iterable[Command], continues: bool = False) -> Events:
        """A stroke of the brush, or more of the last. Commands that are refused are passed over, unless all are."""
        refusal = None
        with self._recording(continues) as done:
            for command in edits:
                try:
                    done.append((command, commands.perform(self.world, command)))
                except InputError as error:
                    refusal = error
        if refusal and not done:
            raise refusal
        return np.concatenate([new_events(0), *(events for _, events in done)])

    @contextmanager
    def _recording(self, continues: bool = False) -> Iterator[list[tuple[Command, Events]]]:
        """Adds what is done within it to the timeline."""
        timeline, position, world = self.timeline, self.position, self.world
        fork = self._before_them if self.ahead else pack_keyframe(world) if position < timeline.last else None
        done: list[tuple[Command, Events]] = []
        yield done
        words, parts = [command.word for command, events in done if len(events)], [events for _, events in done]
        if not words:
            return
        earlier = ""
        if fork:
            earlier = self._next_commands[: len(" ".join(command.word for command, _ in self.ahead))]
            parts, self.ahead = [*(events for _, events in self.ahead), *parts], []
            timeline.branch(position, fork)
        elif timeline.is_open(position):
            held = self._open_parts if timeline.is_packing else [self.events_at(position)]
            held.extend(parts)
            earlier, parts = timeline.commands_at(position), held
        if earlier:
            earlier += "\n" if ":" in earlier.rsplit(maxsplit=1)[-1] and not continues else " "
        takes_turn, count = done[-1][0].takes_turn, sum(len(events) for _, events in done)
        is_key = takes_turn and self._is_keyframe_due()
        self._unkeyed = 0 if is_key else self._unkeyed + count
        if takes_turn:
            self._add_turn(earlier + " ".join(words), parts, is_key)
        else:
            self._add_edits(earlier + " ".join(words), parts)
        self.position = timeline.last

    def _add_turn(self, words: str, parts: list[Events], is_key: bool) -> None:
        world = self.world
        if sum(map(len, parts)) < _EVENTS_WORTH_A_THREAD or not world.engine.is_compiled:
            self.timeline.append(_whole_record(world, words, parts, is_key))
            return
        world.lend_log()
        events = _PACKER.submit(_packed, parts, world.engine)  # while this thread hashes and copies the world
        record, finish = _record(world, words, is_key)
        self.timeline.append(record, _PACKER.submit(lambda: finish(events.result())).result)
        if world.turn % 3 == 0 and self.timeline.weight > self.timeline.budget * 3 // 4:
            _PACKER.submit(heap.give_back_the_gaps)  # Not sooner, as filling them again takes time.

    def _add_edits(self, words: str, parts: list[Events]) -> None:
        """More may follow, so nothing is hashed or packed until the record is asked for, which any seek does first."""
        world, self._open_parts = self.world, parts
        stand_in = Record(world.turn, words, "", world.counts.astype("<i4").tobytes(), b"", None)
        self.timeline.append(stand_in, lambda: _whole_record(world, words, parts, is_key=False))

    def _is_keyframe_due(self) -> bool:
        """A large keyframe takes much room, so a large board has few, unless its turns are slow to fold."""
        turn, cells = self.world.turn, self.world.scenario.cells
        return turn % 16 == 0 if cells <= _LARGE_BOARD else turn % 24 == 0 or self._unkeyed > 3 * cells

    @property
    def can_replay(self) -> bool:
        return self.position < self.timeline.last and self.timeline.records[self.position + 1].events is not None

    @property
    def _next_commands(self) -> str:
        return self.timeline.records[self.position + 1].commands if self.can_replay else ""

    @property
    def is_among_strokes(self) -> bool:
        """Whether a step through time may end between two positions."""
        return bool(self.ahead) or "\n" in self._next_commands + self.timeline.commands_at(self.position)

    def step_through_time(self, by: int) -> None:
        """One step back or on. Each stroke of the brush is a step, and so is each turn."""
        position, done = self.position, len(self.ahead)
        if by > 0 and (later := [stop for stop in self._stops_after(position) if stop > done]):
            self.seek(position, later[0])
        elif by < 0 and done:
            self.seek(position, max((stop for stop in self._stops_after(position) if stop < done), default=0))
        elif by < 0 and position and (stops := self._stops_after(position - 1)):
            self.seek(position - 1, stops[-1])
        else:
            self.seek(self.timeline.nearest_kept(position + by, by))

    def _stops_after(self, position: int) -> list[int]:
        """How many of the next record's commands have been given, at the end of each stroke within it."""
        timeline = self.timeline
        if position == timeline.last or not timeline.kept[position] or timeline.records[position + 1].events is None:
            return []
        return list(accumulate(len(line.split()) for line in timeline.records[position + 1].commands.split("\n")[:-1]))

    def _go_ahead(self, command: Command) -> Events:
        if not self.ahead:
            self._before_them = pack_keyframe(self.world)
        self.ahead.append((command, commands.perform(self.world, command)))
        return self.ahead[-1][1]

    def _finish_record(self) -> Events:
        """Folds the events that are left of the next record."""
        events = self.events_at(self.position + 1)[sum(len(events) for _, events in self.ahead) :]
        self.world.fold(events)
        self.position, self.ahead = self.position + 1, []
        self._confirm()
        return events

    def replay(self) -> Events:
        """Goes on to what happened next, skipping turns that were thinned out."""
        if not self.can_replay:
            self.seek(self.timeline.nearest_kept(self.position + 1, 1))
            return new_events(0)
        return self._finish_record()

    def seek(self, position: int, ahead: int = 0) -> None:
        """To that position, or the nearest earlier one that is kept, by keyframes and events and never the rules.

        It then gives that many of the commands that came before the next turn.
        """
        position = self.timeline.nearest_kept(position)
        start = self.timeline.keyframe_before(position)
        if start <= self.position <= position and not self.ahead:
            start = self.position
        else:
            restore_keyframe(self.timeline.records[start].keyframe or b"", self.world)
        for step in range(start + 1, position + 1):
            self.world.fold(self.events_at(step))
        self.position, self.ahead = position, []
        self._confirm()
        for word in self._next_commands.split()[:-1][:ahead]:
            self._go_ahead(commands.parse(word, self.world.scenario))

    def forget_the_future(self) -> None:
        """For good, where a turn that is taken back must leave no branch."""
        past = self.timeline.records[: self.position + 1]
        self.timeline = Timeline(past, len(self.world.scenario.species), self.timeline.budget)

    def bring_back(self) -> None:
        """Swaps the present future for the one that the last branch replaced, and goes to where they part."""
        if replaced := self.timeline.replaced:
            self.switch(replaced.label.number, replaced.after)

    def switch(self, number: int, position: int | None = None) -> None:
        """Onto a kept branch, at that position or else the present one."""
        if path := path_to(number, self.timeline.forks):
            position = self.position if position is None else position
            self.seek(min(self.position, path[0].after))
            self.timeline.switch(number)
            self.seek(position)

    def twin(self) -> "Game":
        """A game of its own, with the same past and no future."""
        self.seek(self.position - self.timeline.is_open(self.position))
        past = self.timeline.records.copy()
        past.splice(self.position, Records())
        return Game(self.world.copy(), past, self.position, self.timeline.budget)

    def events_at(self, position: int) -> Events:
        packed = self.timeline.records[position].events
        return new_events(0) if packed is None else unpack_events(packed, self.world)

    def _confirm(self) -> None:
        record = self.timeline.records[self.position]
        if self.world.hash() != record.hash or self.world.turn != record.turn:
            raise DamageError(f"turn {record.turn} does not come out as it was recorded")


def _whole_record(world: World, words: str, parts: list[Events], is_key: bool) -> Record:
    _, finish = _record(world, words, is_key)
    return finish(_packed(parts, world.engine))


def _packed(parts: list[Events], engine: Engine) -> bytes:
    return pack_events(np.concatenate(parts) if len(parts) > 1 else parts[0], engine)


def _record(world: World, words: str, is_key: bool) -> tuple[Record, Callable[[bytes], Record]]:
    """With nothing packed yet, and the way to finish it with its events, which does not look at the world."""
    counts = world.counts.astype("<i4").tobytes()
    if is_key and len(world.genes):
        counts += variation.samples(world)
    bare = Record(world.turn, words, world.hash(), counts, b"", None)
    keyframe = keyframe_packer(world) if is_key else None
    return bare, lambda events: bare._replace(events=events, keyframe=keyframe() if keyframe else None).sealed()


def first_divergence(scenario: Scenario, seed: int, records: Iterable[Record], engine: Engine) -> int | None:
    """Plays the records' commands through the rules, and returns the first turn whose hash differs."""
    world = World(scenario, seed, engine)
    world.fold(opening(scenario, seed))
    for record in records:
        try:
            for word in record.commands.split():
                commands.perform(world, commands.parse(word, scenario))
        except InputError:
            return record.turn
        if world.hash() != record.hash:
            return record.turn
    return None
