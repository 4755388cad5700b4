"""Pictures that were slow to make, kept between launches. It can be deleted at any time."""

import hashlib
import os
import zlib
from contextlib import suppress
from pathlib import Path

from game import folders

_MOST_FILES, _MOST_BYTES = 20_000, 512 * 2**20


def _path(maker: str, source: bytes) -> Path:
    return folders.cache_folder() / "pictures" / hashlib.sha256(maker.encode() + source).hexdigest()[:32]


def _seal(made: bytes) -> bytes:
    return zlib.crc32(made).to_bytes(4)


def recall(maker: str, source: bytes) -> bytes | None:
    """`maker` must change whenever what it would make of the same source does."""
    with suppress(OSError):
        kept = _path(maker, source).read_bytes()
        if kept[4:] and kept[:4] == _seal(kept[4:]):
            return kept[4:]
    return None


def keep(maker: str, made: dict[bytes, bytes]) -> None:
    """By source. The oldest make room."""
    with suppress(OSError):
        (folder := folders.cache_folder() / "pictures").mkdir(parents=True, exist_ok=True)
        for source, result in made.items():
            _path(maker, source).write_bytes(_seal(result) + result)
        size = 0
        for number, file in enumerate(sorted(os.scandir(folder), key=lambda file: -file.stat().st_mtime)):
            size += file.stat().st_size
            if number >= _MOST_FILES or size > _MOST_BYTES:
                os.unlink(file)
