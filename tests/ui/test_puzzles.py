"""The map of puzzles, hints, and making a puzzle."""

import json

import pytest

from game.content.library import Library
from game.play import chapters
from game.text.goals import goal_text
from tests.worlds import library, write_files
from tools.driver import Driver

FLAG = 'grid = "cross"\n[goal]\nkind = "reach"\nplace = [3, 0]\nturns = 5'


@pytest.fixture
def solving(world, compiled):
    def solving(*arguments, **options):
        game = world(*arguments, **options)
        game.services.loader.engine = compiled
        return game

    return solving


def ask(game):
    game.press("h")
    game.until(lambda: not game.world.hinter.is_thinking)
    game.settle()
    return " ".join(game.texts())


@pytest.mark.parametrize(("turns", "stars"), [(None, 0), (7, 3), (8, 3), (9, 2), (10, 2), (11, 1)])
def test_par_earns_three_stars(turns, stars):
    assert chapters.stars(library().scenarios["wolf-bridge"], turns) == stars


def test_a_mods_puzzle_comes_last_unless_it_names_a_chapter(home):
    puzzle = f'map = "@..."\n{FLAG}'
    files = {"scenarios/stray.toml": f"rank = 1\n{puzzle}", "scenarios/late.toml": f'chapter = "The pounce"\n{puzzle}'}
    write_files(home / "mods/mine", files)
    with Driver() as game:
        book = chapters.chapters(game.services.installed.library)
        assert [one.id for one in list(book.values())[-1]] == ["stray"] and book["The pounce"][-1].id == "late"
        game.click("challenges")
        assert game.control("stray").rect.y > game.control("late").rect.y
        assert "small-sea" not in [control.id for control in game.scene.focus.controls]


def test_next_goes_through_the_whole_map():
    base, seen = Library(), ["overarm"]
    while following := chapters.after(base.scenarios[seen[-1]], base):
        seen.append(following.id)
    assert sorted(seen) == sorted(name for name, one in base.scenarios.items() if one.chapter)


def test_the_map_opens_at_the_first_puzzle_not_won():
    *won, last = [one.id for one in chapters.in_order(library())]
    with Driver() as game:
        game.services.settings.best_turns = dict.fromkeys(won, 99)
        game.click("challenges")
        game.click(last)
        assert game.snapshot.scenario.id == last


def test_hints_lead_to_a_win_that_sets_no_record(solving):
    game = solving("@.../....", extra=FLAG)
    game.press("down")
    assert "You can win in 4 more turns." in ask(game)
    while not game.snapshot.outcome:
        ask(game)
        game.press(game.world.hinter.hint.move.word)
        assert not game.world.hinter.hint
    assert (game.snapshot.outcome, game.turn, game.services.settings.best_turns) == ("won", 5, {})


def test_a_dead_end_offers_the_last_turn_with_a_win(solving):
    game = solving("@...", extra=FLAG)
    game.press(*"nnnn")
    assert "No win from here" in ask(game)
    game.press("return")
    assert (game.turn, game.snapshot.mode.records) == (2, False)
    assert "Hint: go right." in ask(game)


def test_a_hint_after_a_death_goes_back_before_it(solving):
    game = solving("@b../....", extra=FLAG.replace("5", "9"))
    game.press("n", "right")
    game.wait(1)
    assert "Back to turn 1" in ask(game)


def test_a_move_calls_off_a_hint_that_is_waiting_for_the_compiler(world):
    game = world("@...", extra=FLAG)
    game.services.loader.settled.clear()
    game.press("h")
    assert "Compiling the solver" in " ".join(game.texts())
    game.press("right")
    assert (game.map, game.world.hinter.is_thinking, game.snapshot.mode.records) == (".@..", False, True)


def test_with_no_compiler_hints_follow_the_puzzles_own_solution(world):
    game = world("@.../....", extra=f'solution = "right right right"\n{FLAG}')
    game.press("right")
    assert "Hint: go right. You can win in 2 more turns." in ask(game)
    game.press("down")
    assert "no other can be sought" in ask(game)
    game.press("return")
    assert game.map == ".@../...."


def test_the_ending_offers_the_whole_solution(world):
    game = world("@b../....", extra=f'solution = "down right right right up"\n{FLAG}')
    game.press("right")
    game.wait(1)
    game.click("solution")
    game.until(lambda: game.showing == "Ending")
    assert "Won, with help" in game.texts()


def test_a_puzzle_is_painted_given_a_goal_solved_and_exported(compiled, run):
    with Driver() as game:
        game.services.loader.engine = compiled
        game.click("challenges")
        game.click("make-your-own")
        game.press("b")
        for target in ("put:lamb", game.cell(4, 3), "make-a-puzzle"):
            game.click(target)
        assert not game.control("solve").is_enabled
        game.press("right", "down", "down", "down", "down", "right", "right", "right")
        assert "Bring 1 lamb to the flag within 30 turns" in game.texts()
        game.press("down", "down", "return")
        game.until(lambda: not game.scene.search)
        assert "A win in 5 turns; none is shorter." in " ".join(game.texts())
        game.press("return", "return")
        assert "under Challenges" in game.toasts
    listed = json.loads(run("list", "--json")[1].splitlines()[-1])
    assert (listed["id"], listed["par"]) == ("my-puzzle", 5)
    assert json.loads(run("sim", "my-puzzle", "--moves", listed["solution"], "--json")[1])["outcome"] == "won"


def test_a_goal_that_cannot_be_won_says_so_and_one_with_no_compiler_says_why(world, compiled):
    game = world("@#.", extra="charges = 0")
    game.press("b")
    game.click("make-a-puzzle")
    game.click("column")
    for engine, told in ((game.services.loader.engine, "cannot be solved here"), (compiled, "It cannot be won.")):
        game.services.loader.engine = engine
        game.click("solve")
        game.until(lambda: not game.scene.search)
        assert told in " ".join(game.texts())


def test_the_window_words_a_goal_freely_and_shows_par_while_scripts_get_the_same_words_as_ever():
    with Driver("play", "hired-help") as game:
        assert {"Get rid of every hogweed", "Par 15"} <= set(game.texts())
        assert goal_text(game.snapshot.scenario) == "Leave no Hogweed within 16 turns"


@pytest.mark.parametrize(("puzzle", "is_told"), [("matador", True), ("first-steps", False)])
def test_the_board_says_when_a_creature_differs_from_the_usual(puzzle, is_told):
    with Driver("play", puzzle) as game:
        tips = [control.tip for control in game.scene.focus.controls if control.id == "unusual"]
        assert any("Wolf" in tip for tip in tips) == is_told


def test_a_mod_that_spoils_the_sinking_islands_leaves_the_other_puzzles_and_the_guide(tmp_path):
    mod = write_files(tmp_path / "mod", {"scenarios/classic.toml": 'events = [{ at = 3, do = "clear:2:2" }]'})
    with Driver("play", "matador", "--mod", str(mod)) as game:
        assert game.showing == "World"
    with Driver("--mod", str(mod)) as game:
        game.click("field-guide")
        assert game.showing == "Guide"
