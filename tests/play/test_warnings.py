"""What an island warns of."""

import random
from queue import SimpleQueue

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from game.compiler.loader import EngineLoader
from game.content.installed import InstalledMods
from game.history.game import Game
from game.play.island import Island
from game.play.save_queue import SaveQueue
from game.play.voyage_session import VoyageSession
from game.play.workshop import Workshop
from game.sim import commands
from game.sim.asking.player import has_died, outcome_of
from game.sim.asking.rescue import animals_among, rescue_of
from game.sim.spec.verbs import DROP, LIFT, SAIL, STEP, STOW, THROW, UNLOAD
from tests.sim.test_sinking import island as sinking_island
from tests.voyage.runs import begun, make, sailed_to, savanna
from tests.worlds import library

GLYPHS = {one.id: one.glyph for one in library().all_species}
CROWD = ["wolf", "wolf", "sheep", "sheep", "tortoise", "belladonna", "hogweed", "log"]


@pytest.fixture(scope="module")
def island_of():
    """Any small board, as the island that a voyage is on."""
    run, saves = sailed_to(begun(2, savanna()), "island", savanna()), SaveQueue(SimpleQueue())
    sailing = VoyageSession(run, None, Workshop(InstalledMods(None, []), EngineLoader(), saves))

    def island_of(rows, seed=1, **table):
        goal = {"kind": "deliver", "species": ["sheep"], "count": 3, "turns": 30}
        table = {"like": "voyage-rules", "map": rows, "boat": [0, 1], "hold": ["tortoise"], "goal": goal} | table
        run.islands[-1] = Game.start(library().resolver.from_table("trial", table | {"species": {}}), seed)
        return Island(sailing, 2**24)

    yield island_of
    sailing.close()
    saves.close()


def drawn(rows):
    return "\n".join("".join(GLYPHS.get(name, name) for name in row.split()) for row in rows.split("/"))


def world_of(island):
    return island.sailing.run.islands[-1].world


def test_a_fatal_warning_is_given_exactly_when_the_command_would_kill(island_of):
    judged = set()

    @settings(max_examples=30, phases=[Phase.generate])
    @given(
        st.permutations([*CROWD, *"." * 9]), st.integers(0, 99), st.lists(st.integers(0, 99), min_size=4, max_size=4)
    )
    def check(cells, seed, picks):
        rows = [[".", *cells[:6]], [".", "human", *cells[6:11]], [".", *cells[11:]]]
        island = island_of(drawn("/".join(map(" ".join, rows))), seed)
        for pick in picks:
            world, safe = world_of(island), []
            for command in [] if outcome_of(world) else commands.legal(world):
                is_boarding = command.verb == STEP and world.now.player + command.subject == world.grid.cell(0, 1)
                meant = commands.parse("sail", world.scenario) if is_boarding else command
                commands.perform(trial := world.copy(), meant)
                for _ in range(2):  # however fast the keys come
                    island.rule_on(command.word)
                    assert ("fatal" in island.warning) == has_died(trial.now)
                judged.add((command.verb, has_died(trial.now)))
                safe += [] if island.warning else [command.word]
            if safe:
                island.session.move(safe[pick % len(safe)])

    check()
    assert judged >= {
        (verb, kills) for verb in (STEP, LIFT, DROP, THROW, UNLOAD, STOW, SAIL) for kills in (False, True)
    }


def test_he_insists_only_by_asking_again_after_a_moment(island_of):
    island = island_of(drawn(". . . . ./. human . hogweed ./. . . . ."))
    for _ in range(5):
        island.session.move("right")
        island.pass_time(0.1)
    assert (world_of(island).turn, island.wants_each_press) == (0, True)
    island.pass_time(1)
    island.session.move("right")
    assert has_died(world_of(island).now)


@pytest.mark.parametrize(
    ("word", "warning"),
    [("right", "lifts it"), ("lift:right", ""), ("sail", "task is not done"), ("left", "task is not done"), ("up", "")],
)
def test_other_costly_moves_ask_twice(island_of, word, warning):
    island = island_of(drawn(". . . ./. human sheep ./. . . ."))
    island.rule_on(word)
    assert warning in island.warning and bool(warning) == bool(island.warning)


def test_the_last_turn_at_the_boat_is_not_let_slip(island_of):
    island = island_of(drawn(". . ./. human ./. . ."), goal={"kind": "reach", "place": [2, 2], "turns": 1})
    assert (island.rule_on("wait"), "last turn" in island.warning) == (None, True)


def test_on_a_sinking_island_only_the_last_heart_and_leaving_early_ask_twice(island_of):
    sailing, seen = island_of(drawn(". ./. human")).sailing, set()
    for seed in range(12):
        picks = random.Random(seed)
        sailing.run.islands[-1] = Game.start(sinking_island("~~~~~~~/Y@.S..W/~..H..~/~B....~"), 0)
        island = Island(sailing, 2**24)
        while not outcome_of(world := world_of(island)):
            safe = []
            for command in (one for one in commands.legal(world) if one.takes_turn):
                commands.perform(trial := world.copy(), command)
                standing = rescue_of(world)
                is_early = standing.turns_left > 1 and animals_among(standing.ashore, world.scenario) > 0
                island.rule_on(command.word)
                warned = "last heart" in island.warning, "ends the island" in island.warning
                assert warned == (has_died(trial.now), is_early and outcome_of(trial) == "won")
                seen.add(warned)
                safe += [] if island.warning else [command.word]
            if not safe:
                break
            island.session.move(picks.choice(safe))
    assert len(seen) == 3


@pytest.fixture
def flooded():
    """Any small sinking island, after some moves, as the one that a voyage is on."""
    run, saves = sailed_to(begun(2), "island"), SaveQueue(SimpleQueue())
    sailing = VoyageSession(run, None, Workshop(InstalledMods(None, []), EngineLoader(), saves))

    def flooded(rows, moves, **changes):
        run.islands[-1] = Game.start(sinking_island(rows, **changes), 0)
        make(run, moves)
        return Island(sailing, 2**24)

    yield flooded
    sailing.close()
    saves.close()


@pytest.mark.parametrize(("rows", "is_warned"), [("Y.@Hd.", True), ("Y.@Hdd", False)])
def test_he_is_warned_before_he_tramples_the_last_cutting(flooded, rows, is_warned):
    island = flooded(rows, "right")
    assert (island.rule_on("right") is None, "trample" in island.warning) == (is_warned, is_warned)


@pytest.mark.parametrize(("rows", "is_told"), [("Y.@H=.", True), ("Y.@H#.", False)])
def test_he_is_told_when_only_his_full_hands_keep_him_from_lifting_a_thing(flooded, rows, is_told):
    island = flooded(rows, "right")
    island.rule_on("right")
    assert ("Your hands are full" in island.warning) == is_told


def test_he_is_told_when_he_is_stunned(flooded):
    shoves = {"species.hare.on": [{"when": "beside", "whom": ["hedgehog"], "push": 1}]}
    assert "You are stunned" in flooded("Y####/@.EH.", "wait", **shoves).lesson(False, {})
