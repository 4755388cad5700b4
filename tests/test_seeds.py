import json

import pytest

from tools import catalogue


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_the_catalogues_seeds_give_their_hashes(engine):
    rows = json.loads(catalogue.PATH.read_text())
    assert len(rows) == len(catalogue.GAMES)
    assert [[*game, catalogue.hash_of(*game, engine)] for *game, _ in rows] == rows
