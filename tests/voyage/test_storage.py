"""A voyage's file."""

import json
import os
import signal
import sqlite3
import sys
import time
from contextlib import closing
from itertools import product

import pytest
from msgspec.structs import replace

from game.errors import InputError
from game.history import database, multisave
from game.sim.engine import PLAIN
from game.voyage import journal, storage
from game.voyage.journal import Journal
from game.voyage.summary import summary_of
from tests.voyage.runs import BASE, begun, make, moves_of, sailed_to, savanna, write
from tools.driver import take_a_step


def write_with_room_for(size, whole, path, is_killed):
    """In a fork, where a write past that size either fails or ends the process. Returns whether it was done."""
    import resource

    if not (child := os.fork()):
        status = 2
        try:
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL if is_killed else signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
            storage.VoyageFile(path).write(whole)
            status = 0
        except InputError:
            status = 1
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGXFSZ if is_killed else 1)
    return status == 0


def fail_to_write(whole, path):
    """First the journal does not fit, and then the file is written over as far as its last page."""
    before = multisave.read(path) if path.exists() else None
    for room, is_killed in product((1000, path.stat().st_size - 4096 if before else 9000), (True, False)):
        if write_with_room_for(room, whole, path, is_killed):
            assert room > 1000
            return
        assert (multisave.read(path) if path.exists() else None) == before


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_or_a_full_disk_in_or_after_any_step_loses_nothing_and_the_file_verifies(run, compiled):
    sailed, phases = begun(5, BASE, compiled), set()
    while not sailed.voyage.is_over:
        take_a_step(sailed, BASE)
        if sys.platform == "linux":
            fail_to_write(storage.at_rest(sailed), storage.new_path(sailed.voyage))
        path = write(sailed)
        again = storage.read(path, compiled)
        assert (again.voyage, summary_of(again)) == (sailed.voyage, summary_of(sailed))
        sailed = again
        phases.add(sailed.voyage.phase)
    assert phases > {"chart", "island", "settling", "boon", "reckoning"}
    status, line, _ = run("verify", path, "--json")
    assert (status, json.loads(line)) == (0, summary_of(sailed))


def test_a_turn_is_appended_and_the_rest_is_not_written_again(monkeypatch):
    sailed, statements, connect = sailed_to(begun(5), "island"), [], database.connect
    path = write(make(sailed, "wait"))

    def traced(path):
        (file := connect(path)).set_trace_callback(statements.append)
        return file

    monkeypatch.setattr(database, "connect", traced)
    write(make(sailed, "wait"), path)
    assert [one.split()[2] for one in statements if one.startswith("REPLACE")] == ["turns", "games"]
    sailed.rewind()
    assert moves_of(storage.read(write(sailed, path), PLAIN)) == ["wait"]


def test_the_saved_state_stands_when_a_rule_has_changed_and_verify_says_so():
    sailed = make(sailed_to(begun(5), "island"), "wait wait wait")
    path, changed = write(sailed), PLAIN._replace(begin_turn=lambda *turn: [PLAIN.begin_turn(*turn) for _ in "12"])
    again = storage.read(path, changed)
    assert again.islands[0].world.hash() == sailed.islands[0].world.hash()
    assert (storage.divergence(path, again, PLAIN), storage.divergence(path, again, changed)) == (None, 1)


def test_its_own_rules_go_with_it(compiled):
    sailed = sailed_to(begun(3, savanna()), "settling", savanna())
    again = storage.read(write(sailed), compiled)
    take_a_step(again, BASE)
    assert again.home.world.scenario.id == "savanna-home"
    assert again.voyage.settlers == savanna().settlers


def test_two_copies_of_the_game_cannot_both_write_it():
    path = write(begun(1))
    first, second = storage.VoyageFile(path), storage.VoyageFile(path)
    first.claim()
    with pytest.raises(InputError, match="in use"):
        second.claim()
    first.close()
    second.claim()
    second.close()


def test_what_a_kill_leaves_behind_does_not_pile_up():
    path = write(begun(1))
    (busy := storage.VoyageFile(path)).claim()
    for name in (".0123abcd.tmp", ".000-7.tmp", ".000-7.lock"):
        (path.parent / name).write_bytes(b"half")
    write(begun(2))
    assert {one.name for one in path.parent.glob(".*")} == {".last", f".{path.stem}.lock"}
    busy.close()


def test_the_one_to_continue_is_the_one_played_last_whatever_the_clock_said():
    early = begun(1)
    early.history[0] = replace(early.history[0], at=time.time() + 86_400)
    fast = write(early, storage.folder() / "999-1.voyage")
    os.utime(fast, (time.time() + 86_400,) * 2)
    later = write(begun(2))
    assert journal.under_way().path == later
    storage.last_played_file().unlink()
    assert journal.under_way().path == later


def test_the_menu_reads_one_voyage_however_many_there_are(monkeypatch):
    data, read = write(begun(1)).read_bytes(), []
    for number in range(20):
        (storage.folder() / f"{number}.voyage").write_bytes(data)
    monkeypatch.setattr(storage, "read_state", lambda path, real=storage.read_state: read.append(path) or real(path))
    assert journal.under_way() and len(read) == 1


def altered(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as file, file:
            file.execute(statement)

    return spoil


def far_off(path):
    sailed = storage.read(path, PLAIN)
    sailed.history[0] = replace(sailed.history[0], at=1e300)
    write(sailed, path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-50]), "cut short"),
        (altered("UPDATE log SET entry = x'7b7d' WHERE number = 1"), "altered"),
        (altered("DELETE FROM log"), "no beginning"),
        (altered("PRAGMA user_version = 9"), "newer Wildgrid"),
        (altered("CREATE VIEW other AS SELECT 1"), "tables have been altered"),
        (far_off, "damaged"),
    ],
)
def test_a_spoiled_voyage_is_named_with_the_cause_and_hides_no_other(spoil, cause):
    spoil(path := write(begun(1)))
    write(begun(2))
    entries, (problem,) = Journal.read()
    assert [entry.voyage.terms.seed for entry in entries] == [2]
    assert path.name in problem and cause in problem
