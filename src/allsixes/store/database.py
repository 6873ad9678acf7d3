"""What the service needs of a database, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from sqlalchemy import Connection, Engine

from allsixes.errors import Damaged, Locked, NotFound, StorageError
from allsixes.messages import msg
from allsixes.store.commits import Commits
from allsixes.store.direct import Direct, Driver
from allsixes.store.haste import about_to_wait

LOCK_WAIT = 10.0
"""Seconds for which a writer waits its turn."""


@dataclass(frozen=True)
class Notice:
    """That something has changed at a table: with no more said, its invitation or its tokens."""

    campaign: str
    number: int | None = None
    """The newest entry."""
    room: str | None = None
    here: Sequence[int] = ()
    """The seats that have a page open in that room, which is on one server."""


def campaign_gone() -> NotFound:
    """For a row that a foreign key refuses. Every such key names a campaign."""
    return NotFound(msg("That campaign has been deleted."))


class Database(ABC):
    where: str
    """For messages. It never holds a password."""
    name: str
    """For the names of files. It tells this one from its neighbours."""
    path: Path | None = None
    announces = False
    """Whether `announce` reaches other programs."""
    writers = 1
    """How many transactions are worth having under way at once."""
    _engine: Engine

    def __init__(self, lock_wait: float) -> None:
        self.lock_wait = lock_wait
        self.commits = Commits(self)

    def close(self) -> None:
        self.commits.close()
        self._engine.dispose()

    @abstractmethod
    def autocommit(self) -> AbstractContextManager[Driver]:
        """For one direct statement, which needs no transaction."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """One consistent moment."""

    @abstractmethod
    def writing(self, campaign: str = "") -> AbstractContextManager[Connection]:
        """Holds a lock from the start, so that what it reads stays true.

        Writers of the same `campaign` take turns, and so do those that name none.
        """

    def lock_at_once(self, connection: Connection, campaign: str) -> bool:
        """Take another campaign's lock for this transaction, unless that means waiting."""
        return True

    def too_busy(self) -> Locked:
        return Locked(msg("The database {database} is too busy. Try again.", database=self.where))

    def disk_full(self) -> StorageError:
        words = msg(
            "The database {database} can't grow: the disk is full. Nothing was saved.",
            database=self.where,
        )
        return StorageError(words)

    def damaged(self, cause: str) -> Damaged:
        words = msg(
            "The database {database} is damaged: {cause}. Restore it from a backup.",
            database=self.where,
            cause=cause,
        )
        return Damaged(words)

    def unusable(self, cause: str) -> StorageError:
        words = msg(
            "The database {database} can't be read or written: {cause}.",
            database=self.where,
            cause=cause,
        )
        return StorageError(words)

    def announce(self, connection: Connection | Driver, notice: Notice) -> None:
        """Tell other programs, once the transaction commits."""
        return

    @abstractmethod
    def listen(self, heard: Callable[[Notice], None], stop: Event) -> None:
        """Passes on what other programs write, and may miss some. It returns early if it can't."""

    def forget(self, connection: Connection) -> None:
        """Leave as little trace as it can of what this transaction deletes."""
        return

    def faults(self) -> list[str]:
        """What the database itself finds wrong with its files."""
        return []

    @abstractmethod
    def size(self) -> int:
        """In bytes, roughly what a copy takes."""

    @abstractmethod
    def copy_to(self, path: Path) -> None:
        """A SQLite file of one consistent moment, while others go on writing."""

    @abstractmethod
    def errors_as_refusals(self) -> AbstractContextManager[None]:
        """Turns the driver's failures into refusals."""

    @contextmanager
    def _transaction(self, begin: Direct) -> Iterator[Connection]:
        about_to_wait()
        with self.errors_as_refusals(), self._engine.begin() as connection:
            begin.run(connection)
            yield connection
