"""Mods that know nothing of each other, mods that need each other, and what the base game holds in reserve."""

import random
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from game.content.export import export
from game.content.installed import InstalledMods
from game.content.library import Library, base_game, unmodded
from game.content.mod import read_mod
from game.sim.start import first_board
from tests.worlds import ROOT, play_out, write_files

SAVANNA = ROOT / "assets/examples/savanna"


def mod(folder, name, files):
    return read_mod(write_files(folder / name, files))


def board(scenario):
    """The ids of what is drawn on its maps."""
    species, grounds = ({one.glyph: one.id for one in things} for things in (scenario.species, scenario.grounds))
    return [species.get(one) for one in "".join(scenario.map)], [grounds[one] for one in "".join(scenario.ground_map)]


def country(folder, name, optional):
    """Every one of them draws with the same glyphs."""
    flag = f"optional = {str(optional).lower()}\n"
    files = {f"species/{name}-{glyph.lower()}.toml": f'{flag}glyph = "{glyph}"' for glyph in "BEMZ"}
    files[f"species/yak-{name}.toml"] = flag
    files[f"grounds/{name}-mud.toml"] = f'{flag}glyph = "m"'
    files[f"scenarios/{name}.toml"] = 'only_named = true\nmap = "BEMZYWs"\nground_map = "mm,,,,_"'
    return mod(folder, name, files)


@pytest.mark.parametrize("seed", range(2))
def test_ten_mods_with_the_same_glyphs_load_in_any_order(tmp_path, seed):
    mods = [country(tmp_path, f"land{number}", optional=number % 3 > 0) for number in range(10)]
    random.Random(seed).shuffle(mods)
    together = Library(mods)
    for name in (one.id for one in mods):
        species = [f"{name}-{glyph}" for glyph in "bemz"] + [f"yak-{name}", "wolf", "lamb"]
        assert board(together.scenarios[name]) == (species, [f"{name}-mud"] * 2 + ["meadow"] * 4 + ["ash"])


def test_a_map_is_deaf_to_later_mods_and_with_depends_to_strangers(tmp_path):
    gnu = mod(tmp_path, "gnu", {"species/gnu.toml": 'glyph = "s"'})
    plain = mod(tmp_path, "plain", {"scenarios/a.toml": 'map = "s"'})
    strict = mod(tmp_path, "strict", {"scenarios/a.toml": 'map = "s"', "mod.toml": "depends = []"})
    meant = [board(Library(mods).scenarios["a"])[0] for mods in ([plain, gnu], [gnu, plain], [gnu, strict])]
    assert meant == [["lamb"], ["gnu"], ["lamb"]]


def test_an_optional_species_with_no_glyph_loads_beside_a_change_to_the_wolf(tmp_path):
    library = Library(
        [mod(tmp_path, "a", {"species/newt.toml": "optional = true", "species/wolf.toml": "strength = 7"})]
    )
    assert {one.id: one.strength for one in library.all_species}.items() >= {("newt", 0), ("wolf", 7)}


IDS = ["newt", "yak", "bear", "lamb", "wolf"]
LOOKS = {"optional": st.booleans(), "glyph": st.sampled_from("BNYsw!W狼")}
SPECIES = st.fixed_dictionaries({}, optional=LOOKS | {"like": st.sampled_from(["fox", "cub"]), "strength": st.just(7)})
MODS = st.tuples(
    st.dictionaries(st.sampled_from(IDS), SPECIES, max_size=3),
    st.dictionaries(st.sampled_from(["mud", "marsh", "ash"]), st.fixed_dictionaries({}, optional=LOOKS), max_size=2),
)


@settings(max_examples=12)
@given(MODS, MODS)
def test_any_two_valid_mods_load_together_and_keep_their_maps(first, second):
    mods, alone = [], {}
    with tempfile.TemporaryDirectory() as folder:
        for name, (species, grounds) in {"a": first, "b": second}.items():
            files = {f"species/{one}.toml": tomli_w.dumps(table) for one, table in species.items()}
            files |= {f"grounds/{one}.toml": tomli_w.dumps(table) for one, table in grounds.items()}
            installed = InstalledMods(None, [write_files(Path(folder, name), files | {"mod.toml": "depends = []"})])
            assert not any("failed to load" in notice for notice in installed.notices)
            if installed.in_use:
                glyphs = "".join(one.glyph for one in installed.library.all_species if one.id in species)
                mods.append(mod(Path(folder), name, {f"scenarios/{name}.toml": f'map = "S{glyphs}"'}))
                alone[name] = ["sheep", *(one.id for one in installed.library.all_species if one.id in species)]
    together = Library(mods)
    assert {name: board(together.scenarios[name])[0] for name in alone} == alone


