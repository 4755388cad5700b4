"""The sliders, what if, branches, the graph's choices, heredity's colours and the GIF."""

import csv

import pygame
import pytest
from PIL import Image

from game.history import slots
from game.ui.board import hues

HUNT = "[species.sheep]\nmove_chance = 0\nbreed_every = 4\nvaries = { sight = 1 }\nsight = 4"


def wolf(game):
    return game.snapshot.scenario.of(game.snapshot.scenario.kind_named("wolf"))


def compared(game, turn):
    game.click("compare")
    game.until(lambda: game.showing == "SideBySide")
    game.press("space")
    while not game.scene.futures or game.scene.futures.turn < turn:
        game.press("n")
    return game.scene.futures


def test_a_drag_is_one_change_which_is_marked_logged_and_rewinds(world):
    game = world("W.S", extra=HUNT)
    game.press("n", "k")
    track = game.control("trait:strength").rect
    game.post(pygame.MOUSEBUTTONDOWN, pos=track.center, button=1)
    for x in (track.left + 30, track.right):
        game.point((x, track.centery))
    assert wolf(game).strength == 9
    game.post(pygame.MOUSEBUTTONUP, pos=track.midright, button=1)
    game.wait(0.2)
    assert game.snapshot.notes.marks == ((1, "set:species.wolf.strength=36"),)
    assert game.snapshot.lines[-1].text == "Wolf: strength set to 36" and "36" in game.control("mark:1").tip
    game.press("backspace")
    assert wolf(game).strength == 9


def test_keys_alone_change_a_trait_and_remove_a_species(world):
    game = world("W.S", extra=HUNT)
    game.press("k", "down", "right", "right")
    assert wolf(game).strength == 11 and not game.snapshot.mode.records
    game.press("up", "right", "shift+tab")
    game.scene.focus.id = "remove-all"
    game.press("return")
    assert game.map == "W.."


@pytest.mark.parametrize("key", "ko")
def test_a_challenge_has_no_lab(world, key):
    game = world("@.W", extra='goal = { kind = "survive", turns = 9 }')
    game.press(key)
    assert "cannot be changed" in game.toasts and "lab-species" not in {one.id for one in game.scene.focus.controls}


def test_what_if_runs_both_futures_with_the_players_moves_and_keeps_both(world):
    game = world("@....W/......")
    game.press("right", "down", "right", "backspace", "backspace", "o")
    futures = compared(game, 5)
    kind, (was, changed) = game.snapshot.scenario.kind_named("wolf"), futures.graphs
    assert (was[:, kind - 1].tolist(), changed[:, kind - 1].tolist()) == ([1] * 6, [1, 1, 0, 0, 0, 0])
    assert "−100%" in game.texts()
    game.click("go-on:1")
    assert (game.map, game.turn, game.snapshot.line.name) == ("....../..@...", 5, "Wolf: all removed")
    game.press("p")
    game.click("branch:0")
    assert (game.map, game.turn) == (".....W/..@...", 5)


def test_what_if_refuses_a_change_that_is_none_and_survives_closing(world):
    game = world("W.")
    game.press("n", "n", "o", "up", "right", "right", "right")
    game.click("compare")
    assert "would change nothing" in game.toasts and game.showing == "WhatIf"
    game.press("escape", "o")
    compared(game, 4)
    game.app.close()
    assert [fork.label.name for fork in slots.entries()[0].header.forks] == ["Wolf: all removed"]


def test_a_branch_is_named_switched_to_by_its_pin_and_deleted(world):
    game = world("@.....")
    game.press("j", "right", "right", "backspace", "left", "p")
    game.click("rename:0")
    game.type("East")
    game.press("return", "escape")
    assert game.control("fork:0").tip == "Switch to: East"
    game.click("fork:0")
    assert game.map == "..@..."
    game.press("p")
    game.click("delete:1")
    assert game.snapshot.forks
    game.click("delete:1")
    assert not game.snapshot.forks


def test_the_graph_starts_as_lines_switches_species_and_reads_values(world):
    game = world("W..S....", extra=HUNT)
    game.press(*"n" * 9, "p")

    def inked(name):
        colour = game.services.art.graph_colour(game.snapshot.scenario.of(game.snapshot.scenario.kind_named(name)))
        return pygame.mask.from_threshold(game.picture().subsurface(plot), colour, (2, 2, 2)).count() > 50

    plot = game.control("timeline").rect.inflate(-12, -10)
    assert inked("wolf") and inked("sheep")
    game.click("series:wolf")
    assert not inked("wolf") and inked("sheep")
    game.point((plot.x + plot.width * 5 / 50, plot.centery))
    assert {"TURN 5", "2"} <= set(game.texts())


def test_creatures_are_coloured_and_the_inspector_gives_the_parents(world):
    game = world("S.", extra=HUNT)
    game.press(*"nnnn")
    game.wait(1)

    def coloured():
        board = game.picture().subsurface(game.world.view.camera.board_rect)
        return any(pygame.mask.from_threshold(board, hues.shade(at), (9, 9, 9)).count() > 100 for at in (7, 8))

    assert coloured()
    game.click("colour")
    assert not coloured()
    game.point(game.cell(1, 0))
    assert any(text.endswith("Its parent had 4.") for text in game.texts())
    assert any(text.startswith("Turn 4: mean ") for text in game.texts())


def test_a_stretch_is_exported_as_a_gif_and_the_game_stays_put(world, home):
    game = world("@.......")
    game.press(*["right"] * 6, "p")
    game.scene.focus.id = "stretch:0"
    game.press("right", "right")
    game.click("export-gif")
    game.until(lambda: "Saved" in game.toasts)
    with Image.open(next(home.glob("screenshots/*.gif"))) as film:
        assert (film.n_frames, game.turn) == (5, 6)


@pytest.mark.parametrize(
    ("presses", "word", "counts"), [(1, "Wolf: 3 brought in", [4, 7]), (2, "Wolf: 50% removed", [4, 2])]
)
def test_what_if_brings_some_in_or_removes_a_share(world, presses, word, counts):
    game = world("WWWW" + "." * 10)
    game.press("o")
    game.scene.focus.id = "change"
    game.press(*["right"] * presses)
    assert word in game.texts()
    kind = game.snapshot.scenario.kind_named("wolf")
    assert [graph[2, kind - 1] for graph in compared(game, 2).graphs] == counts


def test_a_stretch_is_exported_as_a_graph_and_as_the_commands_csv(world, home):
    game = world("W..S....", extra=HUNT)
    game.press(*"n" * 6)
    game.world.session.edit(["clear:wolf"])
    game.press("p")
    game.scene.focus.id = "stretch:0"
    game.press("right", "right")
    game.click("export-chart")
    game.click("export-csv")
    rows = list(csv.DictReader(next(home.glob("screenshots/*.csv")).read_text().splitlines()))
    assert [(row["turn"], row["wolf"]) for row in rows] == [(str(turn), "1") for turn in range(2, 7)]
    assert "Wolf: all removed" in next(home.glob("screenshots/*.svg")).read_text("utf-8")
    assert Image.open(next(home.glob("screenshots/*.png"))).getpixel((0, 0))[:3] == (255, 255, 255)
