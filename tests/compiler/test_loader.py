"""The compiled engine may be missing, damaged or on its way, and the game must not mind."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game import folders
from game.compiler import cache, loader
from game.sim.engine import PLAIN
from tests.worlds import ROOT, game_after, write_files
from tools.driver import Driver

pytestmark = pytest.mark.skipif(not loader.has_compiler(), reason=loader.NO_COMPILER)


@pytest.fixture
def copy(compiled, tmp_path):
    return shutil.copytree(cache.folder(), tmp_path / "rules")


def test_a_damaged_cache_is_never_loaded(copy):
    assert cache.is_usable(copy)
    code = max(copy.rglob("*.o"), key=os.path.getsize)
    code.write_bytes(code.read_bytes()[:-1] + b"?")
    assert not cache.is_usable(copy)


def test_a_build_replaces_a_damaged_cache_but_not_one_that_another_launch_finished(tmp_path):
    target = write_files(tmp_path / "rules-x", {"a.o": "damaged"})
    for content in ("first", "second"):
        assert cache.publish(write_files(tmp_path / content, {"a.o": content}), target) == target
    assert (target / "a.o").read_text() == "first"


def test_with_no_cache_to_write_to_the_build_is_used_where_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "cache_folder", lambda: write_files(tmp_path, {"file": ""}) / "file/cache")
    built = write_files(cache.workshop(), {"a.o": "code"})
    assert cache.publish(built, cache.folder()) == built
    shutil.rmtree(built)


def test_a_failed_compile_leaves_the_plain_engine(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "cache_folder", lambda: tmp_path / "cache")
    broken = write_files(tmp_path / "broken", {"numba.py": "raise ImportError('no compiler')"})
    monkeypatch.setenv("PYTHONPATH", str(broken))
    engines = loader.EngineLoader()
    engines.fetch()
    assert engines.engine is PLAIN and "could not be compiled" in engines.failure


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_killed_in_mid_compile_no_process_stays_behind(tmp_path):
    command = [sys.executable, "-m", "game", "sim", "sea", "--engine", "compiled"]
    sim = subprocess.Popen(
        command, cwd=ROOT, env=os.environ | {"XDG_CACHE_HOME": str(tmp_path)}, stderr=subprocess.PIPE
    )
    while not any(path.read_text() for path in Path(f"/proc/{sim.pid}/task").glob("*/children")):
        assert sim.poll() is None
        time.sleep(0.1)
    time.sleep(2)
    sim.kill()
    # Its children hold the pipe too, so it closes only once the last of them has gone.
    assert sim.communicate(timeout=15)[1] == b""


def test_the_window_changes_engine_between_turns_and_plays_the_same_game(compiled):
    with Driver("play", "classic", "--seed", "3") as game:
        game.press("n", "n")
        game.services.loader.engine = compiled
        game.press("n", "n")
        world = game.scene.session.ask(lambda runner: runner.game.world).result()
        assert (world.engine, world.hash()) == (compiled, game_after("wait " * 4).world.hash())


def test_another_processor_has_a_cache_of_its_own(monkeypatch):
    here = cache.folder()
    monkeypatch.setattr("llvmlite.binding.get_host_cpu_name", lambda: "another")
    assert cache.folder() != here


def test_hashes_that_overflow_are_masked_alike_by_both_engines(compiled):
    game = game_after("")
    for _ in range(20):
        game.world.play()
        digest = compiled.digest_bodies(game.world.state(compiled))
        assert digest == PLAIN.digest_bodies(game.world.state(PLAIN)) >= 0


def test_compiled_rules_run_without_numba_in_the_games_process(compiled):
    code = "import sys; from game.compiler import loader as l; print(l.load(l.prepare_for('compiled', 0)).name)"
    command = [sys.executable, "-c", f"{code}; print('numba' in sys.modules)"]
    assert subprocess.check_output(command, cwd=ROOT, text=True).split() == ["compiled", "False"]


def test_where_loaded_code_may_not_run_the_plain_engine_plays(compiled, monkeypatch, capsys):
    def forbid():
        raise PermissionError("cannot allocate executable memory")

    monkeypatch.setattr("llvmlite.binding.check_jit_execution", forbid)
    (engines := loader.EngineLoader()).fetch()
    assert engines.engine is PLAIN and "executable memory" in engines.failure
    assert loader.prepare_for("auto", loader.A_SEARCH) is None and "plain Python" in capsys.readouterr().err


def test_a_cache_that_has_vanished_is_an_error_and_no_crash(tmp_path):
    with pytest.raises(FileNotFoundError, match="deleted"):
        loader.load(tmp_path / "gone")
