"""The player's card: his score, his hunger and how safe his moves are."""

from pygame import FRect

from game.language import tr, trn
from game.play.danger import Danger
from game.play.snapshot import Snapshot
from game.sim.asking.player import Player, has_died, score
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.text.chronicle import cause_of_death
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control
from game.ui.world.panels.hold import draw_boons

WIDTH = 310
_FOOD_ROW, _FOODS_SHOWN, _MOST_HEARTS = 24, 4, 5


def card_height(snapshot: Snapshot) -> float:
    """Where there is a boat, the hold has its place unless he must eat."""
    scenario = snapshot.scenario
    if not snapshot.player and not has_died(snapshot.now):
        return 0
    if any(one.played and one.starve_after for one in scenario.species):
        return 68 + _FOOD_ROW
    return 0 if scenario.boat and not hearts_of(snapshot) else 68


def hearts_of(snapshot: Snapshot) -> tuple[int, int] | None:
    """Those that he has left and those that he began with, where he has any to lose."""
    most = max((one.hearts for one in snapshot.scenario.species if one.played), default=0)
    return ((snapshot.player and snapshot.player.hearts) or 0, most) if most else None


def draw_hearts(ui: Ui, rect: FRect, left: int, most: int) -> None:
    """One that is lost is small and hollow, and too many to draw are a number."""
    heart = ui.art.named("effects/heart")
    if most > _MOST_HEARTS:
        ui.picture(heart, cut_left(rect, rect.height, 4).center, rect.height)
        ui.text(f"×{left}", rect.midleft, 16, bold=True, room=rect.width)
        return
    for number, place in enumerate(row_of(rect, most, 0)):
        size = min(rect.height, place.width + 2)
        if number < left:
            ui.picture(heart, place.center, size)
        else:
            ui.picture(ui.art.named("effects/heart-lost"), place.center, size, "quiet")


def draw_card(ui: Ui, rect: FRect, snapshot: Snapshot, danger: Danger, best: int) -> None:
    rect, player, scenario = ui.card(rect, "player"), snapshot.player, snapshot.scenario
    if not player:
        ui.icon("skull", cut_left(rect, 30, 10).center, 28, "quiet")
        ui.text(
            tr("You died on turn {n:,}", n=snapshot.now.died_on),
            cut_top(rect, 14).midleft,
            15,
            bold=True,
            room=rect.width,
        )
        ui.paragraph(cause_of_death(snapshot.now, scenario), rect.move(0, 3), 13, "quiet")
        return
    species = scenario.of(player.kind)
    if species.starve_after:
        _draw_food(ui, cut_bottom(rect, _FOOD_ROW - 6, 6), scenario, player)
    ui.picture(ui.art.of(species), cut_left(rect, 40, 8).center, 46)
    top = cut_top(rect, 26)
    cut_left(top, ui.text(tr("Strength {n}", n=player.strength), top.midleft, 17, bold=True), 8)
    if hearts := hearts_of(snapshot):
        place = rect if scenario.scored else top
        draw_hearts(ui, cut_right(place, 22 * min(hearts[1], 3), 6).move_to(height=22), *hearts)
    if scenario.scored:
        cut_right(
            top, ui.text(tr("Score {n:,}", n=score(snapshot.now)), top.midright, 17, "accent", True, 1, top.width), 6
        )
    if not scenario.boat and top.width > 0:
        draw_boons(ui, top, snapshot.scenario.boons)
    advice, ink = _advice(danger, player, species)
    cut_left(rect, ui.text(ui.keyboard.fill(advice), rect.midleft, 14, ink, room=rect.width), 6)
    record = tr("best {n:,}", n=best) if snapshot.mode.records else tr("not counted")
    if scenario.scored and ui.width(record, 13) <= rect.width:
        ui.text(record, rect.midright, 13, "quiet", align=1)


def _advice(danger: Danger, player: Player, species: Species) -> tuple[str, str]:
    risky, moves = sum(chance > 0 for chance in danger.chances.values()), len(danger.chances)
    if danger.is_rough:
        return tr("Weighing the moves…"), "quiet"
    if not risky:
        return tr("Every move is safe") if moves else "", "good"
    if risky < moves:
        return tr("{n} of {all} moves can kill you", n=risky, all=moves), "warning"
    if player.unfed + 1 == species.starve_after:
        return tr("You are starving"), "danger"
    return tr("No safe move. {ability} may help") if player.ability == "ready" else tr("No move is safe"), "warning"


def _draw_food(ui: Ui, rect: FRect, scenario: Scenario, player: Player) -> None:
    you = scenario.of(player.kind)
    diet, most = [one for one in scenario.species if one.id in you.diet], you.starve_after
    left = most - player.unfed
    ink, names = "danger" if left <= most / 4 else "good", ", ".join(tr(one.label) for one in diet)
    ui.add(
        Control(
            "food",
            rect.copy(),
            Action.GUIDE,
            tip=tr("You eat {names}", names=names) if names else tr("You eat whatever you beat"),
            takes_focus=False,
        )
    )
    cut_left(rect, ui.text(tr("Eat"), rect.midleft, 14, ink), 4)
    for species in diet[:_FOODS_SHOWN]:
        ui.picture(ui.art.of(species), cut_left(rect, 22).center, 24)
    if more := len(diet[_FOODS_SHOWN:]):
        cut_left(rect, ui.text(f"+{more}", rect.move(2, 0).midleft, 13, "quiet"), 4)
    ui.text(trn("within {n} turn", "within {n} turns", left), (rect.x + 4, rect.centery), 14, ink, room=92)
    cut_left(rect, 100)
    bar = rect.inflate(0, 8 - rect.height)
    ui.box(bar, "background", 4)
    ui.box(cut_left(bar, bar.width * max(0, left) / most), ink, 4)
