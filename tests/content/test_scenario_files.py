import json

import pytest

DUEL = 'name = "Duel"\nmap = """\n@W.\n"""\n[species.wolf]\nstrength = 7\n'


@pytest.fixture
def sim(run, tmp_path):
    def sim(content, *options):
        path = tmp_path / "duel.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("sim", path, "--json", "--seed", 1, "--turns", 1, *options)

    return sim


@pytest.mark.parametrize(
    "content",
    ["\ufeff" + DUEL, DUEL.replace("\n", "\r\n"), DUEL.replace("@W.", "\n \t @W.  \n\n"), DUEL.rstrip()],
    ids=["byte order mark", "Windows line ends", "indented map", "no last line end"],
)
def test_a_file_as_people_save_it_plays_like_a_clean_one(sim, content):
    assert sim(content) == sim(DUEL)
    assert sim(content)[0] == 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("widht = 3", 'unknown key "widht"; did you mean "width"?'),
        ('grid = "hexx"', 'grid: unknown value "hexx"; did you mean "hex"?'),
        ('like = "see"', 'like: unknown scenario "see"; did you mean "sea"?'),
        ("[species.wolff]\nstrength = 1", 'unknown species "wolff"; did you mean "wolf"?'),
        ("[species.wolf]\nstrenght = 1", 'species.wolf: unknown key "strenght"; did you mean "strength"?'),
        ("[species.wolf]\nstrength = -1", "species.wolf.strength: -1 is not a whole number from 0 to 9999"),
        ("[species.wolf]\nstrength = true", "species.wolf.strength: true is not a whole number"),
        ("[species.wolf]\nmove_chance = nan", "move_chance: nan is not a number from 0 to 1"),
        ('[species.wolf]\nhunts = "sheep"', 'hunts: "sheep" is not a list of names'),
        ('[species.wolf]\nhunts = ["shep"]', 'species.wolf.hunts: unknown species "shep"; did you mean "sheep"?'),
        ('[species.wolf]\nglyph = "S"', '"S" already belongs to sheep'),
        ('[population]\nwolf = "120%"', 'population.wolf: "120%" is not a whole number'),
        ("[population]\nhuman = 2", "one human at most"),
        ('map = "@@"', "one human at most"),
        ('map = "@?"', 'map: row 1, column 2: unknown glyph "?"'),
        ('map = """\n...\n..\n"""', "map: row 2 has 2 cells, but the board is 3 wide"),
        ('map = ""', "map: it has no cells"),
        ('map = "@"\nwidth = 3', "leave out width"),
        ("width = 4096\nheight = 1025", "the limit is 4,194,304"),
        ("width = 0", "width: 0 is not a whole number from 1"),
        ('[goal]\nkind = "reach"\nturns = 3', "goal.place"),
        ('[goal]\nkind = "survive"', "goal: turns is missing"),
        ('solution = "rihgt"', 'solution: unknown move "rihgt"; did you mean "right"?'),
        ("", "the file is empty"),
        ("a" + ".a" * 8000 + " = 1", "over 100 dots"),
        ("name = \n", "line 1"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ('\nname = "Żubr"'.encode("cp1250"), "line 2: this is not UTF-8"),
        (b"#" * (8 * 2**20 + 1), "limit of 8 MiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_wrong_input_names_the_file_the_key_and_the_cause(sim, content, message):
    status, output, errors = sim(content)
    assert (status, output) == (2, "")
    assert "duel.toml: " in errors and message in errors


def test_every_problem_is_told_in_one_pass(sim):
    assert len(sim('widht = 3\ngrid = "round"\n[population]\nwolff = 1')[2].splitlines()) == 3


def test_a_population_replaces_the_inherited_one(sim):
    result = json.loads(sim('like = "sea"\nwidth = 4\n[population]\ngrass = 1\n[species.grass]\nspread_tries = 0')[1])
    assert (result["width"], result["height"], result["population"]) == (4, 15, {"grass": 1})


def test_size_is_refused_for_a_map(sim):
    assert "--size" in sim(DUEL, "--size", "3x1")[2]


def test_a_glyph_may_be_a_letter_of_any_script_however_it_was_typed(sim):
    assert json.loads(sim('map = "z\u0307"\n[species.wolf]\nglyph = "ż"')[1])["map"] == ["ż"]
