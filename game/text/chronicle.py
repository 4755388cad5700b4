"""A turn's events in words. What concerns the player is told in full, and the routine is summed up."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from game.language import grouped, later, tr
from game.sim.spec.grid import Area
from game.sim.spec.scenario import Scenario
from game.sim.state import events as ev
from game.sim.state.arrays import Now
from game.sim.world import Events, World
from game.text.traits import intervention
from game.text.words import capitalised

_TOLD_SINGLY = 4
_NAMES_IN_A_SUM = 2

# {a} is the one who acts and {b} the other; {A} and {B} have their strengths too.
# A sentence that begins with the player is taken in the form "you", for languages whose verbs differ.
PHRASES = {
    (ev.DIED, ev.KILLED): later("{A} killed {B}"),
    (ev.DIED, ev.OUTMATCHED): later("{B} attacked {A} and died"),
    (ev.DIED, ev.EATEN): later("{a} ate {b}"),
    (ev.DIED, ev.TRAMPLED): later("{a} trampled {b} (not food)"),
    (ev.DIED, ev.POISONED): later("{a} poisoned {B}"),
    (ev.DIED, ev.BURNED): later("{a} burned {B}"),
    (ev.DIED, ev.PURGED): later("{a} purged {b}"),
    (ev.DIED, ev.STARVED): later("{b} starved"),
    (ev.DIED, ev.AGED): later("{b} died of old age"),
    (ev.DIED, ev.CLEARED): later("Removed {b}"),
    (ev.MOVED, ev.ESCAPED): later("{A} escaped {B}"),
    (ev.MOVED, ev.DODGED): later("{A} dodged {B}"),
    (ev.REPELLED, ev.BY_SHELL): later("{b} repelled {A}"),
    (ev.REPELLED, ev.BY_SHIELD): later("The shield repelled {A}"),
    (ev.REPELLED, ev.BY_IMMORTALITY): later("{A} and {B} both survived"),
    (ev.BORN, ev.OF_PAIR): later("{b} was born"),
    (ev.BORN, ev.OF_ONE): later("{b} was born"),
    (ev.BORN, ev.PLACED): later("Placed {b}"),
    (ev.FED, 0): later("{a} gained {boost} strength"),
    (ev.ABILITY, 0): later("{a} used the {ability:lower} ability"),
    (ev.DIED, ev.ENDED): later("{b} came to an end"),
    (ev.DIED, ev.CONSUMED): later("{a} spread to {b}"),
    (ev.DIED, ev.VANISHED): later("{b} vanished"),
    (ev.BORN, ev.GREW): later("{a} became {b}"),
    (ev.BORN, ev.CUED): later("{b} appeared"),
    (ev.LIFTED, 0): later("{a} lifted {b}"),
    (ev.DROPPED, 0): later("{a} set down {b}"),
    (ev.DROPPED, ev.THROWN): later("{a} threw {b}"),
    (ev.DELIVERED, ev.BY_HAND): later("{a} delivered {b}"),
    (ev.DELIVERED, ev.ON_FOOT): later("{b} delivered itself"),
    (ev.STOWED, 0): later("{a} stowed {b}"),
    (ev.UNLOADED, ev.FROM_HOLD): later("{a} took {b} from the hold"),
    (ev.UNLOADED, ev.FROM_SETTLERS): later("{a} took {b} from the settlers"),
    (ev.SAILED, 0): later("{a} set sail"),
    (ev.CROUCHED, ev.AIMED): later("{a} crouched to pounce on {b}"),
    (ev.RESTED, ev.SATED): later("{b} lay down to rest"),
    (ev.RESTED, ev.STUNNED): later("{a} stunned {b}"),
    (ev.RESTED, ev.WINDED): later("{b} missed, and was winded"),
    (ev.WANED, 0): later("{a} weakened to {strength}"),
    (ev.DISCARDED, 0): later("Removed {b}"),
    (ev.DIED, ev.STRUCK): later("{a} struck down {b}"),
    (ev.DIED, ev.SPENT): later("{b} vanished"),
    (ev.DIED, ev.SWEPT): later("{b} went under"),
    (ev.BORN, ev.TURNED_INTO): later("{a} became {b}"),
    (ev.BORN, ev.SPAWNED): later("{a} brought forth {b}"),
    (ev.MOVED, ev.PUSHED): later("{b} pushed {a}"),
    (ev.MOVED, ev.BOLTED): later("{a} bolted"),
    (ev.DRAINED, 0): later("{a} sapped {b} to {against}"),
    (ev.TOOK, 0): later("{a} carried off {b}"),
    (ev.RELEASED, ev.SET_DOWN): later("{b} came down"),
    (ev.RELEASED, ev.SWALLOWED): later("{a} ate {b}"),
    (ev.RELEASED, ev.LOST): later("{b} vanished"),
    (ev.MARKED, ev.AIMED): later("{a} circled over {b}"),
    (ev.SAILED, ev.TAKEN_OFF): later("The boat took you off"),
    **{(ev.DELIVERED, how): later("{b} came aboard") for how in ev.DELIVERIES if how not in (ev.BY_HAND, ev.ON_FOOT)},
    **{(ev.HURT, why): later("{a} cost you a heart") for why in ev.DEATHS},
    (ev.HURT, ev.SWEPT): later("The sea cost you a heart"),
    (ev.JUDGED, ev.ADVANCED): later("That part of the goal is done"),
    (ev.JUDGED, ev.FAILED): later("The goal can no longer be met"),
    (ev.JUDGED, ev.BONUS_WON): later("The bonus is won"),
    (ev.JUDGED, ev.BONUS_LOST): later("The bonus is lost"),
}
# Routine events go under one heading a turn, in this order.
_HEADINGS = {
    (ev.DIED, ev.EATEN): later("Eaten"),
    (ev.DIED, ev.AGED): later("Died old"),
    (ev.DIED, ev.STARVED): later("Starved"),
    (ev.BORN, ev.OF_PAIR): later("Born"),
    (ev.BORN, ev.OF_ONE): later("Born"),
    (ev.DIED, ev.CLEARED): later("Removed"),
    (ev.BORN, ev.PLACED): later("Placed"),
    (ev.BORN, ev.GREW): later("New"),
    (ev.RESTED, ev.SATED): later("Resting"),
    (ev.CROUCHED, ev.AIMED): later("Stalked"),
    (ev.DIED, ev.CONSUMED): later("Overtaken"),
    (ev.BORN, ev.SPAWNED): later("New"),
}
_DEATHS = {
    ev.KILLED: later("{killer} ({theirs}) attacked and killed you ({own})."),
    ev.OUTMATCHED: later("You ({own}) attacked {killer} ({theirs}), and lost."),
    ev.POISONED: later("You ate {killer}, which is poisonous."),
    ev.BURNED: later("You stood beside {killer}, and it burned you."),
    ev.STARVED: later("You starved."),
    ev.AGED: later("You died of old age."),
    ev.ENDED: later("Your time ran out."),
    ev.CONSUMED: later("{killer} spread to you."),
    ev.VANISHED: later("You vanished."),
    ev.CLEARED: later("You were removed from the board."),
    ev.STRUCK: later("{killer} struck you down."),
    ev.TURNED: later("You turned into something else."),
    ev.SPENT: later("You vanished."),
    ev.SWEPT: later("The sea took you."),
}
_ONLY_OF_THE_PLAYER = ((ev.FED, 0), (ev.DIED, ev.TRAMPLED), (ev.DIED, ev.ENDED), (ev.WANED, 0))
_IS_TOLD = np.zeros(256 * 256, np.bool_)
_IS_TOLD[[what + 256 * why for what, why in PHRASES]] = True


class Line(NamedTuple):
    turn: int
    text: str
    kinds: tuple[int, ...]
    cell: int
    personal: bool = False
    routine: bool = False


def tell(events: Events, turn: int, world: World, area: Area | None = None) -> list[Line]:
    """The least important first. Outside `area`, only what concerns the player is told."""
    scenario = world.scenario
    keys = events.view("<u4")[2::4]  # what, why, who and whom
    told = np.flatnonzero(_IS_TOLD.take(keys & 0xFFFF))
    keys, played = keys[told], world.traits["played"].astype(np.bool_)
    personal = played.take(keys >> 16 & 0xFF) | played.take(keys >> 24) | (keys & 0xFF == ev.JUDGED)
    public = ~personal
    if area and area != world.grid.whole:
        x, y = world.grid.xy(events["to"][told].astype(np.int64))
        public &= (x >= area.left) & (x < area.right) & (y >= area.top) & (y < area.bottom)
    own = [event for event in events[told[personal]] if event["what"] != ev.FED or event["against"]]
    lines = _public_lines(events, told[public], keys[public], turn, scenario)
    changes = events[events["what"] == ev.CHANGED] if world.amendments else ()
    own_lines = [_own_line(event, turn, scenario) for event in own]
    return [*lines, *(_change_line(event, turn, world) for event in changes), *own_lines]


def _change_line(event: Any, turn: int, world: World) -> Line:
    return Line(turn, intervention(world.amendment_in(event), world.scenario), (int(event["who"]),), int(event["to"]))


def _own_line(event: Any, turn: int, scenario: Scenario) -> Line:
    is_slight = (event["what"], event["why"]) == (ev.DIED, ev.TRAMPLED)
    return _line(event, turn, scenario)._replace(personal=not is_slight, routine=is_slight)


def _public_lines(events: Events, told: Any, keys: Any, turn: int, scenario: Scenario) -> Iterator[Line]:
    routine: dict[str, list[tuple[Any, int]]] = {heading: [] for heading in _HEADINGS.values()}
    notable = []
    for key, count in zip(*(column.tolist() for column in np.unique(keys, return_counts=True)), strict=True):
        topic, who, whom = (key & 0xFF, key >> 8 & 0xFF), key >> 16 & 0xFF, key >> 24
        # A plant that is its own cause has poisoned its eater or withered.
        if topic in _ONLY_OF_THE_PLAYER or (topic[0] == ev.DIED and who == whom and not scenario.of(who).is_animal):
            continue
        if topic == (ev.BORN, ev.GREW) and not scenario.of(whom).is_animal:
            continue
        if topic in _HEADINGS:
            routine[_HEADINGS[topic]].append((events[told[(keys == key).argmax()]], count))
        else:
            notable.append((key, count))
    yield from (_summary(heading, groups, turn, scenario) for heading, groups in routine.items() if groups)
    singly = sum(count for _, count in notable) <= _TOLD_SINGLY
    for key, count in sorted(notable, key=lambda group: group[1])[-2 * _TOLD_SINGLY :]:
        group = told[keys == key]
        if singly or count == 1:
            yield from (_line(event, turn, scenario) for event in events[group])
        else:
            alike = all(np.ptp(events[side][group]) == 0 for side in ("strength", "against"))
            line = _line(events[group[0]], turn, scenario, with_strengths=alike)
            yield line._replace(text=f"{line.text} ×{grouped(count)}")


def _summary(heading: str, groups: list[tuple[Any, int]], turn: int, scenario: Scenario) -> Line:
    totals: Counter[int] = Counter()
    for event, count in groups:
        totals[int(event["whom"])] += count
    line = _line(groups[0][0], turn, scenario)._replace(routine=True)
    if totals.total() == 1:
        return line
    leaders = totals.most_common(_NAMES_IN_A_SUM)
    parts = [f"{tr(scenario.of(kind).label)} ×{grouped(count)}" for kind, count in leaders]
    if others := totals.total() - sum(count for _, count in leaders):
        parts.append(tr("{n:,} more", n=others))
    return line._replace(text=f"{tr(heading)}: {', '.join(parts)}", kinds=tuple(kind for kind, _ in leaders))


def _line(event: Any, turn: int, scenario: Scenario, with_strengths: bool = True) -> Line:
    _, to, what, why, who, whom, strength, against = event.item()
    if what == ev.JUDGED:
        return Line(turn, tr(PHRASES[what, why]), (), to)
    actor, other = scenario.of(who or whom), scenario.of(whom or who)
    a, b = (tr("you") if one.played else tr(one.label) for one in (actor, other))
    strong = {"A": a, "B": b}
    if with_strengths:
        strong = {"A": tr("{who} ({n})", who=a, n=strength), "B": tr("{who} ({n})", who=b, n=against)}
    phrase = later("{b} was eaten") if (what, why, who) == (ev.DIED, ev.EATEN, whom) else PHRASES[what, why]
    words = tr(
        phrase, a=a, b=b, **strong, boost=against, against=against, strength=strength, ability=tr(scenario.power.name)
    )
    subject = {"{a}": actor, "{b}": other}.get(phrase[:3].lower())
    text = capitalised(format(words, "you") if subject and subject.played else words)
    return Line(turn, text, tuple(dict.fromkeys(kind for kind in (who, whom) if kind)), to)


def cause_of_death(now: Now, scenario: Scenario) -> str:
    cause = _DEATHS.get(now.died_of, later("{killer} was the end of you."))
    return tr(cause, killer=tr(scenario.of(now.killer).name), theirs=now.killer_strength, own=now.last_strength)
