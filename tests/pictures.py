"""Picture files, made afresh for tests."""

import struct
import zlib
from io import BytesIO

import pillow_heif
from PIL import Image

pillow_heif.register_heif_opener()

RED, BLUE = (255, 0, 0), (0, 0, 255)


def flag(size=(120, 80)):
    """Blue, with a red top left quarter."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    return image


def saved(image, kind="PNG", **options):
    out = BytesIO()
    if kind == "HEIF":
        options["enc_params"] = {"preset": "ultrafast"}
    image.save(out, kind, **options)
    return out.getvalue()


def blank_png(width, height):
    """Of any size, in a few bytes: its rows are cut off."""

    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    head = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(head) + chunk(b"IDAT" + zlib.compress(bytes(9_000)))
