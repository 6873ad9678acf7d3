"""Which format a database is in, and bringing an older one up to date."""

import re
from pathlib import Path
from threading import Lock

from sqlalchemy import Connection, inspect, text

from allsixes.errors import Damaged, StorageError, TooNew
from allsixes.messages import msg
from allsixes.store.schema import FORMAT, FORMAT_TABLE

# Alembic keeps the migration under way in globals.
_MIGRATING = Lock()


def stored_format(connection: Connection, where: str) -> int:
    """0 for an empty database. This only reads, so whatever it refuses is untouched."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return 0
    if FORMAT_TABLE not in tables:
        raise StorageError(
            msg(
                "{database} is another program's database, so it was left untouched.",
                database=where,
            )
        )
    stored = str(connection.scalar(text(f"SELECT version_num FROM {FORMAT_TABLE}")))
    if not re.fullmatch(r"[1-9][0-9]{0,8}", stored):
        raise Damaged(
            msg(
                "The database {database} is damaged, or newer: its format is {stored}.",
                database=where,
                stored=repr(stored),
            )
        )
    if int(stored) > FORMAT:
        raise TooNew(
            msg(
                "{database} was saved by a newer All Sixes (format {stored}; this one reads up "
                "to {known}). Upgrade All Sixes to open it. It was left untouched.",
                database=where,
                stored=stored,
                known=FORMAT,
            )
        )
    return int(stored)


def migrate(connection: Connection, to: int = FORMAT) -> None:
    # Alembic is slow to import, and nearly every start has nothing to migrate.
    from alembic.command import upgrade
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    with _MIGRATING:
        upgrade(config, str(to))
