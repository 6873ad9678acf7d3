"""Does store/direct.py earn its place? Exits 1 if not. docs/figures.md has the method."""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

from sqlalchemy import Connection, text

from allsixes.campaign.registry import read_command
from allsixes.service.library import Library
from allsixes.store.direct import Direct
from allsixes.store.sqlite import Sqlite

TURNS, CALLS = 25, 40
LEAST_RATIO = 1.1
"""Of a stored roll's time through Core to its time as shipped."""

_statement = cache(text)


def _run(self: Direct, on: Connection, /, **values: object) -> object:
    if not values:
        return on.exec_driver_sql(self.statement)
    return on.execute(_statement(self.statement), values)


@contextmanager
def _autocommit(self: Sqlite) -> Iterator[Connection]:
    with self.errors_as_refusals(), self._engine.connect() as connection:
        yield connection


@contextmanager
def core_alone() -> Iterator[None]:
    """The same statements, each built once, on connections from SQLAlchemy's pool."""
    with patch.object(Direct, "run", _run), patch.object(Sqlite, "autocommit", _autocommit):
        yield


def seconds_each(call: Callable[[], object]) -> float:
    call()
    started = time.process_time()
    for _ in range(CALLS):
        call()
    return (time.process_time() - started) / CALLS


def compare(what: str, call: Callable[[], object]) -> float:
    """Taking turns spreads the machine's other work evenly over the two."""
    turns = []
    for _ in range(TURNS):
        direct = seconds_each(call)
        with core_alone():
            turns.append((direct, seconds_each(call)))
    direct, core = (median(each) * 1e6 for each in zip(*turns, strict=True))
    ratio = median(core / direct for direct, core in turns)
    print(f"{what:<16}direct {direct:6.0f} us   Core alone {core:6.0f} us   {ratio:.2f}x")
    return ratio


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, closing(Library(Path(folder, "a.db"))) as library:
        table = library.create("Timed", "cogs", {})
        table.send(read_command("cogs.create", {"name": "Ada", "attributes": {"grit": 1}}))
        roll = read_command("cogs.roll", {"character": "Ada", "dr": 7, "attribute": "grit"})
        ratio = compare("A stored roll", partial(table.send, roll))
        compare("Table.view", table.view)
    met = ratio >= LEAST_RATIO
    print(f"A roll must take at least {LEAST_RATIO:g}x through Core: {'ok' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
