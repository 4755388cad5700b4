"""The buttons at the bottom right: what the player can do, each under its key."""

import math
from typing import NamedTuple

from pygame import FRect

from game.language import tr, trn
from game.play.snapshot import Snapshot
from game.sim.player import Player
from game.sim.state import DROP, LIFT
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_right
from game.ui.draw.sprites import Art, Sprite
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.ui.world.hands import ways

HEIGHT = 68
_WIDTH, _GAP = 74, 7
_SHORT_KEYS = {"Backspace": "Bksp"}


class Deed(NamedTuple):
    id: str
    action: Action
    label: str
    picture: str | Sprite  # an icon's name, or a picture with colours of its own
    is_possible: bool = True
    is_lit: bool = False
    uses: str = ""
    tip: str = ""


def width(deeds: list[Deed]) -> float:
    return len(deeds) * (_WIDTH + _GAP)


def of_player(snapshot: Snapshot, player: Player, art: Art, choosing: Action | None) -> list[Deed]:
    scenario, deeds, you = snapshot.scenario, [], snapshot.scenario.of(player.kind)
    if scenario.boat and player.is_at_boat:
        deeds += [
            Deed("sail", Action.SAIL, tr("Sail"), "sail", is_lit=snapshot.errand.is_done),
            Deed("stow", Action.STOW, tr("Stow"), "stow", bool(player.carrying)),
        ]
    if you.carries and (scenario.boat or you.lifts_sleepers or any(one.portable for one in scenario.species)):
        verbs = {aim.verb for aim in ways(snapshot, Action.HANDS)}
        label = tr("Lift, drop") if verbs == {LIFT, DROP} else tr("Put down") if player.carrying else tr("Lift")
        picture = art.of(scenario.of(player.carrying[-1])) if player.carrying else "lift"
        can_throw = bool(ways(snapshot, Action.THROW))
        deeds += [
            Deed("hands", Action.HANDS, label, picture, bool(verbs), choosing is Action.HANDS),
            Deed("throw", Action.THROW, tr("Throw"), "throw", can_throw, choosing is Action.THROW),
        ]
    return deeds if snapshot.scenario.charges == 0 else [*deeds, _ability(snapshot, player, art)]


def _ability(snapshot: Snapshot, player: Player, art: Art) -> Deed:
    power, left = snapshot.scenario.power, player.ability_turns
    label = tr(power.name)
    if player.ability == "active":
        label = tr("On: {n} left", n=left)
    elif player.ability == "locked":
        label = tr("Used up") if player.charges == 0 else tr("Ready in {n}", n=left) if left else tr("Hands full")
    picture = art.find(f"icons/{power.id}") or "star"
    count, tip = (
        "" if player.charges is None else f"×{player.charges}",
        trn("For {n} turn: {effect}", "For {n} turns: {effect}", power.turns, effect=tr(power.description)),
    )
    return Deed(
        "ability", Action.ABILITY, label, picture, player.ability != "locked", player.ability == "active", count, tip
    )


def of_time(snapshot: Snapshot, position: int, rewinds: float | None) -> list[Deed]:
    """`rewinds` are those left, where they are counted."""
    deeds = [Deed("next-step", Action.STEP, tr("Wait"), "clock", not snapshot.outcome)]
    if snapshot.mode.rewind or rewinds is not None:
        is_possible = (position > 0 or snapshot.is_among_strokes) and rewinds != 0
        deeds.append(
            Deed(
                "back",
                Action.BACK,
                tr("Rewind"),
                "back",
                is_possible,
                uses="" if rewinds in (None, math.inf) else f"×{rewinds}",
            )
        )
    return deeds


def draw(ui: Ui, row: FRect, deeds: list[Deed]) -> None:
    strip = cut_right(row, width(deeds) - _GAP)
    for number, deed in enumerate(deeds):
        _draw_button(ui, FRect(strip.x + number * (_WIDTH + _GAP), strip.y, _WIDTH, HEIGHT), deed)


def _draw_button(ui: Ui, rect: FRect, deed: Deed) -> None:
    ink, dull = "text" if deed.is_possible else "quiet", ui.mix("quiet", "panel", 0.4)
    ui.card(rect, deed.id, "accent" if deed.is_lit else None)
    control = Control(deed.id, rect.inflate(-4, -4), deed.action if deed.is_possible else None, tip=deed.tip)
    control.is_enabled = deed.is_possible
    ui.plate(control, "panel", 12)
    at = rect.centerx - 9 * bool(deed.uses), rect.y + 29
    if isinstance(deed.picture, str):
        ui.icon(deed.picture, at, 22, ink if deed.is_possible else dull)
    else:
        ui.picture(deed.picture, at, 30, None if deed.is_possible else dull)
    if deed.uses:
        ui.text(deed.uses, (at[0] + 15, at[1] + 2), 14, "accent" if deed.is_possible else ink, True)
    ui.text(deed.label, (rect.centerx, rect.bottom - 14), 14, ink, True, 0.5, _WIDTH - 6)
    key = _SHORT_KEYS.get(key := ui.keyboard.label(deed.action), key)
    cap = FRect(0, 0, min(_WIDTH, max(22, ui.width(key, 13, True) + 12)), 20).move_to(center=rect.midtop)
    ui.box(cap, "text" if deed.is_possible else "quiet", 5)
    ui.text(key, cap.center, 13, "background", True, 0.5, cap.width)
