import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import URL, create_engine, inspect, select

from allsixes.campaign import codec
from allsixes.campaign.settings import START, start
from allsixes.games.catalog import games
from allsixes.service.library import Library
from allsixes.store import sqlite
from allsixes.store.formats import migrate, stored_format
from allsixes.store.schema import FORMAT, FORMAT_TABLE, campaigns, entries, metadata

OLD = {"id": "id", "name": "Old", "folded_name": "old", "game": "cogs"}


@contextmanager
def connected(path):
    engine = create_engine(URL.create("sqlite", database=str(path)))
    with engine.begin() as connection:
        yield connection
    engine.dispose()


def test_the_migrations_yield_exactly_the_schema(db):
    Library(db).close()
    with connected(db) as connection:
        context = MigrationContext.configure(connection, opts={"version_table": FORMAT_TABLE})
        assert compare_metadata(context, metadata) == []
        assert stored_format(connection, "") == FORMAT
        # Alembic doesn't compare primary keys.
        for name, table in metadata.tables.items():
            key = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


@pytest.mark.parametrize("old", range(1, FORMAT + 1))
def test_a_campaign_in_each_format_opens(db, old):
    with connected(db) as connection:
        migrate(connection, old)
        connection.execute(campaigns.insert(), OLD)
        started = start("Old", games()["cogs"], {"eyes_decide": False})
        # Only the columns that every format has.
        row = {"campaign": "id", "number": 1, "at": datetime.now(UTC).isoformat(), "seat": 1}
        row |= {"command": START, "public": True, "events": json.dumps(codec.encode([started]))}
        connection.execute(entries.insert(), row)
    with closing(Library(db)) as library, library.database.reading() as connection:
        assert library.open("Old").view().campaign.rules["eyes_decide"] is False
        assert stored_format(connection, "") == FORMAT


def test_an_interrupted_migration_leaves_nothing_half_done(db, monkeypatch):
    def interrupted(connection):
        migrate(connection)
        raise KeyboardInterrupt

    monkeypatch.setattr(sqlite, "migrate", interrupted)
    with pytest.raises(KeyboardInterrupt):
        Library(db)
    with connected(db) as connection:
        assert inspect(connection).get_table_names() == []


def test_a_commit_is_synced_to_a_write_ahead_log(db):
    with closing(Library(db)) as library, library.database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL


def test_threads_can_make_databases_side_by_side(tmp_path):
    def make(number):
        with closing(Library(tmp_path / f"{number}.db")) as library:
            return library.create("New", "cogs", {}).view().number

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(make, range(12))) == [1] * 12


def test_an_old_database_is_copied_once_before_two_programs_upgrade_it_together(db):
    with connected(db) as connection:
        migrate(connection, 1)
        connection.execute(campaigns.insert(), OLD)
    line = [sys.executable, "-m", "allsixes", "campaigns"]
    programs = [subprocess.Popen(line, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert ["Old" in each.communicate()[0] for each in programs] == [True, True]
    (backup,) = db.parent.glob("*.bak")
    with connected(backup) as connection:
        assert stored_format(connection, "") == 1
        assert connection.scalars(select(campaigns.c.name)).all() == ["Old"]
