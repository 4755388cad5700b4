"""Whether a sinking island is a game: how the planner spends its turns, whom it saves, and how."""

from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from game.compiler import loader
from game.content.library import Library
from game.content.mod import read_mod
from game.sim import commands
from game.sim.asking.fates import Follower
from game.sim.asking.player import outcome_of
from game.sim.asking.rescue import animals_among, rescue_of
from game.sim.engine import Engine
from game.sim.spec.orders import Command
from game.sim.spec.scenario import Scenario
from game.sim.spec.species import Species
from game.sim.spec.verbs import STEP
from game.sim.start import begun
from game.sim.state import events as ev
from game.sim.world import Events, World
from game.solver.bots import moves_of, play_out
from game.voyage.catalogue import Catalogue, Task, catalogue_of
from game.voyage.dice import Dice
from game.voyage.equipment import Equipment
from game.voyage.sinking.casting import is_sinking, rules_of, sighting, weathers_for
from game.voyage.sinking.making import make

WAYS = {
    **{ev.CARRIED: "carried", ev.THROWN_IN: "thrown", ev.CLIMBED: "climbed", ev.PUSHED_IN: "pushed"},
    **{ev.LED: "led", ev.DRIVEN: "driven", ev.CHARGED: "charged", ev.SWAM: "swam"},
}
DOINGS = (ev.MOVED, ev.DIED, ev.REACTED, ev.CROUCHED, ev.MARKED, ev.DELIVERED, ev.BORN)


@dataclass
class Tally:
    numbers: Counter = field(default_factory=Counter)
    ways: Counter = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.numbers.update(other.numbers)
        self.ways.update(other.ways)

    def share(self, part: str, whole: str) -> str:
        return f"{self.numbers[part] / self.numbers[whole]:.0%}" if self.numbers[whole] else "-"


def add_to(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=9000)
    parser.add_argument("--islands", type=int, default=100)
    parser.add_argument("--task", action="append", help="only these")
    parser.add_argument("--weather", action="append", help="only these, each on the islands that it suits")
    parser.add_argument("--boons", action="store_true", help="pair each boon against none, in place of the table")
    parser.add_argument("--boon", action="append", help="only these")
    parser.add_argument("--mod", action="append", type=Path, default=[])
    parser.set_defaults(report=report)


def stops(options: Namespace, catalogue: Catalogue) -> Iterator[tuple[Task, int, int, Equipment]]:
    """Each seed is one island of a first-tier voyage, at each stop in turn, with the first kit."""
    tier, (_, kit) = catalogue.tier(1), catalogue.kit(None)
    gear = Equipment(
        kit.ability, max(tier.island_charges, 1), kit.hold[:1], {name: catalogue.boons[name] for name in kit.boons}
    )
    tasks = [task for task in catalogue.tasks.values() if is_sinking(task) and task.terms.offered]
    tasks = [task for task in tasks if not options.task or task.id in options.task]
    open_stops = [
        stop for stop in range(1, 7) if any(task.terms.from_stop <= stop <= task.terms.to_stop for task in tasks)
    ]
    for seed in range(options.seed, options.seed + options.islands):
        stop = open_stops[seed % len(open_stops)]
        task = Dice(seed).pick([task for task in tasks if task.terms.from_stop <= stop <= task.terms.to_stop])
        level = tier.levels[stop - 1]
        suited = [one.id for one in weathers_for(task, sighting(task, level, seed, catalogue).cast, stop, catalogue)]
        if options.weather:
            weathers = [name for name in suited if name in options.weather]
        else:  # As on a chart, one in three is fair.
            weathers = [Dice(seed, 1).pick(suited) if suited and Dice(seed, 2).roll() % 3 else ""]
        yield from ((catalogue.task(task.id, weather), level, seed, gear) for weather in weathers)


def is_idle(world: World, command: Command) -> bool:
    """A wait or a step to an empty cell, while waiting costs no animal its life and no step or wait would hurt him."""
    if command.verb != STEP or (command.subject and world.kind[world.now.player + command.subject]):
        return False
    trial, start = world.copy(), world.save()
    for step in (one for one in commands.legal(world) if one.verb == STEP):
        trial.load(start)
        follower = Follower(trial) if not step.subject else None
        events = commands.perform(trial, step)
        if ev.HURT in events["what"]:
            return False
        if follower:
            follower.follow(events)
            if any(fate.befell == "lost" and world.scenario.of(fate.kind).is_animal for fate in follower.fates):
                return False
    return True


def others_acting(world: World, events: Events) -> int:
    """Animals but for the player, each once."""
    cells, acted = {}, set()
    for at, to, what, why, who, whom, _, _ in events.tolist():
        species = world.scenario.of(who) if what in DOINGS else None
        if species and species.is_animal and not species.played and why_is_its_own(what, why):
            acted.add(cells.get(at, at) if what != ev.BORN else -to)
        if what == ev.MOVED:
            cells[to] = cells.pop(at, at)
        if what == ev.CROUCHED and whom:
            acted.add(cells.get(at, at))
    return len(acted)


def why_is_its_own(what: int, why: int) -> bool:
    return (what, why) not in (
        (ev.MOVED, ev.PUSHED),
        (ev.DIED, ev.SWEPT),
        (ev.DELIVERED, ev.PUSHED_IN),
        (ev.DIED, ev.TURNED),
    )


def prey_among(counts: Mapping[str, int], scenario: Scenario) -> int:
    return sum(counts[one.id] for one in map(scenario.named, counts) if one.is_animal and is_prey(one, scenario))


