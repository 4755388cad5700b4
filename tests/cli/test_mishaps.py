"""Commands among closed pipes, odd names, faulty mods and a missing compiler."""

import os
import signal
import subprocess
import sys
import zipfile

import pytest

from game.content import installed
from game.content.mod import Mod, read_mod
from tests.worlds import ROOT, write_files

GAME = [sys.executable, "-m", "game"]


def test_files_are_whole_though_nobody_reads_the_output(tmp_path):
    files = ["--csv", tmp_path / "a.csv", "--plot", tmp_path / "a.png"]
    with subprocess.Popen([*GAME, "sim", "sea", "--runs=9", "--turns=1", *files], cwd=ROOT, stdout=-1) as sim:
        sim.stdout.close()
    assert sim.returncode == 0 and (tmp_path / "a.png").stat().st_size
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 1 + 9 * 2


@pytest.mark.skipif(os.name != "posix", reason="needs a shell that closes streams")
def test_a_closed_error_stream_is_no_failure():
    command = ["sh", "-c", '"$@" 2>&-', "sh", *GAME, "sim", "sea", "--turns=1", "--runs=2", "--jobs=2", "--json"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stdout.count(b"\n")) == (0, 2)


def test_a_picture_is_what_its_name_says_or_is_refused_before_the_run(run, tmp_path):
    assert run("sim", "sea", "--turns", 0, "--png", tmp_path / "a.jpg")[0] == 0
    assert (tmp_path / "a.jpg").read_bytes().startswith(b"\xff\xd8")
    status, output, errors = run("sim", "sea", "--plot", tmp_path / "a.pdf")
    assert (status, output) == (2, "") and "cannot be written as .pdf" in errors


def test_a_broken_sound_is_only_a_warning(run, tmp_path):
    status, _, errors = run("sim", "sea", "--turns", 0, "--mod", write_files(tmp_path, {"sounds/step.wav": "no"}))
    assert status == 0 and "step.wav" in errors


@pytest.mark.parametrize("files", [{"scenarios/cave.toml": "width = "}, {"species/bear.toml": "strenght = 1"}])
def test_a_world_of_a_faulty_mod_gives_the_mods_error(run, home, files):
    write_files(home / "mods/mine", {"scenarios/cave.toml": 'map = "@"'} | files)
    status, _, errors = run("play", "cave")
    assert status == 2 and next(iter(files)) in errors and "unknown world" not in errors


def zipped(path, name):
    """As `zip -r` makes it: the name's bytes, with no flag to say what they are."""
    stand_in = "x" * len(name)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"species/{stand_in}.toml", 'like = "fox"')
        archive.writestr("species/a.toml:Zone.Identifier", "[ZoneTransfer]")
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name))
    return read_mod(path)


def test_a_zips_names_are_utf_8_and_the_marks_of_a_download_are_ignored(tmp_path):
    mod = zipped(tmp_path / "a.zip", "żubr".encode())
    assert (list(mod.items), mod.errors, mod.warnings) == (["species/żubr"], [], [])
    assert "not UTF-8" in zipped(tmp_path / "b.zip", "żubry".encode("cp852")).errors[0]


def test_the_error_of_a_locked_mod_ends_with_the_lock(tmp_path, monkeypatch):
    write_files(tmp_path, {"species/lynx.toml": 'like = "fox"'})
    with monkeypatch.context() as lock:
        lock.setattr(installed, "read_mod", lambda path, *_: Mod(path, {}, ["a: Permission denied"], is_broken=True))
        mods = installed.InstalledMods(None, [tmp_path])
        assert not mods.refresh() and not mods.in_use
    assert mods.refresh() and mods.in_use


def test_with_no_compiler_small_worlds_run_and_asking_for_it_says_why_not(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setitem(sys.modules, "llvmlite", None)
    assert run("sim", "first-steps", "--turns", 9999)[::2] == (0, "")
    status, _, errors = run("sim", "sea", "--engine", "compiled")
    assert status == 2 and "Numba, is not installed" in errors


def test_ctrl_c_while_workers_start_is_not_lost(run, monkeypatch):
    start = subprocess.Popen

    def start_interrupted(*arguments, **options):
        monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: signal.raise_signal(signal.SIGINT))
        return start(*arguments, **options)

    monkeypatch.setattr(subprocess, "Popen", start_interrupted)
    assert run("sim", "sea", "--runs", 2, "--jobs", 2, "--engine", "python") == (130, "", "Interrupted.\n")
