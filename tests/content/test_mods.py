import json
import os
import shutil
import wave
import zipfile

import pytest

from game import folders
from game.content.install import install
from game.content.installed import InstalledMods
from game.content.mod import read_mod
from tests.worlds import png, write_files

YAK = 'like = "wolf"\nglyph = "Я"\nstrength = 12\n'
EXAMPLES = folders.ASSETS / "examples"


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def species(installed, name):
    return next(one for one in installed.library.species if one.id == name)


def test_a_mod_changes_one_trait_and_the_later_one_wins(tmp_path):
    first = write_files(tmp_path / "a", {"species/wolf.toml": "strength = 7\nshell = 2"})
    second = write_files(tmp_path / "b", {"species/wolf.toml": "\ufeffstrength = 8\r\n"})
    wolf = species(InstalledMods(None, [first, second]), "wolf")
    assert (wolf.strength, wolf.shell, wolf.initiative) == (8, 2, 5)


def test_a_new_species_joins_a_scenario_and_plays_on_both_engines(run, tmp_path, compiled):
    mod = write_files(tmp_path / "mod", {"species/yak.toml": YAK + "joins = { classic = 9 }"})
    results = [
        run("sim", "classic", "--mod", mod, "--seed", 1, "--turns", 9, "--json", "--engine", engine)
        for engine in ("python", "compiled")
    ]
    assert results[0] == results[1]
    assert "Я" in "".join(json.loads(results[0][1])["map"])


def test_a_new_species_needs_nothing_but_like(tmp_path):
    fennec = species(
        InstalledMods(None, [write_files(tmp_path, {"species/fennec-fox.toml": 'like = "fox"'})]), "fennec-fox"
    )
    assert (fennec.name, fennec.glyph, fennec.wander, fennec.ancestors) == ("Fennec fox", "E", "safe", ("fox",))


def test_a_changed_glyph_breaks_no_map(tmp_path):
    installed = InstalledMods(None, [write_files(tmp_path, {"species/wolf.toml": 'glyph = "狼"'})])
    assert "狼" in "".join(installed.library.scenarios["wolf-bridge"].map)


def test_a_mod_that_takes_no_part_leaves_the_hash_alone(run, tmp_path):
    arguments = ("sim", "sea", "--seed", 1, "--turns", 3, "--json")
    assert run(*arguments, "--mod", write_files(tmp_path / "mod", {"species/yak.toml": YAK})) == run(*arguments)


def test_a_zip_loads_from_inside_its_wrapping_folder_and_litter_is_ignored(tmp_path):
    files = {
        "My mod/Species/Yak.TOML": YAK,
        "__MACOSX/My mod/._yak.toml": "junk",
        ".DS_Store": "",
        "My mod/sprites/._yak.png": "x",
    }
    mod = read_mod(zipped(tmp_path / "mod.zip", files | {"My mod/sprites/Yak.PNG": png("red")}))
    assert (set(mod.items), mod.errors, mod.warnings) == ({"species/yak", "sprites/yak"}, [], [])


def test_a_lone_sprites_folder_is_not_taken_for_wrapping(tmp_path):
    assert set(read_mod(zipped(tmp_path / "mod.zip", {"sprites/wolf.png": png("red")})).items) == {"sprites/wolf"}


def test_files_that_differ_only_in_case_get_a_warning(tmp_path):
    mod = read_mod(zipped(tmp_path / "mod.zip", {"sprites/wolf.png": png("red"), "sprites/Wolf.png": png("blue")}))
    assert "only in letter case" in mod.warnings[0]


