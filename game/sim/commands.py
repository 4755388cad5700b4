"""The player's commands: the words of `--moves`, which are also what a save keeps."""

from typing import NamedTuple

from game.errors import InputError, blaming, unknown
from game.sim import events
from game.sim.grid import DIRECTIONS, Grid
from game.sim.player import player_of
from game.sim.scenario import Scenario
from game.sim.state import EMPTY
from game.sim.world import Events, World, new_events

WAIT, ABILITY = "wait", "ability"
_EDITS = {"put": "put:SPECIES:X:Y", "clear": "clear:X:Y", "paint": "paint:GROUND:X:Y"}


class Command(NamedTuple):
    word: str
    verb: str
    cell: int = 0
    subject: int = 0  # a kind or a ground
    step: int = 0  # from the player's cell; none is a wait

    @property
    def takes_turn(self) -> bool:
        return self.verb == "step"


def parse(word: str, scenario: Scenario) -> Command:
    grid = Grid(scenario.width, scenario.height, scenario.grid)
    if word == WAIT or word in grid.directions:
        return Command(word, "step", step=grid.directions.get(word, 0))
    if word == ABILITY:
        return Command(word, word)
    if word in DIRECTIONS["square"]:
        raise InputError(f'a {grid.shape} grid has no "{word}"; it has {", ".join(grid.directions)}')
    verb, *parts = word.split(":")
    if verb not in _EDITS:
        raise InputError(unknown("move", word, [*grid.directions, WAIT, ABILITY, *_EDITS.values()]))
    with blaming(word[:80]):
        return _edit(word, verb, parts, scenario, grid)


def _edit(word: str, verb: str, parts: list[str], scenario: Scenario, grid: Grid) -> Command:
    if len(parts) != _EDITS[verb].count(":") or not all(part.isdecimal() and len(part) < 10 for part in parts[-2:]):
        raise InputError(f"write it as {_EDITS[verb]}, counting from 0")
    x, y = int(parts[-2]), int(parts[-1])
    if not grid.holds(x, y):
        raise InputError(f"({x}, {y}) is off the {grid.width}x{grid.height} board")
    if verb == "clear":
        return Command(word, verb, grid.cell(x, y))
    subject = scenario.kind_named(parts[0]) if verb == "put" else scenario.ground_named(parts[0])
    return Command(word, verb, grid.cell(x, y), subject)


def perform(world: World, command: Command) -> Events:
    """Carries a command out and returns its events, which are none if it changed nothing."""
    if command.takes_turn:
        return world.play(command.step)
    with blaming(command.word):
        happened = decide(world, command)
    world.fold(happened)
    return happened


def decide(world: World, command: Command) -> Events:
    """The events of a command that takes no turn."""
    now, cell = world.now, command.cell
    if command.verb == ABILITY:
        ready = (player := player_of(world)) is not None and player.ability == "ready"
        return new_events(int(ready), what=events.ABILITY, at=now.player, to=now.player, who=world.kind[now.player])
    if world.scenario.goal and command.verb != "put":
        raise InputError("a challenge's board cannot be edited")
    if command.verb == "paint":
        changes = int(world.ground[cell] != command.subject)
        return new_events(changes, what=events.PAINTED, why=events.PLACED, at=cell, to=cell, who=command.subject)
    occupant = int(world.kind[cell])
    count = int(occupant != EMPTY) + (command.verb == "put")
    happened = new_events(count, what=events.DIED, why=events.CLEARED, at=cell, to=cell, who=occupant, whom=occupant)
    if command.verb == "put":
        kind = command.subject
        _check_put(world, kind, cell)
        happened[-1] = (cell, cell, events.BORN, events.PLACED, kind, kind, 0, world.scenario.of(kind).strength)
    return happened


def _check_put(world: World, kind: int, cell: int) -> None:
    scenario, species = world.scenario, world.scenario.of(kind)
    if species.played and world.now.player:
        raise InputError(f"there is a {species.label} already, and may be one at most")
    if not species.lives_on(ground := scenario.grounds[world.ground[cell]]):
        raise InputError(f"{species.label} cannot live on {ground.name.lower()}")
    if scenario.goal and world.tally["placed"][kind] >= scenario.stock.get(species.id, 0):
        raise InputError(f"you have no {species.label} left to put")
    if scenario.goal and world.kind[cell] != EMPTY:
        raise InputError("that cell is taken")
