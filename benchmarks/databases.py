"""Throwaway databases that sync every commit, as a host's would."""

import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from tests import postgres_server


class Sqlite:
    pids = ()

    def __init__(self, path):
        self.place = path

    def size(self):
        with closing(sqlite3.connect(self.place)) as connection:
            pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return connection.execute(pages).fetchone()[0]


class Postgres:
    def __init__(self, server):
        self.server, self.place, self.pids = server, server.new_database(), (server.pid,)
        for setting in ("fsync", "synchronous_commit"):
            assert self._ask(f"SHOW {setting}") == "on"

    def size(self):
        return self._ask("SELECT pg_database_size(current_database())")

    def _ask(self, statement):
        return self.server.execute(statement, self.place)[0][0]


@contextmanager
def sqlite():
    with tempfile.TemporaryDirectory() as folder:
        yield Sqlite(Path(folder, "campaigns.db"))


@contextmanager
def postgres():
    server = postgres_server.start(durable=True)
    try:
        yield Postgres(server)
    finally:
        server.remove()
