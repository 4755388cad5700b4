"""Writing files so that a full disk, a kill or a power cut leaves the old one or the new, and never a part."""

import os
import shutil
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
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        move(draft, target)


def write_folder(path: Path, files: Mapping[str, bytes]) -> None:
    """A new one. It is hidden until it is whole, so a running game never sees half a mod."""
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as staging:
        for name, data in files.items():
            file = Path(staging, "draft", name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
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
    with suppress(OSError):  # Windows and some network drives cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
