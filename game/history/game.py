"""A game: a world, and the timeline along which it can be moved."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np

from game.errors import InputError
from game.history.columns import DamageError
from game.history.mode import Mode
from game.history.packing import pack_events, pack_keyframe, restore_keyframe, unpack_events
from game.history.timeline import DEFAULT_BUDGET, Record, Timeline
from game.sim import commands
from game.sim.commands import Command
from game.sim.engine import PLAIN, Engine
from game.sim.scenario import Scenario
from game.sim.start import opening
from game.sim.world import Events, World, new_events

_LARGE_BOARD = 100_000


class Game:
    def __init__(self, world: World, records: Iterable[Record], position: int, budget: int = DEFAULT_BUDGET) -> None:
        """The world must be at that position already."""
        self.world, self.timeline, self.position = world, Timeline(records, budget), position
        self.mode = Mode.usual(world.scenario)

    @classmethod
    def start(cls, scenario: Scenario, seed: int, engine: Engine = PLAIN, budget: int = DEFAULT_BUDGET) -> "Game":
        world = World(scenario, seed, engine)
        world.fold(events := opening(scenario, seed))
        return cls(world, [_record(world, "", events, keyframe=True)], 0, budget)

    def do(self, command: Command) -> Events:
        """Carries a command out. In the past it branches, unless it is just what happened next."""
        timeline, position = self.timeline, self.position
        if self.can_replay and timeline.records[position + 1].commands == command.word and command.takes_turn:
            return self.replay()
        with self._recording() as done:
            done.append((command, commands.perform(self.world, command)))
        return done[0][1]

    def edit(self, edits: Iterable[Command]) -> Events:
        """Many commands that take no turn, recorded at once. Those that are refused are passed over, unless all are."""
        refusal = None
        with self._recording() as done:
            for command in edits:
                try:
                    done.append((command, commands.perform(self.world, command)))
                except InputError as error:
                    refusal = error
        if refusal and not done:
            raise refusal
        return np.concatenate([new_events(0), *(events for _, events in done)])

    @contextmanager
    def _recording(self) -> Iterator[list[tuple[Command, Events]]]:
        """Adds what is done within it to the timeline."""
        timeline, position, world = self.timeline, self.position, self.world
        fork = pack_keyframe(world) if position < timeline.last else None
        done: list[tuple[Command, Events]] = []
        yield done
        words, parts = [command.word for command, events in done if len(events)], [events for _, events in done]
        if not words:
            return
        if fork:
            timeline.branch(position, fork)
        elif timeline.is_open(position):
            words, parts = [timeline.records[position].commands, *words], [self.events_at(position), *parts]
        # A large keyframe costs as much as a turn, so large boards trade slower seeks for faster play.
        spacing = 24 if world.scenario.cells > _LARGE_BOARD else 16
        is_key = done[-1][0].takes_turn and world.turn % spacing == 0
        timeline.append(_record(world, " ".join(words), np.concatenate(parts) if len(parts) > 1 else parts[0], is_key))
        self.position = timeline.last

    @property
    def can_replay(self) -> bool:
        return self.position < self.timeline.last and self.timeline.records[self.position + 1].events is not None

    def replay(self) -> Events:
        """Goes on to what happened next, skipping turns that were thinned out."""
        if not self.can_replay:
            self.seek(self.timeline.nearest_kept(self.position + 1, 1))
            return new_events(0)
        events = self.events_at(self.position + 1)
        self.world.fold(events)
        self.position += 1
        self._confirm()
        return events

    def seek(self, position: int) -> None:
        """To that position, or the nearest earlier one that is kept. It uses keyframes and events, never the rules."""
        position = self.timeline.nearest_kept(position)
        start = self.timeline.keyframe_before(position)
        if start <= self.position <= position:
            start = self.position
        else:
            restore_keyframe(self.timeline.records[start].keyframe or b"", self.world)
        for step in range(start + 1, position + 1):
            self.world.fold(self.events_at(step))
        self.position = position
        self._confirm()

    def bring_back(self) -> None:
        """Swaps the present future for the one that the last branch replaced, and goes to where they part."""
        if replaced := self.timeline.replaced:
            self.seek(replaced.after)
            self.timeline.branch(replaced.after, pack_keyframe(self.world), replaced.records)

    def events_at(self, position: int) -> Events:
        packed = self.timeline.records[position].events
        return new_events(0) if packed is None else unpack_events(packed, self.world)

    def _confirm(self) -> None:
        record = self.timeline.records[self.position]
        if self.world.hash() != record.hash or self.world.turn != record.turn:
            raise DamageError(f"turn {record.turn} does not come out as it was recorded")


def _record(world: World, words: str, events: Events, keyframe: bool) -> Record:
    counts, packed = world.counts.astype("<i4").tobytes(), pack_events(events, world)
    return Record(world.turn, words, world.hash(), counts, packed, pack_keyframe(world) if keyframe else None).sealed()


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
