"""A run as the line of JSON that `voyage --bot` and `verify` print."""

from typing import Any

import numpy as np

from game.history.game import Game
from game.sim.asking.player import outcome_of
from game.sim.asking.rescue import rescue_of
from game.sim.state import events
from game.voyage import landing
from game.voyage.events import Result, Visit
from game.voyage.run import Run
from game.voyage.web import head_counts

Json = dict[str, Any]


def summary_of(run: Run) -> Json:
    voyage = run.voyage
    results = [visit.result for visit in voyage.visits]
    if voyage.phase == "island" and outcome_of(run.islands[-1].world):
        results[-1] = landing.departure(voyage, run.islands[-1].world).result
    return {
        "seed": voyage.terms.seed,
        "won": voyage.phase == "won",
        "score": voyage.score,
        "boons": list(voyage.boons),
        "home": _home_of(run),
        "islands": [_island(*parts) for parts in zip(voyage.visits, results, run.islands, strict=True)],
    }


def _home_of(run: Run) -> dict[str, int]:
    """Until one of format 1 is played again, its settlers stand for its Home."""
    if run.has_home:
        return head_counts(run.home.world)
    return {} if run.voyage.is_over else run.voyage.stores.aboard


def _island(visit: Visit, result: Result | None, game: Game) -> Json:
    rescue, paid = rescue_of(game.world) if game.world.scenario.flood else None, result.saved if result else {}
    return {
        "task": visit.task,
        "outcome": outcome_of(game.world),
        "ending": result.ending if result else None,
        "turns": game.world.turn,
        "moves": " ".join(word for record in game.timeline.records for word in record.commands.split()),
        "saved": rescue.saved if rescue else paid,
        "animals": rescue.animals if rescue else _animals_ever(game),
    }


def _animals_ever(game: Game) -> int:
    scenario = game.world.scenario
    happened = np.concatenate([game.events_at(position) for position in range(game.position + 1)])
    births = happened[(happened["what"] == events.BORN) & (happened["why"] != events.GREW)]
    return sum(scenario.of(kind).is_animal and not scenario.of(kind).played for kind in births["whom"].tolist())
