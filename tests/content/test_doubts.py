"""`mod check` warns of what loads, but cannot have been meant."""

import pytest

from tests.worlds import ROOT, write_files

MUD = {"grounds/mud.toml": 'glyph = "m"\noptional = true'}
PUZZLE = 'like = "puzzle"\nmap = "@.."\nground_map = ",m,"\n'
TASK = (ROOT / "tests/released/mods/harvest/tasks/harvest.toml").read_text()


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"species/yak.toml": "carries = 2"}, "yak.toml: carries: it does nothing, as yak is not played"),
        ({"scenarios/a.toml": "species.wolf.scoops = true"}, "a.toml: species.wolf.scoops: it does nothing"),
        ({"boons/a.toml": 'name = "A"'}, "a.toml: it changes nothing"),
        ({"boons/a.toml": 'icon = "laef"\nspecies.human.carries = 2'}, 'unknown icon "laef"; did you mean "leaf"?'),
        ({"species/kid.toml": 'like = "lamb"'}, "kid.toml: like: lamb is optional, but that is not inherited"),
        (MUD | {"scenarios/a.toml": PUZZLE}, "a.toml: mud is a wall to human"),
        (
            {"scenarios/a.toml": 'like = "puzzle"\nmap = "@##."\ngoal = { kind = "reach", place = [3, 0], turns = 5 }'},
            "a.toml: it cannot be won",
        ),
    ],
)
def test_it_warns(run, tmp_path, compiled, files, warning):
    status, output, errors = run("mod", "check", write_files(tmp_path / "mod", files))
    assert (status, output.endswith("no errors, 1 warning\n")) == (0, True)
    assert warning in errors


@pytest.mark.parametrize(
    "files",
    [
        {"species/yak.toml": "carries = 2", "scenarios/a.toml": 'map = "Y"\nspecies.yak.played = true'},
        {"species/kid.toml": 'like = "lamb"\noptional = false'},
        MUD | {"scenarios/a.toml": PUZZLE + 'species.human.habitat = ["meadow"]'},
    ],
)
def test_it_is_silent_where_the_maker_has_chosen(run, tmp_path, files):
    assert run("mod", "check", write_files(tmp_path / "mod", files))[::2] == (0, "")


def test_it_tells_of_a_solved_task_and_of_its_walls(run, tmp_path, compiled):
    task = TASK.replace("features = [", 'features = [{ ground = "mud", x = [9, 12] },')
    _, output, errors = run(
        "mod", "check", write_files(tmp_path / "mod", {"grounds/mud.toml": "", "tasks/a.toml": task})
    )
    assert "task a: an island of level" in output
    assert "a.toml: mud is a wall to human" in errors


@pytest.mark.parametrize(
    ("file", "text", "complaint"),
    [
        ("species/a", "wings = 2", "the nearest are"),
        ("scenarios/a", "[[seasons]]\nname = 'A'\nturns = 1\n" * 13, "seasons: there are 13, and the limit is 12"),
        ("scenarios/a", "[[terrain]]\non = 'ice'\nground = 'ice'\n" * 17, "terrain: there are 17, and the limit is 16"),
        ("scenarios/a", f"hold = {['log'] * 6}", "hold: there are 6, and the limit is 5"),
    ],
    ids=["key", "seasons", "terrain", "hold"],
)
def test_an_error_is_short_and_in_plain_words(run, tmp_path, file, text, complaint):
    status, _, errors = run("mod", "check", write_files(tmp_path / "mod", {f"{file}.toml": text}))
    assert (status, complaint in errors, len(errors.partition(".toml")[2]) < 140) == (2, True, True)
