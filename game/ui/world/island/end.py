"""The card at the end of an island: whom he saved and lost, beside the best that the solver found."""

from collections.abc import Mapping

import pygame
from pygame import FRect

from game.language import tr, trn
from game.play import daily
from game.play.island import Island
from game.play.remark import Remark
from game.play.snapshot import Snapshot
from game.sim.asking.player import has_died
from game.sim.asking.rescue import RescueStanding, animals_among
from game.sim.spec.scenario import Scenario
from game.text.chronicle import cause_of_death
from game.ui.devices.actions import Action
from game.ui.draw.layout import cut_bottom, cut_left, cut_right, cut_top, row_of
from game.ui.menus.pause import PauseScene
from game.ui.scene import Push, Reset, Sail, Scene, back_with
from game.ui.services import Services
from game.ui.widgets.controls import Choice, Ui
from game.ui.widgets.focus import Response
from game.ui.world.ending import WIDTH, EndingScene
from game.ui.world.island import roster

Counts = Mapping[str, int]
_ABOVE_THE_ROWS, _BEST_WIDTH, _MEANING_WIDTH, _PROSPECT = 96, 118, 112, 40


class IslandEndScene(Scene):
    """Of a voyage's island. Until he goes on from it, the last turn can still be taken back."""

    backdrop_light = 255

    def __init__(self, services: Services, island: Island) -> None:
        super().__init__(services)
        self._island, self._snapshot = island, island.session.snapshot
        self._meanings = island.meanings() if self._snapshot.rescue else {}
        self._prospect = island.prospect()
        is_a_wreck = not (self._snapshot.rescue or self._snapshot.standing.has_sailed)
        self.focus.id = "rewind" if island.can_rewind and is_a_wreck else "go-on"

    @property
    def frame_rate(self) -> int:
        """It stays awake for a forecast that is still being made."""
        return 10 if self._prospect and self._prospect.tone == "quiet" else super().frame_rate

    def handle(self, action: Action) -> Response:
        if action is Action.BACK and self._island.can_rewind:
            return back_with(action)
        if action is Action.PAUSE:
            return Push(PauseScene(self.services, has_saves=False))
        return self.focus.navigate(action)

    def draw(self, ui: Ui) -> None:
        island, snapshot = self._island, self._snapshot
        self._prospect = prospect = island.prospect()
        height = 150 + _height_of_tally(snapshot, island.best) + (_PROSPECT if prospect else 0)
        rect = ui.sheet(tr(island.name), WIDTH, height, 1)
        rewind, go_on = row_of(cut_bottom(rect, 46, 12), 2)
        if prospect:
            ui.paragraph(prospect.text, cut_bottom(rect, _PROSPECT), 15, prospect.tone, True)
        if snapshot.rescue:
            remarks = {name: remark for name, remark in self._meanings.items() if self._tells_of(name)}
            _draw_tally(ui, rect, snapshot, snapshot.rescue, island.best, remarks)
        else:
            ui.paragraph(self._verdict(), rect, 17)
        ui.button(rewind, "rewind", tr("Take the turn back"), back_with(Action.BACK), "back", enabled=island.can_rewind)
        ui.button(go_on, "go-on", tr("Go on"), self._go_on, "sail", primary=True)

    def _tells_of(self, name: str) -> bool:
        """In the storm it matters most what becomes of those that he did not save."""
        return self._island.is_storm or bool(self._snapshot.rescue and name in self._snapshot.rescue.saved)

    def _verdict(self) -> str:
        snapshot = self._snapshot
        if has_died(snapshot.now):
            return cause_of_death(snapshot.now, snapshot.scenario)
        if snapshot.outcome == "won":
            return tr("Task done!")
        return tr("You sailed with the task undone.") if snapshot.standing.has_sailed else tr("You missed the tide.")

    def _go_on(self) -> Sail:
        self._island.sailing.leave()
        return Sail(self._island.sailing)


