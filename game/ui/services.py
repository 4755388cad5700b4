"""What all scenes share: the settings, the mods and their art, the window, and the background workers."""

import copy
import gc
import sys
import threading
import time
from queue import SimpleQueue
from typing import TYPE_CHECKING

from game import heap, settings
from game.compiler.loader import Choice, EngineLoader
from game.content.installed import InstalledMods
from game.language import tr
from game.play.save_queue import Notice, SaveQueue
from game.play.workshop import Workshop
from game.settings import Settings
from game.ui.devices.display import Display
from game.ui.devices.gamepad import Gamepads
from game.ui.devices.keyboard import Keyboard
from game.ui.devices.sound import Soundscape, Speaker
from game.ui.draw.sprites import Art
from game.ui.widgets.toasts import Toasts

if TYPE_CHECKING:
    from game.play.voyage_session import VoyageSession

_MOD_POLL_SECONDS = 0.35


class Services:
    def __init__(
        self,
        chosen: Settings,
        installed: InstalledMods,
        engine: Choice = "auto",
        fullscreen: bool | None = None,
        language: str | None = None,
    ) -> None:
        heap.tune()
        self.settings, self.installed, self.engine_choice = chosen, installed, engine
        self._asked_language = language
        self.language = installed.library.speak(language, chosen.language)
        self.display = Display(chosen.fullscreen if fullscreen is None else fullscreen, chosen.window_size)
        self.art, self.toasts, self.speaker = Art(installed.library, chosen.dark_theme), Toasts(), Speaker()
        self.keyboard, self.gamepads = Keyboard(chosen.keys), Gamepads()
        self._notices: SimpleQueue[Notice] = SimpleQueue()
        self.loader, self.save_queue = EngineLoader(), SaveQueue(self._notices)
        self.workshop = Workshop(installed, self.loader, self.save_queue)
        self.sailing: VoyageSession | None = None  # the voyage that is open
        self._fetcher = threading.Thread(target=self.fetch_engine)
        self.is_closing = False
        self._until_mod_poll = 0.0
        self._mod_warnings: list[str] = []
        self._stored = settings.load([])
        self._could_store = True
        self.display.window.set_icon(self.art.named("icons/logo").fitted(64))
        self._tell_of_mods()

    def start_compiling(self) -> None:
        if self.engine_choice == "python" or self.is_closing:
            self.loader.settled.set()
            return
        self._fetcher.start()

    def fetch_engine(self) -> None:
        # A thread that is running plain rules must hand the interpreter back within a frame.
        sys.setswitchinterval(0.0005)
        self.loader.fetch()
        gc.freeze()  # Searching the modules' and mods' many objects for garbage would drop a frame each time.
        if self.loader.failure:
            self._notices.put(Notice(tr("Large worlds will be slow: {why}.", why=tr(self.loader.failure))))

    def watch_mods(self, seconds: float) -> None:
        self._until_mod_poll -= seconds
        if self._until_mod_poll <= 0:
            self.reload_mods()

    def reload_mods(self) -> None:
        began = time.perf_counter()
        if self.installed.refresh():
            self.redraw_art()
            self.language = self.installed.library.speak(None, self._asked_language or self.settings.language)
            self.toasts.withdraw(self._mod_warnings)
            self._tell_of_mods()
        else:  # A mod of thousands of files is looked at less often.
            self._until_mod_poll = max(_MOD_POLL_SECONDS, 25 * (time.perf_counter() - began))

    def redraw_art(self) -> None:
        self.art = Art(self.installed.library, self.settings.dark_theme)

    def choose_language(self, code: str) -> None:
        self._asked_language, self.settings.language = None, code
        self.language = self.installed.library.speak(None, code)
        self.remember()

    def _tell_of_mods(self) -> None:
        self._mod_warnings, self.installed.notices = self.installed.notices, []
        self.toasts.warn(*self._mod_warnings)

    def pass_on_notices(self) -> None:
        while not self._notices.empty():
            text, is_warning = self._notices.get()
            (self.warn if is_warning else self.toasts.say)(text)

    def warn(self, text: str) -> None:
        if self.is_closing:
            print(text, file=sys.stderr)
        self.toasts.warn(text)

    def play_sound(self, name: str, background: bool = False) -> None:
        self.speaker.play(self.installed.library, name, self.settings.volume / 100, background)

    def play_soundscape(self, wanted: Soundscape) -> None:
        self.speaker.set_music(self.installed.library, wanted.music, self.settings.music_level / 100, wanted.rise)
        self.speaker.murmur(self.installed.library, wanted.voices, self.settings.volume / 100)
        self.speaker.set_ambience(self.installed.library, wanted.grounds, self.settings.volume / 100)

    def toggle_fullscreen(self) -> None:
        self.display.toggle_fullscreen()
        self.settings.fullscreen = self.display.is_fullscreen
        self.remember()

    def remember(self) -> None:
        """Stores the settings, if they have changed."""
        if not settings.differs(self.settings, self._stored):
            return
        try:
            settings.store(self.settings, self._stored)
            self._stored, self._could_store = copy.deepcopy(self.settings), True
        except OSError as error:
            if self._could_store or self.is_closing:
                self.warn(tr("The settings could not be stored: {why}.", why=error.strerror))
            self._could_store = False

    def close(self) -> None:
        self.loader.cancel()
        self.play_soundscape(Soundscape())
        self.settings.window_size = self.display.windowed_size or self.settings.window_size
        self.remember()
        self.display.window.hide()
        self.save_queue.close()
        self.pass_on_notices()
        if self._fetcher.is_alive():
            self._fetcher.join()  # Python must not shut down under a thread that is loading LLVM.
        self.display.window.destroy()
