"""How many tables a server holds, against the first release. Exits with status 1 if too few.

With no numbers, it adds tables until they are no longer held. docs/figures.md has the method.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from allsixes.languages import LANGUAGES
from benchmarks.databases import postgres, sqlite
from benchmarks.serving import served
from benchmarks.tables import EVERY, Players, new_club, percentile, run
from benchmarks.usage import megabytes, peak_megabytes, processor_seconds
from benchmarks.versions import RELEASE, release, today

WITHIN, TIMES = 0.150, 4
SECONDS = 20.0
TRIES = 2
"""One stall of the disk can spoil a try at any number of tables."""


class Setup(NamedTuple):
    title: str
    counts: range
    database: Callable = sqlite
    version: Callable = today
    servers: int = 1
    spread: bool = False
    languages: tuple[str, ...] = ("en",)


class Found(NamedTuple):
    held: int
    missed: int | None
    sound: bool = True


_ON_POSTGRES = Setup("PostgreSQL, one server", range(200, 1_201, 200), postgres)
SETUPS = {
    "release": Setup(f"Release {RELEASE} on SQLite", range(150, 401, 25), version=release),
    "sqlite": Setup("SQLite", range(700, 1_501, 100)),
    "german": Setup("SQLite, all in German", range(600, 1_501, 100), languages=("de",)),
    "mixed": Setup("SQLite, five languages", range(300, 1_501, 100), languages=tuple(LANGUAGES)),
    "postgres": _ON_POSTGRES,
    "two": _ON_POSTGRES._replace(title="PostgreSQL, two servers, a table on one", servers=2),
    "spread": _ON_POSTGRES._replace(
        title="PostgreSQL, two servers, a table's seats on both", servers=2, spread=True
    ),
}


async def holds(players, pids, database):
    """Plays once, and prints what it took. A roll's figures include its share of the chat."""

    def used():
        return processor_seconds(*pids), processor_seconds(*database.pids), database.size()

    before = used()
    played = await players.play(SECONDS)
    ours, theirs, grown = ((b - a) / len(played.rolls) for a, b in zip(before, used(), strict=True))
    slow = max(percentile(each, 0.99) for each in (played.rolls, played.rolls + played.lines))
    beside = f"; PostgreSQL {theirs * 1e3:.1f} ms, {megabytes(*database.pids):.0f} MB"
    print(
        f"{len(players.tables):6,} tables {'held' if slow <= WITHIN else 'missed'}: "
        f"median {median(played.rolls) * 1e3:.0f} ms, 99% within {slow * 1e3:.0f} ms\n"
        f"{'':7}{ours * 1e3:.1f} ms of processor time and {grown:,.0f} bytes for a roll, "
        f"peak {peak_megabytes(*pids):.0f} MB{beside if database.pids else ''}; {played.client}",
        flush=True,
    )
    return slow <= WITHIN, played.client_gave_out


async def search(setup, counts, folder, every_count):
    print(setup.title, flush=True)
    version, most = setup.version(folder), 0
    with setup.database() as database, ExitStack() as stack:
        club = new_club(version, database.place, counts[-1])
        starting = (served(database.place, version.environment) for _ in range(setup.servers))
        servers = [stack.enter_context(each) for each in starting]
        pids = [process.pid for process, _ in servers]
        urls = [server["url"] for _, server in servers]
        async with Players(urls, setup.spread, setup.languages) as players:
            for count in counts:
                await players.sit(club[len(players.tables) : count])
                if count == counts[0]:
                    await players.play(EVERY)
                for _ in range(1 if every_count else TRIES):
                    held, client_gave_out = await holds(players, pids, database)
                    if held:
                        most = count
                        break
                if client_gave_out and not held:
                    print("THE CLIENT GAVE OUT, so that miss says nothing of the server.")
                    return Found(most, None, sound=False)
                if not (held or every_count):
                    return Found(most, count)
    return Found(most, None)


async def main(names, given, folder):
    found = {}
    for name in (each for each in SETUPS if each in names):
        counts = sorted(given or SETUPS[name].counts)
        found[name] = await search(SETUPS[name], counts, folder, bool(given))
    compared = not given and {"release", "sqlite"} <= found.keys()
    met = not compared or compare(found["sqlite"], found["release"])
    return met and all(each.sound for each in found.values())


def compare(ours, theirs):
    if theirs.missed is None or not theirs.held:
        print("The release's limit wasn't found, so there is no ratio.")
        return False
    # Each side's step is about a tenth of what it holds, so rounding down favours neither.
    ratio = ours.held / theirs.held
    print(
        f"{ours.held:,} tables held, where the release held {theirs.held} and missed "
        f"{theirs.missed}: {ratio:.1f}x (at least {TIMES}x) {'ok' if ratio >= TIMES else 'MISSED'}"
    )
    return ratio >= TIMES


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int, nargs="*", help="try each once, and take no ratio")
    parser.add_argument("--on", nargs="+", choices=SETUPS, default=["release", "sqlite"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        sys.exit(not run(main(options.on, options.tables, Path(name))))