class LoneIslandEndScene(EndingScene):
    """Of an island outside any voyage."""

    def __init__(self, services: Services, snapshot: Snapshot, rescue: RescueStanding) -> None:
        super().__init__(services, snapshot)
        self._rescue, self._best = rescue, daily.best_of(snapshot.scenario)

    def draw(self, ui: Ui) -> None:
        snapshot, choices = self.snapshot, self._choices()
        rect = ui.sheet(tr(snapshot.scenario.name), WIDTH, 160 + _height_of_tally(snapshot, self._best), 1)
        ui.buttons(row_of(cut_bottom(rect, 56, 12), len(choices)), choices)
        _draw_tally(ui, rect, snapshot, self._rescue, self._best, {})

    def _every_choice(self) -> list[Choice]:
        return [
            ("restart", tr("Restart"), back_with(Action.RESTART), "restart"),
            ("back-a-turn", tr("Back a turn"), back_with(Action.BACK), "back"),
            ("share", tr("Copy result"), self._share, "stacks"),
            ("solution", tr("Solution"), back_with(Action.SOLUTION), "hint"),
            ("menu", tr("Menu"), Reset(), "menu"),
        ]

    def _share(self) -> None:
        scenario, rescue = self.snapshot.scenario, self._rescue
        line = daily.line_to_share(scenario, rescue.saved, _everyone(rescue, scenario))
        pygame.scrap.put_text(line)
        self.services.toasts.say(tr("Copied: {line}", line=line))


def _everyone(rescue: RescueStanding, scenario: Scenario) -> int:
    return animals_among(rescue.saved, scenario) + animals_among(rescue.unsaved, scenario)


def _height_of_tally(snapshot: Snapshot, best: Counts | None) -> float:
    rows = len(roster.species_of(snapshot.scenario, snapshot.rescue, best or ())) if snapshot.rescue else 0
    return _ABOVE_THE_ROWS + rows * (roster.ROW + 4)


def _draw_tally(
    ui: Ui,
    rect: FRect,
    snapshot: Snapshot,
    rescue: RescueStanding,
    best: Counts | None,
    remarks: Mapping[str, Remark],
) -> None:
    listed = roster.species_of(snapshot.scenario, rescue, best or ())
    saved, most = (animals_among(counts, snapshot.scenario) for counts in (rescue.saved, best or {}))
    top = cut_top(rect, 60, 10)
    cut_left(top, ui.text(str(saved), top.midleft, 54, "accent", True), 12)
    outcome = trn("saved, of {n} animal", "saved, of {n} animals", _everyone(rescue, snapshot.scenario))
    ui.text(outcome, (top.x, top.centery - 11), 19, bold=True, room=top.width)
    ui.text(
        _comment(snapshot, saved, most if best is not None else None),
        (top.x, top.centery + 13),
        14,
        "quiet",
        room=top.width,
    )
    heading = cut_top(rect, 20, 4)
    if best is not None:
        ui.caption(tr("Solver: {n}", n=most), cut_right(heading, _BEST_WIDTH).midleft, _BEST_WIDTH)
    ui.caption(tr("Saved and lost"), heading.midleft, heading.width)
    left_behind = {one.id: rescue.unsaved[one.id] for one in listed if one.is_animal}
    step = min(roster.ROW + 4, rect.height / max(1, len(listed)))
    for species in listed:
        row = cut_top(rect, step - 4, 4)
        ui.box(FRect(row.x, row.y - 2.5, row.width, 1), ui.mix("panel", "highlight", 0.5), 0)
        if best is not None:
            roster.draw_figures(ui, cut_right(row, _BEST_WIDTH, 10).inflate(0, -8), species, best.get(species.id, 0))
        if remarks:
            place = cut_right(row, _MEANING_WIDTH, 6)
            if remark := remarks.get(species.id):
                ui.text(remark.text, place.midleft, 13, remark.tone, True, room=place.width)
        roster.draw_row(ui, row, species, rescue._replace(ashore={}, coming={}, lost=left_behind))


def _comment(snapshot: Snapshot, saved: int, best: int | None) -> str:
    if has_died(snapshot.now):
        return tr("Your hearts ran out, and the boat took you off.")
    if best is None:
        return ""
    if saved >= best:
        return tr("That beats the solver!") if saved > best else tr("That is as many as the solver saved.")
    return tr("The solver found a way to save {n}.", n=best)
