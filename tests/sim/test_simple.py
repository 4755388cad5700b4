import pytest

from game.content.library import unmodded
from game.sim.rules import simple
from game.sim.start import begun


@pytest.mark.parametrize("grid", ["square", "cross", "hex"])
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"population.human": 1, "population.sheep": 5},
        {"species.orca.strength": 0},
        {"species.penguin.escape_chance": 0.5, "species.orca.move_chance": 0.5},
        {"species.penguin.varies": {"move_chance": 0.4, "breed_every": 1}, "species.orca.varies.starve_after": 1},
    ],
)
def test_the_fast_lane_gives_the_same_events(grid, changes, monkeypatch):
    def events():
        world = begun(unmodded().resolver.named("sea", {"grid": grid} | changes), 3)
        return [world.play().tolist() for _ in range(12)]

    taken, act = [], simple._act_simply
    monkeypatch.setattr(simple, "_act_simply", lambda *actor: taken.append(act(*actor)))
    fast = events()
    monkeypatch.setattr("game.sim.rules.turn.play_simple_actors", lambda *_: None)
    assert taken and events() == fast
