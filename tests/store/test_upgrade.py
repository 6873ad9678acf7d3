"""The database of release 0.1.0, in format 3, upgraded on SQLite and on PostgreSQL."""

import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import MetaData, create_engine

from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER
from allsixes.service.integrity import check
from allsixes.service.library import Library
from allsixes.service.search import search
from allsixes.store.formats import migrate
from allsixes.store.schema import FORMAT_TABLE
from tests.files.moves import FIXTURES, as_json, bring, exported, send
from tests.files.test_compatibility import facts

OLD = FIXTURES / "databases" / "format_3.sqlite"


@pytest.fixture
def old(either_db):
    """An engine on a database in format 3, with the fixture's rows."""
    url = str(either_db).replace("postgresql:", "postgresql+psycopg:")
    engine, tables = create_engine(url if "://" in url else f"sqlite:///{url}"), MetaData()
    with (
        engine.begin() as connection,
        closing(sqlite3.connect(f"file:{OLD}?immutable=1", uri=True)) as source,
    ):
        migrate(connection, 3)
        tables.reflect(connection)
        source.row_factory = sqlite3.Row
        for table in (each for each in tables.sorted_tables if each.name != FORMAT_TABLE):
            if rows := [dict(row) for row in source.execute(f"SELECT * FROM {table.name}")]:
                connection.execute(table.insert(), rows)
    yield engine
    engine.dispose()


def found(table, seat, typed):
    return [entry.number for entry, _ in search(table, table.view(seat), typed).entries]


def test_it_opens_whole_and_its_old_entries_can_be_searched(old, either_db):
    expected = json.loads(OLD.with_suffix(".expected").read_bytes())
    with closing(Library(either_db)) as library:
        assert [each.fault for each in check(library)] == [None] * len(expected)
        for name, then in expected.items():
            table = library.open(name)
            assert facts(as_json(table), then) == facts(then, then)
            assert found(table, ONLOOKER.id, "to be CONTINUED") == [then["log"][-1]["entry"]]
            assert set(found(table, GM.id, "canary")) - set(found(table, ONLOOKER.id, "canary"))
            copy = bring(library, exported(table).encode(), f"Copy of {name}").table
            for seat in (GM.id, ONLOOKER.id):
                for typed in ("canary", "rope", "cafe"):
                    assert found(table, seat, typed) == found(copy, seat, typed)
            seat = send(table, "seat.add", name="Newcomer").number
            whisper = send(table, "whisper", text="turnip", seats=[seat]).number
            assert found(table, seat, "turnip") == [whisper]


@pytest.mark.parametrize("words", ["", r"\ud800", r"\u0000"], ids=["cut", "broken", "null"])
def test_a_damaged_entry_keeps_no_other_campaign_from_the_upgrade(old, either_db, words):
    events = f'[{{"type": "said", "audience": "table", "text": "{words}"}}]' if words else "[{"
    with old.begin() as connection:
        connection.exec_driver_sql(
            f"UPDATE entries SET events = '{events}' WHERE number = 5 "
            "AND campaign = (SELECT min(id) FROM campaigns)"
        )
    with closing(Library(either_db)) as library:
        assert sorted(bool(each.fault) for each in check(library)) == [False, False, True]
