"""`sim --on` and `sim --vary`: read and checked before anything runs, and the table that sums a sweep up."""

import argparse
import itertools
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.content.layers import name_from
from game.content.scenarios import parse_change
from game.errors import InputError, blaming
from game.language import tr
from game.sim import commands
from game.sim.commands import Command
from game.sim.spec.scenario import Scenario
from game.text.traits import trait_set

Varied = dict[str, Any]
MOST_VARIANTS, MOST_PANELS = 1000, 36
_PIECES = re.compile(r""""(?:\\.|[^"\\])*"|'[^']*'|.""", re.DOTALL)


def interventions(texts: Sequence[str], scenario: Scenario, first_turn: int) -> dict[int, list[Command]]:
    """By the turn after which they are done."""
    due: dict[int, list[Command]] = {}
    for text in texts:
        with blaming("--on"):
            if not (parts := re.fullmatch(r"([0-9]{1,10}):(.+)", text.strip(), re.DOTALL)):
                raise InputError(f'"{text[:60]}" is not TURN:COMMAND, such as 100:clear:wolf')
            turn, command = int(parts[1]), commands.parse(parts[2], scenario)
            if command.takes_turn:
                raise InputError(f'"{command.word}" takes a turn; give it in --moves')
            if turn < first_turn:
                raise InputError(f"the save is past turn {turn}; add --at {turn} to go back")
            commands.check_allowed(scenario, command)
        due.setdefault(turn, []).append(command)
    return due


def variants(options: argparse.Namespace) -> list[Varied]:
    """Every combination of the values. With no --vary there is one, which changes nothing."""
    choices: dict[str, list[Any]] = {}
    with blaming("--vary"):
        for text in options.vary:
            key, equals, values = (part.strip() for part in text.partition("="))
            if not (key and equals and all(listed := list(_split(values)))):
                raise InputError(f'"{text[:60]}" is not KEY=A,B,C, such as species.wolf.sight=2,4,8')
            if key == "seed":
                raise InputError("every value runs on the same seeds; choose those with --seed and --runs")
            if key in choices:
                raise InputError(f"{key} is given twice; list all its values at once")
            choices[key] = [parse_change(f"{key}={value}")[1] for value in listed]
        most = MOST_PANELS if options.plot else MOST_VARIANTS
        combinations = list(itertools.islice(itertools.product(*choices.values()), most + 1))
        if len(combinations) > most:
            raise InputError(f"there may be {MOST_VARIANTS:,} combinations of values, or {MOST_PANELS} with --plot")
    return [dict(zip(choices, values, strict=True)) for values in combinations]


def _split(values: str) -> Iterator[str]:
    """At the commas that are outside brackets and quotes."""
    depth, value = 0, ""
    for piece in _PIECES.findall(values):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece == "," and depth <= 0:
            yield value.strip()
        value = "" if piece == "," and depth <= 0 else value + piece
    yield value.strip()


def as_cell(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def title_of(varied: Varied) -> str:
    return ", ".join(f"{key} = {as_cell(value)}" for key, value in varied.items())


def in_words(varied: Varied, scenario: Scenario) -> str:
    """For those who do not know the keys."""
    names, parts = {one.id: tr(one.label) for one in scenario.species}, []
    for key, value in varied.items():
        match key.split("."):
            case ["population", name] if name in names:
                parts.append(tr("{species}: {amount} at the start", species=names[name], amount=as_cell(value)))
            case ["species", name, *path] if name in names:
                parts.append(trait_set(names[name], path, value, as_cell(value)))
            case words:
                parts.append(f"{name_from(' '.join(words))}: {as_cell(value)}")
    return "; ".join(parts)


def summary(sweep: Sequence[tuple[Varied, Sequence[Mapping[str, int]]]]) -> str:
    """Each species' last head count, over the seeds: a row for each species, under each value."""
    names = list(dict.fromkeys(name for _, ends in sweep for end in ends for name in end))
    lines = [f"{tr('Last head count'):<26}{tr('Mean'):>10}{tr('Lowest'):>10}{tr('Highest'):>10}{tr('Alive in'):>12}"]
    for varied, ends in sweep:
        lines.append(title_of(varied))
        for name in names:
            counts: NDArray[np.int64] = np.array([end.get(name, 0) for end in ends])
            alive = tr("{n} of {all}", n=np.count_nonzero(counts), all=len(counts))
            lines.append(f"  {name:<24}{counts.mean():>10,.1f}{counts.min():>10,}{counts.max():>10,}{alive:>12}")
    return "\n".join(lines)
