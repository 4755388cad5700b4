"""The story of a game: shown when it ends, and from the pause screen."""

from functools import partial

from game.language import later, tr, trn
from game.play import chapters
from game.play.snapshot import Snapshot
from game.sim.asking.player import has_died, score, turns_lived
from game.sim.asking.rescue import animals_among
from game.sim.spec.orders import par_of
from game.sim.spec.scenario import Scenario
from game.sim.state.events import STARVED
from game.text.chronicle import cause_of_death
from game.text.words import both
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of
from game.ui.menus.cards import draw_stars
from game.ui.scene import Pop, Reset, Scene, back_with, open_world
from game.ui.services import Services
from game.ui.widgets.controls import Choice, Ui
from game.ui.widgets.focus import Response
from game.ui.world.panels import graph

_HEADINGS = {
    "won": (later("You won"), "trophy", "accent"),
    "helped": (later("Won, with help"), "hint", "ability"),
    "lost": (later("You lost"), "close", "danger"),
    "died": (later("You died"), "skull", "danger"),
    "empty": (later("The world is empty"), "skull", "quiet"),
    None: (later("The story so far"), "book", "quiet"),
}
_PASSED_ON = (Action.BACK, Action.RESTART, Action.RESEED, Action.QUICK_LOAD, Action.HINT, Action.SOLUTION)
_SHAPES = {"square": later("square"), "cross": later("cross"), "hex": later("hex")}
_GRAPH_HEIGHT = 150
WIDTH = 470


