"""`set:` and `clear:SPECIES`."""

import pytest

from game.content.scenarios import parse_change
from game.errors import InputError
from game.sim import commands
from game.sim.asking import variation
from tests.worlds import drawn, library, map_of, play, play_out

HEATH = library().resolver.named("heath", {"width": 14, "height": 10})


def test_a_change_holds_from_then_on_and_the_living_keep_their_strength():
    game = play("S..", "set:species.sheep.strength=9 set:species.sheep.breed_every=1 wait", still=["sheep"])
    assert game.map == "SS." and game.world.body["strength"][game.world.living].tolist() == [4, 9]
    assert game.world.origin.of(game.world.scenario.kind_named("sheep")).strength == 4


@pytest.mark.parametrize("change", ["wolf.sight=1", "wolf.pounce=3", 'wolf.diet=["grass"]', "sheep.varies.reach=1"])
def test_a_change_before_the_first_turn_plays_as_set_does(change):
    changes = dict([("width", 14), ("height", 10), parse_change(f"species.{change}")])
    expected = play_out(library().resolver.named("heath", changes), "wait " * 20)
    assert play_out(HEATH, f"set:species.{change} " + "wait " * 20).map == expected.map
    assert expected.map != play_out(HEATH, "wait " * 20).map


def test_the_living_keep_their_inherited_values():
    before = play_out(HEATH, "wait " * 20).world
    after = play_out(HEATH, "wait " * 20 + "set:species.sheep.sight=8 set:species.sheep.varies.reach=1").world
    assert variation.means(after)["sheep"] == variation.means(before)["sheep"] | {"reach": 1}


def test_a_change_touches_no_other_world_and_a_copy_keeps_it():
    changed = play_out(HEATH, "set:species.wolf.sight=0").world
    assert changed.copy().hash() == changed.hash() != play_out(HEATH, "").world.hash()
    assert play_out(HEATH, "").world.traits["sight"][HEATH.kind_named("wolf")] > 0


def test_a_season_keeps_its_own_value_of_the_trait():
    seasons = [{"name": "Fog", "turns": 1, "species": {"wolf": {"sight": 1}}}]
    world = play("W", "set:species.wolf.sight=5 set:species.wolf.reach=2 wait", seasons=seasons).world
    assert world.traits[["sight", "reach"]][world.scenario.kind_named("wolf")].item() == (1, 2)


def test_the_same_value_again_is_no_change():
    assert play("W", "set:species.wolf.strength=9").world.hash() == play("W", "").world.hash()


def test_a_word_is_kept_with_no_spaces():
    command = commands.parse('set:species.wolf.name = "Grey wolf"', HEATH)
    assert " " not in command.word and commands.parse(command.word, HEATH) == command


def test_clearing_a_species_takes_those_in_his_hands_too():
    game = play("S@S.W", "lift:left clear:sheep", still=["sheep", "wolf"], sheep={"portable": True})
    assert (map_of(game.world), game.human.carrying, game.world.counts.sum()) == (".@..W", (), 2)


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("set:species.wolf.sight=9", "9 is not a whole number from 0 to 8"),
        ("set:species.wolf.flee_chance=nan", "is not a number from 0 to 1"),
        ("set:species.wolf.sight=2020-01-01", "is not a whole number"),
        ("set:species.wolf.sihgt=1", 'did you mean "sight"'),
        ("set:species.wlof.sight=1", 'did you mean "wolf"'),
        ('set:species.wolf.diet=["shep"]', 'did you mean "sheep"'),
        ("set:species.wolf.played=true", "cannot change in play"),
        ("set:species.wolf.sight.far=1", "is not a table"),
        ("set:species.wolf.varies.diet=1", "diet cannot vary"),
        ("set:width=3", "only a species' traits"),
        ("set:", "write it as"),
        ("clear:wlof", 'did you mean "wolf"'),
        ("clear:3", "write it as clear:X:Y"),
    ],
)
def test_a_bad_word_is_refused(word, cause):
    with pytest.raises(InputError, match=cause):
        commands.parse(word, HEATH)


@pytest.mark.parametrize("word", ["set:species.wolf.sight=1", "clear:wolf"])
def test_a_challenge_cannot_be_changed(word):
    with pytest.raises(InputError, match="cannot be edited"):
        play_out(drawn("@.W", goal={"kind": "survive", "turns": 3}), word)
