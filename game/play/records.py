"""The player's best: the fewest turns for each challenge, and the highest score for each world."""

from msgspec.structs import replace

from game.content.library import Library
from game.play.snapshot import Frame
from game.settings import Settings
from game.sim.player import score


def keep(frame: Frame, settings: Settings, library: Library) -> None:
    """A score helped by the brush is no record, and nor is anything under changed rules."""
    scenario = frame.scenario
    usual = library.scenarios.get(scenario.id, scenario)
    if not usual.goal:
        usual = replace(usual, ability=scenario.ability, grid=scenario.grid)
    if scenario != usual:
        return
    if frame.outcome == "won":
        settings.record_win(scenario.id, frame.now.turn)
    if scenario.scored and not frame.now.edits and (frame.player or frame.ending == "died"):
        settings.record_score(scenario.id, score(frame.now))
