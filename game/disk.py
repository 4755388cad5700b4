"""Writing files so that a full disk, a kill or a power cut leaves the old one or the new, and never a part."""

import os
import shutil
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

_WINDOWS_PAUSES = (0.05, 0.2, 0.75)  # It refuses to move a file while another program is reading it.


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """A hidden name to build a file under. Whatever has not been moved away by the end is deleted."""
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def write(path: Path, data: bytes) -> None:
    is_stream = str(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/"))
    if is_stream or (path.exists() and not path.is_file()):  # Neither that nor a pipe or a device can be replaced.
        path.write_bytes(data)
        return
    target = path.resolve()  # so that a link stays one
    with draft_beside(target) as draft:
        _write_through(draft, data)
        with suppress(OSError):
            shutil.copymode(target, draft)
        move(draft, target)


def write_folder(path: Path, files: Mapping[str, bytes]) -> None:
    """A new one. It is hidden until it is whole, so a running game never sees half a mod."""
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as staging:
        for name, data in files.items():
            file = Path(staging, "draft", name)
            file.parent.mkdir(parents=True, exist_ok=True)
            _write_through(file, data)
        for folder, _, _ in os.walk(staging):
            _sync_folder(folder)
        move(Path(staging, "draft"), path)


def append(path: Path, data: bytes) -> None:
    """All of it, or none."""
    size = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(data)
    except BaseException:
        with suppress(OSError):
            os.truncate(path, size)
        raise


def move(source: Path, target: Path) -> None:
    for pause in _WINDOWS_PAUSES:
        with suppress(PermissionError):
            os.replace(source, target)
            break
        time.sleep(pause)
    else:
        os.replace(source, target)
    _sync_folder(target.parent)


def sync(descriptor: int) -> None:
    """Onto the disk itself. On macOS, `fsync` gets no further than the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # A network drive may not have it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _write_through(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        sync(file.fileno())


def _sync_folder(path: Path | str) -> None:
    with suppress(OSError):  # Windows and some network drives cannot.
        folder = os.open(path, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)
