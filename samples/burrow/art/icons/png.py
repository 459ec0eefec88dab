"""Writes square PNGs."""

import struct
import zlib

SAMPLES = 4


def encoded(linear):
    return 12.92 * linear if linear <= 0.0031308 else 1.055 * linear ** (1 / 2.4) - 0.055


def pixel(picture, size, column, row):
    steps = [(step + 0.5) / SAMPLES for step in range(SAMPLES)]
    samples = [picture(2 * (column + dx) / size - 1, 1 - 2 * (row + dy) / size) for dx in steps for dy in steps]
    *colour, alpha = (sum(channel) / len(samples) for channel in zip(*samples))
    return bytes(round(255 * value) for value in (*map(encoded, colour), alpha))


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def write_png(path, size, picture):
    """`picture(x, y)` gives a colour in linear light for a point from -1 to 1, with Y up."""
    rows = b"".join(
        b"\0" + b"".join(pixel(picture, size, column, row) for column in range(size)) for row in range(size)
    )
    header = struct.pack(">IIBBBBB", size, size, 8, 6, 0, 0, 0)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    )
