"""Wildgrid from Python, for people who study its worlds. Only `picture` imports pygame."""

import copy
import warnings
from array import array
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.compiler import loader
from game.content.library import Library
from game.content.mod import read_mod
from game.errors import InputError, blaming
from game.history import savefile
from game.history.saved import Saved
from game.sim import commands
from game.sim.asking import variation
from game.sim.asking.player import Outcome, outcome_of
from game.sim.spec.scenario import MAX_SEED, MAX_TURN, Scenario, seed_for
from game.sim.start import opening
from game.sim.state.events import NAMES
from game.sim.world import World, new_events
from game.text.chronicle import tell

__all__ = ["InputError", "Simulation", "load"]

_USUAL_TURNS = 1000
_LARGEST_TILE = 1024
_WHAT = np.array(NAMES)


class Simulation:
    def __init__(
        self, scenario: Scenario, seed: int, engine: loader.Choice = "auto", library: Library | None = None
    ) -> None:
        self.seed, self._library = seed, library
        self.species = ["", *(species.id for species in scenario.species)]
        self.grounds = [ground.id for ground in scenario.grounds]
        self._world = World(scenario, seed, loader.load(loader.prepare_for(engine, scenario.cells * _USUAL_TURNS)))
        self._events = opening(scenario, seed)
        self._world.fold(self._events)
        self._history = array("q", self._world.counts.tobytes())

    def _resume(self, saved: Saved) -> None:
        game = saved.resume(self._world.engine)
        self._world, self._events = game.world, new_events(0)
        self._history = array("q", game.timeline.counts[: self.turn + 1].astype(np.int64).tobytes())

    def copy(self) -> "Simulation":
        """One that goes on by itself, on the same dice."""
        twin = copy.copy(self)
        twin._world, twin._events, twin._history = self._world.copy(), self._events.copy(), self._history[:]
        twin.species, twin.grounds = self.species[:], self.grounds[:]
        return twin

    def __deepcopy__(self, _: object) -> "Simulation":
        return self.copy()

    def step(self, move: str = commands.WAIT) -> None:
        """Carries out one word of `--moves`. Once there is an `outcome`, nothing more happens."""
        if not isinstance(move, str):
            advice = "for many turns, use run or call it in a loop"
            raise InputError(f'step takes one move, such as "left", not {move!r}; {advice}')
        self._do(commands.parse(move, self._world.scenario))

    def run(self, turns: int) -> None:
        """Waits so many turns, or until there is an `outcome`."""
        if isinstance(turns, bool) or not isinstance(turns, int | np.integer) or not 0 <= turns <= MAX_TURN - self.turn:
            raise InputError(f"turns: {turns!r} is not a whole number from 0 to {MAX_TURN - self.turn}")
        for _ in range(turns):
            if self.outcome:
                break
            self._do(commands.WAITING)

    def _do(self, command: commands.Command) -> None:
        is_over = self.outcome is not None
        self._events = new_events(0) if is_over else commands.perform(self._world, command)
        if command.takes_turn and not is_over:
            self._history.frombytes(self._world.counts.tobytes())

    def picture(self, path: str | PathLike[str], tile: int = 32) -> None:
        """Writes the board as `sim --png` does, with so many pixels a cell."""
        from game.ui.offscreen import stills

        if not isinstance(path, str | PathLike):
            raise InputError(f"path: {path!r} is not the name of a file")
        if not (isinstance(tile, int | np.integer) and 1 <= tile <= _LARGEST_TILE):
            raise InputError(f"tile: {tile!r} is not a whole number from 1 to {_LARGEST_TILE}")
        scenario, library = self._world.scenario, self._library or Library()
        stills.format_of(Path(path))
        with blaming(path):
            stills.check_size(scenario, tile)
        stills.write(stills.board(library, scenario, self.board, self.ground, int(tile)), Path(path))

    @property
    def legal_moves(self) -> list[str]:
        """Waiting, and each other word that would do something now. The brush and `set:` are left out."""
        return [] if self.outcome else [command.word for command in commands.legal(self._world)]

    @property
    def history(self) -> NDArray[np.void]:
        """The head counts as each turn ended, from turn 0: `history[id][turn]`, or `history[turn][id]`."""
        return np.array(self._history, np.int64).view([(name, np.int64) for name in self.species[1:]])

    @property
    def organisms(self) -> np.recarray[Any, Any]:
        """Those on the board, in the order that they last acted. A trait that varies is NaN in other species."""
        world = self._world
        cells = world.living.astype(np.int64)
        kinds, bodies, (x, y) = world.kind[cells], world.body[cells], world.grid.xy(cells)
        columns = {"species": np.array(self.species)[kinds], "kind": kinds, "x": x, "y": y}
        columns |= {"strength": bodies["strength"], "age": self.turn - bodies["born"]}
        columns |= {"unfed": self.turn - bodies["fed"]}
        for trait in world.scenario.varied:
            has_it = np.isin(kinds, [kind for kind, one in variation.variables(world.scenario) if one == trait])
            name = f"inherited_{trait}" if trait in columns else trait
            columns[name] = np.where(has_it, variation.values(world, trait, cells), np.nan)
        return np.rec.fromarrays(list(columns.values()), formats=None, names=list(columns))

    @property
    def traits(self) -> dict[str, dict[str, float]]:
        return variation.means(self._world)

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
    """Starts a scenario, or goes on from a save. `changes` takes the keys of `--set`. Raises InputError."""
    if seed is not None and not (isinstance(seed, int | np.integer) and 0 <= seed <= MAX_SEED):
        raise InputError(f"seed: {seed!r} is not a whole number from 0 to {MAX_SEED}")
    if changes is not None and not (isinstance(changes, Mapping) and all(isinstance(key, str) for key in changes)):
        raise InputError('changes: it must be a dict such as {"species.wolf.strength": 7}')
    loaded = [read_mod(path) for path in _paths(mods)]
    if errors := [error for mod in loaded if mod.is_broken for error in mod.errors]:
        raise InputError(*errors)
    for error in (error for mod in loaded for error in mod.errors):  # A bad picture or sound spoils only itself.
        warnings.warn(error, stacklevel=2)
    library = Library(loaded)
    if not savefile.is_meant_as_save(Path(str(world))) or library.listed(str(world)):
        scenario = library.resolver.find(str(world), _plain(changes))
        return Simulation(scenario, int(seed_for(scenario, seed)), engine, library)
    if seed is not None or changes:
        raise InputError(f"{world}: a save goes on as it was, so leave out the seed and the changes")
    saved = savefile.read(Path(world))
    simulation = Simulation(saved.header.scenario, saved.header.seed, engine, library)
    with blaming(world):
        simulation._resume(saved)
    return simulation


def _paths(mods: Any) -> list[Path]:
    try:
        return [Path(path) for path in ([mods] if isinstance(mods, str | PathLike) else mods)]
    except TypeError:
        raise InputError(f"mods: {mods!r} is neither a path nor a list of paths") from None


def _plain(value: Any) -> Any:
    """With Python's own numbers and lists in place of NumPy's, and with text for keys, as TOML would give."""
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value
