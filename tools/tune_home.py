"""Search for traits under which Home tells the stories below: `python -m tools.tune_home`.

Each generation tries random variations on new seeds, and moves to the mean of the best quarter. It prints how each
story came out, and the result as `--set` changes, and edits no file. With `--generations 0` it only measures.
"""

import argparse
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiler import loader
from game.content.library import unmodded
from game.sim import commands
from game.sim.engine import Engine
from game.sim.spec.scenario import Scenario
from game.sim.start import begun
from game.voyage import home
from game.voyage.web import Web, head_counts

# On a land, those who are set down season by season, and those of them who should then fail. The rest should last.
STORIES = [
    ("dry", "sheep", ""),
    ("icy", "sheep / wolf", ""),
    ("wooded", "sheep / wolf", ""),
    ("dry", "antelope dandelion / wolf", ""),
    ("dry", "wolf", "wolf"),
    ("marshy", "sheep / hare / goose", "sheep"),  # Hares eat the grass out,
    ("marshy", "sheep / hare / goose fox", ""),  # until something hunts them.
    ("wooded", "sheep / hare / eagle", ""),
    ("icy", "sheep / hare", "sheep"),
    ("icy", "hare / fox", ""),
    ("icy", "penguin / fox", ""),
    ("wooded", "hare goose / sheep / antelope / fox wolf", ""),
    ("marshy", "frog / eagle", ""),
    ("marshy", "goose / fox", ""),
    ("marshy", "goose reed / hare / tortoise", ""),
    ("dry", "dandelion / tortoise / hedgehog", ""),
    ("wooded", "bilberry / boar / hedgehog", ""),
    ("wooded", "bilberry / boar / bear", ""),
    ("dry", "bilberry / bear", "bear"),
    ("dry", "hare dandelion / sheep antelope / tortoise / wolf / eagle", ""),
    ("marshy", "frog reed / goose hare / sheep / fox / tortoise", ""),
    ("wooded", "sheep bilberry / hare hedgehog / boar / fox / wolf", ""),
    ("icy", "penguin hare / sheep / fox / bilberry / boar", ""),
    ("icy", "sheep antelope / goose hare", "sheep"),  # Too many mouths.
    ("wooded", "sheep dandelion / penguin bilberry / tortoise hedgehog / wolf / hare fox", ""),
    ("marshy", "goose reed / frog antelope / fox tortoise / boar / eagle wolf", ""),
    ("icy", "penguin hare / fox bilberry / sheep dandelion / hedgehog wolf / bear", ""),
    ("dry", "antelope dandelion / hare tortoise / eagle / sheep hedgehog / wolf fox", ""),
]
FOUNDERS = {"animal": 4, "plant": 6}
ANIMAL_RANGES = {
    "sight": (3, 8),
    "move_chance": (0.4, 1),
    "flee_chance": (0.1, 0.9),
    "escape_chance": (0.1, 0.8),
    "hungry_after": (5, 60),
    "starve_after": (20, 150),
    "litter_pause": (5, 90),
    "crowd_limit": (2, 24),
    "lifespan": (100, 400),
}
PLANT_RANGES = {"spread_chance": (0.04, 0.95)}
SAFE_COUNT, TELLINGS = 5, 16
LATEST_MATURITY = 26  # A pair must breed in its first season.
MOST = (200, 30, 10)  # of a plant, a grazer and a hunter, for Home to look right


Story = tuple[str, str, str]


class Outcome(NamedTuple):
    counts: dict[str, int]  # at the end
    troughs: dict[str, int]  # the fewest, once all had come


def lands_with(changes: dict[str, float]) -> dict[str, Scenario]:
    return {land: unmodded().resolver.find(f"home-{land}", changes) for land in {story[0] for story in STORIES}}


def tell(land: Scenario, arrivals: str, seed: int, engine: Engine) -> Outcome:
    world = begun(land, seed, engine)
    for season in arrivals.split("/"):
        for name in season.split():
            for put in home.setting_down(world, name, FOUNDERS[land.of(land.kind_named(name)).kind]):
                commands.perform(world, put)
        for _ in range(home.SEASON_TURNS):
            world.play()
    samples = []
    for turn in range(home.EPILOGUE_TURNS):
        world.play()
        if turn % 20 == 19:
            samples.append(head_counts(world))
    names = arrivals.replace("/", " ").split()
    return Outcome(samples[-1], {name: min(sample.get(name, 0) for sample in samples) for name in names})


