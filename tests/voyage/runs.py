"""Runs for the tests to start from."""

from game.sim import commands
from game.sim.engine import PLAIN
from game.voyage import storage
from game.voyage.catalogue import catalogue_of
from game.voyage.events import Terms
from game.voyage.run import Run
from tests.released import library_with
from tests.worlds import library
from tools.driver import take_a_step

BASE = catalogue_of(library())


def savanna():
    """The released one, whose islands have tides."""
    return catalogue_of(library_with("savanna"))


def begun(seed, catalogue=BASE, engine=PLAIN, **terms):
    return Run.begin(Terms(seed=seed, **terms), catalogue, engine)


def sailed_to(run, phase, catalogue=BASE, stop=0):
    while run.voyage.phase != phase or run.voyage.stop < stop:
        take_a_step(run, catalogue)
    return run


def make(run, moves):
    for word in moves.split():
        run.islands[-1].do(commands.parse(word, run.islands[-1].world.scenario))
    return run


def moves_of(run):
    return [word for record in run.islands[-1].timeline.records for word in record.commands.split()]


def write(run, path=None):
    file = storage.VoyageFile(path or storage.new_path(run.voyage))
    file.write(storage.at_rest(run))
    file.close()
    return file.path
