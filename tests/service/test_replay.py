"""What a table keeps in memory never differs from what the database holds."""

from contextlib import closing
from itertools import product

import pytest
from sqlalchemy import text

from allsixes.campaign import reports
from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import NotFound
from allsixes.service.library import Library
from allsixes.store.log import Log


@pytest.fixture
def library(either_db):
    with closing(Library()) as library:
        yield library


def send(table, kind, **fields):
    return table.send(read_command(kind, fields))[0].number


def test_any_span_of_the_log_is_as_the_database_has_it(library):
    table = library.create("Heist", "cogs", {})
    public, private = ("note", {"text": "a"}), ("note", {"text": "b", "private": True})
    steps = [public, private, ("undo", {}), private, ("reveal", {"entry": 5}), private]
    for kind, fields in [*steps, *[public] * 8]:
        newest = send(table, kind, **fields)
        views = table.view(), table.view(ONLOOKER.id)
        for view, back, limit in product(views, (0, 1, 2, 8, 9), (0, 1, 30)):
            after, gm = max(newest - back, 0), view.seat.gm
            with library.database.reading() as connection:
                stored = Log(connection, table.id).page(
                    limit, after=after, seat=GM if gm else ONLOOKER
                )
            assert table.log(view, limit, after=after) == [entry.seen(gm=gm) for entry in stored]


@pytest.mark.parametrize("first", ["reads", "writes"])
def test_a_backup_put_back_under_an_open_table_is_played_on_from_where_it_ends(library, first):
    table = library.create("Heist", "cogs", {})
    for _ in range(3):
        send(table, "counter", name="coins", add=1)
    with library.database.writing() as connection:
        for part in ("entries", "words"):
            connection.execute(text(f"DELETE FROM {part} WHERE number > 2"))
    if first == "reads":
        assert table.view().number == 2
    assert send(table, "counter", name="coins", add=1) == 3
    assert reports.of_counters(table.view(), None)[0]["value"] == 2


def test_a_campaign_that_another_program_deleted_is_neither_read_nor_written(library):
    table = library.create("Heist", "cogs", {})
    with closing(Library()) as other:
        other.delete(table.id)
    with pytest.raises(NotFound, match="has been deleted"):
        table.view()
    with pytest.raises(NotFound, match="has been deleted"):
        send(table, "note", text="a")


def test_a_view_knows_what_it_has_seen_undone_even_where_memory_is_behind(library):
    table = library.create("Heist", "cogs", {})
    note = send(table, "note", text="a")
    with closing(Library()) as other:
        send(other.table(table.id), "undo")
        view = other.table(table.id).view()
    assert table.log(view, 1, after=note - 1, before=note + 1)[0].undone
