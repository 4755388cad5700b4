"""`sim --on`, `--vary` and `--gif`."""

import csv
import json

import pytest
from PIL import Image

from game.cli import runs

SEA = ("sim", "sea", "--seed", 1, "--turns", 6)
KEY = "species.orca.starve_after"


def lines(result):
    assert result[0] == 0, result
    return [json.loads(line) for line in result[1].splitlines()]


def test_on_does_a_command_after_that_turn(run, tmp_path):
    moves = f"put:orca:0:0 wait wait set:{KEY}=9 wait wait wait wait clear:penguin"
    due = ["--on", "6:clear:penguin", "--on", f"2:set:{KEY}=9", "--on", "0:put:orca:0:0"]
    assert run(*SEA, *due, "--json", "--save", tmp_path / "a.wildgrid") == run(*SEA, "--moves", moves, "--json")
    assert run("verify", tmp_path / "a.wildgrid")[0] == 0
    assert "add --at 3" in run("sim", tmp_path / "a.wildgrid", "--on", "3:clear:orca")[2]
    assert "the run ends before turn 7" in run(*SEA, "--on", "7:clear:orca")[2]


def test_a_bot_plans_under_the_changed_rules(run, compiled):
    world = ("sim", "classic", "--size", "8x6", "--seed", 2, "--turns", 4, "--json")
    (played,) = lines(run(*world, "--bot", "careful", "--on", "2:set:species.wolf.rests=2"))
    assert (
        lines(run(*world, "--moves", played["moves"], "--on", "2:set:species.wolf.rests=2"))[0]["map"] == played["map"]
    )


def test_vary_runs_each_value_on_the_same_seeds(run, tmp_path):
    files = ("--csv", tmp_path / "a.csv", "--plot", tmp_path / "a.png")
    swept = lines(run(*SEA, "--runs", 2, "--vary", f"{KEY}=1,5", "--json", *files))
    assert [line.pop("varied") for line in swept] == [{KEY: 1}, {KEY: 1}, {KEY: 5}, {KEY: 5}]
    assert swept[2:] == lines(run(*SEA, "--runs", 2, "--set", f"{KEY}=5", "--json"))
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert list(rows[0])[-1] == KEY and [row[KEY] for row in rows] == ["1"] * 14 + ["5"] * 14
    assert Image.open(tmp_path / "a.png").width > 1500


def test_values_may_be_lists_and_bring_species_of_their_own(run, tmp_path):
    vary = ("--vary", 'species.orca.hunts=["penguin","orca"],[]', "--vary", "species.orca.leaves=orca,carcass")
    status, output, _ = run(*SEA, *vary, "--csv", tmp_path / "a.csv")
    rows = list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))
    assert status == 0 and len(rows) == 29 and len({*map(len, rows)}) == 1 and "carcass" in rows[0]
    assert "Last head count" in output and "species.orca.hunts = [], species.orca.leaves = carcass" in output


def test_a_sweep_is_the_same_on_two_cores(run):
    sweep = (*SEA, "--runs", 3, "--vary", f"{KEY}=1,5", "--on", "2:clear:0:0", "--json", "--jobs")
    assert run(*sweep, 2) == run(*sweep, 1)


def test_an_interrupted_sweep_leaves_its_finished_rows_whole(run, tmp_path, monkeypatch):
    def until_the_second_value(plan, seed, on_turn, whole=runs.run):
        if plan.varied[KEY] == 5 and seed == 2:
            raise KeyboardInterrupt
        return whole(plan, seed, on_turn)

    monkeypatch.setattr(runs, "run", until_the_second_value)
    status, output, _ = run(*SEA, "--runs", 2, "--vary", f"{KEY}=1,5", "--json", "--csv", tmp_path / "a.csv")
    assert (status, len(output.splitlines()), (tmp_path / "a.csv").read_text().count("\n")) == (130, 3, 22)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--on", "clear:orca", "is not TURN:COMMAND"),
        ("--on", "3:left", "takes a turn"),
        ("--on", f"3:set:{KEY}=x", "is not a whole number"),
        ("--vary", KEY, "is not KEY=A,B,C"),
        ("--vary", f"{KEY}=1,,2", "is not KEY=A,B,C"),
        ("--vary", f"{KEY}=1,-2", "-2 is not a whole number"),
        ("--vary", f"{KEY}=1,2020-01-01", "is not a whole number"),
        ("--vary", "species.orca.starve=1", 'did you mean "starve_after"'),
        ("--vary", "population.orca=1,999", "cannot fit"),
        ("--vary", "seed=1,2", "--seed and --runs"),
        ("--gif", "a.png", "end its name in .gif"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(run, tmp_path, option, value, cause):
    status, output, errors = run(*SEA, option, value, "--csv", tmp_path / "a.csv")
    assert (status, output, (tmp_path / "a.csv").exists()) == (2, "", False) and cause in errors


def test_a_gif_has_a_frame_a_turn_and_a_long_run_is_thinned(run, tmp_path):
    run(*SEA, "--gif", tmp_path / "a.gif", "--tile", 8)
    with Image.open(tmp_path / "a.gif") as film:
        assert (film.size, film.n_frames) == ((80, 120), 7)
    (tmp_path / "a.toml").write_text('map = "S....."')
    run("sim", tmp_path / "a.toml", "--seed", 1, "--turns", 500, "--gif", tmp_path / "a.gif", "--tile", 4)
    with Image.open(tmp_path / "a.gif") as film:
        assert 60 < film.n_frames <= 240


def test_a_varied_text_is_no_formula_in_the_csv(run, tmp_path):
    run(*SEA, "--vary", "name==1+1,Sea", "--csv", tmp_path / "a.csv")
    assert {line.rpartition(",")[2] for line in (tmp_path / "a.csv").read_text().split()} == {"name", "'=1+1", "Sea"}
