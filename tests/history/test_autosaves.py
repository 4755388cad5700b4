"""Which autosaves are written and kept."""

import sqlite3
from contextlib import closing
from pathlib import Path

from game.history import savefile, slots
from game.history.autosaver import Autosaver
from game.history.database import connect as connect_to
from game.history.saved import Saved
from tests.worlds import advance, game_after, library

SMALL = {"width": 10, "height": 8}


def saved_after(turns, seed):
    return Saved.of(game_after("wait " * turns, seed=seed, **SMALL))


def autosaved(*games):
    """Each game is its turns and its seed, and takes the autosave's place. Returns those that are left."""
    with closing(Autosaver()) as saver:
        for turns, seed in games:
            saver.save(saved_after(turns, seed), None)
    return sorted((entry.header.turn, entry.header.seed) for entry in slots.entries() if entry.header)


def test_an_autosave_writes_only_what_is_new(home, monkeypatch):
    game, saver, statements, connect = game_after("wait " * 20, **SMALL), Autosaver(), [], connect_to

    def traced(path):
        database = connect(path)
        database.set_trace_callback(statements.append)
        return database

    saver.save(first := Saved.of(game), None)
    monkeypatch.setattr("game.history.database.connect", traced)
    saver.save(Saved.of(advance(game, "wait wait")), first.header)
    assert sum(statement.startswith("REPLACE") for statement in statements) == 2
    assert savefile.read(home / "saves/autosave.wildgrid").resume().world.hash() == game.world.hash()


def test_other_games_autosaves_are_kept_but_only_the_last_few():
    assert autosaved(*((1, seed) for seed in range(9))) == [(1, seed) for seed in range(3, 9)]


def test_short_games_never_push_out_the_longest():
    short, unplayed = [(1, seed) for seed in range(8)], [(0, seed) for seed in range(8)]
    assert autosaved((9, 99), *short, *unplayed) == [(0, 7), *short[3:], (9, 99)]


def test_looking_into_earlier_autosaves_pushes_none_out():
    games = [(1, seed) for seed in range(6)]
    assert autosaved(*games, *games[3:], *games[3:]) == games


def test_many_tries_at_one_world_push_no_other_world_out():
    others = [(1, seed) for seed in range(4)]
    assert autosaved(*others, *((turns, 50) for turns in range(2, 12)))[:4] == others


def test_an_autosave_from_a_newer_version_is_never_deleted(home):
    autosaved((1, 99))
    with closing(sqlite3.connect(home / "saves/autosave.wildgrid")) as database:
        database.execute("PRAGMA user_version = 999")
    autosaved(*((1, seed) for seed in range(8)))
    assert "newer Wildgrid" in slots.entries()[-1].problem


def test_an_old_autosave_that_cannot_be_deleted_stops_no_new_one(monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(Path, "unlink", refuse)
    assert len(autosaved(*((1, seed) for seed in range(8)))) == 8


def test_an_autosave_that_cannot_be_updated_is_written_anew(home):
    saver, path = Autosaver(), home / "saves/autosave.wildgrid"
    saver.save(first := saved_after(5, 1), None)
    with closing(sqlite3.connect(path)) as database:
        (index,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'checksums'").fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((index - 1) * size)
        file.write(b"?" * size)
    saver.save(saved_after(20, 1), first.header)
    assert savefile.read(path).header.turn == 20


def test_two_copies_of_the_game_keep_an_autosave_each():
    savers, since = {1: Autosaver(), 2: Autosaver()}, {}
    for turns in range(1, 5):
        for seed, saver in savers.items():
            saver.save(saved := saved_after(turns, seed), since.get(seed))
            since[seed] = saved.header
    assert sorted((entry.header.seed, entry.header.turn) for entry in slots.entries()) == [(1, 4), (2, 4)]


def test_a_run_of_challenges_pushes_no_open_world_out():
    saver, challenges = Autosaver(), [name for name, scenario in library().scenarios.items() if scenario.goal]
    for world in ("sea", "classic", *challenges):
        saver.save(Saved.of(game_after("wait", world)), None)
    assert {"sea", "classic"} <= {entry.header.scenario.id for entry in slots.entries()}
