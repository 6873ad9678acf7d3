"""The benchmarks take too long for the suite, but a rename mustn't break one unseen."""

import json
import subprocess
import sys
from contextlib import closing
from math import inf
from pathlib import Path

from allsixes.service.integrity import check
from allsixes.service.library import Library
from benchmarks import tables
from benchmarks.club import fill
from tests import warm
from tests.loops import awaited

ROOT = Path(__file__).parents[1]


def test_every_benchmark_imports():
    names = [f"benchmarks.{path.stem}" for path in (ROOT / "benchmarks").glob("[!_]*.py")]
    code = f"import {', '.join(names)}"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_a_roll_is_timed_only_if_all_five_screens_get_it(db, migrated, monkeypatch):
    with closing(Library(db)) as library:
        club = list(fill(library, 2))
        assert not any(each.fault for each in check(library))
    server = warm.Program("allsixes", "serve", "--json", "--port", "0")

    async def play(url):
        async with tables.Players([url]) as players:
            await players.sit(club)
            monkeypatch.setattr(tables, "PATIENCE", 30)
            whole = await players.play(0.25, every=0.0625)
            for table in players.tables:
                await table.screens[0].socket.close()
            monkeypatch.setattr(tables, "PATIENCE", 0.5)
            return whole, await players.play(0.0625, every=0.0625)

    try:
        with server.stdout:
            whole, lacking = awaited(play(json.loads(server.stdout.readline())["url"]))
    finally:
        server.kill()
    assert (len(whole.rolls), len(whole.lines)) == (8, 2)
    assert all(0 < seconds < inf for seconds in whole.rolls + whole.lines)
    assert lacking.rolls == [inf, inf]
