"""The Marsh example: nine creatures made of reactions."""

from functools import cache

import pytest

from game import api
from game.folders import ASSETS
from game.sim.state import events as ev

CREATURES = ("heron", "frog", "owl", "bee", "beaver", "crab", "magpie", "leech", "boar")


@cache
def lived():
    """Its counts after 1,000 turns, and each (who, what, why) that happened."""
    marsh, seen = api.load("marsh", 100, mods=ASSETS / "examples/marsh", engine="compiled"), set()
    for _ in range(1000):
        marsh.step()
        events = marsh.events
        seen |= {
            (marsh.species[who], marsh.species[whom], what, why)
            for who, whom, what, why in zip(
                events.who.tolist(), events.whom.tolist(), events.what.tolist(), events.why.tolist(), strict=True
            )
            if what != "painted"
        }
    return marsh.counts, seen


def test_they_live_together(compiled):
    assert [name for name in CREATURES if not lived()[0][name]] == []


@pytest.mark.parametrize(
    "trick",
    [
        ("heron", "frog", "died", ev.STRUCK),
        ("frog", "frog", "born", ev.SPAWNED),
        ("owl", "vole", "died", ev.KILLED),
        ("bee", "bee", "died", ev.SPENT),
        ("beaver", "log", "took", 0),
        ("beaver", "dam", "born", ev.SPAWNED),
        ("laden-crab", "iris", "born", ev.SPAWNED),
        ("magpie", "pearl", "took", 0),
        ("leech", "beaver", "drained", 0),
        ("vole", "boar", "moved", ev.PUSHED),
    ],
    ids=lambda trick: " ".join(trick[:3]),
)
def test_each_does_its_trick(compiled, trick):
    assert trick in lived()[1]
