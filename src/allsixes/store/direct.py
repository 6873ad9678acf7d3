"""The few statements that every roll runs, sent straight to the driver.

Going through SQLAlchemy costs several times what running one of these does.
"""

import re
import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from sqlalchemy import Connection

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Driver(Protocol):
    """A connection of sqlite3's or psycopg's own."""

    def execute(self, statement: Any, values: Any, /) -> Any: ...


class Direct:
    def __init__(self, statement: str) -> None:
        """Values are named as in `:campaign`."""
        self.statement = statement
        self._for_postgres = re.sub(r":(\w+)", r"%(\1)s", statement)

    def run(self, on: Connection | Driver, /, **values: object) -> Any:
        driver: Any = on.connection.driver_connection if isinstance(on, Connection) else on
        return driver.execute(self._for(driver), values)

    def run_for_each(self, on: Connection, rows: Sequence[Mapping[str, object]]) -> None:
        if len(rows) == 1:
            self.run(on, **rows[0])
        elif rows:
            driver: Any = on.connection.driver_connection
            driver.cursor().executemany(self._for(driver), rows)

    def _for(self, driver: Driver) -> str:
        return self.statement if isinstance(driver, sqlite3.Connection) else self._for_postgres

    def row(self, on: Connection | Driver, /, **values: object) -> tuple[Any, ...] | None:
        """None if there is none, as there can't be under a key that no database can hold."""
        if any(isinstance(key, str) and _UNSTORABLE.search(key) for key in values.values()):
            return None
        # Reading to the end is what lets go of SQLite's snapshot.
        return next(iter(self.run(on, **values).fetchall()), None)
