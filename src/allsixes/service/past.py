"""A campaign's log as one command looks back through it, over all the tries that it takes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from allsixes.campaign.entry import Entry
from allsixes.service.replay import Replay
from allsixes.store import pictures
from allsixes.store.log import Log
from allsixes.store.pictures import Picture

_PAGE = 64


@dataclass
class Past:
    """It keeps what an undo has worked out, so that a second try has only new entries to do."""

    reading: Callable[[], AbstractContextManager[Log]]
    new_pictures: Sequence[Picture] = ()
    _examined: int = field(default=0, init=False)
    _refolded: Replay | None = field(default=None, init=False)

    def requested(self, seat: int, request: str) -> Entry | None:
        with self.reading() as log:
            return log.requested(seat, request)

    def entry(self, number: int) -> Entry | None:
        with self.reading() as log:
            return log.entry(number)

    def newest_first(self, after: int = 0) -> Iterator[Entry]:
        before = None
        while True:
            with self.reading() as log:
                page = log.page(_PAGE, after=after, before=before)
            yield from reversed(page)
            if len(page) < _PAGE:
                return
            before = page[0].number

    def unexamined(self, after: int) -> Iterator[Entry]:
        newest = self._examined
        for entry in self.newest_first(max(after, self._examined)):
            newest = max(newest, entry.number)
            yield entry
        self._examined = newest

    def refolded(self, replay: Replay, without: int) -> Replay:
        """Up to the same entry."""
        start = self._refolded
        if start is None or start.undoing != without or start.now.number > replay.now.number:
            start = replay.without(without)
        with self.reading() as log:
            self._refolded = start.caught_up(log, replay.now.number)
        return self._refolded

    def came_with(self, digest: str) -> bool:
        return any(each.digest == digest for each in self.new_pictures)

    def has_picture(self, digest: str) -> bool:
        if self.came_with(digest):
            return True
        with self.reading() as log:
            return pictures.has(log.connection, log.campaign, digest)
