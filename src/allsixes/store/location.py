"""From what `--db` says to an open database."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_data_path

from allsixes.errors import Invalid, StorageError
from allsixes.messages import msg, shown
from allsixes.store.database import LOCK_WAIT, Database
from allsixes.store.sqlite import Sqlite

Place = str | os.PathLike[str] | None


def locate(db: Place) -> Path | str:
    """A file's path, or a PostgreSQL URL."""
    given = os.fspath(db) if isinstance(db, os.PathLike) else db
    if given in (None, ""):
        given = os.environ.get("ALLSIXES_DB", "")
    if not isinstance(given, str) or "\0" in given:
        raise Invalid(msg("{value} isn't the path of a database file.", value=shown(given)))
    if given.startswith(("postgresql://", "postgres://")):
        return given
    if "://" in given:
        raise Invalid(msg("A database is the path of a SQLite file, or a postgresql:// URL."))
    if given:
        return Path(os.path.expanduser(given)).absolute()  # noqa: PTH111 - Path's can raise
    return user_data_path("allsixes", appauthor=False) / "campaigns.db"


def exists(db: Place) -> bool:
    place = locate(db)
    return isinstance(place, str) or os.path.exists(place)  # noqa: PTH110 - Path's can raise


def open_database(db: Place, lock_wait: float = LOCK_WAIT) -> Database:
    place = locate(db)
    if isinstance(place, Path):
        return Sqlite(place, lock_wait)
    if find_spec("psycopg") is None:
        # untranslated: a command
        install = f'"{sys.executable}" -m pip install "allsixes[postgres]"'
        raise StorageError(msg("PostgreSQL needs an extra. Run: {command}", command=install))
    from allsixes.store.postgres import Postgres

    return Postgres(place, lock_wait)
