"""Each folder of tests/artists is a small mod of a kind that artists bring. The PNG beside it is its wolf at rest."""

import numpy as np
import pytest

from game.content.library import Library
from game.content.mod import read_mod
from game.ui.draw.sprites import Art
from game.ui.offscreen import stills
from tests.worlds import ROOT
from tools.driver import pygame

CASES = sorted(path for path in (ROOT / "tests/artists").iterdir() if path.is_dir())


def pixels(picture):
    return np.frombuffer(pygame.image.tobytes(picture, "RGBA"), np.uint8).astype(int)


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.name)
def test_a_case_passes_the_check_and_looks_right(run, case):
    assert run("mod", "check", case)[0] == 0
    mod = read_mod(case, stills.decode)
    assert mod.items
    if case.with_suffix(".png").exists():
        right = pygame.image.load(case.with_suffix(".png")).convert_alpha().premul_alpha()
        shown = Art(Library([mod])).named("wolf").fitted(max(right.size))
        shown = shown.subsurface(right.get_rect(center=shown.get_rect().center))
        assert np.abs(pixels(shown) - pixels(right)).mean() < (2 if "svg" in case.name else 0.01)


def test_where_resvg_does_not_load_an_svg_is_still_drawn_with_a_warning(run, tmp_path, monkeypatch):
    (tmp_path / "resvg_py.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (tmp_path / "mod/sprites").mkdir(parents=True)
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="7" height="8"/></svg>'
    (tmp_path / "mod/sprites/wolf.svg").write_text(drawing)
    status, *told = run("mod", "check", tmp_path / "mod", "--sheet", tmp_path / "sheet.png")
    assert status == 0 and "wolf.svg: resvg does not load on this system" in "".join(told)
