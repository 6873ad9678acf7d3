"""The server's processor time for a roll that reaches five sockets, against a bare route's.

Exits with status 1 if it misses its limit. docs/figures.md has the method.
"""

import argparse
import sys
import tempfile
from contextlib import AsyncExitStack
from math import inf
from pathlib import Path

from benchmarks.serving import served, started
from benchmarks.tables import EVERY, Players, new_club, percentile, run
from benchmarks.usage import processor_seconds
from benchmarks.versions import today

LIMIT = 2.5
TABLES = 1_000
# Each side is charged for the pings of its sockets only while it is its turn.
TURNS, SECONDS = 5, 4.0


class Side:
    def __init__(self, name, process, players):
        self.name, self.pid, self.players = name, process.pid, players
        self.seconds, self.rolls = 0.0, []

    async def take_turn(self, seconds):
        before = processor_seconds(self.pid)
        # A line of chat costs us less than a roll, and so would flatter the figure.
        self.played = await self.players.play(seconds, chat=False)
        self.seconds += processor_seconds(self.pid) - before
        self.rolls += self.played.rolls
        if missing := self.rolls.count(inf):
            sys.exit(
                f"{self.name}: {missing} rolls didn't reach every screen; {self.played.client}."
            )

    @property
    def cost(self):
        return self.seconds / len(self.rolls)

    def __str__(self):
        return (
            f"{self.name}: {self.cost * 1e3:.2f} ms of processor time for each of "
            f"{len(self.rolls):,} rolls, 99% within {percentile(self.rolls, 0.99) * 1e3:.0f} ms; "
            f"{self.played.client}"
        )


async def main(folder, tables, alone):
    version, sides = today(folder), []
    club = new_club(version, folder / "ours.db", tables)
    servers = {"All Sixes": served(folder / "ours.db", version.environment)}
    if not alone:
        line = ("benchmarks.bare_route", folder / "bare.db")
        servers["Bare route"] = started(*line, env=version.environment)
    async with AsyncExitStack() as stack:
        for name, starting in servers.items():
            process, server = stack.enter_context(starting)
            players = await stack.enter_async_context(Players([server["url"]]))
            await players.sit(club)
            await players.play(EVERY)
            sides.append(Side(name, process, players))
        if alone:
            print(f"Playing for {alone:g} seconds on process {sides[0].pid}.", flush=True)
            await sides[0].take_turn(alone)
        else:
            # In turns, so that other work on the machine slows both alike.
            for side in sides * TURNS:
                await side.take_turn(SECONDS)
    print(*sides, sep="\n")
    if alone:
        return True
    ratio = sides[0].cost / sides[1].cost
    print(
        f"At {tables} tables: {ratio:.2f}x (at most {LIMIT}x)", "ok" if ratio <= LIMIT else "MISSED"
    )
    return ratio <= LIMIT


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int, nargs="?", default=TABLES)
    parser.add_argument("--alone", type=float, metavar="SECONDS", help="only ours, for a profiler")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        sys.exit(not run(main(Path(name), options.tables, options.alone)))
