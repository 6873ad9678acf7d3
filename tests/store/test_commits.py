"""Commits that campaigns share, on both databases."""

import threading
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager

import pytest
from sqlalchemy import event, text

from allsixes.errors import Illegal, Locked, StorageError
from allsixes.service.library import Library


@pytest.fixture
def database(either_db, migrated):
    with closing(Library()) as library:
        yield library.database


def storing(name, then=None):
    def work(connection):
        connection.execute(text("INSERT INTO settings VALUES (:name, '')"), {"name": name})
        if then:
            raise then
        return name

    return work


def start(database, campaign, work):
    answer, results = Future(), []

    def done(error):
        answer.set_exception(error) if error else answer.set_result(*results)

    database.commits.start(campaign, lambda connection: results.append(work(connection)), done)
    return answer


def stored(database):
    with database.reading() as connection:
        return set(connection.scalars(text("SELECT name FROM settings")))


@contextmanager
def all_threads_busy(database):
    """What is started meanwhile goes into one commit, since only one thread is let go."""
    gates, arrived = [threading.Event() for _ in range(database.writers)], threading.Semaphore(0)
    with ExitStack() as stack:
        for n, gate in enumerate(gates):
            stack.callback(gate.set)
            start(database, f"busy {n}", lambda _, g=gate: (arrived.release(), g.wait(30)))
            assert arrived.acquire(timeout=30)
        yield gates[0].set


def test_a_failure_in_a_shared_commit_leaves_nothing_and_harms_no_other(database):
    commits = []
    event.listen(database._engine, "commit", commits.append)
    works = [storing("a"), storing("b", Illegal("No")), storing("a"), storing("c", KeyError())]
    with all_threads_busy(database) as let_go:
        first, refused, clashing, broken, last = (
            start(database, str(n), work) for n, work in enumerate([*works, storing("d")])
        )
        let_go()
        assert (first.result(30), last.result(30), len(commits)) == ("a", "d", 1)
    assert isinstance(refused.exception(), Illegal)
    assert isinstance(clashing.exception(), StorageError)
    assert isinstance(broken.exception(), KeyError)
    assert stored(database) == {"a", "d"}


def test_nothing_is_answered_before_it_is_committed(database):
    seen = []
    with all_threads_busy(database) as let_go:
        first = start(database, "one", storing("a"))
        first.add_done_callback(lambda _: seen.append(stored(database)))
        last = start(database, "two", storing("b"))
        let_go()
        last.result(30)
    assert seen == [{"a", "b"}]


def test_when_the_transaction_is_lost_nobody_is_told_that_theirs_was_stored(database):
    def lose(connection):
        connection.exec_driver_sql("ROLLBACK")
        raise StorageError("The disk is full")

    with all_threads_busy(database) as let_go:
        answers = [start(database, "one", work) for work in (storing("a"), lose)]
        later = start(database, "two", storing("b"))
        let_go()
        assert [str(each.exception(30)) for each in answers] == ["The disk is full"] * 2
    assert (later.result(30), stored(database)) == ("b", {"b"})


@pytest.mark.parametrize("either_db", ["postgres"], indirect=True)
def test_a_campaign_that_another_server_has_locked_holds_up_no_other(database):
    with closing(Library()) as other, all_threads_busy(database) as let_go:
        with other.database.writing("held"):
            held = start(database, "held", storing("a"))
            free = start(database, "free", storing("b"))
            let_go()
            assert (free.result(30), held.done()) == ("b", False)
        assert held.result(30) == "a"


def test_a_queue_behind_a_lock_gives_up_together(either_db, migrated, monkeypatch):
    with closing(Library(lock_wait=0.1)) as library, closing(Library()) as other:
        database, tries = library.database, []
        writing = database.writing
        monkeypatch.setattr(database, "writing", lambda id_: tries.append(id_) or writing(id_))
        with other.database.writing("held"):
            answers = [start(database, "held", storing(str(n))) for n in range(60)]
            assert all(isinstance(each.exception(30), Locked) for each in answers)
    assert len(tries) < 30
