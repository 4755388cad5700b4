"""The story of a game: shown when it ends, and from the pause screen."""

from collections.abc import Callable

from game.content.library import Recipe
from game.history.chronicle import cause_of_death
from game.sim.player import goal_text, has_died, score, turns_lived
from game.ui.actions import Action
from game.ui.context import Context
from game.ui.frame import Frame
from game.ui.layout import cut_bottom, cut_top, tiles
from game.ui.panels.chart import draw_history, draw_legend
from game.ui.scene import Open, Pop, Reaction, Reset, Response, Scene
from game.ui.start import Start
from game.ui.widgets import Ui

_TITLES = {
    "won": "You won",
    "lost": "You lost",
    "died": "You died",
    "empty": "The world is empty",
    None: "The story so far",
}
_PASSED_ON = (Action.BACK, Action.RESTART, Action.RESEED, Action.QUICK_LOAD, Action.HINT)


class EndingScene(Scene):
    def __init__(self, context: Context, frame: Frame, side: float, was_hinted: bool) -> None:
        super().__init__(context)
        self.frame, self._side, self._was_hinted = frame, side, was_hinted
        self.focus.name = self._choices()[0][0]
        context.remember()

    def handle(self, action: Action) -> Response:
        return Pop(action) if action in _PASSED_ON else super().handle(action)

    def draw(self, ui: Ui) -> None:
        frame, scenario, now = self.frame, self.frame.scenario, self.frame.now
        rect = ui.sheet(_TITLES[frame.ending], 540, 460, self._side)
        ui.paragraph(self._verdict(), cut_top(rect, 44, 6), 17)
        figures = {"Turns": turns_lived(now) if frame.ending == "died" else now.turn}
        if frame.player or has_died(now):
            figures |= {"Meals": now.meals, "Fights won": now.fights}
        else:
            figures |= {"Born": int(frame.tally["born"].sum()), "Died": int(frame.tally["died"].sum())}
        if scenario.scored:
            figures |= {"Score": score(now), "Best": self.context.settings.best_scores.get(scenario.id, 0)}
        elif best := self.context.settings.best_turns.get(scenario.id):
            figures |= {"Fewest turns": best}
        for (name, value), place in zip(
            figures.items(), tiles(cut_top(rect, 64, 14), len(figures), len(figures), 64), strict=True
        ):
            ui.box(place, "control")
            ui.text(f"{value:,}", (place.centerx, place.y + 24), 25, "accent", True, 0.5, place.width)
            ui.text(name, (place.centerx, place.bottom - 14), 13, "quiet", align=0.5)
        choices = self._choices()
        for number, place in enumerate(tiles(cut_bottom(rect, 56, 10), len(choices), len(choices), 56)):
            ui.button(place, *choices[number], primary=number == 0)
        size = f"{scenario.width} × {scenario.height} {scenario.grid}"
        share = f"To share this world: {scenario.name}, seed {frame.seed}, {size}"
        ui.text(share, cut_bottom(rect, 22, 22).center, 14, "quiet", align=0.5, room=rect.width)
        draw_legend(ui, cut_top(rect, 18, 4), frame)
        draw_history(ui, rect, frame)

    def _verdict(self) -> str:
        frame = self.frame
        if frame.outcome == "won":
            return (
                "That is how it is done. Now win it yourself."
                if self._was_hinted
                else f"{goal_text(frame.scenario)}: done."
            )
        if has_died(frame.now):
            return cause_of_death(frame.now, frame.scenario)
        if (goal := frame.scenario.goal) and frame.outcome:
            kinds = map(frame.scenario.kind_named, goal.species if goal.kind == "keep" else ())
            gone = " and ".join(frame.scenario.of(kind).label for kind in kinds if not frame.tally["alive"][kind])
            return f"{gone} died out." if gone else f"Your {goal.turns} turns are up."
        return "Nothing is left alive." if frame.is_empty else "Life goes on."

    def _choices(self) -> list[tuple[str, Reaction, str]]:
        back, restart = ("Back a turn", Pop(Action.BACK), "back"), ("Restart", Pop(Action.RESTART), "restart")
        menu, reseed = ("Menu", Reset(), "menu"), ("New seed", Pop(Action.RESEED), "dice")
        match self.frame.ending:
            case "won":
                following = self._next_challenge()
                return [*([("Next challenge", following, "flag")] if following else []), restart, menu]
            case "lost":
                return [back, restart, *[("Hint", Pop(Action.HINT), "hint")] * bool(self.frame.scenario.solution), menu]
            case "died":
                return [back, restart, reseed, ("Watch on", Pop(Action.RUN), "eye")]
            case "empty":
                return [back, restart, reseed, menu]
        return [("Play on", Pop(), "run")]

    def _next_challenge(self) -> Callable[[], Response] | None:
        library = self.context.shelf.library
        order = [name for name, scenario in library.scenarios.items() if scenario.goal]
        if self._was_hinted or self.frame.scenario.id not in order[:-1]:
            return None
        following = Recipe(order[order.index(self.frame.scenario.id) + 1])
        return lambda: Open(Start.from_recipe(following, library))
