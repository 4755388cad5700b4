"""What other programs, and the disk, do to saves."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from game import disk
from game.errors import InputError
from game.history import savefile
from game.history.autosaver import Autosaver
from game.history.saved import Saved
from tests.worlds import game_after, write_files


@pytest.fixture
def saved():
    return Saved.of(game_after("wait", map="@."))


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let the folder be deleted")
def test_a_deleted_saves_folder_is_made_again(home, saved):
    with closing(Autosaver()) as autosaver:
        autosaver.save(saved, None)
        shutil.rmtree(home / "saves")
        autosaver.save(saved, saved.header)
    assert savefile.read(home / "saves/autosave.wildgrid").header.turn == 1


def test_a_lock_full_of_zeros_does_not_stop_autosaves(home, saved):
    write_files(home, {"saves/.autosave.lock": bytes(4096)})
    with closing(Autosaver()) as autosaver:
        autosaver.save(saved, None)
    assert savefile.read(home / "saves/autosave.wildgrid").header.turn == 1


def test_a_viewer_may_hold_a_save_or_analyse_it(tmp_path, saved, monkeypatch):
    monkeypatch.setattr("game.history.database._SECONDS_TO_WAIT_FOR_A_LOCK", 0)
    savefile.write(path := tmp_path / "a.wildgrid", saved)
    with closing(sqlite3.connect(path)) as viewer:
        viewer.execute("ANALYZE")
        viewer.execute("BEGIN EXCLUSIVE")
        with pytest.raises(InputError, match="in use"):
            savefile.read(path)
    assert savefile.read(path).header == saved.header


def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_files(tmp_path, {"old": "whole"})
    monkeypatch.setattr(os, "fsync", full)
    for name in ("old", "new"):
        with pytest.raises(OSError, match="No space"):
            disk.write(tmp_path / name, b"more")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"old": "whole"}


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
def test_the_folder_is_synced_once_the_save_is_in_it(tmp_path, saved, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.listdir(file)))
    savefile.write(tmp_path / "a.wildgrid", saved)
    assert synced == [["a.wildgrid"]]


def test_a_file_that_another_program_is_reading_is_replaced_once_it_lets_go(tmp_path, monkeypatch):
    replace = os.replace

    def refuse_once(*_):
        monkeypatch.setattr(os, "replace", replace)
        raise PermissionError

    monkeypatch.setattr(os, "replace", refuse_once)
    disk.write(tmp_path / "settings.json", b"{}")
    assert (tmp_path / "settings.json").read_text() == "{}"
