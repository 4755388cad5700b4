"""The sheet on which a board gets a goal, is solved, and goes on to be exported as a puzzle."""

import dataclasses
from functools import partial

from msgspec.structs import replace
from pygame import FRect, Rect, Surface, Vector2

from game.errors import InputError
from game.language import later, tr, trn
from game.play.draft import MOST_COUNTED, MOST_TURNS, Draft, on_board, solution_for
from game.play.search import Search
from game.play.snapshot import Snapshot
from game.sim import commands
from game.sim.spec.goal import Kind
from game.sim.spec.scenario import Scenario
from game.solver.solve import Answer
from game.text.goals import goal_text
from game.ui.board import marks
from game.ui.board.camera import Camera
from game.ui.board.picture import drawn
from game.ui.draw.layout import cut_bottom, cut_right, cut_top
from game.ui.menus.naming import ExportScene
from game.ui.scene import Push, Scene
from game.ui.services import Services
from game.ui.widgets.controls import Ui, cycled
from game.ui.widgets.focus import Control, Response

_KINDS: dict[Kind, str] = {
    "reach": later("Reach the flag"),
    "deliver": later("Bring to the flag"),
    "clear": later("Leave none"),
    "survive": later("Survive"),
    "keep": later("Keep alive"),
    "spare": later("Lose none"),
    "breed": later("See born"),
}
_ROW, _SMALLEST_SPRITE = 32, 8


