import pytest

from game.content.library import findings
from game.content.mod import read_mod
from tests.worlds import png, write_files


def checked(tmp_path, files):
    return findings(read_mod(write_files(tmp_path, files)))


@pytest.mark.parametrize("typed", ["#f80", "#FF8800ff", "ff8800", "rgb(255, 136, 0)"])
def test_colours_as_css_has_them(tmp_path, typed):
    files = {"species/lynx.toml": f'color = "{typed}"', "theme.toml": 'accent = "Hot Pink"'}
    errors, _, library = checked(tmp_path, files)
    assert (errors, library.species[-1].colour, library.colours["accent"]) == ([], "#ff8800", "#ff69b4")


def test_ids_in_any_letter_case(tmp_path):
    files = {
        "species/Lynx.toml": 'Like = "Fox"\nname = "LYNX"\nhunts = ["Sheep"]\njoins = { Classic = 2 }',
        "scenarios/den.toml": 'like = "Classic"\n[population]\nLynx = 1\n[species.Lynx]\nhabitat = ["Meadow"]',
    }
    errors, _, library = checked(tmp_path, files)
    assert errors == []
    lynx = next(one for one in library.scenarios["den"].species if one.id == "lynx")
    assert (lynx.name, lynx.ancestors, lynx.hunts, lynx.habitat) == ("LYNX", ("fox",), ("sheep",), ("meadow",))


@pytest.mark.parametrize("text", ["like = “fox”", 'like = "fox”\n', "like = „fox”"])
def test_curly_quotes_are_named(tmp_path, text):
    assert "curly quotes" in checked(tmp_path, {"species/lynx.toml": text})[0][0]


def test_a_no_break_space_is_named(tmp_path):
    assert "no-break space" in checked(tmp_path, {"species/lynx.toml": 'like =\xa0"fox"'})[0][0]


def test_a_manifest_takes_other_tools_habits(tmp_path):
    text = 'Name = "Pink"\nversion = 1.5\nlicense = "MIT"\nauthors = ["A", "B"]\nurl = "x"'
    mod = read_mod(write_files(tmp_path, {"mod.toml": text}))
    assert mod.manifest == {"name": "Pink", "version": "1.5", "licence": "MIT", "author": "A, B"}
    assert mod.errors == [] and 'unknown key "url"' in mod.warnings[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mod.toml", "name = "),
        ("tasks/todo.toml", 'name = "Paint the fox"\ndone = false'),
        ("tasks/todo.toml", 'name = "Paint the fox"'),
        ("tasks/to do.toml", ""),
        ("boons/ideas.toml", "- not TOML at all"),
        ("abilities/fly.toml", 'name = "Fly"\nmana = 5'),
        ("voyage.toml", "[trip]\ndays = 3"),
        ("music/home.ogg", "noise"),
        ("sprites/wolf.toml", 'artist = "me"'),
        ("sprites/wolf.toml", "drawn in May"),
    ],
)
def test_a_stray_file_costs_only_a_warning(run, tmp_path, name, text):
    mod = write_files(tmp_path / "mod", {name: text, "sprites/wolf.png": png("red")})
    assert list(read_mod(mod).items) == ["sprites/wolf"]
    status, _, errors = run("mod", "check", mod)
    assert status == 0 and errors.startswith("warning: ") and name in errors


def test_a_slip_in_an_ability_is_an_error_that_costs_only_that_file(tmp_path):
    mod = read_mod(write_files(tmp_path, {"abilities/fly.toml": "turnz = 3", "sprites/wolf.png": png("red")}))
    assert (list(mod.items), mod.is_broken) == (["sprites/wolf"], False) and 'mean "turns"' in mod.errors[0]


def test_a_folder_of_music_beside_a_mod_is_not_taken_for_it(tmp_path):
    assert (
        "sprites/wolf"
        in read_mod(write_files(tmp_path, {"music/a.txt": "", "mine/sprites/wolf.png": png("red")})).items
    )
