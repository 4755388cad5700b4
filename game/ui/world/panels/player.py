"""The player's card, and the goal."""

from pygame import FRect

from game.play.danger import Danger
from game.play.snapshot import Snapshot
from game.sim.player import Player, has_died, score
from game.sim.scenario import Scenario
from game.sim.species import Ability, Species
from game.text.chronicle import cause_of_death
from game.text.goals import goal_text
from game.text.words import counted
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.draw.painter import LINE_SPACING
from game.ui.widgets.controls import Ui
from game.ui.widgets.focus import Control

_FOOD_ROW, _FOODS_SHOWN = 24, 6


def card_height(snapshot: Snapshot) -> float:
    if snapshot.player:
        return 134 + _FOOD_ROW if snapshot.scenario.of(snapshot.player.kind).starve_after else 134
    return 92 if has_died(snapshot.now) else 0


def draw_card(ui: Ui, rect: FRect, snapshot: Snapshot, danger: Danger, best: int) -> None:
    ui.box(rect, "panel", 10)
    rect, player, scenario = rect.inflate(-24, -24), snapshot.player, snapshot.scenario
    if not player:
        ui.icon("skull", cut_left(rect, 50, 10).center, 36, "quiet")
        ui.text(f"You died on turn {snapshot.now.died_on:,}", cut_top(rect, 24, 2).midleft, 17, bold=True)
        ui.paragraph(cause_of_death(snapshot.now, scenario), rect, 14, "quiet")
        return
    species = scenario.of(player.kind)
    _draw_ability(ui, cut_bottom(rect, 42, 8), player, scenario.power)
    if species.starve_after:
        _draw_food(ui, cut_bottom(rect, _FOOD_ROW - 9, 9), scenario, player)
    portrait, strength = cut_left(rect, 60, 12), cut_right(rect, 68, 6)
    ui.box(portrait, ui.art.colour_of(scenario.grounds[snapshot.board.ground[player.cell]]).lerp("black", 0.25))
    ui.picture(ui.art.of(species), portrait.center, 54)
    ui.figures(strength, {"Strength": player.strength})
    record = f"best {best:,}" if snapshot.mode.records else "not counted"
    about = f"Score {score(snapshot.now):,} · {record}" if scenario.scored else f"{species.label} · age {player.age:,}"
    ui.text("You", (rect.x, rect.y + 9), 20, bold=True)
    ui.text(about, (rect.x, rect.y + 31), 14, "quiet", room=rect.width)
    advice, ink = _advice(danger, player, species)
    ui.text(ui.keyboard.fill(advice), (rect.x, rect.y + 49), 14, ink, room=rect.width)


def _advice(danger: Danger, player: Player, species: Species) -> tuple[str, str]:
    risky, moves = sum(chance > 0 for chance in danger.chances.values()), len(danger.chances)
    if danger.is_rough:
        return "Weighing the moves…", "quiet"
    if not risky:
        return "Every move is safe" if moves else "", "good"
    if risky < moves:
        return f"{risky} of {moves} moves can kill you", "warning"
    if player.unfed + 1 == species.starve_after:
        return "You are starving", "danger"
    return "No safe move. {ability} may help" if player.ability == "ready" else "No move is safe", "warning"


def _draw_ability(ui: Ui, rect: FRect, player: Player, ability: Ability) -> None:
    ui.plate(Control("ability", rect.copy(), Action.ABILITY, tip=f"For {ability.turns} turns: {ability.description}"))
    left = player.ability_turns
    note, lit, ink = {
        "ready": ("Ready", ability.turns, "ability"),
        "active": (f"On: {counted(left, 'turn')} left", left, "accent"),
        "locked": (f"Ready in {left}", ability.turns * (1 - left / max(1, ability.locked)), "quiet"),
    }[player.ability]
    ui.icon(ability.id, (rect.x + 22, rect.centery), 28, None)
    ui.text(ability.name, (rect.x + 42, rect.y + 13), 15, bold=True)
    ui.text(note, (rect.x + 42, rect.y + 30), 13, ink)
    right = rect.right - 16 - ui.keycap(ui.keyboard.label(Action.ABILITY), rect.right - 8, rect.centery)
    pip = min(24, (right - rect.x - 136) / ability.turns)
    for number in range(ability.turns):
        place = FRect(right - pip * (ability.turns - number), rect.centery - 4, pip - 4, 8)
        ui.box(place, ink if number < lit else "background", 4)


def _draw_food(ui: Ui, rect: FRect, scenario: Scenario, player: Player) -> None:
    you = scenario.of(player.kind)
    diet, most = [one for one in scenario.species if one.id in you.diet], you.starve_after
    left = most - player.unfed
    ink, names = "danger" if left <= most / 4 else "good", ", ".join(one.label for one in diet)
    ui.add(Control("food", rect.copy(), Action.GUIDE, tip=f"You eat {names or 'whatever you beat'}", takes_focus=False))
    cut_left(rect, ui.text("Eat", rect.midleft, 14, ink), 4)
    for species in diet[:_FOODS_SHOWN]:
        ui.picture(ui.art.of(species), cut_left(rect, 22).center, 24)
    ui.text(f"within {counted(left, 'turn')}", (rect.x + 4, rect.centery), 14, ink)
    cut_left(rect, 100)
    bar = rect.inflate(0, 8 - rect.height)
    ui.box(bar, "background", 4)
    ui.box(cut_left(bar, bar.width * max(0, left) / most), ink, 4)


def draw_goal(ui: Ui, board: FRect, snapshot: Snapshot) -> None:
    """Takes its room from the top of the board's."""
    scenario, goal = snapshot.scenario, snapshot.scenario.goal
    if not goal:
        return
    advice = ui.keyboard.fill(scenario.description)
    lines = min(3, len(ui.wrap(advice, board.width - 70)))
    rect = cut_top(board, 44 + lines * 15 * LINE_SPACING, 8)
    ui.box(rect, "panel", 10)
    rect.inflate_ip(-24, -18)
    ui.icon("flag" if goal.place else "trophy", cut_left(rect, 34, 12).center, 26, "accent")
    title, left = cut_top(rect, 24, 2), goal.last_turn - snapshot.now.turn
    kinds = map(scenario.kind_named, goal.species)
    alive = [f"{scenario.of(kind).label} ×{snapshot.tally['alive'][kind]:,}" for kind in kinds]
    progress = "  ·  ".join([*alive, f"{counted(left, 'turn')} left"])
    used = ui.text(progress, title.midright, 15, "accent", True, 1, title.width / 2)
    ui.text(goal_text(scenario) or "", title.midleft, 17, bold=True, room=title.width - used - 12)
    ui.paragraph(advice, rect, ink=ui.mix("quiet", "text", 0.5))
