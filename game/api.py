"""Wildgrid from Python, for people who study its worlds. It imports no pygame."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.compiler import loader
from game.content.library import Library
from game.content.mod import read_mod
from game.errors import InputError
from game.sim import commands
from game.sim.events import NAMES
from game.sim.player import Outcome, outcome_of
from game.sim.scenario import MAX_SEED, Scenario, seed_for
from game.sim.start import opening
from game.sim.world import World, new_events
from game.text.chronicle import tell

__all__ = ["InputError", "Simulation", "load"]

_USUAL_TURNS = 1000
_WHAT = np.array(NAMES)


class Simulation:
    def __init__(self, scenario: Scenario, seed: int, engine: loader.Choice = "auto") -> None:
        self.seed = seed
        self.species = ["", *(species.id for species in scenario.species)]
        self.grounds = [ground.id for ground in scenario.grounds]
        self._world = World(scenario, seed, loader.load(loader.prepare_for(engine, scenario.cells * _USUAL_TURNS)))
        self._events = opening(scenario, seed)
        self._world.fold(self._events)

    def step(self, move: str = commands.WAIT) -> None:
        """Carries out one word of `--moves`. Once there is an `outcome`, nothing more happens."""
        if not isinstance(move, str):
            raise InputError(f'step takes one move, such as "left", not {move!r}; for many turns, call it in a loop')
        command = commands.parse(move, self._world.scenario)
        self._events = new_events(0) if self.outcome else commands.perform(self._world, command)

    @property
    def turn(self) -> int:
        return self._world.turn

    @property
    def board(self) -> NDArray[np.uint8]:
        """`board[y, x]` indexes `species`, where 0 is an empty cell. It is a copy."""
        return self._world.grid.rows(self._world.kind)

    @property
    def ground(self) -> NDArray[np.uint8]:
        return self._world.grid.rows(self._world.ground)

    @property
    def counts(self) -> dict[str, int]:
        return dict(zip(self.species[1:], self._world.counts.tolist(), strict=True))

    @property
    def events(self) -> np.recarray[Any, Any]:
        """The last step's events, as a record array."""
        events, grid = self._events, self._world.grid
        (x, y), (to_x, to_y) = (grid.xy(events[name].astype(np.int64)) for name in ("at", "to"))
        columns = {"what": _WHAT[events["what"]], "x": x, "y": y, "to_x": to_x, "to_y": to_y}
        columns |= {name: events[name] for name in ("why", "who", "whom", "strength", "against")}
        return np.rec.fromarrays(list(columns.values()), formats=None, names=list(columns))

    @property
    def log(self) -> list[str]:
        return [line.text for line in tell(self._events, self.turn, self._world)]

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self._world)

    @property
    def hash(self) -> str:
        return self._world.hash()


def load(
    world: str | PathLike[str],
    seed: int | None = None,
    changes: Mapping[str, Any] | None = None,
    mods: Sequence[str | PathLike[str]] | str | PathLike[str] = (),
    engine: loader.Choice = "auto",
) -> Simulation:
    """Starts a scenario, by id or from a file. `changes` takes the keys of `--set`. Raises InputError."""
    if seed is not None and not (isinstance(seed, int | np.integer) and 0 <= seed <= MAX_SEED):
        raise InputError(f"seed: {seed!r} is not a whole number from 0 to {MAX_SEED}")
    if changes is not None and not (isinstance(changes, Mapping) and all(isinstance(key, str) for key in changes)):
        raise InputError('changes: it must be a dict such as {"species.wolf.strength": 7}')
    loaded = [read_mod(Path(path)) for path in ([mods] if isinstance(mods, str | PathLike) else mods)]
    if errors := [error for mod in loaded if mod.is_broken for error in mod.errors]:
        raise InputError(*errors)
    for error in (error for mod in loaded for error in mod.errors):  # A bad picture or sound spoils only itself.
        warnings.warn(error, stacklevel=2)
    scenario = Library(loaded).resolver.find(str(world), _plain(changes))
    return Simulation(scenario, int(seed_for(scenario, seed)), engine)


def _plain(value: Any) -> Any:
    """With Python's own numbers and lists in place of NumPy's."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value
