"""The newer keys in files: what they make, what is refused, and what they must leave alone."""

import json
import re

import numpy as np
import pytest

from game.content.export import export
from game.content.library import Library
from game.content.mod import read_mod
from game.content.scenarios import parse_change
from game.history.game import Game
from game.play.runner import GameRunner
from game.sim.start import first_board
from game.text.species import facts
from tests.worlds import ROOT, begin, drawn, library, map_of, play_out, write_files


def modded(tmp_path, files):
    return Library([read_mod(write_files(tmp_path / "mod", files))])


def sim(run, *arguments):
    status, output, errors = run("sim", *arguments, "--seed", 1, "--json", "--engine", "python")
    assert (status, errors) == (0, "")
    return json.loads(output)


def test_the_manuals_plague_spreads_and_burns_out(run, tmp_path):
    section = (ROOT / "docs/modding.md").read_text("utf-8").partition("## A spreading plague")[2].partition("\n## ")[0]
    mod = write_files(tmp_path, dict(re.findall(r"`mine/([^`]+)`[^`]*```toml\n(.*?)```", section, re.DOTALL)))
    assert run("mod", "check", mod)[::2] == (0, "")
    result = sim(run, "outbreak", "--mod", mod, "--turns", 60)
    assert result["born"]["plagued"] > 30
    assert result["born"]["bones"] > 30
    assert "plagued" not in result["population"]


def test_a_mod_adds_a_sixth_ability(run, tmp_path):
    files = {"abilities/lullaby.toml": "lulls = 3\nturns = 1", "scenarios/den.toml": 'map = "W@"\nability = "lullaby"'}
    files["species/human.toml"] = "initiative = 9"
    mod = write_files(tmp_path, files)
    assert sim(run, "den", "--mod", mod, "--moves", "ability wait wait wait")["map"] == ["W@"]
    assert sim(run, "den", "--mod", mod, "--moves", "ability wait wait wait wait")["map"] == [".W"]


def test_boons_combine_and_their_lists_add_up(tmp_path):
    mods = modded(
        tmp_path,
        {
            "boons/fins.toml": '[species.human]\nhabitat = ["water"]\nstrength = 6',
            "boons/graze.toml": '[species.human]\ndiet = ["grass"]\n[species."#fuel"]\nportable = true',
        },
    )
    scenario = mods.resolver.named("wilds", {"boons": ["fins", "graze"]})
    human, oak = (scenario.of(scenario.kind_named(name)) for name in ("human", "oak"))
    assert {"water", "meadow"} <= set(human.habitat) and {"grass", "guarana"} <= set(human.diet)
    assert (human.strength, oak.portable) == (6, True)


