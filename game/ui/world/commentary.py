"""What is said of a world beside its board: tips, hints, warnings, and the card that tells its story."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.language import tr
from game.play import chapters
from game.play.danger import Danger
from game.play.session import Session
from game.sim.asking.rescue import has_too_few_left
from game.ui.scene import Scene
from game.ui.services import Services
from game.ui.world.cards import Extras
from game.ui.world.ending import EndingScene

if TYPE_CHECKING:  # An open world starts sooner without the Voyage's modules.
    from game.play.island import Island

_UNDER_THE_CARDS = 128


class Commentary:
    def __init__(self, services: Services, session: Session, island: Island | None) -> None:
        self._services, self._session, self._island = services, session, island
        self._told = object(), Extras()
        self._warning = ""
        self._unusual = chapters.unusual(session.snapshot.scenario, services.installed.library)

    def extras(self, hint: str, steps: Danger) -> Extras:
        """`steps` are the danger marks of his steps, and empty while he aims."""
        snapshot, island = self._session.snapshot, self._island
        if island and snapshot.rescue:
            return self._of_a_sinking_island(island)
        if island:
            is_trapped = bool(steps.chances) and all(steps.chances.values()) and not steps.is_rough
            return Extras(island.lesson(is_trapped, self._services.settings.tips_shown), island.rewinds)
        about = tr(snapshot.scenario.description) if snapshot.scenario.goal else ""
        if snapshot.rescue and has_too_few_left(snapshot.rescue, snapshot.scenario):
            about = tr("Too few are left. {back} takes a turn back, and {restart} starts again.")
        return Extras(hint or about, unusual=self._unusual)

    def _of_a_sinking_island(self, island: Island) -> Extras:
        """It is asked for in each frame, and but for the forecast changes only with the turn."""
        if (key := (self._session.snapshot, island.sailing.home, self._services.language)) != self._told[0]:
            place = island.place_text()
            lesson = island.lesson(False, self._services.settings.tips_shown)
            meanings, wards = island.meanings(), island.sailing.voyage.tier.wards
            self._told = key, Extras(lesson, island.rewinds, island.name, place, meanings, wards, island.next_boon())
        return self._told[1]._replace(prospect=island.prospect())

    def pass_on_warning(self) -> None:
        if self._island and (warning := self._island.take_news()) is not None:
            self._services.toasts.withdraw([self._warning])
            self._warning = self._services.keyboard.fill(warning)
            if warning:
                self._services.toasts.refuse(self._warning)

    @property
    def place_for_toasts(self) -> float | None:
        """An island fills the window's height, so there they go on the side away from the player."""
        snapshot = self._session.snapshot
        if not snapshot.rescue:
            return _UNDER_THE_CARDS
        return 10 if 2 * snapshot.board.grid.xy(snapshot.now.player)[1] >= snapshot.board.grid.height else None

    def story(self) -> Scene:
        from game.ui.world.island.end import IslandEndScene, LoneIslandEndScene

        snapshot = self._session.snapshot
        if self._island:
            return IslandEndScene(self._services, self._island)
        if snapshot.rescue and snapshot.outcome and snapshot.scenario.is_a_rescue:
            return LoneIslandEndScene(self._services, snapshot, snapshot.rescue)
        return EndingScene(self._services, snapshot)