class EndingScene(Scene):
    """It stands at the right, and the world makes room for it."""

    backdrop_light = 255

    def __init__(self, services: Services, snapshot: Snapshot) -> None:
        super().__init__(services)
        self.snapshot = snapshot
        self._ending = "helped" if snapshot.mode.is_hinted and snapshot.ending == "won" else snapshot.ending
        self.focus.id = self._choices()[0][0]
        services.remember()

    def handle(self, action: Action) -> Response:
        return back_with(action) if action in _PASSED_ON else super().handle(action)

    def draw(self, ui: Ui) -> None:
        snapshot, scenario, (title, emblem, ink) = self.snapshot, self.snapshot.scenario, _HEADINGS[self._ending]
        has_graph = not scenario.goal or (
            scenario.goal.kind not in ("reach", "deliver") and not graph.is_flat(snapshot)
        )
        rect = ui.sheet(tr(title), WIDTH, 322 + (_GRAPH_HEIGHT if has_graph else 0), 1)
        top, verdict = cut_top(rect, 48, 14), self._verdict()
        ui.icon(emblem, cut_left(top, 44, 14).center, 40, ink)
        if self._ending == "won" and snapshot.mode.records and scenario.solution:
            draw_stars(ui, cut_right(top, 96, 8).inflate(0, -16), chapters.stars(scenario, snapshot.now.turn))
        ui.paragraph(verdict, top if len(ui.wrap(verdict, top.width, 17)) > 1 else top.move(0, 12), 17)
        ui.figures(cut_top(rect, 64, 14), self._figures())
        choices = self._choices()
        ui.buttons(row_of(cut_bottom(rect, 56, 10), len(choices)), choices)
        share = tr("{world}, seed {seed}", world=tr(scenario.name), seed=snapshot.seed)
        if not scenario.has_fixed_size:
            board = f"{scenario.width} × {scenario.height} {tr(_SHAPES[scenario.grid])}"
            share = tr("To share this world: {world}, {board}", world=share, board=board)
        ui.text(share, cut_bottom(rect, 22, 22).center, 14, "quiet", align=0.5, room=rect.width)
        if has_graph:
            graph.draw_legend(ui, cut_top(rect, 18, 4), snapshot)
            graph.draw_history(ui, rect, snapshot)

    def _figures(self) -> dict[str, int]:
        snapshot = self.snapshot
        scenario = self.snapshot.scenario
        now = self.snapshot.now
        settings = self.services.settings
        figures: dict[str, int] = {tr("Turns"): turns_lived(now) if snapshot.ending == "died" else now.turn}
        if rescue := snapshot.rescue:
            figures |= {tr("Aboard"): animals_among(rescue.saved, scenario)}
        elif snapshot.player or has_died(now):
            figures |= {tr("Meals"): now.meals, tr("Fights won"): now.fights}
        else:
            figures |= {tr("Born"): int(snapshot.tally["born"].sum()), tr("Died"): int(snapshot.tally["died"].sum())}
        if scenario.scored:
            figures |= {tr("Score"): score(now), tr("Best"): settings.best_scores.get(scenario.id, 0)}
        elif scenario.goal and scenario.goal.is_a_race and scenario.id in settings.best_turns:
            figures |= {tr("Your best"): settings.best_turns[scenario.id]}
        return figures

    def _verdict(self) -> str:
        snapshot, scenario, goal = self.snapshot, self.snapshot.scenario, self.snapshot.scenario.goal
        if self._ending == "helped":
            return tr("That is how it is done. Only a win with no help earns stars.")
        if snapshot.outcome == "won":
            praise = _praise(scenario, snapshot.now.turn)
            return f"{praise} {tr('You won the bonus.')}" if snapshot.standing.bonus == "won" else praise
        if has_died(snapshot.now):
            advice = " " + tr("Go back some turns, and find food in time.") if snapshot.now.died_of == STARVED else ""
            return cause_of_death(snapshot.now, scenario) + advice
        if scenario.boat and snapshot.outcome:
            return (
                tr("You sailed with the task undone.") if snapshot.standing.has_sailed else tr("You missed the tide.")
            )
        if goal and snapshot.outcome:
            kinds = map(scenario.kind_named, goal.species if goal.kind == "keep" else ())
            gone = both(tr(scenario.of(kind).label) for kind in kinds if not snapshot.tally["alive"][kind])
            return tr("{names} died out.", names=gone) if gone else tr("Your turns are up.")
        return tr("Nothing is left alive.") if snapshot.is_empty else tr("Life goes on.")

    def _choices(self) -> list[Choice]:
        mode = self.snapshot.mode
        is_allowed = {"back-a-turn": mode.rewind, "solution": mode.hints and bool(self.snapshot.scenario.solution)}
        return [choice for choice in self._every_choice() if is_allowed.get(choice[0], True)]

    def _every_choice(self) -> list[Choice]:
        back = ("back-a-turn", tr("Back a turn"), back_with(Action.BACK), "back")
        restart = ("restart", tr("Restart"), back_with(Action.RESTART), "restart")
        menu = ("menu", tr("Menu"), Reset(), "menu")
        reseed = ("new-seed", tr("New seed"), back_with(Action.RESEED), "dice")
        solution, onward = ("solution", tr("Solution"), back_with(Action.SOLUTION), "hint"), list[Choice]()
        if following := chapters.after(self.snapshot.scenario, self.services.installed.library):
            onward.append(("next-challenge", tr("Next"), partial(open_world, following.id, self.services), "flag"))
        match self._ending:
            case "won" | "helped":
                return [*onward, restart, solution, menu]
            case "lost":
                return [back, restart, solution, menu]
            case "died":
                return [back, restart, reseed, ("watch-on", tr("Watch on"), back_with(Action.RUN), "eye")]
            case "empty":
                return [back, restart, reseed, menu]
        return [("play-on", tr("Play on"), Pop(), "run"), solution]


def _praise(scenario: Scenario, turns: int) -> str:
    if not (scenario.goal and scenario.goal.is_a_race):
        return trn("You saw the turn through.", "You saw all {n} turns through.", turns)
    done = trn("Done in {n} turn.", "Done in {n} turns.", turns)
    if not (par := par_of(scenario)):
        return done
    if turns > par:
        return f"{done} {tr('It can be done in {n}.', n=par)}"
    return f"{done} {tr('You beat par!') if turns < par else tr('That is par.')}"