def test_check_reports_every_problem_in_one_pass(run, tmp_path):
    files = {
        "species/yak.toml": 'like = "wolf"\nstrenght = 3\nhunts = ["shep"]',
        "species/a.toml": 'like = "b"',
        "species/b.toml": 'like = "a"',
        "species/=sum.toml": "",
        "scenarios/den.toml": "[population]\nyack = 1",
        "theme.toml": 'acent = "#ffffff"\ntext = "wight"',
        "sprites/wolff.png": png("red"),
        "sprites/fox.png": png("red")[:-30],
        "sprites/sheep.svg": "not a drawing",
        "sprite/wolf.png": png("red"),
        "sounds/step.wav": "noise",
        "fonts/regular.ttf": "letters",
    }
    status, _, errors = run("mod", "check", write_files(tmp_path / "cave", files))
    assert status == 2
    for expected in (
        'cave/species/yak.toml: unknown key "strenght"; did you mean "strength"?',
        'cave/species/yak.toml: hunts: unknown species "shep"; did you mean "sheep"?',
        "a -> b -> a",
        "=sum.toml: rename the file",
        'den.toml: population: unknown species "yack"; did you mean "yak"?',
        'did you mean "accent"',
        'text: "wight" is not a colour',
        'wolff.png: nothing uses it: unknown name "wolff"; did you mean "wolf"?',
        "fox.png: the picture is cut short",
        "sheep.svg: it cannot be read",
        'did you mean "sprites"',
        "step.wav: it cannot be read",
        "regular.ttf: it cannot be read",
    ):
        assert errors.count(expected) == 1, expected


def test_every_sprite_of_a_mods_own_ground_counts_as_used(run, tmp_path):
    files = {f"sprites/ground/peat{part}.png": png("brown") for part in ("", "-detail", "-trim", "-offshore")}
    files["grounds/peat.toml"] = 'glyph = "%"\ncolour = "#403020"\n'
    assert "nothing uses it" not in run("mod", "check", write_files(tmp_path / "bog", files))[2]
    files["sprites/ground/peat-trimm.png"] = png("brown")
    assert "nothing uses it" in run("mod", "check", write_files(tmp_path / "bog", files))[2]


def test_the_starter_is_valid_with_all_its_sprites(run, tmp_path):
    assert run("mod", "new", tmp_path / "mine", "--sprites")[0] == 0
    assert (tmp_path / "mine/sprites/wolf.png").exists()
    assert run("mod", "check", tmp_path / "mine", "--sheet", tmp_path / "sheet.png")[:2] == (
        0,
        "mine: no errors, no warnings\n",
    )
    assert (tmp_path / "sheet.png").exists()
    assert run("mod", "new", tmp_path / "mine")[0] == 2


@pytest.mark.parametrize("mod", [folders.ASSETS / "base", *sorted(EXAMPLES.iterdir())], ids=lambda path: path.name)
def test_the_base_game_and_the_examples_are_faultless(run, mod, monkeypatch):
    monkeypatch.setattr("game.cli.mod.check._SECONDS_A_CHALLENGE", 0.2)  # A par is only told, and is never a fault.
    status, _, errors = run("mod", "check", mod)
    # Plants that walk off spoil some puzzles, and the check is right to say so.
    spoilt = "it breaks the world" if mod.name == "restless-plants" else "\n"
    assert (status, [line for line in errors.splitlines() if spoilt not in line]) == (0, [])


def test_the_examples_do_what_they_say(run):
    installed = InstalledMods(None, sorted(EXAMPLES.iterdir()))
    belladonna = species(installed, "belladonna")
    assert (belladonna.strength, belladonna.poisonous, belladonna.reach, belladonna.escape_chance) == (0, False, 2, 0.5)
    assert len(read_mod(EXAMPLES / "pixel-pack").under("sprites")) == 14
    won = run(
        "sim", "den", "--mod", EXAMPLES / "bear", "--moves", installed.library.scenarios["den"].solution, "--json"
    )
    assert json.loads(won[1])["outcome"] == "won"


@pytest.mark.parametrize("name", ["../outside.toml", "/etc/outside.toml", "C:/outside.toml", "a\\..\\..\\outside.toml"])
def test_a_zip_cannot_reach_outside_itself(tmp_path, name):
    assert "leads outside the mod" in read_mod(zipped(tmp_path / "mod.zip", {name: ""})).errors[0]


@pytest.mark.skipif(os.name != "posix", reason="makes a link")
def test_a_link_cannot_reach_outside_the_mod(tmp_path):
    write_files(tmp_path, {"secret.toml": "", "mod/species/yak.toml": YAK})
    (tmp_path / "mod/species/wolf.toml").symlink_to(tmp_path / "secret.toml")
    assert "leads outside the mod" in read_mod(tmp_path / "mod").errors[0]


