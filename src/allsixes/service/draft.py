"""The write path. Work is decided first, and the write lock is held only to store it."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Generic, TypeVar

from allsixes.errors import Damaged
from allsixes.messages import msg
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
        """With `assume_new`, a repeated request is noticed only when it is stored."""
        self.after = replay.now.number
        self.writer = Writer(self._campaign, replay, self._past, assume_new)
        self.result = self._work(self.writer)
        self._snapshots = self.writer.replay.snapshot_rows(self._campaign)

    def store(self, log: Log) -> bool:
        """Under the write lock. False if the log has moved on, or has the request already."""
        rows = self.writer.rows
        if not (rows and log.append_if_next(rows)):
            return False
        pictures.add(log.connection, self._campaign, self._past.new_pictures)
        snapshots.put(log.connection, self._snapshots)
        return True

    def store_afresh(self, log: Log, replay: Replay) -> None:
        """With the lock held while it is decided, so that nobody can get in first again."""
        self._past.reading = lambda: nullcontext(log)
        self.decide(replay)
        if self.writer.rows and not self.store(log):
            raise Damaged(
                msg("The database is damaged: entry {entry} can't be added.", entry=self.after + 1)
            )
