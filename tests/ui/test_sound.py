import io

import numpy as np
import pytest

from game.content.library import Library, base_game
from game.content.mod import read_mod
from game.sim.state import events as ev
from game.ui.devices import sound
from tests.worlds import library, write_files
from tools.driver import pygame

AUDIO = {name: item for name, item in base_game().items.items() if name.startswith(("sounds/", "music/"))}


@pytest.fixture
def speaker():
    assert sound.open_device()
    pygame.mixer.stop()  # Another test's game may still be sounding.
    yield sound.Speaker()
    pygame.mixer.stop()
    pygame.mixer.music.unload()


def playing():
    names = {id(sound._loaded(asset)): name for name, asset in AUDIO.items() if name.startswith("sounds/")}
    channels = map(pygame.Channel, range(pygame.mixer.get_num_channels()))
    return sorted(names[id(one.get_sound())].removeprefix("sounds/") for one in channels if one.get_busy())


def decibels(samples):
    return 10 * np.log10(np.mean(samples**2))


@pytest.mark.parametrize("name", AUDIO)
def test_each_sound_is_moderate_unclipped_and_without_a_click(speaker, name):
    samples = pygame.sndarray.array(pygame.mixer.Sound(file=io.BytesIO(AUDIO[name].data))) / np.float32(32768)
    assert np.abs(samples).max() < 0.8
    assert -37 < decibels(samples) < -17
    if name.startswith(("music/", "sounds/ground/")):
        join = np.concatenate([samples[-2000:], samples[:2000]])
        steps = np.abs(np.diff(join, axis=0)).max(axis=1)
        assert steps[1999] <= np.delete(steps, 1999).max()
    else:
        assert np.abs(samples[[0, -1]]).max() < 0.01


def test_every_animal_has_a_voice_and_it_all_fits_the_wheel():
    animals = [one for one in library().species if one.is_animal]
    assert [one.id for one in animals if f"sounds/{one.id}/call" not in AUDIO] == []
    assert sum(len(asset.data) for asset in AUDIO.values()) < 8 * 2**20


def test_the_important_sound_wins_when_all_channels_are_busy(speaker):
    playing()  # Decodes them all now, so that none can end during the test.
    for species in [one for one in library().species if one.is_animal][:6]:
        speaker.call(library(), species, 1)
    speaker.play(library(), "step", 1)
    speaker.play(library(), "death", 1)
    assert [name for name in playing() if not name.endswith("/call")] == ["death"]


def test_a_new_species_has_the_voice_of_what_it_is_like_and_a_herd_speaks_once(speaker, tmp_path):
    modded = Library([read_mod(write_files(tmp_path, {"species/yak.toml": 'like = "wolf"'}))])
    for _ in range(3):
        speaker.call(modded, next(one for one in modded.species if one.id == "yak"), 1)
    assert playing() == ["wolf/call"]


def test_ambience_follows_the_ground_in_view(speaker):
    speaker.set_ambience(library(), {"water": 0.25, "ice": 0.6, "meadow": 0.15}, 1)
    assert playing() == ["ground/meadow", "ground/water"]
    assert pygame.Channel(6).get_volume() == 0.5
    speaker.set_ambience(library(), {"meadow": 1}, 1)
    assert playing() == ["ground/meadow"]
    speaker.set_ambience(library(), {"meadow": 1}, 0)
    assert playing() == []


def test_music_goes_on_through_a_change_of_volume_and_stops_at_none(speaker, monkeypatch):
    speaker.set_music(library(), "harbour", 1)
    monkeypatch.delattr(pygame.mixer.music, "load")
    speaker.set_music(library(), "harbour", 0.5)
    assert pygame.mixer.music.get_busy()
    speaker.set_music(library(), "harbour", 0)
    assert not pygame.mixer.music.get_busy()


def test_a_hunter_that_kills_is_heard_where_it_did(world):
    game = world("FS", extra="[species.sheep]\nmove_chance = 0\n[species.fox]\nstrength = 9\nhunts = ['sheep']")
    game.press("n")
    events, scenario = game.snapshot.events, game.snapshot.scenario
    species, cell = sound.caller_of(events, scenario)
    assert (species.id, game.snapshot.board.grid.xy(cell)) == ("fox", (1, 0))
    assert sound.caller_of(events[events["what"] != ev.DIED], scenario) is None


@pytest.mark.parametrize("speakers", [1, 8])
def test_the_mixer_is_stereo_whatever_the_device_has(monkeypatch, speakers):
    """Only then does a volume for each side take effect."""
    init = pygame.mixer.init

    def as_the_device_would(channels=2, allowedchanges=pygame.AUDIO_ALLOW_CHANNELS_CHANGE):
        init(channels=speakers if allowedchanges & pygame.AUDIO_ALLOW_CHANNELS_CHANGE else channels, allowedchanges=0)

    monkeypatch.setattr(pygame.mixer, "init", as_the_device_would)
    sound._loaded.cache_clear()
    pygame.mixer.quit()
    assert sound.open_device.__wrapped__()
    assert pygame.mixer.get_init()[2] == 2
