"""PostgreSQL, which several servers and the bot can share."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as NoConnection

from allsixes.errors import Error, Invalid, Locked, ReadOnly, StorageError
from allsixes.messages import msg
from allsixes.store.database import Database, Notice, campaign_gone
from allsixes.store.direct import Direct, Driver
from allsixes.store.formats import migrate, stored_format
from allsixes.store.haste import about_to_wait
from allsixes.store.schema import FORMAT
from allsixes.store.sqlite import Sqlite
from allsixes.store.transfer import copy_campaigns

_KEY = "hashtextextended('allsixes ' || :campaign, 0)"
_LOCK = Direct(f"SELECT pg_advisory_xact_lock({_KEY})")
_LOCK_AT_ONCE = Direct(f"SELECT pg_try_advisory_xact_lock({_KEY})")
_NOTIFY = Direct("SELECT pg_notify('allsixes', :news)")
_SIZE = Direct("SELECT pg_database_size(current_database())")
_NOTICE = TypeAdapter(Notice)
_log = logging.getLogger("allsixes")
_CONNECTIONS = 16
# untranslated: PgBouncer's own texts, for which it has no error code but the general one
_POOLERS_WORDS = ("statement pooling", "unsupported startup parameter")
# Left to the system, a server that vanishes without a word is waited for a quarter of an hour.
_TIMEOUTS = {
    "connect_timeout": 5,
    "tcp_user_timeout": 15_000,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
}


class Postgres(Database):
    announces = True
    writers = _CONNECTIONS // 2

    def __init__(self, url: str, lock_wait: float) -> None:
        super().__init__(lock_wait)
        try:
            self._settings: dict[str, Any] = {**_TIMEOUTS, **conninfo_to_dict(url)}
        except psycopg.Error:
            # Its own message would quote the URL, password and all.
            raise Invalid(
                msg("That URL can't be read. Write postgresql://user:password@host/name.")
            ) from None
        self.where = (
            f"postgresql://{self._settings.get('host', '')}/{self._settings.get('dbname', '')}"
        )
        parts = (str(self._settings.get(part, "")) for part in ("host", "port", "dbname"))
        self.name = "-".join(re.findall(r"\w+", " ".join(("postgresql", *parts))))
        self._timeout = f"lock_timeout = {int(lock_wait * 1000)}"
        # Set in each transaction, since a pooler may give the next one another session.
        # A server that stalls inside a transaction mustn't hold its campaign's lock for ever.
        limits = f"SET LOCAL {self._timeout}; SET LOCAL idle_in_transaction_session_timeout='5min'"
        self._begin = Direct(f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {limits}")
        # Read committed, so that a writer sees what was written while it waited for the lock.
        self._begin_writing = Direct(f"BEGIN ISOLATION LEVEL READ COMMITTED; {limits}")
        # Each connection is tried before use, so that a restart of the server goes unnoticed.
        self._engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            pool_size=_CONNECTIONS,
            max_overflow=0,
            pool_timeout=lock_wait,
            pool_pre_ping=True,
        )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def autocommit(self) -> Iterator[Driver]:
        about_to_wait()
        with self.errors_as_refusals(), closing(self._engine.raw_connection()) as pooled:
            assert pooled.driver_connection is not None
            yield pooled.driver_connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction(self._begin) as connection:
            yield connection

    @contextmanager
    def writing(self, campaign: str = "") -> Iterator[Connection]:
        with self._transaction(self._begin_writing) as connection:
            _LOCK.run(connection, campaign=campaign)
            yield connection

    def lock_at_once(self, connection: Connection, campaign: str) -> bool:
        return _LOCK_AT_ONCE.row(connection, campaign=campaign) == (True,)

    def announce(self, connection: Connection | Driver, notice: Notice) -> None:
        _NOTIFY.run(connection, news=_NOTICE.dump_json(notice).decode())

    def listen(self, heard: Callable[[Notice], None], stop: Event) -> None:
        while not stop.is_set():
            with suppress(psycopg.Error), self._connect() as connection:
                if self._shares_sessions(connection):
                    self.announces = False
                    _log.warning(
                        "%s is behind a pooler in transaction mode, such as PgBouncer. Play works, "
                        "but a server can't show who has a page open on another server.",
                        self.where,
                    )
                    return
                connection.execute("LISTEN allsixes")
                while not stop.is_set():
                    for notice in connection.notifies(timeout=0.5):
                        with suppress(ValidationError):
                            heard(_NOTICE.validate_json(notice.payload))
            stop.wait(1)

    def size(self) -> int:
        with self.autocommit() as connection:
            return int(_SIZE.run(connection).fetchall()[0][0])

    def copy_to(self, path: Path) -> None:
        with closing(Sqlite(path, self.lock_wait)) as copy:
            copy_campaigns(self, copy)

    def _connect(self) -> psycopg.Connection[Any]:
        # In autocommit the driver leaves BEGIN to us.
        connection = psycopg.connect(**self._settings, autocommit=True)
        try:
            if _is_direct(connection):
                connection.execute(f"SET {self._timeout}")
            else:
                # Whatever is left in a pooler's session would be met by its next client.
                connection.prepare_threshold = None
        except psycopg.Error:
            connection.close()
            raise
        return connection

    def _shares_sessions(self, connection: psycopg.Connection[Any]) -> bool:
        """Whether a pooler lends a session for one transaction only, so that LISTEN is no use."""
        if _is_direct(connection):
            return False
        with self._connect() as other:
            ours, theirs = set(), set()
            for _ in range(4):
                ours |= {_session(connection), _session(connection)}
                theirs.add(_session(other))
        return ours == theirs or len(ours) > 1 or len(theirs) > 1

    def _prepare(self) -> None:
        with self.reading() as connection:
            if stored_format(connection, self.where) == FORMAT:
                return
        with self.writing() as connection:
            # Another server may have migrated while this one waited for the lock.
            if stored_format(connection, self.where) < FORMAT:
                migrate(connection)

    @contextmanager
    def errors_as_refusals(self) -> Iterator[None]:
        try:
            yield
        except NoConnection as error:
            raise self.too_busy() from error
        except DBAPIError as error:
            raise self._refusal(error.orig) from error
        except psycopg.Error as error:
            raise self._refusal(error) from error

    def _refusal(self, error: BaseException | None) -> Error:
        where, state = self.where, getattr(error, "sqlstate", None) or ""
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        # Waited too long, or chosen to end a deadlock.
        if state in ("55P03", "40P01"):
            return Locked(
                msg(
                    "The database {database} is locked by another program. Try again.",
                    database=where,
                )
            )
        if state == "23503":
            return campaign_gone()
        if state in ("25006", "42501"):
            return ReadOnly(
                msg(
                    "The database {database} is read-only for this user. Nothing was saved.",
                    database=where,
                )
            )
        if state == "53100":
            return self.disk_full()
        # Corrupt data or index, or a missing table or column.
        if state in ("XX001", "XX002", "42P01", "42703"):
            return self.damaged(cause)
        if any(words in cause for words in _POOLERS_WORDS):
            return StorageError(
                msg(
                    "The database {database} is behind a pooler, such as PgBouncer, that refuses: "
                    "{cause}. Use its session or transaction mode, with no options in the URL or "
                    "in PGOPTIONS.",
                    database=where,
                    cause=cause,
                )
            )
        if isinstance(error, psycopg.OperationalError):
            return StorageError(
                msg(
                    "The database {database} can't be reached: {cause}.",
                    database=where,
                    cause=cause,
                )
            )
        return self.unusable(cause)


def _session(connection: psycopg.Connection[Any]) -> int:
    ((process,),) = connection.execute("SELECT pg_backend_pid()", prepare=False)
    return int(process)


def _is_direct(connection: psycopg.Connection[Any]) -> bool:
    """A pooler greets its clients with a made-up process id."""
    return _session(connection) == connection.info.backend_pid
