"""Which files belong to a SQLite database that this program has open.

On Unix, closing any descriptor of a file drops all of the program's locks on it. Others then take
the database for unused, and what is written next is lost. So these files are never opened.
"""

import os
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

SIDE_FILES = ("-wal", "-shm", "-journal")

_open: dict[object, Path] = {}


def real(path: Path) -> Path:
    """SQLite follows links, and keeps its side files where they end."""
    return Path(os.path.realpath(path))  # Path's own can raise.


def hold(holder: object, database: Path) -> Callable[[], object]:
    """Until what it gives is called, or the holder is dropped."""
    key = object()
    _open[key] = real(database)
    return weakref.finalize(holder, _open.pop, key)


def database_of(path: Path) -> Path | None:
    """The open database that this is a part of, under any name."""
    for database in list(_open.values()):
        for part in (Path(f"{database}{ending}") for ending in ("", *SIDE_FILES)):
            with suppress(OSError):
                if real(path) == part or path.samefile(part):
                    return database
    return None