class BuildingScene(Scene):
    first_focus = "goal"

    def __init__(self, services: Services, snapshot: Snapshot, draft: Draft) -> None:
        super().__init__(services)
        self._board, self._seed, self._draft = snapshot.board, snapshot.seed, draft
        self._cast = {one.id: tr(one.label) for one in on_board(self._board) if not one.played}
        if draft.species not in self._cast:
            draft.species = next(iter(self._cast), "")
        self.puzzle: Scenario | None = None
        self.search: Search[Answer] | None = None
        self._verdict, self._picture = ("", "quiet"), Surface((0, 0))
        self._revise()

    @property
    def frame_rate(self) -> int:
        return 10 if self.search else 0

    def close(self, is_replaced: bool) -> None:
        self._stop()

    def update(self, seconds: float) -> Response:
        if self.search and self.search.future.done():
            future, self.search = self.search.future, None
            try:
                self._accept(future.result())
            except InputError as error:
                self._verdict = tr("It cannot be solved here: {why}.", why=error.problems[0]), "warning"
        return None

    def draw(self, ui: Ui) -> None:
        rect = ui.sheet(tr("Make a puzzle"), 980, 520)
        form, is_solved = cut_right(rect, 330, 24), bool(self.puzzle and self.puzzle.solution)
        goal = goal_text(self.puzzle, for_scripts=False) if self.puzzle else ""
        ui.text(goal or "", cut_bottom(rect, 24, 8).midleft, 16, "accent", True, room=rect.width)
        self._draw_board(ui, rect)
        lower, upper = cut_bottom(form, 40, 8), cut_bottom(form, 40, 8)
        self._draw_choices(ui, form)
        text, ink = (_progress(self.search), "ability") if self.search else self._verdict
        ui.paragraph(text, form.move(0, 6), 15, ink)
        ui.button(upper, "solve", tr("Solve"), self._solve, "hint", primary=not is_solved, enabled=bool(self.puzzle))
        ui.button(lower, "export", tr("Export"), self._export, "save", primary=is_solved, enabled=bool(self.puzzle))

    def _draw_choices(self, ui: Ui, rect: FRect) -> None:
        draft = self._draft
        rows: list[tuple[str, str, str]] = [("goal", tr("Goal"), tr(_KINDS[draft.kind]))]
        if draft.has_species:
            rows.append(("species", tr("Species"), self._cast.get(draft.species, tr("None"))))
        if draft.has_count:
            rows.append(("count", tr("How many"), str(draft.count)))
        rows.append(("turns", tr("Turns"), str(draft.turns)))
        if draft.has_place:
            column, row = (str(number + 1) for number in draft.place) if draft.place else "––"
            rows += [("column", tr("Flag's column"), column), ("row", tr("Flag's row"), row)]
        for name, label, value in rows:
            ui.chooser(cut_top(rect, _ROW, 7), name, label, value, partial(self._adjust, name), 210)

    def _draw_board(self, ui: Ui, room: FRect) -> None:
        grid, area = self._board.grid, ui.pixels(room)
        tile = max(1, int(min(area.width / (grid.width + grid.skew / 2), area.height / grid.height)))
        camera = Camera(grid, Rect(area), tile)
        size = Vector2(camera.extent).elementwise() * camera.cell_size
        camera = Camera(grid, area.move_to(size=size, center=area.center).clip(area), tile)
        camera.centre = camera.extent / 2
        if self._picture.size != camera.view.size:
            self._picture = drawn(ui.art, self._board, camera.view.size, tile, _SMALLEST_SPRITE)
        ui.surface.blit(self._picture, camera.view)
        if self._draft.has_place and self._draft.place:
            marks.flag(ui, camera, grid.cell(*self._draft.place))

        def plant(point: Vector2, _: int) -> None:
            if self._draft.has_place and (cell := camera.cell_at(point * ui.scale)):
                self._draft.place = grid.xy(cell)
                self._revise()

        ui.add(Control("board", ui.units(camera.view), on_point=plant, takes_focus=False))

    def _adjust(self, name: str, by: int) -> None:
        draft, grid, kinds, names = self._draft, self._board.grid, list(_KINDS), list(self._cast)
        x, y = draft.place or (grid.width // 2, grid.height // 2)
        match name:
            case "goal":
                draft.kind = cycled(kinds, draft.kind, by)
            case "species" if names:
                draft.species = cycled(names, draft.species, by)
            case "count":
                draft.count = max(1, min(draft.count + by, MOST_COUNTED))
            case "turns":
                draft.turns = max(1, min(draft.turns + by, MOST_TURNS))
            case "column":
                draft.place = (x + by) % grid.width, y
            case "row":
                draft.place = x, (y + by) % grid.height
        self._revise()

    def _revise(self) -> None:
        """A solution is for one goal."""
        self._stop()
        try:
            self.puzzle = self._draft.puzzle(self._board, self._seed)
            self._verdict = tr("Solve it to learn whether it can be won, and to give it a par."), "quiet"
        except InputError as error:
            self.puzzle, self._verdict = None, (error.problems[0], "warning")

    def _stop(self) -> None:
        if self.search:
            self.search.stop()
        self.search = None

    def _solve(self) -> None:
        if self.puzzle and not self.search:
            self.search = Search(self.services.loader, partial(solution_for, self.puzzle))

    def _accept(self, answer: Answer) -> None:
        if self.puzzle and answer.moves and answer.turns:
            self.puzzle = replace(self.puzzle, solution=commands.spelt(answer.moves))
            proof = tr("none is shorter") if answer.is_proved else tr("a shorter one is not ruled out")
            self._verdict = (
                trn("A win in {n} turn; {proof}.", "A win in {n} turns; {proof}.", answer.turns, proof=proof),
                "good",
            )
            self.focus.id = "export"
        else:
            found = tr("It cannot be won.") if answer.is_proved else tr("No win was found.")
            self._verdict = (
                tr("{found} Give it more turns, or close this and change the board.", found=found),
                "warning",
            )

    def _export(self) -> Response:
        if self.search and self.search.best.moves:
            self._accept(self.search.best)
        self._stop()
        board = dataclasses.replace(self._board, scenario=self.puzzle or self._board.scenario)
        return Push(ExportScene(self.services, board))


def _progress(search: Search[Answer]) -> str:
    if search.is_compiling:
        return tr("Compiling the solver, which happens once…")
    found = tr("a win in {n}", n=search.best.turns) if search.best.turns else tr("no win yet")
    return tr("{n:,} states tried: {found}…", n=search.best.nodes, found=found)
