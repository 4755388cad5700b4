"""The result of a run, for a program or for a person."""

import json
from collections.abc import Iterable, Mapping

from game.content.export import species_map
from game.language import grouped, later, tr
from game.sim.asking import variation
from game.sim.asking.player import has_died, outcome_of, player_of, score, standing_of
from game.sim.world import World
from game.text.chronicle import Line, cause_of_death
from game.text.goals import goal_text
from game.text.words import listed

_STATES = later("ready"), later("active"), later("locked")  # of an ability, for translators
_WIDEST_BOARD, _TALLEST_BOARD = 48, 40


def tallies(world: World, column: str) -> dict[str, int]:
    numbers = world.tally[column][1:].tolist()
    return {species.id: number for species, number in zip(world.scenario.species, numbers, strict=True) if number}


def as_json(world: World, moves: str | None = None, varied: Mapping[str, object] | None = None) -> str:
    human: dict[str, object] | None = None
    if player := player_of(world):
        x, y = world.grid.xy(player.cell)
        human = {"x": x, "y": y, "strength": player.strength, "ability": player.ability}
        human["carrying"] = [world.scenario.of(kind).id for kind in player.carrying]
        if player.hearts is not None:
            human["hearts"] = player.hearts
    result = {
        "seed": world.seed,
        "turn": world.turn,
        "width": world.grid.width,
        "height": world.grid.height,
        "map": species_map(world.scenario, world.grid.rows(world.kind)),
        "population": tallies(world, "alive"),
        "born": tallies(world, "born"),
        "died": tallies(world, "died"),
        "human": human,
        "traits": variation.means(world),
        **_goal_and_boat(world),
        "outcome": outcome_of(world),
        "hash": world.hash(),
    }
    result |= {} if moves is None else {"moves": moves}
    return json.dumps(result | {"varied": varied} if varied else result)


def _goal_and_boat(world: World) -> dict[str, object]:
    """Only in a world that has such things."""
    scenario, standing, fields = world.scenario, standing_of(world), dict[str, object]()
    if len(world.cargo):
        numbers = zip(scenario.species, world.cargo["delivered"][1:].tolist(), strict=True)
        fields["delivered"] = {species.id: number for species, number in numbers if number}
    if scenario.boat or scenario.flood:
        fields["hold"] = [scenario.of(kind).id for kind in standing.hold]
    if standing.bonuses:
        fields["bonus"] = standing.bonus
    if season := scenario.season_on(world.turn):
        fields["season"] = season.name
    return fields


def as_text(world: World, lines: Iterable[Line], moves: str | None = None, varied: str = "") -> str:
    scenario, grid = world.scenario, world.grid
    board = f"{grid.width}x{grid.height} {tr(grid.shape)}"
    title = tr(
        "{world}: seed {seed}, {board}, turn {n}", world=tr(scenario.name), seed=world.seed, board=board, n=world.turn
    )
    log = [f"{line.turn:>6}  {line.text}" for line in lines]
    sections = [
        [title, varied] if varied else [title],
        _board(world),
        _head_count(world),
        _inherited(world),
        _standing(world),
        [tr("Moves: {moves}", moves=moves)] if moves else [],
        [f"{tr('Turn'):>6}  {tr('Last events')}", *log] if log else [],
    ]
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"


def _board(world: World) -> list[str]:
    grid = world.grid
    if grid.width > _WIDEST_BOARD or grid.height > _TALLEST_BOARD:
        return []
    rows = species_map(world.scenario, grid.rows(world.kind))
    return [" " * (2 + grid.skew * (y % 2)) + " ".join(row) for y, row in enumerate(rows)]


def _head_count(world: World) -> list[str]:
    rows = [
        f"  {species.glyph} {tr(species.name):<22}{grouped(alive):>9}{grouped(born):>12}{grouped(died):>12}"
        for species, (alive, born, died, _) in zip(world.scenario.species, world.tally[1:].tolist(), strict=True)
        if alive or died
    ]
    heading = f"{tr('Alive'):>35}{tr('Born'):>12}{tr('Died'):>12}"
    return ([heading, *rows] if rows else []) + ([] if world.counts.any() else [tr("The world is empty.")])


def _inherited(world: World) -> list[str]:
    message = later("Mean {trait} of {species}: {mean:.4g}")
    return [
        "  " + tr(message, trait=trait, species=tr(world.scenario.named(name).name), mean=mean)
        for name, means in variation.means(world).items()
        for trait, mean in means.items()
    ]


def _standing(world: World) -> list[str]:
    scenario, now, lines = world.scenario, world.now, []
    if player := player_of(world):
        place = world.grid.xy(player.cell)
        lines.append(
            tr(
                "You are at {place} with strength {n}; your {ability:lower} is {state}.",
                place=place,
                n=player.strength,
                ability=tr(scenario.power.name),
                state=tr(player.ability),
            )
        )
        if player.carrying:
            lines.append(
                tr("You carry {names}.", names=listed(tr(scenario.of(kind).label) for kind in player.carrying))
            )
    elif has_died(now):
        lines.append(tr("On turn {n}: {cause}", n=now.died_on, cause=cause_of_death(now, scenario)))
    if scenario.scored and scenario.has_player:
        lines.append(tr("Score: {n}", n=score(now)))
    if goal := goal_text(scenario):
        lines.append(f"{goal}: {tr(outcome_of(world) or later('still open'))}.")
    return lines
