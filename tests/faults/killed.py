"""The terminal, with tiny steps, killed as it is about to begin its Nth write: `N WORDS`."""

import os
import runpy
import signal
import sys
from itertools import count

from allsixes.store import unlisted
from allsixes.store.postgres import Postgres
from allsixes.store.sqlite import Sqlite

STEP = 6_000


def _dying(writing, fatal):
    begun = count(1)

    def wrapped(*args):
        if next(begun) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)
        return writing(*args)

    return wrapped


if __name__ == "__main__":
    unlisted.STEP, fatal = STEP, int(sys.argv.pop(1))
    for kind in (Sqlite, Postgres):
        kind.writing = _dying(kind.writing, fatal)
    runpy.run_module("allsixes", run_name="__main__")
