"""Home, the island that stays dry: its land, moving creatures on and off it, and letting time pass there."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Final, Literal

import numpy as np
from msgspec.structs import replace

from game.content.voyage_files import STOPS, Charter
from game.history.game import Game
from game.sim import commands
from game.sim.asking.rescue import grown
from game.sim.commands import Command
from game.sim.spec.scenario import Scenario
from game.sim.state import events
from game.sim.state.arrays import EMPTY
from game.sim.world import Events, World
from game.voyage.catalogue import Catalogue
from game.voyage.dice import Dice, Purpose
from game.voyage.state import Voyage
from game.voyage.web import Web, head_counts

SEASON_TURNS, EPILOGUE_TURNS = 40, 300
ABOARD: Final = "aboard"
Place = int | Literal["aboard"] | None  # round a cell; off Home and into the boat; or wherever suits them
Plan = Mapping[str, Place]  # of each species that is to be moved
_BIRTHS = (events.OF_PAIR, events.OF_ONE, events.SPREAD)
_NEIGHBOURHOOD, _FAR, _PLENTY = 3, 6, 15


def land_for(seed: int, catalogue: Catalogue, charter: Charter | None = None) -> Scenario:
    """It has every species that a voyage can bring, so that it needs no mod from then on."""
    resolver = catalogue.library.resolver
    if not (charter or catalogue.lands):
        return replace(resolver.find(catalogue.home), seed=seed, hidden=False)
    name = charter.land if charter else Dice(seed, Purpose.LAND).pick(catalogue.lands)
    changes: dict[str, object] = {"cast": list(catalogue.settlers)}
    land = resolver.find(name, changes)
    for one in land.species:
        if one.young and one.id in catalogue.settlers and grown(land.named(one.young), land) is not one:
            changes[f"species.{one.id}.young"] = ""  # One that is `like` another must not bear that one's young.
    return replace(resolver.find(name, changes), seed=seed, hidden=False, cast=())


def as_first_scored(voyage: Voyage, catalogue: Catalogue) -> Scenario:
    """For one of format 1 that was bound for Home: the mods' `home`, with the settlers scattered over it."""
    population = voyage.stores.aboard
    land = catalogue.library.resolver.find(catalogue.home, {"population": population, "cast": list(population)})
    return replace(land, seed=voyage.terms.seed, hidden=False)


def founders(voyage: Voyage, world: World, name: str) -> int:
    """How many those aboard come to at Home. A pair, or a cutting, brings a family, unless there is one already."""
    count, species = voyage.stores.aboard[name], world.scenario.named(name)
    is_a_family = (count > 1 or not species.is_animal) and name not in voyage.rounded_up
    return count + max(0, voyage.settlers[name].family - voyage.counts.get(name, 0)) if is_a_family else count


def can_settle(voyage: Voyage, world: World, name: str) -> bool:
    return name in voyage.settlers and has_ground_for(world, name)


def has_ground_for(world: World, name: str) -> bool:
    return len(_open_cells(world, name)) > 0


def can_round_up(voyage: Voyage, world: World, name: str) -> bool:
    return name in voyage.counts and name in voyage.settlers and world.scenario.named(name).is_animal


def usual_plan(voyage: Voyage, world: World) -> dict[str, Place]:
    """All who would find a mate and something to eat, unless Home has plenty of them, or he rounded them up."""
    web, there = Web(world.scenario), head_counts(world)
    kept = voyage.rounded_up.difference(voyage.tier.wards if voyage.stop > STOPS else ())  # It is a ward's last chance.
    able = [name for name in voyage.stores.aboard if can_settle(voyage, world, name) and name not in kept]
    plan: dict[str, Place] = {}
    for name in sorted(able, key=web.level):
        has_company = name in there or founders(voyage, world, name) > 1 or voyage.tier.none_wait
        if has_company and there.get(name, 0) < _PLENTY and not web.lacks_food(name, [*there, *plan]):
            plan[name] = None
    return plan


def setting_down(world: World, name: str, count: int, near: int | None = None) -> list[Command]:
    """The commands that put so many of a species round a cell, or else in the place that suits them best.

    More than would breed together are split into families, each out of sight of the last.
    """
    grid, scenario, cells, chosen = world.grid, world.scenario, _open_cells(world, name), list[int]()
    species, far_off = scenario.named(name), cells
    largest = max(2, species.crowd_limit) if species.is_animal and species.crowd_limit else count
    for families_left in range(math.ceil(count / largest) if cells else 0, 0, -1):
        centre = near or _best_place(world, name, far_off or cells)
        free = sorted((cell for cell in cells if cell not in chosen), key=partial(_remoteness, world, centre))
        chosen += free[: math.ceil((count - len(chosen)) / families_left)]
        near, far_off = None, [cell for cell in far_off if grid.distance(cell, centre) > species.sight + 1]
    return [commands.parse("put:{}:{}:{}".format(name, *grid.xy(cell)), scenario) for cell in chosen]


