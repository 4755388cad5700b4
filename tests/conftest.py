import os
import random
import signal

import pytest
from hypothesis import settings

from game import language
from game.compiler import loader

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell ignores it in a background job, and tests press it.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a user folder of its own."""
    monkeypatch.setenv("WILDGRID_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def steady_seeds(monkeypatch):
    """A world that is opened with no seed is the same in every run."""
    monkeypatch.setattr("game.sim.spec.scenario.random", random.Random(1))


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Whatever the system's language is, and whichever the last test chose."""
    monkeypatch.setenv("LANGUAGE", "en")
    language.speak({})


@pytest.fixture(scope="session")
def compiled():
    if not loader.has_compiler():
        pytest.skip(loader.NO_COMPILER)
    return loader.load(loader.prepare_for("compiled", 0))


@pytest.fixture
def run(capfd):
    """Runs a command, and returns its status, output and errors."""
    from game.cli.main import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capfd.readouterr()

    return run
