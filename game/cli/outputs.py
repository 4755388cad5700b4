"""The files that `sim` writes: checked before the first run, and filled as runs finish."""

import argparse
import csv
import errno
import io
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game import disk
from game.cli.experiments import as_cell, in_words
from game.cli.runs import Plan, Result
from game.content.library import Library
from game.errors import InputError, blaming
from game.history import savefile
from game.sim.spec.orders import is_intervention
from game.sim.spec.scenario import Scenario
from game.text.cells import inert

NAMES = ("csv", "png", "plot", "gif", "save")
_USUAL_TILE = 32


def check(options: argparse.Namespace, scenario: Scenario) -> None:
    """Before the run, so that a slip in a path costs neither its time nor another file."""
    world = Path(options.world).resolve()
    taken = {world: "the world that is being read"}
    for name in NAMES:
        if path := vars(options)[name]:
            with blaming(path):
                if path.is_dir() or not path.parent.is_dir():
                    raise InputError("it is a folder" if path.is_dir() else "its folder does not exist")
                if not os.access(path if path.exists() and name != "save" else path.parent, os.W_OK):
                    raise InputError(os.strerror(errno.EACCES))
                is_resaved = name == "save" and path.resolve() == world and path.suffix.lower() == savefile.SUFFIX
                if path.resolve() in taken and not is_resaved:
                    raise InputError(f"--{name} would overwrite {taken[path.resolve()]}")
            taken[path.resolve()] = f"the file of --{name}"
    if options.png or options.plot or options.gif:
        from game.ui.offscreen import stills  # Only pictures need pygame.

        if options.png:
            stills.format_of(options.png)
        if options.plot:
            stills.format_of(options.plot, stills.PLOT_FORMATS)
        for picture in filter(None, (options.png, options.tile and options.gif)):
            with blaming(picture):
                stills.check_size(scenario, options.tile or _USUAL_TILE)


def frames_wanted(options: argparse.Namespace, scenario: Scenario) -> int:
    if not options.gif:
        return 0
    from game.ui.offscreen import film

    grid = scenario.layout
    with blaming(options.gif):
        if options.gif.suffix.lower() not in ("", film.SUFFIX):
            raise InputError(f"an animation cannot be written as {options.gif.suffix}; end its name in {film.SUFFIX}")
        return film.most_frames(grid, options.tile or film.tile_for(grid))


class Outputs:
    def __init__(self, options: argparse.Namespace, library: Library, plans: Sequence[Plan]) -> None:
        self._options, self._library, self._plans = options, library, plans
        # A value can bring a species that the others lack.
        self._columns = list(dict.fromkeys(one.id for plan in plans for one in plan.scenario.species))
        self._plotted: list[list[NDArray[np.int64]]] = [[] for _ in plans]
        self._has_begun = False

    def add(self, variant: int, result: Result) -> None:
        if self._options.csv:
            self._write_rows(self._plans[variant], result)
        if self._options.plot:
            self._plotted[variant].append(result.counts)

    def _write_rows(self, plan: Plan, result: Result) -> None:
        """A run at a time, so that an interrupted batch leaves whole runs."""
        table, values = csv.writer(text := io.StringIO()), [_as_text(value) for value in plan.varied.values()]
        if not self._has_begun:
            table.writerow(["seed", "turn", *map(inert, self._columns), *map(_as_text, plan.varied)])
        counts = np.zeros((len(result.counts), len(self._columns)), np.int64)
        counts[:, [self._columns.index(one.id) for one in plan.scenario.species]] = result.counts
        rows = enumerate(counts, result.first_turn)
        table.writerows([result.seed, turn, *row.tolist(), *values] for turn, row in rows)
        with blaming(self._options.csv):
            (disk.append if self._has_begun else disk.write)(self._options.csv, text.getvalue().encode())
        self._has_begun = True

    def finish(self, last: Result) -> None:
        options, library, scenario = self._options, self._library, self._plans[-1].scenario
        if last.saved:
            savefile.write(options.save, last.saved)
        if not (options.png or options.plot or options.gif):
            return
        from game.play.snapshot import Board
        from game.ui.offscreen import film, plot, stills

        if options.png:
            stills.write(stills.board(library, scenario, *last.board, options.tile or _USUAL_TILE), options.png)
        if options.plot:
            pairs = zip(self._plans, self._plotted, strict=True)
            panels = [plot.Panel(in_words(plan.varied, plan.scenario), plan.scenario, runs) for plan, runs in pairs]
            due = self._plans[-1].due
            marks = [(turn, one.word) for turn in due for one in due[turn] if is_intervention(one.word)]
            graph = plot.Graph(panels, last.first_turn, last.seed - len(self._plotted[-1]) + 1, marks)
            stills.write_plot(stills.art_of(library), graph, options.plot)
        if options.gif:
            tile = options.tile or film.tile_for(scenario.layout)
            reel = film.Film(stills.art_of(library), tile)
            for turn, rows in last.frames.items():
                reel.add(Board.from_rows(scenario, *rows), turn)
            reel.write(options.gif)


def _as_text(value: object) -> str:
    return inert(value) if isinstance(value, str) else as_cell(value)
