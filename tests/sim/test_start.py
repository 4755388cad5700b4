import pytest

from game.errors import InputError
from tests.worlds import begin, library


def counts(world, **changes):
    started = begin(library().resolver.named(world, changes))
    return {one.id: int(count) for one, count in zip(started.scenario.species, started.counts, strict=True) if count}


def test_the_sea_starts_with_its_shares_rounded_down():
    assert counts("sea") == {"penguin": 75, "orca": 7}


def test_a_share_is_exact():
    assert counts("sea", width=10, height=10, population={"penguin": "29%"}) == {"penguin": 29}


def test_a_small_share_is_raised_to_two_while_cells_last():
    assert counts("sea", width=4, height=4) == {"penguin": 8, "orca": 2}
    assert sum(counts("classic", width=3, height=2).values()) == 6
    assert counts("classic", width=1, height=1) == {"human": 1}


def test_classic_has_several_of_every_land_species():
    started = counts("classic")
    assert started.pop("human") == 1
    assert len(started) == 11 and min(started.values()) >= 3


def test_counts_that_cannot_fit_are_refused():
    with pytest.raises(InputError, match="5 organisms cannot fit in 2x2"):
        counts("classic", width=2, height=2, population={"wolf": 5})


@pytest.mark.parametrize("population", [{"wolf": 16}, {"wolf": 21}, {"hogweed": 10, "wolf": 9, "sheep": 5}])
def test_the_human_starts_beside_nothing_deadly_if_any_cell_allows(population):
    scenario = library().resolver.named("classic", {"width": 5, "height": 5, "population": population | {"human": 1}})
    deadly = {scenario.kind_named("wolf"), scenario.kind_named("hogweed")}
    for seed in range(30):
        world = begin(scenario, seed)
        assert not deadly & {world.kind[world.now.player + step] for step in world.grid.directions.values()}


@pytest.mark.parametrize("world", ["classic", "sea", "island", "ocean"])
@pytest.mark.parametrize("grid", ["square", "hex"])
def test_every_world_plays_at_any_size(world, grid):
    for width, height in [(1, 1), (1, 7), (7, 1), (2, 2), (3, 3), (5, 4)]:
        started = begin(library().resolver.named(world, {"width": width, "height": height, "grid": grid}))
        started.play()
        assert started.turn == 1
