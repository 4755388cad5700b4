"""The player's best: the fewest turns for each challenge, and the highest score for each world."""

from msgspec.structs import replace

from game.content.library import Library, unmodded
from game.play.snapshot import Snapshot
from game.settings import Settings
from game.sim.asking.player import score
from game.sim.spec.scenario import Scenario


def are_open_to(scenario: Scenario, library: Library) -> bool:
    """Not under changed rules, whether an option or a mod changed them."""
    usual = unmodded().listed(scenario.id) or library.listed(scenario.id) or scenario
    if not usual.goal:
        usual = replace(
            usual,
            ability=scenario.ability,
            power=unmodded().abilities.get(scenario.ability, usual.power),
            grid=scenario.grid,
        )
    return rules_of(scenario) == rules_of(usual)


def rules_of(scenario: Scenario) -> Scenario:
    """Less its looks, and the species that take no part."""
    cast = [
        replace(scenario.of(kind), name="", short_name="", plural="", description="", colour="")
        for kind in scenario.taking_part
    ]
    return replace(
        scenario,
        name="",
        description="",
        rank=0,
        chapter="",
        needs=(),
        solution=None,
        species=tuple(cast),
        grounds=(),
        placement=1,
    )


def keep(snapshot: Snapshot, settings: Settings) -> None:
    scenario = snapshot.scenario
    if snapshot.mode.records and snapshot.outcome == "won":
        settings.record_win(scenario.id, snapshot.now.turn)
    if snapshot.mode.records and scenario.scored and (snapshot.player or snapshot.ending == "died"):
        settings.record_score(scenario.id, score(snapshot.now))
