"""The player's best: the fewest turns for each challenge, and the highest score for each world."""

from msgspec.structs import replace

from game.content.library import Library
from game.play.snapshot import Snapshot
from game.settings import Settings
from game.sim.player import score


def keep(snapshot: Snapshot, settings: Settings, library: Library) -> None:
    """A score helped by the brush is no record, and nor is anything under changed rules."""
    scenario = snapshot.scenario
    usual = library.scenarios.get(scenario.id, scenario)
    if not usual.goal:
        usual = replace(usual, ability=scenario.ability, grid=scenario.grid)
    if scenario != usual:
        return
    if snapshot.outcome == "won":
        settings.record_win(scenario.id, snapshot.now.turn)
    if scenario.scored and not snapshot.now.edits and (snapshot.player or snapshot.ending == "died"):
        settings.record_score(scenario.id, score(snapshot.now))
