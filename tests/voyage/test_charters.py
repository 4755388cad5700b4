"""Homes that are chosen, with species that must thrive."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from game.content.library import Library
from game.content.mod import read_mod
from game.play.home_words import goal_text
from game.play.story import story_of
from game.play.voyage_words import Names
from game.sim.engine import PLAIN
from game.voyage import chart, home, storage
from game.voyage.catalogue import catalogue_of
from game.voyage.events import Ended
from game.voyage.journal import Entry, Journal
from game.voyage.verdict import is_enough
from game.voyage.web import Web
from tests.voyage.runs import BASE, begun, sailed_to, savanna, write
from tests.worlds import write_files

MANY = ("grass", "dandelion", "bilberry", "reed", "hare", "frog", "goose", "fox", "wolf")


def modded(folder, text):
    return catalogue_of(Library([read_mod(write_files(folder, {"voyage.toml": text}))]))


@pytest.mark.parametrize("charter", BASE.charters)
def test_every_ward_has_ground_at_home_and_a_route_that_could_win(charter):
    for seed in range(6):
        run = begun(seed, charter=charter)
        assert all(home.can_settle(run.voyage, run.home.world, ward) for ward in BASE.charters[charter].wards)
        assert chart.can_still_win(run.voyage, Web(run.home.world.scenario))


def test_a_rare_ward_is_on_more_of_the_chart():
    def islands_with_eagles(charter):
        charts = [begun(seed, charter=charter).voyage.chart for seed in range(4)]
        return sum(port.task == "eyrie" for one in charts for ports in one for port in ports)

    assert islands_with_eagles("warren") >= 2 * islands_with_eagles("") > 0


def test_no_number_of_species_wins_without_a_ward_and_the_story_says_so():
    run = begun(1, charter="pack")
    web = Web(run.home.world.scenario)
    assert is_enough(run.voyage, web, [*MANY, "sheep"]) and not is_enough(run.voyage, web, MANY)
    story = story_of(run.voyage, Ended(is_won=False, reason="web", thriving=MANY), web, Names(BASE.library))
    assert "You had to keep the sheep, and in the end they were not thriving." in story


def test_the_goal_of_a_charter_with_no_wards_speaks_of_no_star():
    run = begun(1)
    goal = goal_text(run.voyage.tier, Web(run.home.world.scenario), Names(BASE.library))
    assert goal == "To win, 8 must thrive, with a hunter among them."


def test_a_charters_terms_go_with_the_file():
    run = sailed_to(begun(2, charter="warren"), "settling")
    voyage = storage.read(write(run), PLAIN).voyage
    assert voyage == run.voyage
    assert (voyage.tier.wards, voyage.tier.thriving, list(voyage.boons)) == (("eagle", "hare"), 7, ["eagles-arc"])


@pytest.mark.parametrize(
    ("newest_first", "offered"),
    [
        ([], ""),
        ([("", "lost")], ""),
        ([("", "won")], "pack"),
        ([("delta", "lost"), ("", "won")], "delta"),
        ([("pack", "won"), ("", "won")], "delta"),
        ([("gone", "lost"), ("", "won")], "pack"),
    ],
)
def test_the_next_voyage_tries_a_lost_charter_again_or_else_a_new_one(newest_first, offered):
    voyage = begun(1).voyage
    played = [replace(voyage, terms=replace(voyage.terms, charter=name), phase=end) for name, end in newest_first]
    assert Journal([Entry(Path(), one) for one in played], []).next_charter(BASE) == offered


def test_a_mod_adds_a_charter(tmp_path):
    catalogue = modded(tmp_path, '[charters.mine]\nname = "Mine"\nland = "Home-Dry"\nwards = ["Tortoise"]')
    voyage = begun(1, catalogue, charter="mine").voyage
    assert (voyage.land, voyage.tier.wards) == ("Dry Home", ("tortoise",))
    assert list(catalogue.charters) == [*BASE.charters, "mine"]


def test_no_charter_is_offered_that_a_mod_has_made_impossible(tmp_path):
    assert savanna().charters == {}
    no_storm = write_files(tmp_path / "calm", {"tasks/storm.toml": "storm = false"})
    assert catalogue_of(Library([read_mod(no_storm)])).charters == {}
    without_wolves = modded(tmp_path / "tame", "settlers.wolf = { count = 1, points = 0 }")
    assert BASE.charters.keys() - without_wolves.charters.keys() == {"pack", "crown"}


@pytest.mark.parametrize(
    ("ward", "warning"),
    [("penguin", "its land has no ground for penguin"), ("orca", "on seed 0, no route has"), ("tortoise", None)],
)
def test_mod_check_warns_of_a_charter_that_cannot_be_won(run, tmp_path, ward, warning):
    text = f'[charters.mine]\nname = "Mine"\nland = "home-dry"\nwards = ["{ward}"]'
    status, _, errors = run("mod", "check", write_files(tmp_path / "mod", {"voyage.toml": text}))
    assert status == 0
    assert f"charters.mine: {warning}" in errors if warning else "charters" not in errors


def test_a_relaxed_voyages_stars_are_its_own():
    voyage = begun(1, charter="pack", is_relaxed=True).voyage
    journal = Journal([Entry(Path(), replace(voyage, end=Ended(is_won=True, reason="web", thriving=MANY)))], [])
    assert journal.most_stars("pack", is_relaxed=True)[0].is_earned
    assert journal.most_stars("pack", is_relaxed=False) == []


def test_an_unknown_charter_is_refused(run):
    status, _, errors = run("voyage", "--bot", "waiting", "--charter", "pak")
    assert status == 2 and 'unknown charter "pak"' in errors