def test_limits_are_checked_before_anything_is_unpacked_or_decoded(tmp_path, monkeypatch):
    many = zipped(tmp_path / "many.zip", {f"sprites/{number}.png": "" for number in range(10_001)})
    large = zipped(tmp_path / "large.zip", {f"sounds/{number}.wav": bytes(2**24) for number in range(17)})
    wide = write_files(tmp_path / "wide", {"sprites/wolf.png": png("red", size=(4097, 1))})
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    assert "10,000 files" in read_mod(many).errors[0]
    assert "256 MiB" in read_mod(large).errors[0]
    assert "4097x1" in read_mod(wide, decode=pytest.fail).errors[0]


@pytest.mark.parametrize(("added", "fits"), [(236, True), (237, False)])
def test_the_limit_of_species(run, tmp_path, added, fits):
    mod = write_files(tmp_path / "zoo", {f"species/s{number}.toml": "joins = { sea = 0 }" for number in range(added)})
    status, _, errors = run("sim", "sea", "--mod", mod, "--turns", 1, "--png", tmp_path / "a.png", "--tile", 2)
    assert (status, "the limit is 250" in errors) == ((0, False) if fits else (2, True))


def test_a_broken_or_deleted_mod_is_left_out_with_a_word(home):
    write_files(
        home / "mods", {"bad/species/wolf.toml": "strength = ", "good/species/fox.toml": "strength = 1", "odd.zip": "?"}
    )
    installed = InstalledMods({"gone": True})
    assert list(installed.in_use) == ["good"]
    assert [word in notice for word, notice in zip(("gone", "bad", "odd"), installed.notices, strict=True)] == [
        True
    ] * 3


@pytest.mark.parametrize("broken", ["strength = ", 'hunts = ["nobody"]'])
def test_a_broken_edit_keeps_the_last_good_version(tmp_path, broken):
    installed = InstalledMods(None, [write_files(tmp_path, {"species/wolf.toml": "strength = 1"})])
    write_files(tmp_path, {"species/wolf.toml": broken, "sprites/fox.png": png("red")})
    assert installed.refresh() and species(installed, "wolf").strength == 1 and "wolf.toml" in installed.notices[0]
    assert installed.library.asset("sprites/fox").data == png("red")
    write_files(tmp_path, {"species/wolf.toml": "strength = 2"})
    assert installed.refresh() and species(installed, "wolf").strength == 2
    assert not installed.refresh()


def test_a_half_written_picture_keeps_the_old_one_and_every_renaming_is_noticed(tmp_path):
    mod = write_files(tmp_path / "mod", {"sprites/wolf.png": png("red")})
    installed = InstalledMods(None, [mod])
    write_files(mod, {"sprites/wolf.png": png("blue")[:50]})
    installed.refresh()
    assert installed.library.asset("sprites/wolf").data == png("red")
    for colour in ("green", "blue"):
        os.utime(write_files(tmp_path, {"new.png": png(colour)}) / "new.png", (1, 1))
        os.replace(tmp_path / "new.png", mod / "sprites/wolf.png")
        installed.refresh()
        assert installed.library.asset("sprites/wolf").data == png(colour)


def test_an_installed_mod_is_used_by_every_command_and_overwrites_no_other(run, tmp_path, home):
    archive = zipped(tmp_path / "cave.zip", {"cave/scenarios/cave.toml": 'map = "W"'})
    assert [install(archive), install(archive)] == ["cave", "cave-2"]
    assert run("sim", "cave")[0] == 0 and "cave-2" in run("mod", "list")[1]
    assert run("sim", "cave", "--no-mods")[0] == 2
    shutil.rmtree(home / "mods")
    assert run("sim", "cave")[0] == 2


def test_a_mod_that_needs_another_says_so_for_just_as_long_as_that_is_off(home):
    write_files(home / "mods", {"cubs/species/cub.toml": 'like = "zebra"'})
    installed = InstalledMods({"example:savanna": True})
    installed.switches["example:savanna"] = False
    assert installed.refresh() and 'unknown species "zebra"' in installed.notices[0]
    installed.switches["example:savanna"] = True
    assert installed.refresh() and installed.errors("cubs") == []


def test_a_tiny_sound_that_would_decode_to_hours_is_refused(tmp_path):
    with wave.open(str(write_files(tmp_path, {"sounds/step.wav": ""}) / "sounds/step.wav"), "wb") as sound:
        sound.setparams((1, 1, 1, 0, "NONE", ""))
        sound.writeframes(bytes(600))
    assert "the limit is 60" in read_mod(tmp_path, decode=pytest.fail).errors[0]