def is_prey(species: Species, scenario: Scenario) -> bool:
    """Any animal that harms no other, adders apart."""
    victims = {*species.diet, *species.hunts, *(name for one in species.on if one.hurt for name in one.whom or ())}
    return not any(other.id in victims and other.is_animal and not other.unwelcome for other in scenario.species)


def measure(scenario: Scenario, engine: Engine) -> Tally:
    tally, world, idle = Tally(), begun(scenario, 0, engine), []
    moves = moves_of("planner", world)
    while not outcome_of(world):
        command = next(moves)
        if command.takes_turn:
            idle.append(is_idle(world, command))
        events = commands.perform(world, command)
        tally.numbers["acts"] += others_acting(world, events)
        aboard = events[events["what"] == ev.DELIVERED].tolist()
        tally.ways.update(WAYS[why] for _, _, _, why, _, whom, _, _ in aboard if scenario.of(whom).is_animal)
    rescue, late = rescue_of(world), idle[len(idle) - len(idle) // 3 :]
    everyone = Counter(rescue.saved) + Counter(rescue.lost) + Counter(rescue.ashore)
    tally.numbers.update(islands=1, turns=len(idle), idle=sum(idle), late=len(late), idle_late=sum(late))
    tally.numbers.update(animals=rescue.animals, saved=animals_among(rescue.saved, scenario))
    tally.numbers.update(prey=prey_among(everyone, scenario), prey_saved=prey_among(rescue.saved, scenario))
    for name in everyone:
        tally.numbers.update({f"{name} there": everyone[name], f"{name} saved": rescue.saved.get(name, 0)})
    for bot in ("careful", "thinker"):
        tally.numbers[bot] = saved_by(bot, scenario, engine)
    return tally


def saved_by(bot: str, scenario: Scenario, engine: Engine) -> int:
    play_out(bot, world := begun(scenario, 0, engine))
    return animals_among(rescue_of(world).saved, scenario)


def row(label: str, tally: Tally) -> str:
    numbers, share = tally.numbers, tally.share
    ways = ", ".join(f"{way} {count / tally.ways.total():.0%}" for way, count in tally.ways.most_common())
    figures = [
        numbers["islands"],
        *(share("idle", "turns"), share("idle_late", "late"), f"{numbers['acts'] / numbers['turns']:.1f}"),
        *(share("saved", "animals"), share("prey_saved", "prey")),
        *(f"{numbers['saved'] / max(1, numbers[bot]):.2f}" for bot in ("careful", "thinker")),
    ]
    return f"{label:<22}" + "".join(f"{figure:>8}" for figure in figures) + f"  {ways}"


def report(options: Namespace) -> None:
    catalogue = catalogue_of(Library([read_mod(path) for path in options.mod]))
    engine = loader.load(loader.prepare_for("compiled", loader.A_SEARCH))
    if options.boons:
        report_boons(options, catalogue, engine)
        return
    groups = defaultdict(Tally)
    for task, level, seed, gear in stops(options, catalogue):
        scenario = make(task, level, seed, gear, catalogue, engine, with_best=False).scenario
        there = [scenario.of(kind) for kind in scenario.taking_part if scenario.of(kind).glyph in "".join(scenario.map)]
        troubles = [one.id for one in there if one.burns or (one.on and (one.is_thing or one.unwelcome))]
        creatures = [one.id for one in there if one.is_animal and not one.played]
        labels = ["all", f"region {task.terms.region}", f"task {task.id}", *(f"trouble {name}" for name in troubles)]
        labels.append(f"weather {task.weather.id if task.weather else 'fair'}")
        tally = measure(scenario, engine)
        for label in (*labels, *(f"with {name}" for name in creatures)):
            groups[label].add(tally)
    headings = ("islands", "idle", "late", "acting", "saved", "prey", "careful", "thinker")
    print(" " * 22 + "".join(f"{heading:>8}" for heading in headings) + "  ways aboard")
    print("\n".join(row(label, groups[label]) for label in sorted(groups)))
    names = sorted(key.removesuffix(" there") for key in groups["all"].numbers if key.endswith(" there"))
    print(
        "Saved of each: "
        + ", ".join(f"{name} {groups['all'].share(f'{name} saved', f'{name} there')}" for name in names)
    )


def report_boons(options: Namespace, catalogue: Catalogue, engine: Engine) -> None:
    """The same layouts with each boon and without."""
    islands = [
        (task, make(task, *rest, gear, catalogue, engine, with_best=False).scenario, gear)
        for task, *rest, gear in stops(options, catalogue)
    ]
    bots = ("planner", "careful")
    usual = [[saved_by(bot, scenario, engine) for _, scenario, _ in islands] for bot in bots]
    print(f"{'':<16}" + "".join(f"{bot + ': gain, better, worse':>32}" for bot in bots))
    for name, boon in catalogue.boons.items():
        if boon.get("offered", True) and (not options.boon or name in options.boon):
            helped = [with_boon(*island, name, catalogue) for island in islands]
            gains = [
                [saved_by(bot, one, engine) - was for one, was in zip(helped, before, strict=True)]
                for bot, before in zip(bots, usual, strict=True)
            ]
            cells = (
                f"{sum(all) / len(all):+.2f}{sum(one > 0 for one in all):>8}{sum(one < 0 for one in all):>8}"
                for all in gains
            )
            print(f"{name:<16}" + "".join(f"{cell:>32}" for cell in cells), flush=True)


def with_boon(task: Task, scenario: Scenario, gear: Equipment, name: str, catalogue: Catalogue) -> Scenario:
    rules = rules_of(task, catalogue, gear._replace(boons=gear.boons | {name: catalogue.boons[name]}))
    return replace(scenario, species=rules.species, boons=rules.boons)
