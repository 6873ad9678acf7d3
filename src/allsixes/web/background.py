"""Long work on campaigns, done in other processes so that no other table waits for it."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from allsixes.messages import msg
from allsixes.service.library import Library
from allsixes.web.processes import Processes

T = TypeVar("T")
A = TypeVarTuple("A")


class Background:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._processes = Processes(
            most=3,
            queue=16,
            busy=msg("The server has a lot of long work to do. Try again in a moment."),
            interrupted=msg("That was interrupted before it could answer. Try again."),
        )

    def run(self, work: Callable[[Library, *A], T], *args: *A) -> T:
        """Waits for `work`, which is given a library of its own on the same database.

        Its arguments and its result are pickled, so whatever is large should go in a file.
        """
        place, lock_wait = self._library.place, self._library.lock_wait
        return self._processes.run(_with_library, place, lock_wait, work, args)

    def close(self) -> None:
        self._processes.close()


def _with_library(
    place: Path | str, lock_wait: float, work: Callable[[Library, *A], T], args: tuple[*A]
) -> T:
    """One for each job, so that an idle process holds no campaign and no connection."""
    with closing(Library(place, lock_wait)) as library:
        return work(library, *args)
