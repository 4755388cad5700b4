"""Sound: a little of what is in view, or silence where there is no device."""

import io
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

import numpy as np
import pygame

from game.content.assets import Asset
from game.content.library import Library
from game.sim import events as ev
from game.sim.scenario import Scenario
from game.sim.world import Events

_LEAST_GAP_SECONDS = 0.09
_BACKGROUND_GAP_SECONDS = 0.45
_BACKGROUND_VOLUME = 0.35


@cache
def open_device() -> bool:
    with _quiet_errors():
        try:
            pygame.mixer.init()
        except pygame.error:
            return False
    pygame.mixer.set_num_channels(4)
    return True


@contextmanager
def _quiet_errors() -> Iterator[None]:
    """ALSA prints a page of complaints, from C, when there is no device."""
    errors, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(errors, 2)
        os.close(errors)
        os.close(nowhere)


@lru_cache(16)
def _loaded(asset: Asset) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(file=io.BytesIO(asset.data))


class Speaker:
    def __init__(self) -> None:
        self._played: dict[str, float] = {}

    def play(self, library: Library, name: str, volume: float, background: bool = False) -> None:
        """What happens to others is quieter and rarer than what happens to the player."""
        now, asset = time.monotonic(), library.asset(f"sounds/{name}")
        last = max(self._played.values(), default=0) if background else self._played.get(name, 0)
        gap = _BACKGROUND_GAP_SECONDS if background else _LEAST_GAP_SECONDS
        if not (volume and asset and now - last >= gap and open_device()):
            return
        self._played[name] = now
        sound = _loaded(asset)
        sound.set_volume(volume * (_BACKGROUND_VOLUME if background else 1))
        sound.play()


def sound_of(events: Events, scenario: Scenario) -> tuple[str, bool] | None:
    """One sound for a whole turn, and whether it is only background."""
    played = np.array([False, *(species.played for species in scenario.species)])
    events = events[events["what"] != ev.PAINTED]
    what, why, is_own = events["what"], events["why"], played[events["who"]]
    fights = (what == ev.REPELLED) | ((what == ev.DIED) & (why <= ev.OUTMATCHED))
    heard = {  # the most important first
        "death": (what == ev.DIED) & played[events["whom"]],
        "ability": what == ev.ABILITY,
        "fight": fights & (is_own | played[events["whom"]]),
        "meal": (what == ev.FED) & is_own,
        "step": (what == ev.MOVED) & is_own,
    }
    for name, where in heard.items():
        if where.any():
            return name, False
    return ("fight", True) if fights.any() else None
