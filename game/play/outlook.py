"""A preview as things to show: who goes where, who attacks what, and a word on each whose fate is at stake."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from game.language import later, tr
from game.play.snapshot import Snapshot
from game.sim.asking.fates import Fate
from game.sim.asking.preview import Preview
from game.sim.state import events as ev

Tone = Literal["danger", "warning", "good", "accent"]
Shape = Literal["pounce", "charge", "reach", "dive", "blow"]

_EATEN = later("Eaten!"), later("Eaten in {n}")
_LOSSES = {
    ev.KILLED: _EATEN,
    ev.EATEN: _EATEN,
    ev.SWEPT: (later("Drowns!"), later("Drowns in {n}")),
    ev.BURNED: (later("Burns!"), later("Burns in {n}")),
}
_OTHER_LOSS = later("Dies!"), later("Dies in {n}")
_FURTHEST_DROWNING = 2  # in turns. The sea is always coming, and would put a word on everyone.
_ALWAYS_TOLD: dict[str, tuple[str, Tone]] = {
    "saved": (later("Aboard!"), "good"),
    "taken": (later("Snatched"), "danger"),
}
_TOLD_IF_NEW: dict[str, tuple[str, Tone]] = {
    "stunned": (later("Stunned"), "accent"),
    "lifted": (later("Lifted"), "accent"),
    "pushed": (later("Pushed"), "warning"),
    "freed": (later("Freed"), "good"),
    "changed": (later("Changes"), "accent"),
}
_GAITS = {ev.BOLTED: later("Bolts"), ev.LEAPT: later("Leaps")}


class Arrow(NamedTuple):
    start: int
    end: int
    style: Literal["step", "run", "flight", "own"]  # "own" is the player's step


class Ghost(NamedTuple):
    kind: int
    cell: int
    is_newcomer: bool = False


class Threat(NamedTuple):
    shape: Shape
    cells: tuple[int, ...]  # the attacker's first


class Callout(NamedTuple):
    cell: int
    text: str
    tone: Tone
    is_loud: bool = True


class Outlook(NamedTuple):
    preview: Preview
    arrows: list[Arrow]
    ghosts: list[Ghost]
    threats: list[Threat]
    callouts: list[Callout]


def outlook_of(snapshot: Snapshot, waiting: Preview, shown: Preview) -> Outlook:
    """What `shown` changes from waiting is told loudest."""
    outlook = Outlook(shown, [], [], list(_threats(snapshot, shown)), [])
    for index, fate in enumerate(shown.fates):
        species = snapshot.scenario.of(fate.kind)
        if not fate.start:
            if fate.befell == "comes" and (species.is_animal or species.is_thing or species.unwelcome):
                outlook.ghosts.append(Ghost(fate.kind, fate.end, is_newcomer=True))
            continue
        callout = None
        if species.played:
            callout = _word_on_the_player(snapshot, fate, shown)
        elif species.is_animal or fate.befell in ("saved", "lifted"):
            callout = _word_on(index, waiting, shown)
        arrows = list(_arrows(fate, species.played))
        is_news = fate.end != waiting.fates[index].end and bool(callout or species.played or fate.is_carried)
        if arrows and fate.befell != "saved" and (is_news or species.ferries):
            outlook.ghosts.append(Ghost(fate.kind, fate.end))
        outlook.arrows.extend(arrows)
        outlook.callouts.extend([callout] if callout else [])
    return outlook


def _arrows(fate: Fate, is_played: bool) -> Iterator[Arrow]:
    for start, end, why in fate.legs:
        if why in (ev.THROWN, ev.LEAPT, ev.WASHED):
            yield Arrow(start, end, "flight")
        elif why == ev.WALKED:
            yield Arrow(start, end, "own" if is_played else "step")
        elif why not in (ev.POUNCED, ev.DIVED):  # Those are threats.
            yield Arrow(start, end, "run")
    if fate.befell == "saved":
        yield Arrow(fate.legs[-1].end if fate.legs else fate.start, fate.end, "flight")


def _word_on_the_player(snapshot: Snapshot, fate: Fate, shown: Preview) -> Callout | None:
    if fate.befell == "lost":
        return Callout(fate.end, tr("Your last heart!") if shown.hearts_lost else tr("You die!"), "danger")
    if shown.hearts_lost:
        return Callout(
            fate.legs[0].end if fate.legs and fate.why != ev.SWEPT else fate.start, tr("Lose a heart"), "danger"
        )
    if shown.is_leaving and snapshot.rescue and snapshot.rescue.turns_left > 1:
        return Callout(snapshot.rescue.ferry, tr("Leave the island"), "warning")
    return None


def _word_on(index: int, waiting: Preview, shown: Preview) -> Callout | None:
    fate, usual = shown.fates[index], waiting.fates[index]
    cell = fate.end if fate.is_carried and (fate.legs or fate.befell == "saved") else fate.start
    loss, usual_loss = _loss(index, shown), _loss(index, waiting)
    if loss:
        return Callout(cell, loss, "danger", is_loud=shown is waiting or loss != usual_loss)
    if fate.befell in _ALWAYS_TOLD:
        text, tone = _ALWAYS_TOLD[fate.befell]
        return Callout(cell, tr(text), tone, is_loud=shown is waiting or fate.befell != usual.befell)
    if usual.befell == "saved" and fate.befell != "lifted" and not shown.is_leaving:
        return Callout(cell, tr("Left ashore"), "warning")
    if (usual_loss or usual.befell == "taken") and not shown.outcome:
        return Callout(cell, tr("Safe") if not shown.lost_in[index] else tr("Safe for now"), "good")
    if fate.befell == "lifted" and any(leg.why == ev.THROWN for leg in fate.legs):  # and put down behind him
        return Callout(cell, tr("Swaps"), "accent")
    if fate.befell in _TOLD_IF_NEW and (fate.befell != usual.befell or fate.end != usual.end):
        text, tone = _TOLD_IF_NEW[fate.befell]
        return Callout(cell, tr(text), tone)
    gait = next((_GAITS[leg.why] for leg in fate.legs if leg.why in _GAITS), None)
    return Callout(cell, tr(gait), "accent") if gait and fate.end != usual.end else None


def _loss(index: int, preview: Preview) -> str:
    turns, cause = preview.lost_in[index], preview.lost_to[index]
    if not turns or (cause == ev.SWEPT and turns > _FURTHEST_DROWNING):
        return ""
    now, soon = _LOSSES.get(cause, _OTHER_LOSS)
    return tr(now) if turns == 1 else tr(soon, n=turns)


def _threats(snapshot: Snapshot, shown: Preview) -> Iterator[Threat]:
    scenario, events = snapshot.scenario, shown.events
    blows = {
        one.start: one.end for one in shown.blows if scenario.of(one.whom).is_animal and not _is_his(snapshot, one.kind)
    }
    runs = {leg.start: leg.end for fate in shown.fates for leg in fate.legs if leg.why == ev.POUNCED}
    sprung = events[np.isin(events["what"], (ev.CROUCHED, ev.MARKED)) & (events["why"] == ev.SPRANG)]
    lines = {line[0]: line for line in snapshot.intents.pounces}
    for start, marked, what, _, kind, *_ in sprung.tolist():
        stop = runs.get(start, start)
        end = blows.pop(stop, stop)
        if what == ev.MARKED:
            yield Threat("dive", (start, marked))
        elif end != start:
            step = (end - start) // snapshot.board.grid.distance(start, end)
            lane = tuple(range(start, end + step, step))
            yield Threat("charge" if any(one.push for one in scenario.of(kind).on) else "pounce", lane)
            if beyond := lines.get(start, ())[len(lane) :]:
                yield Threat("reach", (start, *beyond))
    marked_now = {mark.cell for mark in snapshot.intents.dives}
    yield from (Threat("dive", (mark.diver, mark.cell)) for mark in shown.intents.dives if mark.cell in marked_now)
    for blow in shown.blows:
        if blow.start in blows and scenario.of(blow.whom).is_animal:
            yield Threat("blow", (blow.start, blow.end))


def _is_his(snapshot: Snapshot, kind: int) -> bool:
    return bool(snapshot.player and snapshot.player.kind == kind)
