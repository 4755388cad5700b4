"""Following a turn event by event, to give each its act, which begins once what caused it has been seen."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from game.sim.spec.reaction import DEATH
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, NOWHERE
from game.ui.board import roles
from game.ui.board.roles import IMPACT, PATHS

_GAITS = {
    ev.POUNCED: roles.DASH,
    ev.BOLTED: roles.DASH,
    ev.PUSHED: roles.SHOVED,
    ev.LEAPT: roles.LEAP,
    ev.WASHED: roles.LEAP,
    ev.DIVED: roles.DIVE,
}
_SIGNS_OF_DEATH = {
    **dict.fromkeys((ev.KILLED, ev.OUTMATCHED, ev.STRUCK), "hit"),
    **dict.fromkeys((ev.TURNED, ev.SPENT), "puff"),
    ev.POISONED: "poison",
    ev.BURNED: "flame",
    ev.PURGED: "purge",
    ev.SWEPT: "splash",
}
_SIGNS_OF_A_REPULSE = {ev.BY_SHELL: "hit", ev.BY_SHIELD: "shield"}
_LEAVING = 0.15  # beats until a cell that is being left can be entered


class Sign(NamedTuple):
    """A picture from `effects/`, which may drift from one cell to another."""

    name: str
    cell: int
    time: float
    towards: int = NOWHERE
    kind: int = EMPTY  # of one that is saved or dies there


@dataclass(slots=True)
class _Act:
    kind: int
    start: int
    end: int
    target: int  # where it lunges without arriving, else its start
    role: int
    final: int = NOWHERE  # the cell in which the organism ends the turn, if it is on the board then
    begins: float = 0
    since: float = 0  # It is shown from then, as it will begin, and until the organism's next.
    until: float = math.inf


@dataclass(slots=True)
class _Figure:
    kind: int
    acts: list[_Act] = field(default_factory=list)
    laden_at: float = 0


class Stage:
    def __init__(self) -> None:
        self.figures: dict[int, _Figure] = {}  # by the cells that they are in by now
        self.signs: list[Sign] = []
        self.boardings: list[tuple[int, float]] = []
        self.floods_at = 0.0
        self._acts: list[_Act] = []
        self._free: dict[int, float] = defaultdict(float)  # when the last thing to happen in each cell is over
        self._cue = 0.0
        self._blow = NOWHERE, NOWHERE, 0.0  # the last: from where, at what, and when it began
        self._diver = self._springer = NOWHERE  # who has attacked, and has hit nothing yet

    def play(self, cue: float, at: int, to: int, what: int, why: int, who: int, whom: int, _: int, gain: int) -> None:
        self._cue = cue
        if what == ev.MOVED:
            self._move(at, to, why, who)
        elif what == ev.BORN:
            self._be_born(at, to, why, whom)
        elif what == ev.DIED:
            self._die(at, to, why, who, whom)
        elif what == ev.PAINTED:
            self._paint(to, why)
        elif what == ev.REPELLED or (what == ev.REACTED and why != DEATH):
            begins = self._strike(at, to, who)
            if what == ev.REPELLED and why in _SIGNS_OF_A_REPULSE:
                self._sign(_SIGNS_OF_A_REPULSE[why], to, begins)
        elif what in (ev.HURT, ev.DRAINED) or (what == ev.RESTED and why == ev.STUNNED):
            self._suffer(at, to, what, whom)
        elif what in (ev.CROUCHED, ev.MARKED) and why == ev.SPRANG:
            self._note_a_miss()
            self._springer, self._diver = at, at if what == ev.MARKED else NOWHERE
        elif what in (ev.MATED, ev.ABILITY) or (what == ev.FED and gain):
            self._sign("heart" if what == ev.MATED else "sparkle", to, self._when(to))
        elif what in (ev.LIFTED, ev.TOOK):
            self._take(at, to, who, whom)
        elif what in (ev.DROPPED, ev.RELEASED, ev.DISCARDED):
            self._let_go(at, to, whom, is_gone=what == ev.DISCARDED or (what == ev.RELEASED and why != ev.SET_DOWN))
        elif what == ev.DELIVERED:
            self._deliver(at, to, why, whom)
        elif what == ev.SAILED and at != to:
            self._board(self._leave(at, who), roles.LEAP, at, to)

    def finish(self) -> list[tuple[float, ...]]:
        """The fields of each act."""
        self._note_a_miss()
        for cell, figure in self.figures.items():
            for act in figure.acts:
                act.final = cell
        return [(a.kind, a.start, a.end, a.target, a.role, a.final, a.begins, a.since, a.until) for a in self._acts]

    def _when(self, *cells: int) -> float:
        return max(self._cue, *(self._free[cell] for cell in cells))

    def _when_struck(self, at: int, to: int) -> float:
        """In time with the blow, if one has just been aimed there."""
        return self._blow[2] if self._blow[1] == to and at in self._blow[:2] else self._when(at, to)

    def _figure(self, cell: int, kind: int) -> _Figure:
        return self.figures.setdefault(cell, _Figure(kind))

    def _leave(self, cell: int, kind: int) -> _Figure:
        return self.figures.pop(cell, None) or _Figure(kind)

    def _act(self, figure: _Figure, role: int, start: int, end: int, begins: float, target: int = NOWHERE) -> _Act:
        act = _Act(figure.kind, start, end, target or start, role, begins=begins)
        if figure.acts:
            act.since = figure.acts[-1].until = act.begins = max(begins, figure.acts[-1].begins)
        figure.acts.append(act)
        self._acts.append(act)
        self._free[start] = max(self._free[start], act.begins + _LEAVING)
        self._free[end] = max(self._free[end], act.begins + PATHS[role].settles)
        return act

    def _sign(self, name: str, cell: int, begins: float, towards: int = NOWHERE, kind: int = EMPTY) -> None:
        self.signs.append(Sign(name, cell, begins + IMPACT, towards, kind))

    def _move(self, at: int, to: int, why: int, kind: int) -> None:
        figure = self.figures[to] = self._leave(at, kind)
        self._springer = to if self._springer == at else self._springer
        if self._blow[:2] == (at, to) and figure.acts and figure.acts[-1].role == roles.ATTACK:
            figure.acts[-1].end, figure.acts[-1].target = to, at  # The winner goes on into the cell.
        else:
            act = self._act(figure, _GAITS.get(why, roles.WALK), at, to, self._when(at, to))
            if act.role in (roles.DASH, roles.SHOVED):
                self._sign("puff", at, act.begins - IMPACT)
        self._blow = NOWHERE, NOWHERE, 0

    def _strike(self, at: int, to: int, kind: int) -> float:
        """Returns when it begins. A reaction and the fight that follows it are one blow."""
        if self._blow[:2] != (at, to):
            role = roles.SWOOP if at == self._diver else roles.ATTACK
            self._blow = at, to, self._act(self._figure(at, kind), role, at, at, self._when(at, to), to).begins
            self._free[to] = self._blow[2] + IMPACT
        self._springer = NOWHERE if self._springer == at else self._springer
        return self._blow[2]

    def _note_a_miss(self) -> None:
        if self._springer in self.figures:
            self._sign("miss", self._springer, self._free[self._springer] - IMPACT)
        self._springer = NOWHERE

    def _suffer(self, at: int, to: int, what: int, kind: int) -> None:
        begins = self._act(self._figure(to, kind), roles.FLINCH, to, to, self._when_struck(at, to), at).begins
        if what == ev.DRAINED:
            self._sign("drain", to, begins, at)
        else:
            self._sign("heartbreak" if what == ev.HURT else "hit", to, begins)

    def _be_born(self, parent: int, cell: int, why: int, kind: int) -> None:
        self.figures[cell] = _Figure(kind)
        start = parent if why == ev.SPAWNED and parent else cell
        self._act(self.figures[cell], roles.APPEAR, start, cell, max(self._cue, self._when(start, cell) - IMPACT))

    def _die(self, at: int, to: int, why: int, killer: int, kind: int) -> None:
        begins = self._strike(at, to, killer) if why == ev.KILLED else self._when_struck(at, to)
        if why == ev.SWEPT:
            begins = self._act(self._leave(to, kind), roles.SINK, to, to, self._when(to)).begins - IMPACT
        else:
            target = at if why in (ev.OUTMATCHED, ev.POISONED) else to
            begins = self._act(self._leave(to, kind), roles.DIE, to, to, begins, target).begins
        if why in (ev.EATEN, ev.TRAMPLED):
            self._free[to] = begins  # It goes as the other arrives.
        if why in _SIGNS_OF_DEATH:
            self._sign(_SIGNS_OF_DEATH[why], to, begins, kind=EMPTY if why == ev.TURNED else kind)

    def _paint(self, cell: int, why: int) -> None:
        if why == ev.FLOODED:
            self.floods_at = self.floods_at or max([self._cue, *self._free.values()])
            self._free[cell] = self.floods_at + _LEAVING
            self._sign("splash", cell, self.floods_at - IMPACT)
        elif why == ev.LEFT:
            self._sign("puff", cell, self._when(cell))

    def _take(self, at: int, to: int, taker: int, kind: int) -> None:
        act = self._act(self._leave(to, kind), roles.TAKEN, to, at, self._when(to))
        act.until = self._figure(at, taker).laden_at = act.begins + PATHS[roles.TAKEN].settles

    def _let_go(self, at: int, to: int, kind: int, is_gone: bool) -> None:
        load, role = _Figure(kind), roles.SWALLOWED if is_gone else roles.THROWN
        act = self._act(load, role, at, to, self._when(at, to))
        if at in self.figures and any(one.start != at for one in self.figures[at].acts):
            act.since = act.begins  # Its carrier is not there yet.
        if is_gone:
            self._sign("gulp", at, act.begins, kind=kind)
        else:
            self.figures[to] = load

    def _deliver(self, at: int, to: int, why: int, kind: int) -> None:
        if why == ev.ON_FOOT:  # The jetty has its own welcome, for that and for what he brings.
            self.figures.pop(to, None)
        elif why != ev.BY_HAND:
            is_thrown = why in ev.FROM_HIS_HANDS
            rider = _Figure(kind) if is_thrown else self._leave(at, kind)
            self._board(rider, roles.THROWN if is_thrown else roles.LEAP, at, to)
            self._sign("rescue", to, self.boardings[-1][1] - IMPACT, kind=kind)

    def _board(self, rider: _Figure, role: int, at: int, ferry: int) -> None:
        act = self._act(rider, role, at, ferry, self._when(at, ferry))
        act.until = act.begins + PATHS[role].settles
        self.boardings.append((rider.kind, act.until))
