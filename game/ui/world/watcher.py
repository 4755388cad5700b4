"""Tells the player when a mod or the scenario's file has changed the rules of the world in play."""

from pathlib import Path

from game.content.files import fingerprint
from game.language import later, tr
from game.play.start import Start
from game.ui.services import Services

_FILE_POLL_SECONDS = 0.35
_NEW_FILE = later("The scenario file has changed. Restart ({restart}) to play it.")
_NEW_RULES = later("A mod has changed the rules. Restart ({restart}) to play by them.")
_OWN_RULES = later("This game keeps the rules that it was saved with. Start a new world to play with the mods.")


class RulesWatcher:
    def __init__(self, services: Services, start: Start) -> None:
        self.services, self._start, self._library = services, start, services.installed.library
        self._file, self._since_poll = self._fingerprint(), 0.0

    def update(self, seconds: float) -> None:
        self._notice_new_rules()
        self._notice_new_file(seconds)

    def close(self) -> None:
        self.services.toasts.withdraw([self.services.keyboard.fill(tr(text)) for text in (_NEW_RULES, _NEW_FILE)])

    def _notice_new_rules(self) -> None:
        start, before, library = self._start, self._library, self.services.installed.library
        if library is before:
            return
        self._library = library
        if start.recipe and not self._file and start.recipe.world not in library.scenarios:
            return  # Its mod is gone, as the player has been told.
        if start.again(library).scenario != start.scenario:
            self.services.toasts.say(self.services.keyboard.fill(tr(_NEW_RULES)))
        elif not start.recipe and (library.species, library.scenarios) != (before.species, before.scenarios):
            self.services.toasts.say(tr(_OWN_RULES))

    def _fingerprint(self) -> object:
        recipe = self._start.recipe
        return fingerprint(Path(recipe.world)) if recipe and recipe.world.lower().endswith(".toml") else None

    def _notice_new_file(self, seconds: float) -> None:
        self._since_poll += seconds
        if not self._file or self._since_poll < _FILE_POLL_SECONDS:
            return
        before, self._file, self._since_poll = self._file, self._fingerprint(), 0
        start = self._start
        if self._file != before and start.again(self._library).scenario != start.scenario:
            self.services.toasts.say(self.services.keyboard.fill(tr(_NEW_FILE)))
