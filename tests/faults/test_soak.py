"""A short run of `benchmarks.soak`."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from allsixes.service.library import Library
from benchmarks.soak import forking, soak
from benchmarks.soak_ledger import Broken, audit


@pytest.fixture(scope="module")
def forker():
    with forking() as process:
        yield process


def test_every_answered_command_outlives_kills_among_shared_commits(forker, db, migrated):
    # On a thread of its own, since Playwright may have left a loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        club, commands = thread.submit(soak, forker, db, kills=10).result()

    # The same audit notices when the database and the clients disagree.
    stored = next(each for each in commands if not each.refusable)
    others = [each for each in commands if each is not stored]
    number = stored.answers[0]["entry"]
    lies = {
        "Stored 0 times": [stored, replace(stored, request="lost")],
        "Stored 1 times": [replace(stored, refusable=True)],
        "another number": [replace(stored, answers=[{"entry": number + 1}])],
        "Stored as": [replace(stored, answers=[{"entry": number, "text": "Other dice"}])],
        "nobody sent": [],
    }
    with closing(Library(db)) as library:
        for words, told in lies.items():
            with pytest.raises(Broken, match=words):
                audit(library, club, others + told)
