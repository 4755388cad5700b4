"""Does what the player asks of a game, and makes snapshots of the result. It runs on one thread at a time."""

import math
import time
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from game.errors import InputError, as_text
from game.history.game import Game
from game.history.saved import Saved
from game.play.comparison import Comparison
from game.play.log import Log
from game.play.snapshot import Board, Inherited, Snapshot
from game.sim import commands
from game.sim.asking import variation
from game.sim.asking.player import aims_of, is_bonus_lost, landing, outcome_of, player_of, standing_of
from game.sim.asking.portrait import Intents, intents_in
from game.sim.asking.rescue import rescue_of
from game.sim.spec.grid import Area
from game.sim.spec.scenario import MAX_TURN
from game.sim.spec.verbs import PAINT, STEP
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, NOWHERE, Now
from game.sim.world import Events, World, new_events
from game.text.chronicle import tell

MOST_ANIMATED_CELLS = 8000
_TURNS_RETOLD, _CELLS_RETOLD = 24, 60_000
_OWN_TURNS_LOADED, _OWN_CELLS_LOADED = 1000, 2_000_000  # how far back a loaded game finds the player's lines
_NO_AREA = Area(0, 0, 0, 0)
_FIRST_VIEW_RADIUS = 40  # until the camera has said what it sees
_SPRINT_SECONDS = 0.008


