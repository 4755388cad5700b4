"""The buttons at the bottom right: what the player can do, each under its key."""

import math
from typing import NamedTuple

from pygame import FRect

from game.language import tr, trn
from game.play.snapshot import Snapshot
from game.sim.asking.player import Player
from game.sim.spec.verbs import DROP, LIFT
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_right
from game.ui.draw.sprites import Art, Sprite
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control, Reaction
from game.ui.world.hands import throw_to_the_boat, ways

HEIGHT = 68
_WIDTH, _GAP = 74, 7
_SHORT_KEYS = {"Backspace": "Bksp"}


class Button(NamedTuple):
    id: str
    reaction: Reaction
    label: str
    picture: str | Sprite  # an icon's name, or a picture with colours of its own
    is_possible: bool = True
    is_lit: bool = False
    uses: str = ""
    tip: str = ""
    key: str = ""  # where its reaction is no action


def width(buttons: list[Button]) -> float:
    return len(buttons) * (_WIDTH + _GAP)


def of_player(snapshot: Snapshot, player: Player, art: Art, choosing: Action | None) -> list[Button]:
    scenario, buttons, you = snapshot.scenario, [], snapshot.scenario.of(player.kind)
    if scenario.boat and player.is_at_boat:
        buttons += [
            Button("sail", Action.SAIL, tr("Sail"), "sail", is_lit=snapshot.standing.is_done),
            Button("stow", Action.STOW, tr("Stow"), "stow", bool(player.carrying)),
        ]
    if you.carries and scenario.flood:  # There a step lifts.
        load = art.of(scenario.of(player.carrying[-1])) if player.carrying else "throw"
        can_throw, is_in_line = bool(ways(snapshot, Action.THROW)), bool(throw_to_the_boat(snapshot))
        label = tr("To the boat") if is_in_line else tr("Throw")
        buttons.append(Button("throw", Action.THROW, label, load, can_throw, is_in_line or bool(choosing)))
    elif you.carries and (scenario.boat or you.lifts_sleepers or any(one.portable for one in scenario.species)):
        verbs = {aim.verb for aim in ways(snapshot, Action.HANDS)}
        label = tr("Lift, drop") if verbs == {LIFT, DROP} else tr("Put down") if player.carrying else tr("Lift")
        picture = art.of(scenario.of(player.carrying[-1])) if player.carrying else "lift"
        can_throw = bool(ways(snapshot, Action.THROW))
        buttons += [
            Button("hands", Action.HANDS, label, picture, bool(verbs), choosing is Action.HANDS),
            Button("throw", Action.THROW, tr("Throw"), "throw", can_throw, choosing is Action.THROW),
        ]
    return buttons if snapshot.scenario.charges == 0 else [*buttons, _ability(snapshot, player, art)]


def _ability(snapshot: Snapshot, player: Player, art: Art) -> Button:
    power, left = snapshot.scenario.power, player.ability_turns
    label = tr(power.name)
    if player.ability == "active":
        label = tr("On: {n} left", n=left)
    elif player.ability == "locked":
        label = tr("Used up") if player.charges == 0 else tr("Ready in {n}", n=left) if left else tr("Hands full")
    picture = art.find(f"icons/{power.id}") or "star"
    count = "" if player.charges is None else f"×{player.charges}"
    tip = trn("For {n} turn: {effect}", "For {n} turns: {effect}", power.turns, effect=tr(power.description))
    return Button(
        "ability", Action.ABILITY, label, picture, player.ability != "locked", player.ability == "active", count, tip
    )


def of_time(snapshot: Snapshot, position: int, rewinds: float | None) -> list[Button]:
    """`rewinds` are those left, where they are counted."""
    buttons = [Button("next-step", Action.STEP, tr("Wait"), "clock", not snapshot.outcome)]
    if snapshot.mode.rewind or rewinds is not None:
        is_possible = (position > 0 or snapshot.is_among_strokes) and rewinds != 0
        buttons.append(
            Button(
                "back",
                Action.BACK,
                tr("Rewind"),
                "back",
                is_possible,
                uses="" if rewinds in (None, math.inf) else f"×{rewinds}",
            )
        )
    return buttons


def draw(ui: Ui, row: FRect, buttons: list[Button]) -> None:
    strip = cut_right(row, width(buttons) - _GAP)
    for number, button in enumerate(buttons):
        draw_button(ui, FRect(strip.x + number * (_WIDTH + _GAP), strip.y, _WIDTH, HEIGHT), button)


def draw_button(ui: Ui, rect: FRect, button: Button) -> None:
    ink, dull = "text" if button.is_possible else "quiet", ui.mix("quiet", "panel", 0.4)
    ui.card(rect, button.id)
    control = Control(button.id, rect.inflate(-4, -4), button.reaction if button.is_possible else None, tip=button.tip)
    control.is_enabled = button.is_possible
    face = ui.mix("panel", "accent", 0.45) if button.is_lit else "panel"
    ui.plate(control, face, 8)
    at = rect.centerx - 9 * bool(button.uses), rect.centery - 6
    if isinstance(button.picture, str):
        ui.icon(button.picture, at, 22, ink if button.is_possible else dull)
    else:
        ui.picture(button.picture, at, 30, None if button.is_possible else dull)
    if button.uses:
        ui.text(button.uses, (at[0] + 15, at[1] + 2), 14, "accent" if button.is_possible else ink, True)
    ui.text(button.label, (rect.centerx, rect.bottom - 15), 14, ink, True, 0.5, rect.width - 12)
    key = ui.keyboard.label(button.reaction) if isinstance(button.reaction, Action) else button.key
    key = _SHORT_KEYS.get(key, key)
    cap = FRect(0, 0, min(_WIDTH, max(22, ui.width(key, 13, True) + 12)), 20).move_to(center=rect.midtop)
    ui.box(cap, "text" if button.is_possible else "quiet", 5)
    ui.text(key, cap.center, 13, "background", True, 0.5, cap.width)
