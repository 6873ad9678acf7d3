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
    """Those that the file uses. Each was made fit to show when it was first added."""
    listed = file.get(KEY, {})
    found = []
    for digest in filter(None, used):
        try:
            picture = Picture(b64decode(listed[digest]))
        except (LookupError, TypeError, ValueError):
            picture = Picture(b"")
        if picture.digest != digest or picture.data[8:12] != b"WEBP":
            raise BadFile(msg("One of the file's pictures is missing, cut off or damaged."))
        found.append(picture)
    return found
