"""Commits that are shared between campaigns, so that one sync to disk serves many commands."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import Connection

from allsixes.store.direct import Direct

if TYPE_CHECKING:
    from allsixes.store.database import Database

T = TypeVar("T")

_MOST_SHARING = 32
"""PostgreSQL slows down at 64 savepoints in a transaction."""
_SAVE, _GO_BACK = Direct("SAVEPOINT job"), Direct("ROLLBACK TO SAVEPOINT job")


@dataclass(slots=True)
class _Job:
    campaign: str
    work: Callable[[Connection], Any]
    asked: float = field(default_factory=time.monotonic)
    answer: Future[Any] = field(default_factory=Future)
    result: Any = None
    error: BaseException | None = None


class Commits:
    """Work is done under its campaign's write lock, and is answered once it has been synced.

    Work that raises leaves nothing behind, and the rest of its commit goes ahead.
    """

    def __init__(self, database: "Database") -> None:
        self._database = database
        self._waiting: SimpleQueue[_Job | None] = SimpleQueue()
        self._threads: list[Thread] = []

    def run(self, campaign: str, work: Callable[[Connection], T]) -> T:
        """On this thread."""
        job = _Job(campaign, work)
        self._commit(job)
        result: T = job.answer.result()
        return result

    def start(self, campaign: str, work: Callable[[Connection], T]) -> Future[T]:
        """On another thread, with whatever else is waiting by the time that it has the lock."""
        job = _Job(campaign, work)
        job.answer.set_running_or_notify_cancel()
        self._waiting.put(job)
        while len(self._threads) < self._database.writers:
            self._threads.append(thread := Thread(target=self._keep_committing, daemon=True))
            thread.start()
        return job.answer

    def close(self) -> None:
        """Once all that was started is done."""
        threads, self._threads = self._threads, []
        for _ in threads:
            self._waiting.put(None)
        for thread in threads:
            thread.join()

    def _keep_committing(self) -> None:
        while job := self._waiting.get():
            if time.monotonic() - job.asked > self._database.lock_wait:
                job.answer.set_exception(self._database.too_busy())
            else:
                self._commit(job)
            del job  # Or an idle thread would keep a campaign in memory.

    def _commit(self, first: _Job) -> None:
        shared, passed_over = [first], []
        try:
            with self._database.writing(first.campaign) as connection:
                # It needs no savepoint: if it fails, nothing else has been taken on.
                first.result = first.work(connection)
                for job in self._taken():
                    shared.append(job)
                    if self._database.lock_at_once(connection, job.campaign):
                        self._do(job, connection)
                    else:
                        passed_over.append(shared.pop())
        except BaseException as error:
            for job in shared:
                job.error = error
        for job in shared:
            if job.error:
                job.answer.set_exception(job.error)
            else:
                job.answer.set_result(job.result)
        # Each waits for its own lock, so that one busy campaign holds up no other.
        for job in passed_over:
            self._waiting.put(job)

    def _do(self, job: _Job, connection: Connection) -> None:
        _SAVE.run(connection)
        try:
            with self._database.errors_as_refusals():
                job.result = job.work(connection)
        except Exception as error:
            job.error = error
            try:
                _GO_BACK.run(connection)
            except Exception:
                # A full disk or a lost connection takes the whole transaction with it.
                raise error from None

    def _taken(self) -> Iterator[_Job]:
        with suppress(Empty):
            for _ in range(min(self._waiting.qsize(), _MOST_SHARING)):
                if (job := self._waiting.get_nowait()) is None:
                    self._waiting.put(None)
                    return
                yield job
