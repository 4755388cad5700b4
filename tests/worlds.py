"""Small worlds drawn in text, and other things that many tests build."""

import io
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from game.content.export import species_map
from game.content.library import Library
from game.content.schema import SCENARIO_KEYS
from game.history.game import Game
from game.sim import commands
from game.sim.asking.player import player_of
from game.sim.start import opening
from game.sim.world import World
from game.text.chronicle import tell

ROOT = Path(__file__).parents[1]
library = cache(Library)


def drawn(rows, still=(), ground=None, **changes):
    """A scenario from a map with slashes between its rows. No plant spreads. A species' changes go by its id."""
    settings = {f"species.{one.id}.spread_chance": 0 for one in library().species}
    settings |= {f"species.{name}.move_chance": 0 for name in still} | {"map": rows.replace("/", "\n")}
    if ground:
        settings["ground_map"] = ground.replace("/", "\n")
    for key, value in changes.items():
        is_species = isinstance(value, dict) and key not in SCENARIO_KEYS
        settings |= (
            {f"species.{key.replace('_', '-')}.{trait}": value[trait] for trait in value}
            if is_species
            else {key: value}
        )
    return library().resolver.named("classic", settings)


def begin(scenario, seed=1, **options):
    world = World(scenario, seed, **options)
    world.fold(opening(scenario, seed))
    return world


def play_out(scenario, moves="wait", seed=1):
    world, log = begin(scenario, seed), []
    for word in moves.split():
        events = commands.perform(world, commands.parse(word, scenario))
        log += [line.text for line in tell(events, world.turn, world)]
    return SimpleNamespace(map=map_of(world), log=log, human=player_of(world), world=world)


def play(rows, moves="wait", **changes):
    return play_out(drawn(rows, **changes), moves)


def odds(rows, moves="wait", runs=400, **changes):
    """How often each map comes out."""
    scenario = drawn(rows, **changes)
    seen = Counter(play_out(scenario, moves, seed).map for seed in range(runs))
    return {outcome: count / runs for outcome, count in seen.items()}


def map_of(world):
    return "/".join(species_map(world.scenario, world.grid.rows(world.kind)))


def game_after(moves, world="classic", seed=3, budget=2**28, **changes):
    game = Game.start(library().resolver.named(world, changes), seed, budget=budget)
    return advance(game, moves)


def advance(game, moves):
    for word in moves.split():
        game.do(commands.parse(word, game.world.scenario))
    return game


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def png(*colours, size=(16, 16)):
    """Frames of plain colours, side by side."""
    from tools.driver import pygame

    picture, data = pygame.Surface((size[0] * len(colours), size[1]), pygame.SRCALPHA), io.BytesIO()
    for number, colour in enumerate(colours):
        picture.fill(colour, ((number * size[0], 0), size))
    pygame.image.save(picture, data, ".png")
    return data.getvalue()
