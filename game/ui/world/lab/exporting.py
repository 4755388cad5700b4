"""A stretch of the timeline as files: its graph to print, and its head counts for a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from game import disk
from game.errors import blaming
from game.play.snapshot import Snapshot
from game.text.cells import inert
from game.ui.draw.sprites import Art
from game.ui.offscreen import stills
from game.ui.offscreen.plot import Graph, Panel


def write_graph(art: Art, snapshot: Snapshot, turns: range, kinds: Sequence[int]) -> Path:
    """A PNG, which it returns, and an SVG beside it."""
    scenario, path = snapshot.scenario, stills.fresh_path(".png")
    panel = Panel("", scenario, [snapshot.counts[turns.start : turns.stop]])
    graph = Graph([panel], turns.start, snapshot.seed, snapshot.notes.marks, [scenario.of(kind).id for kind in kinds])
    for one in (path, path.with_suffix(".svg")):
        stills.write_plot(art, graph, one)
    return path


def write_counts(snapshot: Snapshot, turns: range) -> Path:
    """With the columns of `sim --csv`."""
    table, path = csv.writer(text := io.StringIO()), stills.fresh_path(".csv")
    table.writerow(["seed", "turn", *(inert(one.id) for one in snapshot.scenario.species)])
    table.writerows([snapshot.seed, turn, *snapshot.counts[turn].tolist()] for turn in turns)
    with blaming(path):
        disk.write(path, text.getvalue().encode())
    return path