class GameRunner:
    def __init__(self, game: Game) -> None:
        self.game = game
        player = game.world.now.player
        self.view: Area | None = game.world.grid.around(player, _FIRST_VIEW_RADIUS) if player else None
        self.followed = NOWHERE
        self._log = Log()
        self._stroke: int | None = None  # the last that changed anything
        self._ground = game.world.ground.copy()

    def move(self, word: str, seen_alive: bool) -> Snapshot | None:
        """The player's own command. A wall costs no turn, and keys pressed ahead stop at a death not yet seen."""
        world, command = self.game.world, commands.parse(word, self.game.world.scenario)
        if outcome_of(world) or is_blocked(world, command) or (seen_alive and not world.now.player):
            return None
        return self.obey(word)

    def obey(self, word: str) -> Snapshot | None:
        events = self._told(self._traced(self.game.do(commands.parse(word, self.game.world.scenario))))
        return self._snapshot(events, is_new=True) if len(events) else None

    def edit(self, words: Sequence[str], stroke: int | None = None) -> Snapshot | None:
        """A stroke of the brush, which passes over the cells that refuse it."""
        if outcome_of(self.game.world):
            return None
        continues = stroke is not None and stroke == self._stroke
        try:
            events = self.game.edit(self._with_drowning(words), continues)
        except InputError as error:
            cause = error.problems[0].partition(": ")[2]
            raise InputError(f"{cause[0].upper()}{cause[1:]}.") from None
        self._stroke = stroke if len(events) else self._stroke
        if len(events) and self.game.mode.brush:
            self.game.mode = replace(self.game.mode, records=False)
        return self._snapshot(self._told(self._traced(events)), is_new=True) if len(events) else None

    def _with_drowning(self, words: Sequence[str]) -> Iterator[commands.Command]:
        """A plant or thing that is painted under with a liquid, or with ground that it cannot live on, goes first."""
        world, scenario = self.game.world, self.game.world.scenario
        for command in (commands.parse(word, scenario) for word in words):
            if command.verb == PAINT and (kind := int(world.kind[command.cell])):
                one, ground = scenario.of(kind), scenario.grounds[command.subject]
                if not one.is_animal and not (one.lives_on(ground) if one.habitat else not ground.liquid):
                    yield commands.parse("clear:{}:{}".format(*world.grid.xy(command.cell)), scenario)
            yield command

    def tick(self, sprint: bool = False) -> Snapshot | None:
        """The clock's turn: what happened next if that is known, else a wait. A sprint is as many as time allows."""
        game, world, deadline = self.game, self.game.world, time.perf_counter() + _SPRINT_SECONDS * sprint
        if outcome_of(world):
            return None
        player, is_new = bool(world.now.player), game.position == game.timeline.last
        while True:
            events = self._traced(game.do(commands.WAITING) if is_new else game.replay())
            is_stop = player != bool(world.now.player) or outcome_of(world) or not world.counts.any()
            if is_stop or time.perf_counter() > deadline or (not is_new and game.position == game.timeline.last):
                return self._snapshot(self._told(events), is_new)
            if player:
                self._log.add(tell(events, world.turn, world, _NO_AREA))

    def step_through_time(self, by: int) -> Snapshot:
        self.game.step_through_time(by)
        return self.retell()

    def seek(self, position: int, direction: int) -> Snapshot:
        self.game.seek(self.game.timeline.nearest_kept(position, direction))
        return self.retell()

    def bring_back(self) -> Snapshot:
        self.game.bring_back()
        return self.retell()

    def switch(self, number: int) -> Snapshot:
        """From the end of one branch, to the end of the other."""
        self.game.switch(number, MAX_TURN if self.game.position == self.game.timeline.last else None)
        return self.retell()

    def rename(self, number: int, name: str) -> Snapshot:
        self.game.timeline.rename(number, as_text(name))
        return self._snapshot(new_events(0), is_new=False)

    def drop(self, number: int) -> Snapshot:
        self.game.timeline.drop(number)
        return self._snapshot(new_events(0), is_new=False)

    def end_comparison(self, comparison: Comparison, name: str, takes_change: bool) -> Snapshot:
        comparison.finish(name, takes_change)
        self.game.mode = replace(self.game.mode, records=False)
        self._log.rewind(0)
        return self.retell()

    def boards(self, first: int, last: int, most: int) -> Iterator[tuple[Board, int]]:
        """Evenly over a stretch, with their turns. They come from a copy, so the game may go on meanwhile."""
        copy = Saved.of(self.game).resume(self.game.world.engine, self.game.timeline.budget)
        wanted = [*range(first, last, max(1, math.ceil((last - first) / (most - 1)))), last]

        def board_at(position: int) -> tuple[Board, int]:
            copy.seek(position)
            return Board.of(copy.world), copy.world.turn

        return map(board_at, sorted(set(map(copy.timeline.nearest_kept, wanted))))

    def retell(self, is_first: bool = False) -> Snapshot:
        """A snapshot after a jump, with the log of the turns that led there."""
        game, world, cells = self.game, self.game.world, self.game.world.scenario.cells
        first = max(1, game.position + 1 - max(1, min(_TURNS_RETOLD, _CELLS_RETOLD // cells)))
        earliest = first
        if is_first and world.scenario.has_player:
            earliest = max(1, first - min(_OWN_TURNS_LOADED, _OWN_CELLS_LOADED // cells))
        self._log.rewind(first if first > 1 else 0)
        self.followed, kept = NOWHERE, self._log.lines
        for position in range(earliest, game.position + 1):
            events, area = game.events_at(position), self.view if position >= first else _NO_AREA
            # A record begins with the commands that were given before its turn.
            start = int(next(iter(np.flatnonzero(events["what"] == ev.TURN)), len(events)))
            if start:
                self._log.add(line for line in tell(events[:start], position - 1, world, area) if line not in kept)
            self._log.add(tell(events[start:], position, world, area))
        for _, events in game.ahead:
            self._told(events)
        return self._snapshot(new_events(0), is_new=False)

    def translate_log(self) -> Snapshot:
        self._log.rewind(0)
        return self.retell(is_first=True)

    def follow(self, cell: int) -> Snapshot:
        """Asked twice, it lets go."""
        self.followed = cell if self.game.world.kind[cell] != EMPTY and cell != self.followed else NOWHERE
        return self._snapshot(new_events(0), is_new=False)

    def accept_help(self) -> Snapshot:
        self.game.mode = replace(self.game.mode, records=False, is_hinted=True)
        return self._snapshot(new_events(0), is_new=False)

    def _traced(self, events: Events) -> Events:
        """Keeps up with the organism that the camera follows, until it leaves the board."""
        rest = events
        while self.followed:
            what, is_at, is_to = rest["what"], rest["at"] == self.followed, rest["to"] == self.followed
            moves = (what == ev.MOVED) & is_at
            boards = (what == ev.DELIVERED) & is_at & ~np.isin(rest["why"], ev.FROM_HIS_HANDS)
            own = np.flatnonzero(moves | boards | (np.isin(what, (ev.DIED, ev.LIFTED, ev.TOOK)) & is_to))
            if not len(own):
                break
            self.followed, rest = int(rest["to"][own[0]]) if moves[own[0]] else NOWHERE, rest[own[0] + 1 :]
        return events

    def _told(self, events: Events) -> Events:
        self._log.add(tell(events, self.game.world.turn, self.game.world, self.view))
        return events

    def _in_view(self, events: Events) -> Events:
        grid = self.game.world.grid
        left, top, right, bottom = view = self.view or grid.whole
        if view.cells > MOST_ANIMATED_CELLS:
            return new_events(0)
        rows = events[(events["to"] >= grid.cell(left, top)) & (events["to"] < grid.cell(right, bottom - 1))]
        x, _ = grid.xy(rows["to"].astype(np.int64))
        return rows[(x >= left) & (x < right)]

    def _snapshot(self, events: Events, is_new: bool) -> Snapshot:
        world, timeline = self.game.world, self.game.timeline
        view = self.view or world.grid.whole
        if not np.array_equal(self._ground, world.ground):
            self._ground = world.ground.copy()
        return Snapshot(
            board=Board(world.scenario, world.grid, world.kind.copy(), self._ground),
            seed=world.seed,
            mode=self.game.mode,
            now=Now.from_buffer_copy(world.now),
            player=player_of(world),
            aims=aims_of(world),
            standing=standing_of(world),
            is_bonus_lost=is_bonus_lost(world),
            intents=intents_in(world, view) if view.cells <= MOST_ANIMATED_CELLS else Intents(),
            outcome=outcome_of(world),
            tally=world.tally.copy(),
            events=self._in_view(events),
            lines=self._log.lines,
            position=self.game.position,
            counts=timeline.counts,
            kept=timeline.kept,
            notes=timeline.notes,
            line=timeline.line,
            forks=timeline.forks,
            inherited=_inherited(world),
            followed=self.followed,
            is_new=is_new,
            rescue=rescue_of(world) if world.scenario.flood else None,
            is_among_strokes=self.game.is_among_strokes,
            ends_in_edits=timeline.is_open(timeline.last),
        )


def is_blocked(world: World, command: commands.Command) -> bool:
    return command.verb == STEP and command.subject != 0 and not landing(world, command.subject)


def _inherited(world: World) -> Inherited:
    variables = variation.variables(world.scenario)
    cells = {kind: np.flatnonzero(world.kind == kind) for kind, _ in variables}
    return {(kind, trait): (cells[kind], variation.values(world, trait, cells[kind])) for kind, trait in variables}
