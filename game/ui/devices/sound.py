"""Music, ambience and a little of what is in view, or silence where there is no device."""

import io
import math
import os
import random
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game.content.library import Library
from game.content.media.assets import Asset
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.sim.state import events as ev
from game.sim.world import Events

_LEAST_GAP_SECONDS = 0.09
_BACKGROUND_GAP_SECONDS = 0.45
_CALL_GAP_SECONDS = 2.5
_BACKGROUND_VOLUME = 0.35
_FADE_MILLISECONDS = 1500
_EFFECT_CHANNELS, _AMBIENCE_CHANNELS = 6, (6, 7)
# What plays over a piece as the water rises: its channel, and the rise at which it comes in and is at its loudest.
_LAYERS = {"rising": (8, 0.15, 0.6), "peak": (9, 0.55, 0.9)}
_MURMUR_SECONDS, _MURMUR_VOLUME = (2.5, 7), 0.4
_BACKGROUND, _VOICE, _ORDINARY, _URGENT = range(4)
_IMPORTANCE = {"step": _BACKGROUND, **dict.fromkeys(("alert", "death", "hurt", "rescue", "win"), _URGENT)}


@cache
def open_device() -> bool:
    with _quiet_errors():
        try:
            # SDL converts for the device. Were the mixer not stereo, a pan would lose the volume with it.
            pygame.mixer.init(channels=2, allowedchanges=pygame.AUDIO_ALLOW_FREQUENCY_CHANGE)
        except pygame.error:
            return False
    pygame.mixer.set_num_channels(_EFFECT_CHANNELS + len(_AMBIENCE_CHANNELS) + len(_LAYERS))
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


@lru_cache(48)
def _loaded(asset: Asset) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(file=io.BytesIO(asset.data))


class Soundscape(NamedTuple):
    """What loops behind a scene: a piece of music, and each ground by its share of the view."""

    music: str | None = None
    grounds: Mapping[str, float] = {}
    rise: float = 0  # of a flood, from 0 to 1
    voices: Sequence[Species] = ()  # one for each animal that lives there


class Speaker:
    """Volumes run from 0 to 1, and a `pan` from 0 at the left to 1 at the right."""

    def __init__(self) -> None:
        self._played: dict[str, float] = {}
        self._importance = [_BACKGROUND] * _EFFECT_CHANNELS  # of what each channel last played
        self._music: Asset | None = None
        self._music_volume: float | None = None
        self._layer_levels: object = None
        self._next_murmur = 0.0
        self._ambience: dict[Asset, int] = {}  # the channel of each

    def play(self, library: Library, name: str, volume: float, background: bool = False, pan: float = 0.5) -> None:
        """What happens to others is quieter and rarer than what happens to the player."""
        last = max(self._played.values(), default=0) if background else self._played.get(name, 0)
        if time.monotonic() - last >= (_BACKGROUND_GAP_SECONDS if background else _LEAST_GAP_SECONDS):
            importance = _BACKGROUND if background else _IMPORTANCE.get(name, _ORDINARY)
            volume *= _BACKGROUND_VOLUME if background else 1
            self._start(name, library.asset(f"sounds/{name}"), volume, pan, importance)

    def call(self, library: Library, species: Species, volume: float, pan: float = 0.5) -> None:
        """Its own voice, else that of the nearest ancestor. A herd does not all speak at once."""
        name = f"{species.id}/call"
        if time.monotonic() - self._played.get(name, 0) >= _CALL_GAP_SECONDS:
            voices = (library.asset(f"sounds/{one}/call") for one in (species.id, *species.ancestors))
            self._start(name, next(filter(None, voices), None), volume, pan, _VOICE)

    def murmur(self, library: Library, voices: Sequence[Species], volume: float) -> None:
        """Now and then one of them calls. Each frame may ask."""
        if voices and time.monotonic() >= self._next_murmur:
            self._next_murmur = time.monotonic() + random.uniform(*_MURMUR_SECONDS)
            self.call(library, random.choice(voices), _MURMUR_VOLUME * volume, random.random())

    def set_music(self, library: Library, name: str | None, volume: float, rise: float = 0) -> None:
        """Loops a piece, or none. Asking again for the same one only sets its volume, so each frame may ask."""
        asset = library.asset(f"music/{name}") if name and volume else None
        if not (asset or self._music) or not open_device():
            return
        if volume != self._music_volume:  # Setting it waits for the audio thread.
            self._music_volume = volume
            pygame.mixer.music.set_volume(volume)
        if asset is not self._music:
            self._music, self._layer_levels = asset, None
            layers = {channel: _loaded(one) for channel, one in _layers_of(library, name if asset else None)}
            pygame.mixer.music.unload()  # Fading out would block the next piece, and the frame with it.
            if asset:
                with suppress(pygame.error):  # SDL can decode some files whole that it cannot stream.
                    pygame.mixer.music.load(io.BytesIO(asset.data))
                    pygame.mixer.music.play(-1, fade_ms=_FADE_MILLISECONDS)
            for number, _, _ in _LAYERS.values():  # They start with the piece, however quiet, to keep its time.
                pygame.Channel(number).stop()
                if number in layers:
                    pygame.Channel(number).play(layers[number], -1)
                    pygame.Channel(number).set_volume(0)
        if self._layer_levels != (volume, rise):
            self._layer_levels = volume, rise
            for number, first, loudest in _LAYERS.values():
                pygame.Channel(number).set_volume(volume * pygame.math.clamp((rise - first) / (loudest - first), 0, 1))

    def set_ambience(self, library: Library, shares: Mapping[str, float], volume: float) -> None:
        """Loops the sounds of the commonest grounds, given each one's share of the view. Each frame may ask."""
        grounds = sorted(shares, key=shares.__getitem__, reverse=True) if volume else []
        heard = [(asset, shares[one]) for one in grounds if (asset := library.asset(f"sounds/ground/{one}"))]
        wanted = dict(heard[: len(_AMBIENCE_CHANNELS)])
        if not (wanted or self._ambience) or not open_device():
            return
        for asset in self._ambience.keys() - wanted.keys():
            pygame.Channel(self._ambience.pop(asset)).stop()
        for asset, share in wanted.items():
            if asset not in self._ambience:
                self._ambience[asset] = min(set(_AMBIENCE_CHANNELS) - set(self._ambience.values()))
                pygame.Channel(self._ambience[asset]).play(_loaded(asset), -1)
            pygame.Channel(self._ambience[asset]).set_volume(volume * math.sqrt(share))

    def _start(self, name: str, asset: Asset | None, volume: float, pan: float, importance: int) -> None:
        """On a free channel, or else in place of the least important sound, unless that matters more."""
        if not (volume and asset and open_device()):
            return
        claims = [held if pygame.Channel(number).get_busy() else -1 for number, held in enumerate(self._importance)]
        if min(claims) > importance:
            return
        number, right = claims.index(min(claims)), pygame.math.clamp(pan, 0.15, 0.85)
        self._played[name], self._importance[number] = time.monotonic(), importance
        channel = pygame.Channel(number)
        channel.play(_loaded(asset))
        channel.set_volume(volume * min(1, 2 - 2 * right), volume * min(1, 2 * right))


