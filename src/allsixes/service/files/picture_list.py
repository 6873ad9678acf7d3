"""Pictures inside a JSON file: an object of each one's digest and its bytes in base 64."""

from base64 import b64decode, b64encode
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from allsixes.messages import msg
from allsixes.service.files.json_input import BadFile
from allsixes.service.table import Table
from allsixes.store import pictures
from allsixes.store.pictures import Picture

KEY = "pictures"


def encoded(table: Table, digests: Iterable[str]) -> Iterator[tuple[str, str]]:
    """One at a time, so that an export never holds them all."""
    for digest in sorted(set(digests) - {""}):
        with table.reading() as log:
            found = pictures.read(log.connection, table.id, digest)
        if found:
            yield digest, b64encode(found.data).decode()


def read(file: Mapping[str, Any], used: Collection[object]) -> list[Picture]:
    """Those that the file uses. None is written afresh, since the log names it by its digest."""
    listed = file.get(KEY, {})
    found = []
    for digest in filter(None, used):
        try:
            picture = Picture(b64decode(listed[digest]))
        except (LookupError, TypeError, ValueError):
            picture = Picture(b"")
        if picture.digest != digest:
            raise BadFile(msg("One of the file's pictures is missing, cut off or damaged."))
        if not 0 < _longest_side(picture.data) <= pictures.LONGEST_SIDE:
            raise BadFile(
                msg(
                    "A picture in a file must be a whole WebP, at most {most:,} pixels each way. "
                    "Leave it out, and add it after the import.",
                    most=pictures.LONGEST_SIDE,
                )
            )
        found.append(picture)
    return found


def _longest_side(data: bytes) -> int:
    """By its header, or 0 if that is no WebP's. It is the players' phones that will decode it."""

    def bits(at: int, skip: int, count: int) -> int:
        return int.from_bytes(data[at : at + 4], "little") >> skip & (1 << count) - 1

    if (data[:4], bits(4, 0, 32)) != (b"RIFF", len(data) - 8):
        return 0
    match data[8:16]:
        case b"WEBPVP8 ":
            return max(bits(26, 0, 14), bits(28, 0, 14))
        case b"WEBPVP8L":
            return max(bits(21, 0, 14), bits(21, 14, 14)) + 1
        case b"WEBPVP8X":
            return max(bits(24, 0, 24), bits(27, 0, 24)) + 1
    return 0