def loss(outcome: Outcome, failing: str, land: Scenario) -> float:
    """It tells a near miss from a safe run, which also makes the forecast sure of itself."""
    web = Web(land)
    total = sum(max(0, count / MOST[web.level(name)] - 1) for name, count in outcome.counts.items())
    for name, trough in outcome.troughs.items():
        safety = min(trough, SAFE_COUNT) / SAFE_COUNT
        total += 3 * ((trough > 0) + safety) if name in failing.split() else (trough == 0) + 0.5 * (1 - safety)
    return total


def trial(changes: dict[str, float], stories: list[Story], seed: int, engine: Engine) -> float:
    """A few stories are each told several times, so that luck does not choose."""
    lands, stories = lands_with(changes), stories * max(1, TELLINGS // len(stories))
    return sum(
        loss(tell(lands[land], arrivals, 100 * seed + number, engine), failing, lands[land])
        for number, (land, arrivals, failing) in enumerate(stories)
    )


def knobs(told: list[str]) -> dict[str, tuple[float, float, float]]:
    """The value, least and most of each trait that Home has switched on, for those species."""
    return {
        f"species.{one.id}.{trait}": (getattr(one, trait), *limits)
        for one in unmodded().resolver.find("home-rules").species
        for trait, limits in (ANIMAL_RANGES if one.is_animal else PLANT_RANGES).items()
        if one.id in told and getattr(one, trait) not in (0, 1)
    }


def changes_of(keys: list[str], logs: NDArray[np.float64]) -> dict[str, float]:
    values = zip(keys, np.exp(logs).tolist(), strict=True)
    changes = {key: float(f"{value:.2g}") if key.endswith("_chance") else round(value) for key, value in values}
    for eater in [key.removesuffix("hungry_after") for key in changes if key.endswith("hungry_after")]:
        changes |= _needing_food(eater, changes)
    return changes


def _needing_food(eater: str, changes: dict[str, float]) -> dict[str, float]:
    """Left alone, the search finds animals that breed again and again before their first meal, and so need no food.

    One that is hungry before it must be grown up cannot breed unfed. Any other may have one litter, and a long wait.
    """
    hungry, pause = changes[f"{eater}hungry_after"], changes[f"{eater}litter_pause"]
    starves = max(changes[f"{eater}starve_after"], hungry + 10)
    return {
        f"{eater}matures_at": min(hungry, LATEST_MATURITY),
        f"{eater}litter_pause": pause if hungry <= LATEST_MATURITY else max(pause, starves // 2),
        f"{eater}starve_after": starves,
    }


def report(changes: dict[str, float], stories: list[Story], seeds: range, engine: Engine) -> None:
    lands = lands_with(changes)
    for land, arrivals, failing in stories:
        outcomes = [tell(lands[land], arrivals, seed, engine) for seed in seeds]
        fates = [
            f"{name}{'!' * (name in failing.split())} {sum(name in one.counts for one in outcomes)}"
            f" (×{np.mean([one.counts.get(name, 0) for one in outcomes]):.0f})"
            for name in ["grass", *outcomes[0].troughs]
        ]
        print(f"{land}, lasted of {len(seeds)}: {', '.join(fates)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--trials", type=int, default=20, help="variations in a generation")
    parser.add_argument("--step", type=float, default=0.15, help="how far a trait varies, as a share of itself")
    parser.add_argument("--first", type=int, default=0, help="the first seed; each generation takes the next")
    parser.add_argument("--seeds", type=int, default=8, help="on which the stories are told at the end")
    parser.add_argument("species", nargs="*", help="tune only these, on the stories that have no others")
    options = parser.parse_args()
    names = options.species or ["grass", *(name for _, arrivals, _ in STORIES for name in arrivals.split())]
    tuned, stories = knobs(names), [story for story in STORIES if set(story[1].split()) <= {"/", *names}]
    engine = loader.load(loader.prepare_for("compiled", 0))
    keys, (centre, least, most) = list(tuned), np.log(list(tuned.values())).T
    random = np.random.default_rng(options.first)
    for seed in range(options.first, options.first + options.generations):
        tried = np.clip(random.normal(centre, options.step, (options.trials, len(keys))), least, most)
        losses = [trial(changes_of(keys, logs), stories, seed, engine) for logs in tried]
        centre = tried[np.argsort(losses)[: max(1, options.trials // 4)]].mean(axis=0)
        print(f"seed {seed}: median loss {np.median(losses):.1f}, best {min(losses):.1f}", flush=True)
    report(changes_of(keys, centre), stories, range(50_000, 50_000 + options.seeds), engine)
    for key, value in changes_of(keys, centre).items() if options.generations else ():
        print(f"--set {key}={value}")


if __name__ == "__main__":
    main()
