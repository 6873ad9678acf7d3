"""Adding and deleting campaigns in steps, so that nobody waits long for SQLite's one write lock.

Between its first step and its last a campaign is unlisted, which to everyone else is absent.
Whoever works on it holds a lease, and renews that at each step. One that has run out shows that
the program was killed, and any other may then clear the campaign away.
"""

import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, Table, func, select

from allsixes.errors import Error, StorageError
from allsixes.messages import msg
from allsixes.store import campaign_list
from allsixes.store.campaign_list import Listing
from allsixes.store.database import Database
from allsixes.store.direct import Direct
from allsixes.store.schema import campaigns, entries, metadata, pictures, settings, snapshots, words

LEASE = 120.0
"""In seconds. A step takes far less, even if it waits its longest for the lock."""
STEP = 400_000
"""Bytes, or one row if that is more."""
SPARE_MB = 16
"""Left free on the disk, since taking an import out again needs room in the write-ahead log."""

_ROW = 1_000
"""The bytes that take as long to write as a row's place in the indexes does."""
_BULK = {
    snapshots: (snapshots.c.number, snapshots.c.data),
    pictures: (pictures.c.digest, pictures.c.data),
    words: (words.c.number, words.c.words),
    entries: (entries.c.number, entries.c.events),
}
GROWING = tuple(_BULK)
WAYS_IN = tuple(t for t in metadata.sorted_tables if "campaign" in t.c and t not in _BULK)
"""A campaign's other tables: its tokens, channels and so on. An unlisted one has no rows there."""
_ABANDONED = Direct("SELECT id, unlisted FROM campaigns WHERE unlisted < :now")

Row = tuple[Table, Mapping[str, Any]]


def bring_in(
    database: Database,
    new: Sequence[Listing],
    rows: Iterable[Row],
    admit: Callable[[Connection], None],
) -> None:
    """All or nothing. The rows are of the `GROWING` tables, and are made with no lock held.

    `admit` runs in the transaction that lists the campaigns, just before, and may refuse them.
    """
    lease = _Lease(database, [each.id for each in new])
    try:
        for some, last in _steps(rows):
            if not last:
                _require_space(database)
            with lease.step() as connection:
                if lease.until is None:
                    campaign_list.add_unlisted(connection, new, lease.next)
                _insert(connection, some)
                if last:
                    admit(connection)
                    for each in new:
                        campaign_list.publish(connection, each)
    except BaseException:
        if lease.until is not None:
            with suppress(Error):
                _clear(lease)
        raise


def insert(connection: Connection, rows: Iterable[Row]) -> None:
    """However many, in this one transaction."""
    for some, _ in _steps(rows):
        _insert(connection, some)


def delete(database: Database, campaign: str) -> None:
    lease = _Lease(database, [campaign], lock=campaign)
    with lease.step() as connection:
        if not campaign_list.unlist(connection, campaign, lease.next):
            return
        connection.execute(settings.delete().where(settings.c.value == campaign))
        if _remove_some(database, connection, campaign):
            return
    # It is deleted by now, whoever comes to remove the rest.
    with suppress(StorageError):
        _clear(lease)


def clear_abandoned(database: Database) -> None:
    """What can't be cleared now, as in a database that is read-only, is left for another time."""
    with suppress(StorageError):
        with database.autocommit() as connection:
            abandoned = _ABANDONED.run(connection, now=time.time()).fetchall()
        lease = _Lease(database, [])
        for campaign, until in abandoned:
            lease.campaigns, lease.until = [campaign], until
            _clear(lease)


class _Lease:
    def __init__(self, database: Database, campaigns: list[str], lock: str = "") -> None:
        self.database, self.campaigns, self._lock = database, campaigns, lock
        self.until: float | None = None
        """As it is stored, which also shows whose it is. None until a step has stored one."""
        self.next = self._rested = 0.0

    @contextmanager
    def step(self) -> Iterator[Connection]:
        time.sleep(max(self._rested - time.monotonic(), 0))
        with self.database.writing(self._lock) as connection:
            began, self.next = time.monotonic(), time.time() + LEASE
            if self.until is not None:
                self._renew(connection)
            yield connection
        self.until = self.next
        if self.database.path:
            # Another program's writer sleeps between tries, for about as long as it has waited.
            ended = time.monotonic()
            self._rested = ended + min(ended - began, 0.1) + 0.005

    def _renew(self, connection: Connection) -> None:
        ours = (campaigns.c.id.in_(self.campaigns), campaigns.c.unlisted == self.until)
        renewed = connection.execute(campaigns.update().where(*ours).values(unlisted=self.next))
        if renewed.rowcount < len(self.campaigns):
            raise StorageError(
                msg("That was held up for so long that it was given up. Nothing was saved.")
            )


def _steps(rows: Iterable[Row]) -> Iterator[tuple[list[Row], bool]]:
    """Each with whether it is the last."""
    some: list[Row] = []
    room = STEP
    for table, row in rows:
        size = _ROW + len(row[_BULK[table][1].name] if table in _BULK else "")
        if some and size > room:
            yield some, False
            some, room = [], STEP
        some.append((table, row))
        room -= size
    yield some, True


def _insert(connection: Connection, rows: Iterable[Row]) -> None:
    by_table = defaultdict(list)
    for table, row in rows:
        by_table[table].append(row)
    for table, its in by_table.items():
        connection.execute(table.insert(), its)


def _require_space(database: Database) -> None:
    if database.path and shutil.disk_usage(database.path).free < SPARE_MB * 1024**2:
        raise database.disk_full()


def _clear(lease: _Lease) -> None:
    while lease.campaigns:
        with lease.step() as connection:
            if _remove_some(lease.database, connection, lease.campaigns[-1]):
                lease.campaigns.pop()


def _remove_some(database: Database, connection: Connection, campaign: str) -> bool:
    """Whether that was all of it."""
    # Someone who had just seen the campaign may add a token or a channel, but only between steps.
    connection.execute(select(campaigns.c.id).where(campaigns.c.id == campaign).with_for_update())
    for table in WAYS_IN:
        connection.execute(table.delete().where(table.c.campaign == campaign))
    room = STEP
    for table, (key, content) in _BULK.items():
        here = table.c.campaign == campaign
        sizes = select(key, func.length(content)).where(here).order_by(key).limit(STEP // _ROW + 1)
        for last, size in connection.execute(sizes).all():
            if (room := room - _ROW - size) < 0:
                connection.execute(table.delete().where(here, key <= last))
                return False
        connection.execute(table.delete().where(here))
    connection.execute(campaigns.delete().where(campaigns.c.id == campaign))
    database.forget(connection)
    return True
