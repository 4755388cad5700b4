"""The words of `--moves`, which are also what a save keeps, read into commands."""

import re
from fractions import Fraction
from typing import NamedTuple

from game.errors import InputError, blaming, unknown
from game.sim.spec import verbs
from game.sim.spec.amendment import Amendment, amended
from game.sim.spec.grid import DIRECTIONS, Grid
from game.sim.spec.scenario import Scenario, share_of

WAIT, ABILITY = "wait", "ability"
_PLAIN = {WAIT: verbs.STEP, ABILITY: verbs.SWITCH_ON, "stow": verbs.STOW, "sail": verbs.SAIL}
_AIMED = {"lift": verbs.LIFT, "drop": verbs.DROP, "throw": verbs.THROW}
_EDITS = {"put": verbs.PUT, "clear": verbs.CLEAR, "paint": verbs.PAINT}
_FORMS = {"put": "put:SPECIES:X:Y", "clear": "clear:X:Y", "paint": "paint:GROUND:X:Y", "unload": "unload:SPECIES"}
_FORMS |= {verb: f"{verb}:DIRECTION" for verb in _AIMED} | {"set": "set:KEY=VALUE"}
_FORMS |= {"add": "add:SPECIES:N", "cull": "cull:SPECIES:P%"}


class Command(NamedTuple):
    word: str
    verb: int
    subject: int = 0  # a step from the player's cell, a kind or a ground
    cell: int = 0
    heads: int = 0  # to add
    share: Fraction = Fraction(0)  # to cull

    @property
    def takes_turn(self) -> bool:
        return self.verb in verbs.TAKE_A_TURN


def parse(word: str, scenario: Scenario) -> Command:
    grid = scenario.layout
    if word in _PLAIN:
        return Command(word, _PLAIN[word])
    if word in DIRECTIONS["square"]:
        return Command(word, verbs.STEP, _step(word, grid))
    verb, *parts = word.split(":")
    if verb not in _FORMS:
        raise InputError(unknown("move", word, [*grid.directions, *_PLAIN, *_FORMS.values()]))
    with blaming(word[:80]):
        if verb == "set":
            change = Amendment.read(word)
            amended(scenario, (change.word,))
            return Command(change.word, verbs.SET, scenario.kind_named(change.species))
        if verb == "clear" and len(parts) == 1 and parts[0].strip("0123456789"):
            return Command(word, verbs.CLEAR_ALL, scenario.kind_named(parts[0]))
        if verb == "add":
            return _addition(word, parts, scenario)
        if verb == "cull":
            return _cull(word, parts, scenario)
        if verb in _EDITS:
            return _edit(word, verb, parts, scenario, grid)
        if len(parts) != 1:
            raise InputError(f"write it as {_FORMS[verb]}")
        if verb in _AIMED:
            return Command(word, _AIMED[verb], _step(parts[0], grid))
        # On a sinking island his tool is with him, and taking it in hand costs no turn.
        return Command(word, verbs.EQUIP if scenario.flood else verbs.UNLOAD, scenario.kind_named(parts[0]))


def is_intervention(word: str) -> bool:
    """Whether it acts on a whole species."""
    return word.startswith(("set:", "add:", "cull:")) or (word.startswith("clear:") and word.count(":") == 1)


def _step(direction: str, grid: Grid) -> int:
    if direction in grid.directions:
        return grid.directions[direction]
    if direction in DIRECTIONS["square"]:
        raise InputError(f'a {grid.shape} grid has no "{direction}"; it has {", ".join(grid.directions)}')
    raise InputError(unknown("direction", direction, grid.directions))


def _edit(word: str, verb: str, parts: list[str], scenario: Scenario, grid: Grid) -> Command:
    if len(parts) != _FORMS[verb].count(":") or not all(part.isdecimal() and len(part) < 10 for part in parts[-2:]):
        raise InputError(f"write it as {_FORMS[verb]}, counting from 0")
    x, y = int(parts[-2]), int(parts[-1])
    if not grid.holds(x, y):
        raise InputError(f"({x}, {y}) is off the {grid.width}x{grid.height} board")
    subject = (
        0 if verb == "clear" else scenario.kind_named(parts[0]) if verb == "put" else scenario.ground_named(parts[0])
    )
    return Command(word, _EDITS[verb], subject, grid.cell(x, y))


def _addition(word: str, parts: list[str], scenario: Scenario) -> Command:
    if len(parts) != 2 or not re.fullmatch("[0-9]{1,9}", parts[1]):
        raise InputError(f"write it as {_FORMS['add']}, where N is a whole number")
    kind, heads = scenario.kind_named(parts[0]), int(parts[1])
    if scenario.of(kind).played:
        raise InputError(f"{parts[0]} is played, and there is one player at most; use {_FORMS['put']}")
    if heads > scenario.cells:
        raise InputError(f"{heads:,} cannot fit in {scenario.width}x{scenario.height} cells")
    return Command(word, verbs.ADD, kind, heads=heads)


def _cull(word: str, parts: list[str], scenario: Scenario) -> Command:
    is_share = len(parts) == 2 and re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,9})?%", parts[1])
    if not is_share or share_of(parts[1], 1) > 1:
        raise InputError(f"write it as {_FORMS['cull']}, with a share from 0% to 100%")
    return Command(word, verbs.CULL, scenario.kind_named(parts[0]), share=share_of(parts[1], 1))


def par_of(scenario: Scenario) -> int | None:
    """The turns of its solution."""
    return sum(parse(word, scenario).takes_turn for word in scenario.solution.split()) if scenario.solution else None


def repertoire(scenario: Scenario) -> list[Command]:
    """Every command that could ever do anything for the player, but for the brush. Waiting is first."""
    grid = scenario.layout
    words = [WAIT]
    if scenario.has_player:
        words += [*grid.directions, ABILITY, *(f"{verb}:{way}" for verb in _AIMED for way in grid.directions)]
    if scenario.flood:
        words = [word for word in words if not word.startswith(("lift:", "drop:"))]
        words += [f"unload:{name}" for name in dict.fromkeys(scenario.hold)]
    if scenario.boat:
        words += ["stow", "sail", *(f"unload:{scenario.of(kind).id}" for kind in scenario.taking_part)]
    puts = [
        Command(f"put:{name}:{x}:{y}", verbs.PUT, kind, grid.cell(x, y))
        for name, kind in ((name, scenario.kind_named(name)) for name in scenario.stock if scenario.goal)
        for y in range(grid.height)
        for x in range(grid.width)
    ]
    return [*(parse(word, scenario) for word in words), *puts]
