"""Commits that are shared between campaigns, so that one sync to disk serves many commands."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from allsixes.store.direct import Direct

if TYPE_CHECKING:
    from allsixes.store.database import Database

_MOST_SHARING = 32
"""PostgreSQL slows down at 64 savepoints in a transaction."""
_SAVE, _GO_BACK = Direct("SAVEPOINT job"), Direct("ROLLBACK TO SAVEPOINT job")


@dataclass(slots=True)
class _Job:
    campaign: str
    work: Callable[[Connection], object]
    done: Callable[[Exception | None], object]
    asked: float
    error: Exception | None = None


class Commits:
    """Work is done under its campaign's write lock, and is answered once it has been synced.

    Whichever has the lock takes along what is waiting. Work that raises leaves nothing behind,
    and the rest of its commit goes ahead.
    """

    def __init__(self, database: "Database") -> None:
        self._database = database
        self._waiting: SimpleQueue[_Job | None] = SimpleQueue()
        self._threads: list[Thread] = []

    def start(
        self,
        campaign: str,
        work: Callable[[Connection], object],
        done: Callable[[Exception | None], object],
    ) -> None:
        """Both are called on another thread. `done` is given whatever kept it from being stored."""
        self._waiting.put(_Job(campaign, work, done, time.monotonic()))
        while len(self._threads) < self._database.writers:
            self._threads.append(thread := Thread(target=self._keep_committing, daemon=True))
            thread.start()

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
                job.done(self._database.too_busy())
            else:
                self._commit(job)
            del job  # Or an idle thread would keep a campaign in memory.

    def _commit(self, first: _Job) -> None:
        shared, passed_over = [first], []
        try:
            with self._database.writing(first.campaign) as connection:
                # It needs no savepoint: if it fails, nothing else has been taken on.
                first.work(connection)
                for job in self._taken():
                    shared.append(job)
                    if self._database.lock_at_once(connection, job.campaign):
                        self._do(job, connection)
                    else:
                        passed_over.append(shared.pop())
        except Exception as error:
            for job in shared:
                job.error = error
        for job in shared:
            job.done(job.error)
        # Each waits for its own lock, so that one busy campaign holds up no other.
        for job in passed_over:
            self._waiting.put(job)

    def _do(self, job: _Job, connection: Connection) -> None:
        _SAVE.run(connection)
        try:
            with self._database.errors_as_refusals():
                job.work(connection)
        except Exception as error:
            job.error = error
            try:
                _GO_BACK.run(connection)
            except Exception:
                # A full disk or a lost connection takes the whole transaction with it.
                raise error from None

    def _taken(self) -> Iterator[_Job]:
        for _ in range(min(self._waiting.qsize(), _MOST_SHARING)):
            with suppress(Empty):
                if (job := self._waiting.get_nowait()) is None:
                    self._waiting.put(None)
                    return
                yield job
