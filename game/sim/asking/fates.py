"""Following each organism through a run of events, to say what became of it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from game.sim.spec.reaction import ON_THE_OTHER, TRIGGERS
from game.sim.spec.scenario import Scenario
from game.sim.state import events as ev
from game.sim.state.arrays import EMPTY, NOWHERE
from game.sim.world import Events, World

# From the least to the most telling. A fate keeps the most telling that befell it.
Befell = Literal[
    "stays", "moves", "comes", "rests", "pushed", "freed", "stunned", "lifted",
    "changed", "taken", "hurt", "lost", "saved"
]  # fmt: skip
_ORDER: tuple[Befell, ...] = get_args(Befell)


class Leg(NamedTuple):
    start: int
    end: int
    why: int  # as a MOVED event has it


@dataclass
class Fate:
    kind: int
    start: int  # NOWHERE for a newcomer. One that is carried starts in its carrier's cell.
    end: int  # its cell, its carrier's, the boat's, or where it was lost
    is_carried: bool = False  # at the start
    befell: Befell = "stays"
    by: int = EMPTY  # the kind that did it
    why: int = 0  # the cause of its death, hurt or delivery
    legs: list[Leg] = field(default_factory=list)
    quarry: "Fate | None" = field(default=None, compare=False, repr=False)  # the first that it went for

    def note(self, befell: Befell, by: int = EMPTY, why: int = 0) -> None:
        if _ORDER.index(befell) >= _ORDER.index(self.befell):
            self.befell, self.by, self.why = befell, by, why


def is_a_blow(scenario: Scenario, what: int, why: int, who: int) -> bool:
    """One that only reacts to a neighbour, and can do nothing to it, strikes none."""
    if what == ev.REACTED and TRIGGERS[why] == "beside":
        reactions = [one for one in scenario.of(who).on if one.when == "beside"]
        return any(getattr(one, effect) for one in reactions for effect in ON_THE_OTHER)
    return what in (ev.REACTED, ev.REPELLED, ev.HURT, ev.DIED)


class Follower:
    """It starts from a world as it stands, and is then shown the events that follow."""

    def __init__(self, world: World) -> None:
        self._scenario = world.scenario
        self._on_board = {cell: Fate(int(world.kind[cell]), cell, cell) for cell in world.living.tolist()}
        player, borne = world.now.player, world.loads["kind"].nonzero()[0].tolist()
        self._in_hand = [Fate(kind, player, player, True) for kind in world.hands["kind"].tolist() if kind]
        self._loads = {cell: Fate(int(world.loads["kind"][cell]), cell, cell, True) for cell in borne}
        self._player = self._on_board.get(player)
        self._turning: Fate | None = None
        self.fates = [*self._on_board.values(), *self._in_hand, *self._loads.values()]

    def follow(self, events: Events) -> None:
        for event in events.tolist():
            self._follow(*event)
        for cell, load in self._loads.items():
            load.end = cell
        for held in self._in_hand:
            held.end = self._player.end if self._player else held.end

    def _follow(self, at: int, to: int, what: int, why: int, who: int, whom: int, hand: int, _: int) -> None:
        board = self._on_board
        if at != to and at in board and (what == ev.MARKED or is_a_blow(self._scenario, what, why, who)):
            board[at].quarry = board[at].quarry or board.get(to)
        if what == ev.MOVED:
            self._move(at, to, why, whom)
        elif what == ev.BORN:
            self._be_born(to, why, whom)
        elif what == ev.DIED:
            self._turning = board.pop(to)
            self._turning.note("changed" if why == ev.TURNED else "lost", who, why)
        elif what == ev.HURT:
            board[to].note("hurt", who, why)
        elif what == ev.RESTED:
            board[to].note("stunned" if why == ev.STUNNED else "rests", who, why)
        elif what == ev.DELIVERED:
            saved = self._in_hand.pop(hand) if why in ev.FROM_HIS_HANDS else board.pop(at)
            saved.end = to
            saved.note("saved", who, why)
        elif what in (ev.LIFTED, ev.TOOK, ev.DROPPED, ev.RELEASED, ev.UNLOADED, ev.STOWED, ev.DISCARDED):
            self._change_hands(at, to, what, why, who, whom, hand)

    def _move(self, at: int, to: int, why: int, by: int) -> None:
        mover = self._on_board[to] = self._on_board.pop(at)
        mover.end = to
        mover.legs.append(Leg(at, to, why))
        mover.note("pushed" if why == ev.PUSHED else "moves", by)
        here, there = self._loads.pop(at, None), self._loads.pop(to, None)
        self._loads |= {cell: load for cell, load in ((to, here), (at, there)) if load}

    def _be_born(self, cell: int, why: int, kind: int) -> None:
        if why in (ev.TURNED_INTO, ev.GREW) and self._turning:
            self._on_board[cell] = self._turning
            self._turning.befell = "changed"
        else:
            self._on_board[cell] = self._newcomer(kind, cell)

    def _newcomer(self, kind: int, cell: int) -> Fate:
        self.fates.append(Fate(kind, NOWHERE, cell, befell="comes"))
        return self.fates[-1]

    def _change_hands(self, at: int, to: int, what: int, why: int, who: int, whom: int, hand: int) -> None:
        if what == ev.LIFTED:
            self._in_hand.append(self._on_board.pop(to))
            self._in_hand[-1].note("lifted", who)
        elif what == ev.TOOK:
            self._loads[at] = self._on_board.pop(to)
            self._loads[at].note("taken", who)
        elif what == ev.UNLOADED:
            self._in_hand.append(self._newcomer(whom, at))
        elif what == ev.DROPPED or (what == ev.RELEASED and why == ev.SET_DOWN):
            freed = self._on_board[to] = self._in_hand.pop(hand) if what == ev.DROPPED else self._loads.pop(at)
            freed.end = to
            freed.legs.append(Leg(at, to, ev.THROWN))
            freed.note("moves" if what == ev.DROPPED else "freed")
        else:
            gone = self._loads.pop(at) if what == ev.RELEASED else self._in_hand.pop(hand)
            gone.end = at
            gone.note("saved" if what == ev.STOWED else "lost", who, ev.EATEN)
