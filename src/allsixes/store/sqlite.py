"""SQLite: one file, which programs on one machine can share."""

import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Event, Lock

from sqlalchemy import URL, Connection, create_engine
from sqlalchemy.exc import DBAPIError

from allsixes.errors import Damaged, Error, Locked, ReadOnly, StorageError
from allsixes.messages import msg
from allsixes.store import open_files
from allsixes.store.database import Database, Notice, campaign_gone
from allsixes.store.direct import Direct, Driver
from allsixes.store.formats import migrate, stored_format
from allsixes.store.haste import about_to_wait
from allsixes.store.schema import FORMAT

_BEGIN, _BEGIN_WRITING = Direct("BEGIN"), Direct("BEGIN IMMEDIATE")
_DELETIONS = Direct("PRAGMA user_version")
"""A number in the file's header, with which we count the campaigns deleted from it."""
_SIZE = Direct("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
# As one row, because sqlite3 hands the interpreter to other threads at each.
_ADDED = Direct(
    "SELECT (SELECT max(rowid) FROM entries), group_concat(campaign || ' ' || newest, ' ') FROM "
    "(SELECT campaign, max(number) newest FROM entries NOT INDEXED WHERE rowid > :seen GROUP BY 1)"
)
_POLL = 0.2
_PAGES_TO_A_SYNC = 512
"""Of a copy. A whole one that went to the disk at once would hold up every table's commits."""
_KEPT_OPEN = 8
# untranslated: SQLite's own texts, for which it has no error code but the general one
_SIGNS_OF_DAMAGE = ("no such table", "no such column", "has no column", "Could not decode")


class Sqlite(Database):
    def __init__(self, path: Path, lock_wait: float) -> None:
        super().__init__(lock_wait)
        self.path: Path = path
        self.where, self.name = str(path), path.stem
        # SQLite allows for one database being opened twice, but only under one name.
        if (other := open_files.database_of(path)) not in (None, open_files.real(path)):
            raise StorageError(
                msg(
                    "{path} is part of the database {database}, so it was left alone.",
                    path=str(path),
                    database=str(other),
                )
            )
        self._wiped: int | None = None
        """How many deletions are known to have left the disk. None until the file is ours."""
        self._turn = Lock()
        self._writer: Connection | None = None
        self._idle: deque[sqlite3.Connection] = deque(maxlen=_KEPT_OPEN)
        # The connection that was used last has the newest pages in its cache.
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            creator=self._connect,
            pool_size=_KEPT_OPEN,
            max_overflow=-1,
            pool_use_lifo=True,
        )
        self._release = open_files.hold(self, path)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise
        self._wiped = 0

    def close(self) -> None:
        # First, since its thread uses the writer's connection.
        self.commits.close()
        if writer := self._writer:
            self._writer = None
            writer.close()
        super().close()
        while self._idle:
            self._idle.pop().close()
        self._release()

    def size(self) -> int:
        with self.autocommit() as connection:
            return int(_SIZE.run(connection).fetchall()[0][0])

    def copy_to(self, path: Path) -> None:
        with (
            self.errors_as_refusals(),
            closing(self._connect()) as live,
            closing(sqlite3.connect(path)) as copy,
        ):
            copy.execute("PRAGMA fullfsync = ON")
            # One read for all the steps, or each write by others would start the copy again.
            live.execute("BEGIN")
            live.execute("SELECT count(*) FROM sqlite_master").fetchall()
            live.backup(copy, pages=_PAGES_TO_A_SYNC, progress=lambda *_: _sync(path))
        self._wipe()

    def listen(self, heard: Callable[[Notice], None], stop: Event) -> None:
        """A file can't announce anything, so this looks at the end of the table of entries."""
        seen = None
        while not stop.wait(_POLL):
            with suppress(StorageError), self.autocommit() as connection:
                ((last, news),) = _ADDED.run(connection, seen=seen).fetchall()
                seen, words = last or 0, (news or "").split()
                for campaign, number in zip(words[::2], words[1::2], strict=True):
                    heard(Notice(campaign, int(number)))

    def forget(self, connection: Connection) -> None:
        ((deletions,),) = _DELETIONS.run(connection).fetchall()
        connection.exec_driver_sql(f"PRAGMA user_version = {deletions + 1}")

    def faults(self) -> list[str]:
        with self.reading() as connection:
            found = connection.exec_driver_sql("PRAGMA integrity_check(10)").scalars()
            return [fault for fault in found if fault != "ok"]

    @contextmanager
    def autocommit(self) -> Iterator[Driver]:
        with self.errors_as_refusals():
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._connect()
            try:
                yield connection
            finally:
                self._idle.append(connection)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction(_BEGIN) as connection:
            yield connection
        self._wipe()

    @contextmanager
    def writing(self, campaign: str = "") -> Iterator[Connection]:
        about_to_wait()
        # SQLite makes writers sleep and try again, so this program's own queue here instead.
        if not self._turn.acquire(timeout=self.lock_wait):
            raise self._locked()
        try:
            with self.errors_as_refusals():
                # It is kept, since the pool takes longer to lend one than a roll takes to store.
                connection, self._writer = self._writer or self._engine.connect(), None
                try:
                    _BEGIN_WRITING.run(connection)
                    yield connection
                    ((deletions,),) = _DELETIONS.run(connection).fetchall()
                    connection.commit()
                    # SQLAlchemy commits only if one of the statements was its own.
                    connection.connection.commit()
                except BaseException:
                    connection.close()
                    raise
                self._writer = connection
        finally:
            self._turn.release()
        if deletions != self._wiped:
            self._wipe()

    def _wipe(self) -> None:
        """Empty the write-ahead log, if it may hold a deleted campaign.

        A read that is under way prevents that, and waiting for it would hold up every writer.
        So every program tries again after each of its transactions, until it succeeds.
        """
        if self._wiped is None:
            return
        with suppress(StorageError), self.autocommit() as connection:
            ((deletions,),) = _DELETIONS.run(connection).fetchall()
            if deletions == self._wiped:
                return
            with closing(self._connect()) as hasty:
                hasty.execute("PRAGMA busy_timeout = 0")
                # The first does the copying, and unlike the second it lets others write.
                busy, frames, copied = hasty.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                if busy or copied < frames:
                    return
                busy, _, _ = hasty.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not busy:
                self._wiped = deletions

    def _locked(self) -> Locked:
        return Locked(
            msg(
                "The database {database} is locked by another program. Close it and try again.",
                database=self.where,
            )
        )

    def _not_one(self) -> Damaged:
        return Damaged(
            msg(
                "The database {database} is damaged, or isn't a database at all.",
                database=self.where,
            )
        )

    def _connect(self) -> sqlite3.Connection:
        # With no isolation level the driver leaves BEGIN to us.
        connection = sqlite3.connect(
            self.path, self.lock_wait, isolation_level=None, check_same_thread=False
        )
        try:
            connection.execute("PRAGMA synchronous = FULL")
            # Without this, macOS leaves a commit in the drive's cache. Other systems ignore it.
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _prepare(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.is_dir():
                raise StorageError(
                    msg(
                        "{database} is a folder. Give the path of a database file.",
                        database=self.where,
                    )
                )
            # SQLite takes a file of one byte for an empty one, and would write over it.
            if self.path.is_file() and self.path.stat().st_size == 1:
                raise self._not_one()
        except OSError as error:
            raise StorageError(
                msg(
                    "Can't keep a database at {database}: {cause}.",
                    database=self.where,
                    cause=error.strerror,
                )
            ) from None
        with self.reading() as connection:
            if stored_format(connection, str(self.path)) == FORMAT:
                return
        self._use_wal()
        with self.writing() as connection:
            # Another process may have migrated while this one waited for the lock.
            if (old := stored_format(connection, self.where)) < FORMAT:
                if old:
                    self._keep_a_copy(old)
                migrate(connection)

    def _keep_a_copy(self, old: int) -> None:
        """Made under the write lock, so it is exactly what the migration starts from."""
        names = (f"{self.path.name}.format-{old}{f'.{n}' if n > 1 else ''}.bak" for n in count(1))
        backup = next(each for name in names if not (each := self.path.with_name(name)).exists())
        draft = backup.with_suffix(".part")
        try:
            draft.unlink(missing_ok=True)
            self.copy_to(draft)
            draft.replace(backup)
        except OSError as error:
            raise StorageError(
                msg(
                    "{database} needs upgrading, but can't be backed up first: {cause}.",
                    database=self.where,
                    cause=error.strerror,
                )
            ) from None

    def _use_wal(self) -> None:
        # SQLite doesn't wait for the lock that a change of journal mode needs.
        deadline = time.monotonic() + self.lock_wait
        while True:
            try:
                with self.autocommit() as connection:
                    Direct("PRAGMA journal_mode = WAL").row(connection)
                    return
            except Locked:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    @contextmanager
    def errors_as_refusals(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise self._refusal(error.orig) from error
        except sqlite3.Error as error:
            raise self._refusal(error) from error

    def _refusal(self, error: BaseException | None) -> Error:
        where, cause = self.where, str(error)
        code = getattr(error, "sqlite_errorcode", 0)
        if code == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
            return campaign_gone()
        if code & 0xFF == sqlite3.SQLITE_CORRUPT or any(s in cause for s in _SIGNS_OF_DAMAGE):
            return self.damaged(cause)
        match code & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return self._locked()
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                return ReadOnly(
                    msg(
                        "The database {database} is read-only, or its folder is. "
                        "Nothing was saved.",
                        database=where,
                    )
                )
            case sqlite3.SQLITE_CANTOPEN:
                return StorageError(
                    msg(
                        "The database {database} can't be opened. "
                        "Is it, or its folder, unreadable or read-only?",
                        database=where,
                    )
                )
            case sqlite3.SQLITE_FULL:
                return self.disk_full()
            case sqlite3.SQLITE_NOTADB:
                return self._not_one()
            case _:
                return self.unusable(cause)


def _sync(copy: Path) -> None:
    """This only sets a pace. SQLite syncs the copy itself at the end, and reports any failure."""
    with suppress(OSError), copy.open("ab") as file:
        os.fsync(file.fileno())