def _layers_of(library: Library, name: str | None) -> Iterator[tuple[int, Asset]]:
    """With their channels. Only the mod that brings a piece can have layers that suit it."""
    owner = next((mod for mod in reversed(library.mods) if f"music/{name}" in mod.items), None)
    for layer, (channel, _, _) in _LAYERS.items():
        if owner and (asset := owner.items.get(f"music/{name}-{layer}")):
            yield channel, asset


def caller_of(events: Events, scenario: Scenario) -> tuple[Species, int] | None:
    """The animal whose voice suits a turn, and its cell: a hunter that has killed, else a newborn."""
    speaks = np.array([False, *(species.is_animal and not species.played for species in scenario.species)])
    kills = events[(events["what"] == ev.DIED) & (events["why"] == ev.KILLED)]
    births = events[events["what"] == ev.BORN]
    for found, role in ((kills[speaks[kills["whom"]]], "who"), (births, "whom")):
        if len(found := found[speaks[found[role]]]):
            return scenario.of(int(found[role][0])), int(found["to"][0])
    return None


def sound_of(events: Events, scenario: Scenario) -> tuple[str, bool] | None:
    """One sound for a whole turn, and whether it is only background."""
    played = np.array([False, *(species.played for species in scenario.species)])
    events = events[events["what"] != ev.PAINTED]
    what, why, is_own = events["what"], events["why"], played[events["who"]]
    fights = (
        (what == ev.REPELLED) | (what == ev.REACTED) | ((what == ev.DIED) & np.isin(why, (ev.KILLED, ev.OUTMATCHED)))
    )
    heard = {  # the most important first
        "death": (what == ev.DIED) & played[events["whom"]],
        "hurt": what == ev.HURT,
        "sail": what == ev.SAILED,
        "rescue": what == ev.DELIVERED,
        "ability": what == ev.ABILITY,
        "fight": fights & (is_own | played[events["whom"]]),
        "throw": (what == ev.DROPPED) & (why == ev.THROWN),
        "drop": (what == ev.DROPPED) | (what == ev.STOWED),
        "lift": (what == ev.LIFTED) | (what == ev.UNLOADED),
        "meal": (what == ev.FED) & is_own,
        "step": (what == ev.MOVED) & is_own,
    }
    for name, where in heard.items():
        if where.any():
            return name, False
    return ("fight", True) if fights.any() else None