def test_a_fault_of_the_games_own_leaves_the_mod_out(tmp_path, monkeypatch):
    monkeypatch.setattr("game.content.installed.fitted", lambda *_: {}["glyph"])
    installed = InstalledMods(None, [write_files(tmp_path / "a", {"species/yak.toml": ""})])
    assert installed.library is unmodded()
    assert "KeyError" in installed.notices[0]


def test_a_mod_loads_after_those_that_it_depends_on(run, tmp_path):
    child = write_files(tmp_path / "child", {"mod.toml": 'depends = ["Herds"]', "species/calf.toml": 'like = "yak"'})
    parent = write_files(tmp_path / "herds-1.2", {"mod.toml": 'id = "herds"', "species/yak.toml": "strength = 8"})
    assert InstalledMods(None, [child, parent]).library.species[-1].strength == 8
    status, _, errors = run("sim", "classic", "--mod", child)
    assert (status, errors.count("\n")) == (2, 1)
    assert 'mod.toml: depends: it needs the mod "herds"' in errors
    write_files(parent, {"mod.toml": 'id = "herds"\ndepends = "child"'})
    assert "depend on each other" in run("sim", "classic", "--mod", child, "--mod", parent)[2]


@pytest.mark.parametrize("is_in_a_mod", [True, False])
def test_a_scenario_names_the_mod_that_it_lacks(run, tmp_path, is_in_a_mod):
    text = 'ground = "veld"\npopulation = { zebra = 3, lion = 1, hyena = 1 }'
    folder = write_files(tmp_path / "mine", {"scenarios/trip.toml": text})
    world = ["trip", "--mod", folder] if is_in_a_mod else [folder / "scenarios/trip.toml"]
    status, _, errors = run("sim", *world)
    assert (status, errors.count("\n")) == (2, 1)
    assert 'it is in the mod "savanna"' in errors


@pytest.mark.parametrize(
    ("file", "text"),
    [("voyage.toml", '[kits.a]\nname = "A"\nability = "sped"'), ("boons/big.toml", "species.humna.carries = 2")],
)
def test_a_slip_in_a_kit_or_a_boon_spoils_only_its_file(tmp_path, file, text):
    installed = InstalledMods(None, [write_files(tmp_path / "a", {file: text, "species/yak.toml": ""})])
    assert installed.library.species[-1].id == "yak"
    assert f"{file}: " in installed.notices[0]


RESERVE = {
    "species/koala.toml": 'reserve = true\nglyph = "K"\ncolour = "#010203"\nstrength = 30\nhabitat = ["bog"]',
    "species/llama.toml": 'reserve = true\nglyph = "L"\ncolour = "#040506"\nhunts = ["koala"]',
    "grounds/bog.toml": 'reserve = true\nglyph = "B"\ncolour = "#070809"\nliquid = true',
    "scenarios/peak.toml": 'optional = true\nonly_named = true\nuses_reserve = true\nmap = "KL."\nground_map = "BB,"',
}
OLD_MOD = {
    "species/koala.toml": 'like = "wolf"\njoins = { classic = 4 }',
    "species/kudu.toml": "optional = true",
    "species/lynx.toml": 'glyph = "L"\noptional = true',
    "grounds/bog.toml": "optional = true",
    "scenarios/farm.toml": 'map = "KLA"\nground_map = "B,,"',
}


@pytest.fixture
def grow_the_base_game(tmp_path, monkeypatch):
    def grow():
        grown = replace(base_game(), items=base_game().items | mod(tmp_path, "more", RESERVE).items)
        monkeypatch.setattr("game.content.library.base_game", lambda: grown)
        monkeypatch.setattr("game.content.export.unmodded", Library)

    return grow


def test_what_is_in_reserve_changes_no_world_of_a_mods_and_no_mod_changes_it(tmp_path, grow_the_base_game):
    stacks = [[], [mod(tmp_path, "old", OLD_MOD)], [read_mod(SAVANNA)]]
    before = [Library(mods).scenarios for mods in stacks]
    grow_the_base_game()
    after = [Library(mods).scenarios for mods in stacks]
    peaks = [scenarios.pop("peak") for scenarios in after]
    assert after == before
    assert peaks[0] == peaks[1] == peaks[2]
    assert board(peaks[0]) == (["koala", "llama", None], ["bog", "bog", "meadow"])


@pytest.mark.parametrize("world", ["peak", "farm"])
def test_an_export_keeps_whichever_namesake_it_had(tmp_path, home, grow_the_base_game, world):
    grow_the_base_game()
    old = mod(tmp_path, "old", OLD_MOD)
    scenario = Library([old]).scenarios[world]
    (home / "mods").mkdir(parents=True)
    copy = read_mod(export("Copy", scenario, *first_board(scenario, 1)))
    for mods in ([copy], [old, copy]):
        twin = Library(mods).scenarios[copy.id]
        assert board(twin)[0] == board(scenario)[0]
        assert play_out(twin, "wait " * 6).world.hash() == play_out(scenario, "wait " * 6).world.hash()
