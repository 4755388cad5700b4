"""Small files in artists' formats."""

import io
import struct
import zlib

from PIL import Image

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def encoded(kind, *colours, size=(8, 8), **options):
    first, *rest = (Image.new("RGB" if kind == "JPEG" else "RGBA", size, colour) for colour in colours)
    first.save(data := io.BytesIO(), kind, **options, **({"save_all": True, "append_images": rest} if rest else {}))
    return data.getvalue()


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{body}</svg>'


def _chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def _text(text):
    return struct.pack("<H", len(text)) + text.encode()


def layer(flags=1, kind=0, level=0, blend=0, opacity=255):
    return _chunk(0x2004, struct.pack("<HHH4xHB3x", flags, kind, level, blend, opacity) + _text("Coat"))


def cel(layer, pixel, opacity=255, z=0, size=(2, 2), at=(0, 0)):
    header = struct.pack("<HhhBHh5xHH", layer, *at, opacity, 2, z, *size)
    return _chunk(0x2005, header + zlib.compress(bytes(pixel) * min(99, size[0] * size[1])))


def link(layer, frame):
    return _chunk(0x2005, struct.pack("<HhhBHh5xH", layer, 0, 0, 255, 1, 0, frame))


def palette(*colours):
    entries = b"".join(struct.pack("<H4B", 0, *colour) for colour in colours)
    return _chunk(0x2019, struct.pack("<III8x", len(colours), 0, len(colours) - 1) + entries)


def old_palette(*colours):
    return _chunk(4, struct.pack("<HBB", 1, 0, len(colours)) + b"".join(bytes(colour[:3]) for colour in colours))


def tags(**spans):
    entries = b"".join(struct.pack("<HHBH10x", *span, 0, 0) + _text(name) for name, span in spans.items())
    return _chunk(0x2018, struct.pack("<H8x", len(spans)) + entries)


def aseprite(*frames, depth=32, size=(2, 2), flags=3):
    """Each frame is a list of chunks."""
    bodies = [struct.pack("<HHH2xI", 0xF1FA, len(chunks), 70, len(chunks)) + b"".join(chunks) for chunks in frames]
    body = b"".join(struct.pack("<I", len(one) + 4) + one for one in bodies)
    return struct.pack("<IHHHHHIH8xB99x", 128 + len(body), 0xA5E0, len(frames), *size, depth, flags, 100, 0) + body


def flac(frames, stated=0):
    """Silence at 8 kHz, 4,096 samples a frame, for up to 128 frames."""

    def crc(data, polynomial, bits):
        value = 0
        for byte in data:
            value ^= byte << bits - 8
            for _ in range(8):
                value = value << 1 ^ (polynomial if value >> bits - 1 else 0)
        return value.to_bytes(bits // 8)

    info = struct.pack(">HH6xQ16x", 4096, 4096, 8000 << 44 | 15 << 36 | stated)
    headers = (b"\xff\xf8\xc4\x08" + bytes([number]) for number in range(frames))
    blocks = (header + crc(header, 0x107, 8) + bytes(3) for header in headers)
    return b"fLaC\x80\0\0\x22" + info + b"".join(block + crc(block, 0x18005, 16) for block in blocks)
