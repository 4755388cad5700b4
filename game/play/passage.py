"""A voyage in the window: each step is written down as it is taken, and the next islands are made on a thread."""

import copy
from concurrent.futures import Executor, Future
from pathlib import Path

from game.compiler.loader import EngineLoader
from game.content.installed import InstalledMods
from game.errors import InputError
from game.history.game import Game
from game.history.mode import Mode
from game.language import tr
from game.play.save_queue import Notice, SaveQueue
from game.play.start import Start
from game.play.teaching import Teacher
from game.voyage import chart, logbook, settling
from game.voyage.catalogue import Catalogue, catalogue_of
from game.voyage.run import STOPS, Offer, Voyage


class Passage:
    def __init__(
        self,
        voyage: Voyage,
        installed: InstalledMods,
        loader: EngineLoader,
        worker: Executor,
        saves: SaveQueue,
    ) -> None:
        self.voyage, self.teacher = voyage, Teacher()
        self._installed, self._loader, self._worker, self._saves = installed, loader, worker, saves
        self._ahead: tuple[object, Future[list[Offer]]] | None = None  # with what they were asked for
        self._complaint = ""
        self._told: set[str] = set()

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self._installed.library)

    @property
    def island(self) -> Start:
        """The last that he landed on, with his moves there."""
        leg = self.voyage.legs[-1]
        return Start(leg.scenario, leg.scenario.seed or 0, Mode(rewind=False, saves=False), moves=tuple(leg.moves))

    @property
    def awaits_the_compiler(self) -> bool:
        """Only the first stop is the same in both engines, and a seed's voyage must not depend on how soon he sails."""
        return bool(self.voyage.legs) and not self._loader.settled.is_set()

    def look_ahead(self) -> None:
        if not self.awaits_the_compiler and len(self.voyage.legs) < STOPS:
            self._prospects()

    def fill_chart(self) -> bool:
        """Returns whether the islands are on it yet. Raises InputError for as long as none can be made."""
        if not self.voyage.offers and not self.awaits_the_compiler and (found := self._prospects()).done():
            if found.exception() and not self._loader.settled.is_set():
                return False  # The compiled engine may yet make one.
            chart.offer(self.voyage, found.result(), self.catalogue)
            self.keep()
        return bool(self.voyage.offers)

    def _prospects(self) -> Future[list[Offer]]:
        stop, engine = len(self.voyage.legs) + 1, self._loader.engine
        asked = stop, self._installed.library, engine.is_compiled
        if not self._ahead or self._ahead[0] != asked:
            voyage, catalogue, notices = self._copy(), self.catalogue, list[str]()

            def find() -> list[Offer]:
                try:
                    return chart.prospects(voyage, stop, catalogue, engine, notices)
                finally:
                    self._tell(notices)

            self._ahead = asked, self._worker.submit(find)
        return self._ahead[1]

    def land(self, number: int) -> None:
        chart.land(self.voyage, number, self.catalogue, notices := list[str]())
        self._tell(notices)
        self.keep()

    def record(self, game: Game) -> None:
        if self.voyage.phase == "island":
            moves = [word for record in game.timeline.records for word in record.commands.split()]
            chart.record(self.voyage, moves, game.world, self.catalogue)
            self.keep(waits=self.voyage.phase != "island")  # A step must not stutter, nor a death be shown unwritten.

    def rewind(self) -> None:
        self.voyage.rewind()
        self.keep()

    def take_boon(self, name: str) -> None:
        self.voyage.take_boon(name)
        self.keep()

    def settle(self, home: Game) -> None:
        if not self.voyage.home:
            settling.reckon(self.voyage, self.catalogue, home.world)
            self.keep()

    def keep(self, waits: bool = True) -> None:
        written = self._saves.submit(self._write, logbook.path_of(self.voyage), logbook.encoded(self.voyage))
        if waits:
            written.result()

    def _write(self, path: Path, data: bytes) -> None:
        """A failure is told once, and play goes on."""
        try:
            logbook.write(path, data)
            self._complaint = ""
        except InputError as error:
            if str(error) != self._complaint:
                self._saves.notices.put(
                    Notice(tr("The voyage could not be saved, and its last good save stays. {why}", why=error))
                )
            self._complaint = str(error)

    def secure(self) -> str:
        """Tries again if the last write failed, and returns why it still does."""
        if self._saves.submit(lambda: self._complaint).result():
            self.keep()
        return self._complaint

    def _copy(self) -> Voyage:
        """For the thread. It reads only what is copied here and what never changes."""
        voyage = copy.copy(self.voyage)
        voyage.legs, voyage.settlers = [copy.copy(leg) for leg in voyage.legs], dict(voyage.settlers)
        return voyage

    def _tell(self, notices: list[str]) -> None:
        for text in notices:
            if text not in self._told:
                self._told.add(text)
                self._saves.notices.put(Notice(text))
