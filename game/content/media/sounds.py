"""How long a sound lasts, found without decoding it, as a tiny file can decode to gigabytes."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from game.content.tables import MAX_TEXT_BYTES
from game.errors import InputError

MAX_SECONDS, MAX_MUSIC_SECONDS = 60, 600
_MOST_FRAMES = 200_000  # More than the longest sound has, at the smallest size that encoders use.
_MP3_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xef]")
_MP3_KILOBITS = {
    True: (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320),
    False: (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160),
}
_FLAC_FRAME = re.compile(rb"\xff[\xf8\xf9](?=[\x10-\xff].{3})", re.DOTALL)


def check_sound(data: bytes, is_music: bool) -> None:
    limit = MAX_MUSIC_SECONDS if is_music else MAX_SECONDS
    if (seconds := round(seconds_of(data))) > limit:  # An encoder pads a sound a little.
        raise InputError(f"it lasts {seconds:,.0f} seconds; the limit is {limit}")


def seconds_of(data: bytes) -> float:
    """The format is known by the content."""
    if data.startswith(b"RIFF") and (at := data.find(b"fmt ")) > 0:
        bits_a_second = _number(data, at + 12) * _number(data, at + 10, 2) * _number(data, at + 22, 2)
        return 8 * _wav_bytes(data) / max(1, bits_a_second)
    if data.startswith(b"OggS"):
        return _ogg_seconds(data)
    if data.startswith(b"ID3"):
        data = data[10 + sum((byte & 127) << 7 * (3 - place) for place, byte in enumerate(data[6:10])) :].lstrip(b"\0")
    if data.startswith(b"fLaC"):
        rate, stated = int.from_bytes(data[18:21]) >> 4, int.from_bytes(data[21:26]) % 2**36
        return max(stated, _total(_flac_samples(data))) / max(1, rate)
    if _MP3_FRAME.match(data):
        return _total(_mp3_seconds(data))
    raise InputError("it cannot be read as WAV, Ogg Vorbis, Opus, MP3 or FLAC")


def _number(data: bytes, place: int, size: int = 4) -> int:
    return int.from_bytes(data[place : place + size], "little")


def _wav_bytes(data: bytes) -> int:
    """Those of its samples, without its header, its cover picture and so on."""
    place = 12
    for _ in range(_MOST_FRAMES):
        size = _number(data, place + 4)
        if data[place : place + 4] == b"data" and size:
            return min(size, len(data) - place - 8)
        if (place := place + 8 + size + size % 2) >= len(data):
            break
    return len(data)


def _total(frames: Iterator[float]) -> float:
    total = sum(islice(frames, _MOST_FRAMES))
    if next(frames, None) is not None:
        raise InputError(f"it has more than the limit of {_MOST_FRAMES:,} blocks of sound")
    return total


def _ogg_seconds(data: bytes) -> float:
    if len(data) > 4 * MAX_TEXT_BYTES:
        raise InputError("it is larger than the limit of 32 MiB")
    if (at := data.find(b"\x01vorbis", 0, 512)) > 0:
        rate = _number(data, at + 12)
    elif b"OpusHead" in data[:512]:
        rate = 48_000
    else:
        raise InputError("it cannot be read: an Ogg file must hold Vorbis or Opus")
    ends: dict[int, int] = {}  # of each stream, as they can be chained
    for page in islice(re.finditer(b"OggS\0", data), _MOST_FRAMES):
        stream, position = _number(data, page.start() + 14), _number(data, page.start() + 6, 8)
        if position < 2**63:
            ends[stream] = max(position, ends.get(stream, 0))
    return sum(ends.values()) / max(1, rate)


def _mp3_seconds(data: bytes) -> Iterator[float]:
    place = 0
    while frame := _MP3_FRAME.search(data, place):
        version, rates = frame[0][1] >> 3 & 3, frame[0][2]
        rate = (44_100, 48_000, 32_000, 48_000)[rates >> 2 & 3] // {3: 1, 2: 2, 0: 4}[version]
        samples = 1152 if version == 3 else 576
        place = frame.start() + samples * 125 * _MP3_KILOBITS[version == 3][rates >> 4] // rate + (rates >> 1 & 1)
        yield samples / rate


def _flac_samples(data: bytes) -> Iterator[float]:
    """The stream's header may say 0, or lie. Each frame's own is told from chance by its checksum."""
    for frame in _FLAC_FRAME.finditer(data):
        header = data[frame.start() : frame.start() + 16]
        size, rate = divmod(header[2], 16)
        at = 4 + max(1, 8 - (header[4] ^ 255).bit_length())  # past the frame's number, which is coded as UTF-8 is
        width = {6: 1, 7: 2}.get(size, 0)
        if _crc8(header[: at + width + {12: 1, 13: 2, 14: 2}.get(rate, 0) + 1]):
            yield 0
        elif width:
            yield int.from_bytes(header[at : at + width]) + 1
        else:
            yield 192 if size == 1 else 144 << size if size < 6 else 1 << size


def _crc8(data: bytes) -> int:
    crc = 0
    for byte in data:
        crc = _crc8_step(crc ^ byte)
    return crc


@cache
def _crc8_step(crc: int) -> int:
    for _ in range(8):
        crc = crc << 1 ^ (0x107 if crc & 0x80 else 0)
    return crc
