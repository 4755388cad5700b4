"""Typing and pasting, and the guide's seasons."""

import pytest

from game.ui.scene import Push
from game.ui.voyage.setting_out import SettingOutScene
from game.ui.widgets.seed_field import seed_of
from tools.driver import Driver


@pytest.mark.parametrize(("text", "seed"), [("", None), (" 42 ", 42), ("007", 7), ("1,234,567", 1234567)])
def test_a_number_is_its_own_seed(text, seed):
    assert seed_of(text) == seed


def test_a_word_is_a_seed_of_its_own_in_any_case():
    assert seed_of("wolf7") == seed_of(" Wolf7")
    assert len({seed_of(text) for text in ("7", "wolf7", "-7", "7.0", "żółw", "9" * 30, "9" * 31)}) == 7


@pytest.mark.parametrize("chord", ["ctrl+v", "shift+insert"])
def test_a_seed_is_pasted_and_a_size_takes_only_a_number(monkeypatch, chord):
    monkeypatch.setattr("pygame.scrap.get_text", lambda: "wolf7\r\n")
    with Driver() as game:
        game.click("new-world")
        game.click("world:sea")
        for field in ("width", "seed"):
            game.click(field)
            game.press(chord)
        game.click("start")
        assert (game.snapshot.scenario.width, game.snapshot.seed) == (10, seed_of("wolf7"))


def test_the_guide_gives_a_species_own_traits_and_what_each_season_changes(world):
    night = '{ name = "Night", turns = 5, species.sheep = { move_chance = 0, strength = 1 } }'
    game = world("S.", extra=f'cast = ["sheep"]\nseasons = [{night}, {{ name = "Day", turns = 5 }}]')
    game.press("g")
    lines = game.texts()
    assert "It wanders at random, and meets whatever is there." in lines and "It never moves." not in lines
    assert any(line.startswith("Night: Strength: 1. It never moves.") for line in lines)


def test_a_voyage_takes_a_word_as_its_seed():
    with Driver() as game:
        game.app.respond(lambda: Push(SettingOutScene(game.services)))
        game.settle()
        game.click("seed")
        game.type("wolf7")
        game.press("return")
        assert game.scene.voyage.terms.seed == seed_of("wolf7")
