"""The write path. Work is decided first, and the write lock is held only to store it."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Generic, TypeVar

from sqlalchemy import Connection

from allsixes.service.past import Past
from allsixes.service.replay import Replay
from allsixes.service.writer import Writer
from allsixes.store import pictures, snapshots
from allsixes.store.log import Log

T = TypeVar("T")


class Draft(Generic[T]):
    """It may be decided several times, and only the last counts."""

    result: T
    writer: Writer

    def __init__(self, campaign: str, work: Callable[[Writer], T], past: Past) -> None:
        self._campaign = campaign
        self._work = work
        self._past = past

    def decide(self, replay: Replay, *, assume_new: bool = False) -> None:
        """With `assume_new`, request ids are looked up only when it is stored."""
        self.after = replay.now.number
        self.writer = Writer(self._campaign, replay, self._past, [] if assume_new else None)
        self.result = self._work(self.writer)
        self._snapshots = self.writer.replay.snapshot_rows(self._campaign)

    def store(self, connection: Connection, newest: int, known: Replay) -> None:
        """Under the write lock. If another writer got there first, it is decided again."""
        log = Log(connection, self._campaign)
        if newest != self.after or any(log.requested(*each) for each in self.writer.unasked or ()):
            self._past.reading = lambda: nullcontext(log)
            self.decide(known.caught_up(log, newest).saved())
        if self.writer.rows:
            pictures.add(connection, self._campaign, self._past.new_pictures)
            log.append(self.writer.rows)
            snapshots.put(connection, self._snapshots)
