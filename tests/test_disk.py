"""What is written reaches the disk before it is moved into place."""

import os
import sys
from types import SimpleNamespace

import pytest

from game import disk


@pytest.mark.skipif(sys.platform == "win32", reason="It cannot sync a folder.")
def test_a_new_folder_is_synced_whole_before_it_appears(tmp_path, monkeypatch):
    synced, mod = set(), tmp_path / "mod"
    monkeypatch.setattr(disk, "sync", lambda descriptor: mod.exists() or synced.add(os.fstat(descriptor).st_ino))
    disk.write_folder(mod, {"a.toml": b"1", "species/b.toml": b"2"})
    assert {path.stat().st_ino for path in (mod, *mod.rglob("*"))} <= synced


def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, how: asked.append(how)))
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    disk.write(tmp_path / "a", b"1")
    assert set(asked) == {51}
