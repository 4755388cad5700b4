import json

import pytest
from msgspec.structs import replace

from tests.worlds import library, play_out
from tools import catalogue

ROWS = json.loads(catalogue.PATH.read_text())


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_the_catalogues_seeds_give_their_hashes(engine):
    assert len(ROWS) == len(catalogue.GAMES)
    assert [[*game, catalogue.play(*game, engine)[0]] for *game, _ in ROWS] == ROWS


@pytest.mark.parametrize(
    ("grid", "seed", "first_hash"),
    [("square", 11, "138ed66bf183cf91"), ("cross", 12, "bc48814776898ab4"), ("hex", 13, "6c95334a0fa1cb8f")],
)
def test_an_island_placed_in_the_first_way_keeps_its_hash(grid, seed, first_hash):
    island = library().resolver.named("island", catalogue.SMALL | {"grid": grid})
    assert play_out(replace(island, placement=1), " ".join(catalogue.MOVES), seed).world.hash() == first_hash


@pytest.mark.parametrize(
    ("ability", "sign"),
    [
        ("potion", "You (10) killed"),
        ("shield", "The shield repelled"),
        ("immortality", "dodged"),
        ("immortality", "both survived"),
        ("speed", "You (5) attacked"),
        ("purge", "You purged"),
    ],
)
def test_the_catalogue_has_meetings_under_each_ability(ability, sign):
    games = [game for *game, _ in ROWS if game[1].get("ability") == ability and "population" in game[1]]
    assert any(sign in line for game in games for line in catalogue.play(*game, "python")[1])
