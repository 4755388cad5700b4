"""Exporting a stretch of the timeline as a GIF, a frame at a time, so that the window stays alive."""

from concurrent.futures import Future
from pathlib import Path

from game.errors import InputError
from game.language import tr
from game.play.runner import GameRunner
from game.play.save_queue import Notice
from game.play.session import Session
from game.ui.offscreen import film
from game.ui.offscreen.stills import fresh_path
from game.ui.services import Services


class Filming:
    def __init__(self, services: Services, session: Session, first: int, last: int) -> None:
        grid = session.snapshot.board.grid
        self._services, self._session, self._stretch = services, session, (first, last)
        self._film = film.Film(services.art, film.tile_for(grid))
        frames = session.ask(GameRunner.boards, first, last, film.most_frames(grid, film.tile_for(grid)))
        self._next = lambda _: next(frames.result(), None)
        self._asked, self.progress = session.ask(self._next), 0.0
        self._writing: Future[None] | None = None

    def update(self) -> bool:
        """Returns whether it is done."""
        if self._writing or not self._asked.done():
            return bool(self._writing and self._writing.done())
        if frame := self._asked.result():
            (board, turn), (first, last) = frame, self._stretch
            self._asked, self.progress = self._session.ask(self._next), (turn - first) / max(1, last - first)
            self._film.add(board, turn)
        else:
            path = fresh_path(film.SUFFIX)
            self._writing = self._services.save_queue.submit(self._write, path)
        return False

    def _write(self, path: Path) -> None:
        try:
            self._film.write(path)
            notice = Notice(tr("Saved {file}", file=path), is_warning=False)
        except InputError as error:
            notice = Notice(error.problems[0])
        self._services.save_queue.notices.put(notice)
