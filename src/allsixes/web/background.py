"""Long work on campaigns, done in other processes so that no other table waits for it."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from allsixes.errors import Error
from allsixes.messages import msg
from allsixes.service.library import Library
from allsixes.service.table import Table
from allsixes.web.processes import Processes

T = TypeVar("T")
A = TypeVarTuple("A")

SHORT_LOG = 300
SMALL_FILE = 16 * 1024
"""Up to these many entries or bytes, work stays on its thread: a process takes longer to start."""


class Background:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._processes = Processes(
            most=3,
            queue=16,
            busy=msg("The server has a lot of long work to do. Try again in a moment."),
            interrupted=msg("That was interrupted before it could answer. Try again."),
        )

    def run(self, work: Callable[[Library, *A], T], *args: *A, whose: object = None) -> T:
        """Waits for `work`, which is given a library of its own on the same database.

        Its arguments and its result are pickled, so whatever is large should go in a file.
        Jobs with the same `whose` take turns, which leaves room for other tables' jobs.
        """
        place, lock_wait = self._library.place, self._library.database.lock_wait
        return self._processes.run(_with_library, place, lock_wait, work, args, whose=whose)

    def on_log(self, work: Callable[[Table, *A], T], table: Table, *args: *A) -> T:
        """For work that grows with this table's log."""
        if table.view().number <= SHORT_LOG:
            return work(table, *args)
        return self.run(_with_table, table.id, work, args, whose=table.id)

    def on_file(self, work: Callable[[Library, Path, *A], T], file: Path, *args: *A) -> T:
        """For work that grows with this file. Large ones take turns, as each takes much memory."""
        if file.stat().st_size <= SMALL_FILE:
            return work(self._library, file, *args)
        return self.run(work, file, *args, whose="files")

    def delete(self, table: Table) -> None:
        """A long log goes in many steps, which a server that is stopping mustn't wait for."""
        if table.view().number > SHORT_LOG:
            self.run(Library.delete, table.id, whose=table.id)
        self._library.delete(table.id)

    def copy_database(self, path: Path) -> None:
        """SQLite copies itself without the interpreter. PostgreSQL's rows all pass through it."""
        if self._library.database.path:
            _copy(self._library, path)
        else:
            self.run(_copy, path)

    def make_snapshots(self, campaign: str) -> None:
        """If that fails, whoever asked folds the log itself, and meets any fault in it."""
        with suppress(Error):
            self.run(_open, campaign)

    def close(self) -> None:
        self._processes.close()


def _with_library(
    place: Path | str, lock_wait: float, work: Callable[[Library, *A], T], args: tuple[*A]
) -> T:
    """One for each job, so that an idle process holds no campaign and no connection."""
    with closing(Library(place, lock_wait)) as library:
        return work(library, *args)


def _with_table(
    library: Library, campaign: str, work: Callable[[Table, *A], T], args: tuple[*A]
) -> T:
    return work(library.table(campaign), *args)


def _copy(library: Library, path: Path) -> None:
    library.database.copy_to(path)


def _open(library: Library, campaign: str) -> None:
    library.table(campaign)
