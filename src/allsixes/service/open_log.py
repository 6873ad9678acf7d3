"""One campaign's replay, kept in step with its log whoever writes to that."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock
from typing import Any

from sqlalchemy import Connection

from allsixes.errors import Error, NotFound
from allsixes.games.game import Game
from allsixes.messages import msg
from allsixes.service.replay import Replay
from allsixes.store import campaign_list, snapshots
from allsixes.store.campaign_list import Listing
from allsixes.store.database import Database
from allsixes.store.direct import Driver
from allsixes.store.haste import about_to_wait
from allsixes.store.log import Log

LONG = 1_000
"""Entries. A server leaves the folding of more than this to another process."""

Helper = Callable[[str], None]
"""Opens the campaign with this id in another process, which leaves snapshots for this one."""


class OpenLog:
    def __init__(
        self, database: Database, listing: Listing, game: Game[Any], helper: Helper | None
    ) -> None:
        self.database, self.campaign = database, listing.id
        self._name, self._helper = listing.name, helper
        self.replay = Replay.before_play(game)
        """It is immutable, and an older one in place of a newer is only caught up again."""
        # Readers take turns so that a long log is folded once.
        self._folding = Lock()

    def current(self) -> Replay:
        with self.database.autocommit() as connection:
            newest = self.newest(connection)
        if newest and (replay := self.replay).now.number == newest:
            return replay
        about_to_wait()
        with self._folding:
            return self._caught_up(self._helper)

    @contextmanager
    def reading(self) -> Iterator[Log]:
        with self.database.reading() as connection:
            self.newest(connection)
            yield Log(connection, self.campaign)

    def newest(self, connection: Connection | Driver) -> int:
        newest = campaign_list.newest_number(connection, self.campaign)
        if newest is None:
            raise NotFound(msg("The campaign {name} has been deleted.", name=self._name))
        return newest

    def _caught_up(self, helper: Helper | None) -> Replay:
        # Taken before the database's moment begins, so that only a restored backup is behind it.
        replay = self.replay
        with self.database.reading() as connection:
            log, newest = Log(connection, self.campaign), self.newest(connection)
            replay = replay.start(log, newest)
            behind = newest - replay.now.number
            if not (helper and behind > LONG):
                helper, replay = None, replay.finished(log, newest)
        if helper:
            helper(self.campaign)
            return self._caught_up(None)
        self.replay = replay.saved()
        # Writers store snapshots as they go, so a longer fold means that those are of no use.
        if behind > 2 * snapshots.EVERY and (rows := replay.snapshot_rows(self.campaign)):
            with suppress(Error), self.database.writing(self.campaign) as connection:
                self.newest(connection)
                snapshots.put(connection, rows)
        return replay.saved()