@pytest.mark.parametrize(("grid", "ring"), [("square", 8), ("cross", 4), ("hex", 6)])
def test_terrain_lays_a_ground_around_another_and_scatters(grid, ring):
    terrain = [
        {"ground": "water", "on": "meadow", "share": "1%", "shape": "even"},
        {"ground": "shore", "on": "meadow", "around": "water"},
        {"scatter": "boulder", "on": "shore", "share": "50%"},
    ]
    changes = {"width": 10, "height": 10, "grid": grid, "terrain": terrain, "population": {}}
    scenario = library().resolver.named("classic", changes)
    boards = [first_board(scenario, seed) for seed in range(8)]
    kinds, ground = max(boards, key=lambda board: np.count_nonzero(board[0]))
    shore = ground == scenario.ground_named("shore")
    assert (shore.sum(), np.count_nonzero(kinds), np.count_nonzero(kinds[shore])) == (ring, ring // 2, ring // 2)


ERRAND = """
map = "@s=.W/..!&."
boat = [0, 0]
hold = ["log"]
settlers = { lamb = 1 }
charges = 1
events = [{ at = 2, every = 3, do = "put:carcass:0:1" }]
seasons = [{ name = "Dry", turns = 2, tint = "#ffeeaa" }, { name = "Wet", turns = 2, species.wolf.pounce = 0 }]
species.wolf = { pounce = 2, rests = 2, hunts = ["#prey"] }
species.sheep = { tags = ["prey"], leaves = "carcass" }
goal = { kind = "deliver", species = ["#prey"], turns = 30, bonus = { kind = "spare", species = ["oak"] } }
""".replace("/", "\\n")


@pytest.mark.parametrize("grid", ["square", "cross", "hex"])
@pytest.mark.parametrize("world", ["errand", "wilds"])
def test_an_exported_board_plays_as_the_original(tmp_path, home, grid, world):
    size = {"width": 24, "height": 16} if world == "wilds" else {}
    seasons = {f"seasons.{number}.turns": 2 for number in (1, 2)}
    scenario = modded(tmp_path, {"scenarios/errand.toml": ERRAND}).resolver.named(
        world, {"grid": grid} | size | seasons
    )
    (home / "mods").mkdir(parents=True, exist_ok=True)
    mod = export("Copy", scenario, *first_board(scenario, 1))
    copy = Library([read_mod(mod)]).scenarios[mod.name]
    moves = "lift:right ability wait drop:right " + "wait " * 12
    assert play_out(copy, moves).world.hash() == play_out(scenario, moves).world.hash()


@pytest.mark.parametrize(
    ("file", "text", "key"),
    [
        ("species/yak", 'becomes = "nobody"', "becomes"),
        ("species/yak", 'leaves = "human"', "leaves"),
        ("species/yak", "young = 3", "young"),
        ("species/yak", "pounce = 9", "pounce"),
        ("species/yak", "lasts = -1", "lasts"),
        ("species/yak", 'paints = "lava"', "paints"),
        ("species/yak", 'spreads_onto = ["#nothing"]', "spreads_onto"),
        ("species/yak", 'tags = "prey"', "tags"),
        ("abilities/fly", "jump = 99", "jump"),
        ("boons/big", "species.human.carries = 4", "species.human.carries"),
        ("boons/big", "species.humna.carries = 2", "species"),
        ("boons/big", 'species.human.diet = ["nothing"]', "species.human.diet"),
        ("scenarios/odd", 'ability = "fly"', "ability"),
        ("scenarios/odd", 'boons = ["big"]', "boons"),
        ("scenarios/odd", "charges = -1", "charges"),
        ("scenarios/odd", 'cast = ["nobody"]', "cast"),
        ("scenarios/odd", "boat = [99, 0]", "boat"),
        ("scenarios/odd", 'hold = ["human"]', "hold"),
        ("scenarios/odd", 'seasons = [{ name = "A", turns = 0 }]', "seasons[1].turns"),
        ("scenarios/odd", 'seasons = [{ name = "A", turns = 1, species.wolf.kind = "plant" }]', "seasons[1]"),
        ("scenarios/odd", 'seasons = [{ name = "A", turns = 1, species.wofl.sight = 1 }]', "species"),
        ("scenarios/odd", 'events = [{ at = 1, do = "left" }]', "events[1].do"),
        ("scenarios/odd", 'events = [{ at = 1, do = "put:" }]', "events[1].do"),
        ("scenarios/odd", 'events = [{ at = 1, do = "put:wolf:99:0" }]', "events[1].do"),
        ("scenarios/odd", 'events = [{ do = "clear:0:0" }]', "events[1]"),
        ("scenarios/odd", 'terrain = [{ on = "meadow" }]', "terrain[1]"),
        ("scenarios/odd", 'terrain = [{ on = "meadow", scatter = "human" }]', "terrain"),
        ("scenarios/odd", 'goal = { kind = "deliver", species = ["sheep"], turns = 3 }', "goal.place"),
        ("scenarios/odd", 'goal = { kind = "survive", turns = 3, also = [{ kind = "spare" }] }', "goal.also[1]"),
        ("scenarios/odd", 'goal = { kind = "survive", turns = 3, then = { kind = "fly" } }', "goal.then.kind"),
        ("scenarios/odd", 'goal = { kind = "survive", turns = 3, then = 4 }', "goal.then"),
    ],
)
def test_a_bad_value_is_refused_with_its_file_and_key(run, tmp_path, file, text, key):
    status, _, errors = run("mod", "check", write_files(tmp_path / "mod", {f"{file}.toml": text}))
    assert status == 2
    assert f"{file}.toml: {key}" in errors


@pytest.mark.parametrize(
    ("files", "status", "finding"),
    [
        ({"species/wolf.toml": "reach = 0\nstrength = 99"}, 0, "it breaks the world"),
        (
            {"scenarios/a.toml": 'map = "@W"\nsolution = "wait"\ngoal = { kind = "survive", turns = 1 }'},
            2,
            "a.toml: solution: these moves do not win",
        ),
        ({"species/yak.toml": 'diet = ["grass"]\nhungry_after = 9\nstarve_after = 3'}, 0, "starves before it seeks"),
    ],
)
def test_mod_check_finds_what_only_play_shows(run, tmp_path, files, status, finding):
    result = run("mod", "check", write_files(tmp_path / "mod", files))
    assert (result[0], finding in result[2]) == (status, True)


def test_a_species_sprouts_only_where_it_is_named(tmp_path):
    mods = modded(tmp_path, {"species/moss.toml": 'kind = "plant"\nsprout_chance = 0.5\njoins = { classic = 0 }'})
    worlds = {name: play_out(mods.scenarios[name]).world for name in ("classic", "small-sea")}
    sprouted = {name: bool(one.tally["alive"][one.scenario.kind_named("moss")]) for name, one in worlds.items()}
    assert sprouted == {"classic": True, "small-sea": False}


def test_species_with_no_colour_are_told_apart(tmp_path):
    cast = modded(tmp_path, {f"species/yak{number}.toml": "" for number in range(12)}).species
    colours = np.array([list(bytes.fromhex(one.colour[1:])) for one in cast])
    gaps = np.linalg.norm(colours[-12:, None] - colours, axis=2)
    assert np.sort(gaps)[:, 1].min() > 40


def test_a_name_may_be_a_number():
    assert library().resolver.named("classic", dict([parse_change("name=1984")])).name == "1984"


def test_each_cell_of_a_habitat_is_as_likely_a_start():
    island = library().scenarios["island"]
    kinds, ground = map(np.array, zip(*(first_board(island, seed) for seed in range(6)), strict=True))
    for name in ("sheep", "penguin"):
        homes = [island.ground_named(one) for one in island.of(island.kind_named(name)).habitat]
        shares = [(kinds[ground == one] == island.kind_named(name)).mean() for one in homes]
        assert max(shares) < 1.6 * min(shares)


def test_the_islands_wolf_is_described_by_the_islands_traits():
    island = library().scenarios["island"]
    told = " ".join(facts(island.of(island.kind_named("wolf")), island.species, island.grounds, []))
    assert all(word in told for word in ("meadow", "Sheep", "97"))


def test_the_wilds_burn_only_in_summer_and_are_bare_in_winter(compiled):
    wilds = library().resolver.named("wilds", {"seasons.2.species.fire.sprout_chance": 0.002})
    world, fires, grass = begin(wilds, engine=compiled), [], []
    for _ in range(200):
        world.play()
        fires.append(world.tally["alive"][wilds.kind_named("fire")])
        grass.append(world.tally["alive"][wilds.kind_named("grass")])
    assert (any(fires[:40]), any(fires[40:80]), any(fires[130:])) == (False, True, False)
    assert 3 * grass[159] < grass[199]


OLD_MODS = {
    "plain": {"species/yak.toml": 'like = "wolf"\njoins = { classic = 5 }'},
    "ids": {
        "species/fire.toml": "strength = 6\njoins = { classic = 5 }",
        "species/lamb.toml": 'kind = "plant"\nspread_chance = 0.2\njoins = { classic = 5 }',
        "grounds/ash.toml": "height = 5",
        "scenarios/wilds.toml": "width = 9\nheight = 9\npopulation = { fire = 4, sheep = 9 }",
    },
    "glyphs": {
        "species/yak.toml": 'glyph = "#"\njoins = { classic = 5 }',
        "species/gnu.toml": 'glyph = "s"\nstrength = 7',
        "grounds/mud.toml": 'glyph = "_"',
        "scenarios/wilds.toml": 'map = "#s.S\\n..W#"\nground_map = "__,,\\n~~__"',
    },
}
# As the first release gave them.
OLD_RESULTS = {
    ("plain", "classic"): (
        "6a05f18972c5bb28",
        "seed,turn,antelope,belladonna,cyber-sheep,dandelion,fox,grass,"
        "guarana,hogweed,human,orca,penguin,sheep,tortoise,wolf,yak",
    ),
    ("ids", "classic"): (
        "9514919a13644b92",
        "seed,turn,antelope,belladonna,cyber-sheep,dandelion,fox,grass,"
        "guarana,hogweed,human,orca,penguin,sheep,tortoise,wolf,fire,lamb",
    ),
    ("ids", "wilds"): (
        "fe0bd3f2ed816ddc",
        "seed,turn,antelope,belladonna,cyber-sheep,dandelion,fox,grass,"
        "guarana,hogweed,human,orca,penguin,sheep,tortoise,wolf,fire,lamb",
    ),
    ("glyphs", "classic"): (
        "e911fc7af375041a",
        "seed,turn,antelope,belladonna,cyber-sheep,dandelion,fox,grass,"
        "guarana,hogweed,human,orca,penguin,sheep,tortoise,wolf,gnu,yak",
    ),
    ("glyphs", "wilds"): (
        "67227114ffc2cae7",
        "seed,turn,antelope,belladonna,cyber-sheep,dandelion,fox,grass,"
        "guarana,hogweed,human,orca,penguin,sheep,tortoise,wolf,gnu,yak",
    ),
}


@pytest.mark.parametrize(("name", "world"), OLD_RESULTS)
def test_an_old_mod_keeps_its_hash_its_columns_and_its_guide(run, tmp_path, name, world):
    mod, csv = write_files(tmp_path / "mod", OLD_MODS[name]), tmp_path / "counts.csv"
    result = sim(run, world, "--mod", mod, "--turns", 10, "--csv", csv)
    assert (result["hash"], csv.read_text().splitlines()[0]) == OLD_RESULTS[name, world]
    own = {path.split("/")[1].removesuffix(".toml") for path in OLD_MODS[name] if path.startswith("species/")}
    shown = Library([read_mod(mod)]).scenarios[world].shown
    assert {one.id for one in shown} == {one.id for one in library().species} | own


def test_the_manuals_scenarios_are_sound(run, tmp_path):
    page = (ROOT / "docs/scenarios.md").read_text("utf-8")
    for number, text in enumerate(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)):
        (tmp_path / f"{number}.toml").write_text(text)
        assert sim(run, tmp_path / f"{number}.toml", "--turns", 1)["turn"] == 1


def test_water_from_the_brush_drowns_a_plant_and_not_an_animal():
    runner = GameRunner(Game.start(drawn("gS"), 1))
    runner.edit(["paint:water:0:0", "paint:water:1:0"])
    assert map_of(runner.game.world) == ".S"
