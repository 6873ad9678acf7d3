"""The write path. Work is decided first, and the write lock is held only to store it."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from typing import Generic, TypeVar

from sqlalchemy import Connection

from allsixes.errors import Damaged, Illegal
from allsixes.messages import language, msg, speaking
from allsixes.service.open_log import OpenLog
from allsixes.service.past import Past
from allsixes.service.replay import Replay
from allsixes.service.writer import Writer
from allsixes.store import pictures, snapshots
from allsixes.store.database import Notice
from allsixes.store.log import Log
from allsixes.store.pictures import Picture

T = TypeVar("T")

BRIEF = 0.05
"""Seconds of work that may be done again under the write lock, while other tables wait."""
TRIES = 5


class Draft(Generic[T]):
    """If another writer gets in first it is decided again, and only the last time counts."""

    def __init__(
        self,
        log: OpenLog,
        work: Callable[[Writer], T],
        new_pictures: Iterable[Picture] = (),
        *,
        from_memory: bool = False,
    ) -> None:
        """`from_memory` asks the database nothing, so it may refuse what it shouldn't."""
        # It may be decided again on the thread that commits, and typed names are in a language.
        self._log, self._work, self._spoken = log, work, language()
        self._past = Past(log.reading, list(new_pictures))
        self._decide(log.replay if from_memory else log.current(), assume_new=from_memory)

    def store(self) -> T:
        for _ in range(TRIES):
            if not self._writer.rows:
                return self.result
            store = self._store if self._took < BRIEF else self._store_if_next
            with self._log.database.writing(self._log.campaign) as connection:
                stored = store(connection)
            if stored:
                self._adopt()
                return self.result
            self._decide(self._log.current())
        raise Illegal(
            msg("The table kept playing while that was worked out. Try again at a quiet moment.")
        )

    def store_together(self) -> asyncio.Future[T]:
        """In a commit that other campaigns may share. It is for brief work."""
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[T] = loop.create_future()

        def give(error: Exception | None) -> None:
            if answer.cancelled():
                return
            if error:
                answer.set_exception(error)
            else:
                answer.set_result(self.result)

        def done(error: Exception | None) -> None:
            if not error:
                self._adopt()
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(give, error)

        self._log.database.commits.start(self._log.campaign, self._store, done)
        return answer

    def _decide(self, replay: Replay, *, assume_new: bool = False) -> None:
        began, campaign = time.thread_time(), self._log.campaign
        self._writer = Writer(campaign, replay, self._past, assume_new)
        with speaking(self._spoken):
            self.result = self._work(self._writer)
        self._snapshots = self._writer.replay.snapshot_rows(campaign)
        self._took = time.thread_time() - began

    def _store(self, connection: Connection) -> bool:
        if self._store_if_next(connection):
            return True
        log, newest = Log(connection, self._log.campaign), self._log.newest(connection)
        self._past.reading = lambda: nullcontext(log)
        self._decide(self._log.replay.caught_up(log, newest).saved())
        if self._writer.rows and not self._store_if_next(connection):
            raise Damaged(
                msg("The database is damaged: entry {entry} can't be added.", entry=newest + 1)
            )
        return True

    def _store_if_next(self, connection: Connection) -> bool:
        """False if the log has moved on, or has the request already."""
        campaign, rows = self._log.campaign, self._writer.rows
        if not (rows and Log(connection, campaign).append_if_next(rows)):
            return False
        pictures.add(connection, campaign, self._past.new_pictures)
        snapshots.put(connection, self._snapshots)
        self._log.database.announce(connection, Notice(campaign, self._writer.now.number))
        return True

    def _adopt(self) -> None:
        """Only once it is committed."""
        self._log.replay = self._writer.replay.saved()