def _remoteness(world: World, centre: int, cell: int) -> float:
    """Every other cell counts as further, to leave room for their young. So does a plant that was brought here."""
    is_between = sum(world.grid.xy(cell)) % 2 != sum(world.grid.xy(centre)) % 2
    remoteness = world.grid.distance(cell, centre) + 3 * is_between
    if (kind := world.kind[cell]) == EMPTY:
        return remoteness
    return remoteness + (0.5 if world.scenario.of(kind).sprout_chance else _FAR)


def taking_away(home: World, taken: Mapping[str, int]) -> list[Command]:
    """The commands that take so many from Home, the farthest from its middle first."""
    grid, scenario, left = home.grid, home.scenario, Counter(taken)
    middle, clears = grid.cell(grid.width // 2, grid.height // 2), []
    for cell in sorted(grid.cells().ravel().tolist(), key=lambda cell: -grid.distance(cell, middle)):
        if home.kind[cell] != EMPTY and left[name := grown(scenario.of(home.kind[cell]), scenario).id] > 0:
            left[name] -= 1
            clears.append(commands.parse("clear:{}:{}".format(*grid.xy(cell)), scenario))
    return clears


def as_planned(voyage: Voyage, world: World, plan: Plan) -> tuple[World, dict[int, str]]:
    """A scratch copy of Home with that carried out, and who was set down in which cell."""
    scratch, placed = world.copy(), {}
    for name, place in plan.items():
        if place == ABOARD:
            scratch = without(scratch, {name: voyage.counts[name]})
            continue
        for command in setting_down(scratch, name, founders(voyage, world, name), place):
            commands.perform(scratch, command)
            placed[command.cell] = name
    return scratch, placed


def without(world: World, taken: Mapping[str, int]) -> World:
    """A scratch copy of Home."""
    return edited(world, taking_away(world, taken))


def edited(world: World, edits: list[Command]) -> World:
    """A scratch copy of Home."""
    scratch = world.copy()
    for command in edits:
        commands.perform(scratch, command)
    return scratch


def _open_cells(world: World, name: str) -> list[int]:
    """It may take the place of a plant of another kind."""
    scenario = world.scenario
    species, cells = scenario.named(name), world.grid.cells().ravel()
    is_habitat = np.array([species.lives_on(ground) for ground in scenario.grounds])
    gives_way = np.array([True, *(one.kind == "plant" and one is not species for one in scenario.species)])
    return list(cells[is_habitat[world.ground[cells]] & gives_way[world.kind[cells]]].tolist())


def _best_place(world: World, name: str, cells: list[int]) -> int:
    """Where it has the most room, food and kin about it, and the fewest that would eat it."""
    scenario, web = world.scenario, Web(world.scenario)
    foods = [web.species[food] for food in web.foods[name]]
    # A plant that grows only where it was planted is worth going to.
    worth = Counter({name: 6}) + Counter({one.id: 1 if one.is_animal or one.sprout_chance else 3 for one in foods})
    eaters = [scenario.kind_named(eater) for eater in web.eaters_of(name, web.species)]
    by_kind = np.array([0, *(worth[one.id] for one in scenario.species)])
    everywhere = world.grid.cells().ravel()
    is_room = np.array([True, *(bool(one.sprout_chance) for one in scenario.species)])[world.kind[everywhere]]
    appeal = by_kind[world.kind[everywhere]] + (is_room & np.isin(everywhere, cells))
    (xs, ys), (open_xs, open_ys) = world.grid.xy(everywhere), world.grid.xy(np.array(cells))
    apart = np.maximum(abs(open_xs[:, None] - xs), abs(open_ys[:, None] - ys))
    # A family is spread over its neighbourhood, and an eater sees further than that.
    danger = np.maximum(0, _NEIGHBOURHOOD + _FAR - apart) @ np.isin(world.kind[everywhere], eaters)
    return cells[int(((apart <= _NEIGHBOURHOOD) @ appeal - danger).argmax())]


def turns(home: Game, count: int) -> Iterator[Events]:
    """Plays them, one as each is asked for."""
    return (home.do(commands.WAITING) for _ in range(count))


def born_in(scenario: Scenario, happened: Events) -> set[str]:
    births = happened[(happened["what"] == events.BORN) & np.isin(happened["why"], _BIRTHS)]
    return {grown(scenario.of(kind), scenario).id for kind in set(births["whom"].tolist())}


def followed(marks: Mapping[int, int], happened: Events) -> dict[int, int]:
    """Marks on the organisms in some cells, after those events."""
    kept = dict(marks)
    for what, at, to in happened[["what", "at", "to"]].tolist():
        if what == events.DIED:
            kept.pop(to, None)
        elif what == events.MOVED and at in kept:
            kept[to] = kept.pop(at)
    return kept
