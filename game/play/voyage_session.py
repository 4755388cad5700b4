"""A voyage in the window. Each slow step runs on a thread, and is written to the file before it is shown."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from game.errors import InputError
from game.history.multisave import MultiSave
from game.language import tr
from game.play.home_view import HomeView, TimeLapse
from game.play.save_queue import PATIENCE_SECONDS, Notice
from game.play.teaching import Teacher
from game.play.workshop import Workshop
from game.voyage import home, storage
from game.voyage.catalogue import Catalogue, catalogue_of
from game.voyage.events import Terms
from game.voyage.run import Run
from game.voyage.storage import VoyageFile


class VoyageSession:
    """Scenes read `voyage` and `home`, which change only in `update`. They never touch the run."""

    def __init__(self, run: Run, file: VoyageFile | None, workshop: Workshop) -> None:
        """With no file, nothing is kept."""
        self.run, self.file, self.workshop, self.teacher = run, file, workshop, Teacher(run.voyage.began_at)
        self._steps, self._forecasts = ThreadPoolExecutor(1, "voyage"), ThreadPoolExecutor(1, "forecast")
        self._step: Future[TimeLapse | None] | None = None
        self._complaint, self._is_closed = "", False
        self.voyage, self.home = run.voyage, self._view_of_home()
        self.held_back: set[str] = set()  # by his own choice, and so not set down unless he says so
        self.lapse: TimeLapse | None = None  # what has just happened at Home, until it has been watched

    @classmethod
    def begin(cls, terms: Terms, workshop: Workshop) -> "VoyageSession":
        run = Run.begin(terms, catalogue_of(workshop.installed.library), workshop.loader.engine)
        session = cls(run, VoyageFile(storage.new_path(run.voyage)), workshop)
        session.keep()
        return session

    @classmethod
    def open(cls, path: Path, workshop: Workshop) -> "VoyageSession":
        """Raises InputError if another copy of the game is playing it."""
        file, engine = VoyageFile(path), workshop.loader.engine
        try:
            if not workshop.saves.submit(storage.read_state, path).result().is_over:
                file.claim()
            run = storage.read(path, engine)
            if not (run.has_home or run.voyage.is_over):
                run.found_home(catalogue_of(workshop.installed.library), engine)
        except InputError:
            file.close()
            raise
        return cls(run, file, workshop)

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.workshop.installed.library)

    @property
    def is_busy(self) -> bool:
        return self._step is not None

    @property
    def awaits_the_compiler(self) -> bool:
        """After the first stop, so that a seed's voyage does not depend on how soon he sails."""
        return bool(self.voyage.visits) and not self.workshop.loader.settled.is_set()

    def land(self, row: int) -> None:
        def step(catalogue: Catalogue) -> None:
            while self.awaits_the_compiler and not self._is_closed:
                self.workshop.loader.settled.wait(0.05)
            if self._is_closed:
                return
            self.run.use(self.workshop.loader.engine)
            notices: list[str] = []
            try:
                self.run.land(row, catalogue, notices)
            finally:
                for text in dict.fromkeys(notices):
                    self.workshop.saves.notices.put(Notice(text))

        self._take(step)

    def leave(self) -> None:
        self._take(lambda _: self.run.leave())

    def settle(self, plan: home.Plan) -> None:
        self._take(lambda catalogue: self.run.settle(plan, catalogue))

    def take_boon(self, name: str) -> None:
        self._take(lambda catalogue: self.run.take_boon(name, catalogue))

    def choose_tool(self, name: str) -> None:
        self._take(lambda _: self.run.choose_tool(name))

    def reckon(self) -> None:
        self._take(lambda _: self.run.reckon())

    def _take(self, step: Callable[[Catalogue], None]) -> None:
        """One at a time. A quick one is over on return."""
        if not self._step:
            self._step = self._steps.submit(self._take_and_keep, step, self.catalogue)
            wait([self._step], PATIENCE_SECONDS)
            self.update()

    def _take_and_keep(self, step: Callable[[Catalogue], None], catalogue: Catalogue) -> TimeLapse | None:
        self.run.use(self.workshop.loader.engine)
        turn = self.run.home.world.turn
        step(catalogue)
        self.keep().result()
        return TimeLapse(self.run.home, turn) if self.run.home.world.turn > turn else None

    def update(self) -> None:
        """Raises InputError if the step could not be taken."""
        if self._step and self._step.done():
            step, self._step = self._step, None
            self.lapse, self.voyage = step.result(), self.run.voyage
            if self.home and not self.home.shows(self.run.home):
                self.home.close()
                self.home = self._view_of_home()

    def _view_of_home(self) -> HomeView | None:
        if not self.run.has_home:
            return None
        return HomeView(self.run.home, self.workshop.loader, self._forecasts)

    def keep(self) -> Future[None]:
        return self.workshop.saves.submit(self._write, storage.at_rest(self.run))

    def _write(self, whole: MultiSave) -> None:
        """A failure is told once, and play goes on."""
        try:
            if self.file:
                self.file.write(whole)
            self._complaint = ""
        except InputError as error:
            if str(error) != self._complaint or self._is_closed:
                text = tr("The voyage could not be saved, and its last good save stays. {why}", why=error)
                self.workshop.saves.notices.put(Notice(text))
            self._complaint = str(error)

    def secure(self) -> str:
        """Tries again if the last write failed, and returns why it still does."""
        if self.workshop.saves.submit(lambda: self._complaint).result() and not self.is_busy:
            self.keep().result()
        return self._complaint

    def close(self) -> None:
        self._is_closed = True
        self._steps.shutdown()
        with suppress(InputError):
            self.update()
        self.secure()
        if self.home:
            self.home.close()
        self._forecasts.shutdown(wait=False)
        if self.file:
            self.file.close()
