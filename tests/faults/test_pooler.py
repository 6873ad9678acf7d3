"""PostgreSQL through a real PgBouncer."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from allsixes import errors
from allsixes.campaign.registry import read_command
from allsixes.service.library import Library, Notice
from tests.web.hearing import hear

pytestmark = pytest.mark.parametrize("either_db", ["postgres"], indirect=True)

NOTE = read_command("note", {"text": "more"})


@pytest.fixture
def pooled(postgres, db, monkeypatch):
    with postgres.pooled(db, "transaction") as url:
        monkeypatch.setenv("ALLSIXES_DB", url)
        yield url


def test_programs_write_side_by_side_and_leave_nothing_in_its_sessions(pooled, postgres):
    def write(_):
        with closing(Library()) as library:
            table = library.open("Heist")
            return [table.send(NOTE)[0].number for _ in range(15)]

    with closing(Library()) as library:
        library.create("Heist", "cogs", {})
    with ThreadPoolExecutor(3) as pool:
        numbers = [number for each in pool.map(write, range(4)) for number in each]
    assert sorted(numbers) == list(range(2, 62))
    left = "SELECT current_setting('lock_timeout'), (SELECT count(*) FROM pg_prepared_statements)"
    assert postgres.execute(left, pooled) == [("0", 0)]


def test_a_writer_still_gives_up_on_a_lock(pooled):
    with closing(Library(lock_wait=0.1)) as library, closing(Library()) as holder:
        table = library.create("Heist", "cogs", {})
        with holder.database.writing(table.id), pytest.raises(errors.Locked):
            table.send(NOTE)


def test_news_reaches_another_server_and_the_host_is_told_of_the_pooler(pooled, serve):
    one, other = serve(), serve()
    table = one.new_table()
    with other.socket(table) as page:
        hear(page, board="Grub")
        assert one.send(table, "shoes.create", name="Mab", adjective="a", profession="b").is_success
        hear(page, board="Mab")
    assert "PgBouncer" in one.log.read_text()
    assert "canary" not in one.log.read_text()


def test_notices_pass_in_session_mode(postgres, db):
    heard, stop = threading.Event(), threading.Event()
    with postgres.pooled(db, "session") as url, closing(Library(url)) as library:
        listener = threading.Thread(
            target=library.database.listen, args=(lambda _: heard.set(), stop)
        )
        listener.start()
        while listener.is_alive() and not heard.wait(0.05):
            library.announce([Notice("any")])
        stop.set()
        listener.join()
        assert heard.is_set()


@pytest.mark.parametrize(
    ("mode", "more"), [("statement", ""), ("transaction", "?options=-c%20jit%3Doff")]
)
def test_what_it_refuses_is_put_down_to_it(postgres, db, mode, more):
    with postgres.pooled(db, mode) as url, pytest.raises(errors.StorageError, match="PgBouncer"):
        Library(url + more)
