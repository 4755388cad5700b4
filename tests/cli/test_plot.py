"""`sim --plot`, and the scale that it shares with the window."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from game.ui.draw.scale import Scale


def words(path):
    return [one.text for one in ElementTree.parse(path).iterfind(".//{*}text")]


def test_it_is_dark_lines_on_white(run, tmp_path):
    run("sim", "sea", "--seed", 1, "--runs", 3, "--turns", 9, "--plot", tmp_path / "a.png")
    grey = np.asarray(Image.open(tmp_path / "a.png").convert("L"))
    assert (grey == 255).mean() > 0.7 and (grey[300:900, 300:1500] < 130).sum() > 1000


def test_it_has_a_title_and_says_in_words_what_was_varied_and_done(run, tmp_path):
    vary = "--vary", "species.orca.starve_after=2,4", "--vary", "population.orca=5%"
    run("sim", "sea", "--seed", 7, "--turns", 9, *vary, "--on", "3:cull:orca:50%", "--plot", tmp_path / "a.svg")
    assert {
        "Sea: head counts over time",
        "1 run, on seed 7",
        "Orca: turns until starved set to 4; Orca: 5% at the start",
        "Orca: 50% removed",
    } <= set(words(tmp_path / "a.svg"))


def test_names_stay_text_and_things_and_those_outside_the_cast_are_left_out(run, tmp_path):
    (tmp_path / "a.toml").write_text('map = "P#O"\ncast = ["orca", "boulder"]\nspecies.orca.name = "<b>&\\u0001c"')
    run("sim", tmp_path / "a.toml", "--turns", 2, "--plot", tmp_path / "a.svg")
    assert {"<b>& c", "Penguin", "Boulder"} & set(words(tmp_path / "a.svg")) == {"<b>& c"}


@pytest.mark.parametrize("prey", [60, 2000, 1_000_000])
def test_a_rare_hunters_rise_and_fall_show_beside_its_prey(prey):
    scale = Scale.showing([prey, 20])
    low, high = scale.heights(np.array([5, 20]))
    assert high - low > 0.07
    assert 4 <= len(scale.levels(8)) <= 12 and min(scale.levels(8)) == 0
