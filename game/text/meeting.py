"""A rehearsed meeting with the player, in words."""

from collections.abc import Iterator

import numpy as np

from game.language import later, tr
from game.sim.asking.rehearsal import Rehearsal
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Ground, Species
from game.sim.state import events as ev
from game.sim.world import Events

Verdict = tuple[str, bool | None]  # what would happen, and whether it could kill the player, if that is the point

_ATTACKS = {
    (ev.DIED, ev.POISONED): later("Step on it: it poisons you."),
    (ev.DIED, ev.OUTMATCHED): later("Attack it: you die{escape}."),
    (ev.DIED, ev.KILLED): later("Attack it: you win{meal}{gain}{escape}."),
    (ev.DIED, ev.EATEN): later("Step on it: you eat it{gain}{escape}."),
    (ev.DIED, ev.TRAMPLED): later("Step on it: it is no food for you."),
    (ev.REPELLED, ev.BY_SHELL): later("Attack it: you bounce off. It takes strength {shell}."),
    (ev.DIED, ev.STRUCK): later("Attack it: one of you is struck down."),
    (ev.MOVED, ev.PUSHED): later("Attack it: one of you is pushed back."),
    **{(ev.HURT, why): later("Attack it: you lose a heart.") for why in ev.DEATHS},
}
_ESCAPABLE = ((ev.DIED, ev.KILLED), (ev.DIED, ev.EATEN))
_DEFENCES = {
    (ev.DIED, ev.KILLED): later("If it attacks: you die."),
    (ev.DIED, ev.EATEN): later("If it attacks: you die."),
    (ev.DIED, ev.POISONED): later("If it attacks: you both die."),
    (ev.DIED, ev.OUTMATCHED): later("If it attacks: you win."),
    (ev.MOVED, ev.DODGED): later("If it attacks: you dodge."),
    (ev.DIED, ev.STRUCK): later("If it attacks: one of you is struck down."),
    (ev.MOVED, ev.PUSHED): later("If it attacks: one of you is pushed back."),
    **{(ev.HURT, why): later("If it attacks: you lose a heart.") for why in ev.DEATHS},
}


def forecast(rehearsal: Rehearsal, it: Species, ground: Ground, you: Species, scenario: Scenario) -> Iterator[Verdict]:
    attack, beside, defence = rehearsal
    if it.solid:
        yield tr("It blocks the way."), None
    elif not you.lives_on(ground):
        yield tr("You cannot reach it on {ground:lower}.", ground=tr(ground.name)), False
    elif it.escape_chance == 1 and _first(attack) in _ESCAPABLE:
        yield tr("Attack it: it gets away, if it has room."), _kills(attack, you, scenario)
    else:
        meal = attack[attack["what"] == ev.FED]
        usual = later("Attack it: see how it reacts.") if _reacts(attack) else later("Attack it: nothing happens.")
        words = tr(
            _ATTACKS.get(_first(attack), usual),
            meal=tr(" a meal") if len(meal) and you.starve_after else "",
            gain=tr(" and gain {n} strength", n=gain) if (gain := meal["against"].sum()) else "",
            escape=tr(", unless it escapes ({chance:.0%})", chance=it.escape_chance) if it.escape_chance else "",
            shell=it.shell,
        )
        yield words, _kills(attack, you, scenario)
    if _reacts(beside) and _kills(beside, you, scenario):
        yield tr("Stand beside it: it strikes you."), True
    elif it.burns:
        burns = _kills(beside, you, scenario)
        yield tr("Stand beside it: you burn.") if burns else tr("Stand beside it: you do not burn."), burns
    is_sooner = scenario.order == "initiative" and it.initiative > you.initiative
    if is_sooner and it.move_chance and (it.reach or it.hunts) and not it.is_thing:
        yield tr("It moves before you, so it may be gone."), None
    if defence is not None:
        usual = (
            later("If it attacks: see how it reacts.") if _reacts(defence) else later("If it attacks: it is repelled.")
        )
        yield tr(_DEFENCES.get(_first(defence), usual)), _kills(defence, you, scenario)
    elif it.move_chance and it.is_animal:
        yield tr("It will not attack you."), False


def _first(events: Events) -> tuple[int, int]:
    """What settles it. A reaction's lesser effects come before that."""
    telling = events[~np.isin(events["what"], (ev.REACTED, ev.RESTED, ev.DRAINED))]
    return (int(telling["what"][0]), int(telling["why"][0])) if len(telling) else (ev.TURN, 0)


def _reacts(events: Events) -> bool:
    return ev.REACTED in events["what"]


def _kills(events: Events, you: Species, scenario: Scenario) -> bool:
    return bool((np.isin(events["what"], (ev.DIED, ev.HURT)) & (events["whom"] == scenario.kind_named(you.id))).any())
