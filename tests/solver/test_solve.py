import json
import os
import random
import signal
import subprocess
import sys
import time

import pytest

from game.sim import commands
from game.sim.asking.player import outcome_of
from game.sim.spec.verbs import SWITCH_ON
from game.solver.bots import BOTS, play_out
from game.solver.solve import solve
from tests.worlds import ROOT, begin, drawn, library, write_files

POUNCER = {"reach": 0, "hunts": ["human", "sheep"], "pounce": 2, "rests": 2, "initiative": 3}


def with_goal(rows, goal, **changes):
    return drawn(rows, **{f"goal.{key}": value for key, value in goal.items()}, **changes)


def words(answer):
    return " ".join(move.word for move in answer.moves)


def fewest_by_brute_force(world, most):
    """Every sequence of commands, with nothing merged or left out."""
    if outcome := outcome_of(world):
        return 0 if outcome == "won" else None
    start, best = world.save(), None
    for command in commands.legal(world) if most else ():
        commands.perform(world, command)
        rest = (
            fewest_by_brute_force(world, (most if best is None else best - 1) - command.takes_turn)
            if best != 1
            else None
        )
        best = best if rest is None else rest + command.takes_turn
        world.load(start)
    return best


def random_board(dice):
    cells = ["@", *dice.choices("....SWbu#=", k=5)]
    dice.shuffle(cells)
    place = [dice.randrange(3), dice.randrange(2)]
    goal = dice.choice(
        [
            {"kind": "reach", "place": place},
            {"kind": "clear", "species": ["wolf", "sheep"]},
            {"kind": "deliver", "species": ["sheep"], "place": place},
            {"kind": "keep", "species": ["sheep"]},
        ]
    )
    return with_goal(
        f"{''.join(cells[:3])}/{''.join(cells[3:])}",
        goal | {"turns": 3},
        grid=dice.choice(["cross", "cross", "hex"]),
        ability=dice.choice(list(library().abilities)),
        wolf=dice.choice([POUNCER, {"reach": 1}]),
        sheep={"portable": True},
        belladonna={"portable": True},
        **({"stock.grass": 1} if dice.random() < 0.2 else {}),
    )


def test_it_agrees_with_brute_force_on_small_random_boards(compiled):
    dice, seen = random.Random(4), set()
    for seed in range(60):
        world = begin(random_board(dice), seed, engine=compiled)
        answer = solve(world)
        assert (answer.turns, answer.is_proved) == (fewest_by_brute_force(world, 3), True), world.scenario.map
        for move in answer.moves or ():
            commands.perform(world, move)
        assert (outcome_of(world) == "won") == bool(answer.moves)
        seen.add(answer.turns)
    assert seen == {None, 1, 2, 3}


def test_it_uses_the_ability_the_stock_and_the_hands(compiled):
    reach = {"kind": "reach", "place": [2, 0], "turns": 6}
    guarded = begin(with_goal("@W.", reach, still=["wolf"]), engine=compiled)
    assert words(solve(guarded)) == "ability right right"
    assert solve(guarded, banned=[SWITCH_ON]).moves is None
    weeds = with_goal(".h", {"kind": "clear", "species": ["hogweed"], "turns": 3}, **{"stock.cyber-sheep": 1})
    assert words(solve(begin(weeds, engine=compiled))) == "put:cyber-sheep:0:0 wait"
    assert words(solve(begin(with_goal("@=.", reach), engine=compiled))) == "lift:right right right"


def test_both_engines_search_alike(compiled):
    scenario = with_goal(
        "@.S/.W./...",
        {"kind": "deliver", "species": ["sheep"], "place": [0, 2], "turns": 5},
        wolf=POUNCER,
        sheep={"portable": True},
    )
    plain, fast = (solve(begin(scenario, **engine), any_win=True) for engine in ({}, {"engine": compiled}))
    assert plain == fast and plain.moves


@pytest.mark.parametrize("name", BOTS)
def test_no_bots_choice_depends_on_the_dice_to_come(compiled, name):
    scenario = with_goal("@..W./.W.../...A.", {"kind": "reach", "place": [4, 2], "turns": 9})
    worlds = [begin(scenario, seed, engine=compiled) for seed in range(8)]
    assert len({tuple(BOTS[name](world).choose(world)) for world in worlds}) == 1
    assert len({world.play().tobytes() for world in worlds}) > 4


def test_careful_walks_round_a_danger_and_only_the_planner_sees_a_detour_pay(compiled):
    def winners(rows, **changes):
        scenario = with_goal(rows, {"kind": "reach", "place": [4, 0], "turns": 9}, **changes)
        return [
            name
            for name in BOTS
            if play_out(name, world := begin(scenario, engine=compiled)) and outcome_of(world) == "won"
        ]

    assert winners("@.b../.....") == ["careful", "planner"]
    assert winners("u.@W.", still=["wolf"], charges=0, guarana={"boost": 5}) == ["planner"]


def test_the_commands_give_moves_that_win(run):
    found = json.loads(run("solve", "wolf-bridge", "--json")[1])
    assert (found["turns"], found["optimal"]) == (8, True)
    played = json.loads(run("sim", "first-steps", "--bot", "careful", "--json")[1])
    for world, moves in (("wolf-bridge", found["moves"]), ("first-steps", played["moves"])):
        assert json.loads(run("sim", world, "--moves", moves, "--json")[1])["outcome"] == "won"
    assert run("solve", "wolf-bridge", "--set", "charges=0")[:2] == (1, "There is no win.\n")
    assert "no goal" in run("solve", "sea")[2]


def test_mod_check_gives_par_and_the_bots_that_win(run, tmp_path):
    walk = 'map = "@.."\nsolution = "wait right right"\n[goal]\nkind = "reach"\nplace = [2, 0]\nturns = 5'
    output = run("mod", "check", write_files(tmp_path / "mod", {"scenarios/walk.toml": walk}))[1]
    assert 'walk: par 2, proved; won by careful and planner; solution = "right right"' in output


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_gives_the_best_so_far(compiled):
    code = (
        "import game.cli.solve as s, game.cli.main as m, sys; search = s.solve;"
        "s.solve = lambda *a, **k: print(flush=True) or search(*a, **k); sys.exit(m.main(sys.argv[1:]))"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, "solve", "cornered", "--json"], cwd=ROOT, stdout=subprocess.PIPE
    ) as solver:
        solver.stdout.readline()
        time.sleep(0.5)
        solver.send_signal(signal.SIGINT)
        assert json.loads(solver.stdout.read())["moves"] and solver.wait() == 130


def test_what_it_puts_has_the_strength_of_the_coming_season(compiled):
    seasons = [{"name": f"at {n}", "turns": 1, "species": {"sheep": {"strength": n}}} for n in (4, 50)]
    table = {
        "map": "W.",
        "stock": {"sheep": 1},
        "goal": {"kind": "clear", "species": ["wolf"], "turns": 2},
        "species": {"wolf": {"hunts": ["sheep"]}, "sheep": {"move_chance": 0}},
        "seasons": seasons,
    }
    world = begin(library().resolver.from_table("seasonal", table), engine=compiled)
    assert solve(world).turns == fewest_by_brute_force(world, 2) == 2
