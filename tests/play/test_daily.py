from game.play import chapters, daily
from game.sim.asking.rescue import rescue_of
from game.sim.engine import PLAIN
from tests.worlds import library, play_out


def test_todays_rescue_is_the_same_on_both_engines_and_its_best_can_be_matched(compiled):
    plain, fast = (daily.island_of(20270131, engine).scenario for engine in (PLAIN, compiled))
    assert (plain.map, plain.flood, plain.events, daily.best_of(plain)) == (fast.map, fast.flood, fast.events, None)
    assert daily.island_of(20270201, compiled).scenario.map != fast.map
    rescue = rescue_of(play_out(fast, fast.solution).world)
    assert daily.best_of(fast) == rescue.saved
    assert (
        daily.line_to_share(plain, {"hare": 3, "grass": 1}, 16)
        == f"Wildgrid 2027-01-31, {plain.name}: I saved 3 of 16."
    )


def test_each_creature_that_can_be_saved_has_a_puzzle_on_the_voyages_rules():
    rules = library().resolver.named("sinking")
    savable = [one for one in rules.species if one.is_animal and not (one.played or one.unwelcome or one.ancestors)]
    assert [one.id for one in savable if not chapters.teaching(one, library()).flood] == []


def test_only_the_older_puzzles_have_creatures_that_differ_from_the_guide():
    differing = {one.id: chapters.unusual(one, library()) for one in chapters.in_order(library())}
    assert [one.id for one in differing["matador"]] == ["wolf"]
    assert not any(differing[one.id] for one in chapters.in_order(library()) if one.flood)
