"""A program that writes a picture afresh as WebP: upright, scaled down, and with no metadata.

It reads standard input, and takes the longest side and the most pixels as its arguments. If it
fails, it writes one word for the cause.
"""

import struct
import sys
from contextlib import suppress
from io import BytesIO

import pillow_heif
from PIL import AvifImagePlugin, Image, ImageCms, ImageOps, UnidentifiedImageError

MAX_MEMORY = 800 * 1024**2

_FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "AVIF", "GIF")
_QUALITY = 82
_START = 32


def convert(data: bytes, side: int, most_pixels: int) -> bytes:
    image: Image.Image = Image.open(BytesIO(data), formats=_formats(data))
    if image.width * image.height > most_pixels:
        raise Image.DecompressionBombError
    # A JPEG can be decoded at a fraction of its size, which is far quicker.
    longest = max(image.size)
    image.draft(None, (image.width * side // longest + 1, image.height * side // longest + 1))
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 257).convert("L")
    # Scaling a palette's entries would leave it jagged.
    if image.mode in ("P", "1") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((side, side))
    image.load()
    # Broken metadata, which can raise almost anything, is no reason to refuse sound pixels.
    with suppress(SyntaxError, ValueError, TypeError, LookupError, struct.error):
        ImageOps.exif_transpose(image, in_place=True)
    plain = image.convert("RGBA" if image.has_transparency_data else "RGB")
    # A phone's wide colours would look dull once their profile is gone.
    with suppress(ImageCms.PyCMSError):
        if profile:
            ImageCms.profileToProfile(
                plain, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
    plain.info = {}
    out = BytesIO()
    plain.save(out, "WEBP", quality=_QUALITY)
    return out.getvalue()


def _formats(data: bytes) -> tuple[str, ...]:
    """Pillow would take any text that starts with "BM" for a bitmap."""
    return (*_FORMATS, "BMP") if data[6:10] == bytes(4) else _FORMATS


def _cap_memory() -> None:
    """Windows has no such cap, and there only the pixels are limited."""
    if sys.platform != "win32":
        import resource

        # A lower cap may be in force already.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def _starts_like_one(data: bytes) -> bool:
    checks = (Image.OPEN[name][1] for name in _formats(data) if name in Image.OPEN)
    return any(check and check(data[:_START]) is True for check in checks)


def main() -> int:
    _cap_memory()
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    # It would take one for each core, and their stacks count towards the cap.
    AvifImagePlugin.DEFAULT_MAX_THREADS = 2
    Image.MAX_IMAGE_PIXELS = most_pixels = int(sys.argv[2])
    data = sys.stdin.buffer.read()
    try:
        sys.stdout.buffer.write(convert(data, int(sys.argv[1]), most_pixels))
    except Image.DecompressionBombError:
        print("pixels")
    except UnidentifiedImageError:
        print("damaged" if _starts_like_one(data) else "unknown")
    except MemoryError:
        print("memory")
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
