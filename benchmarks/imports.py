"""Time and memory of imports through a real server. Exits 1 if a ratio misses. It needs Linux.

Each file goes to a server of its own. That is idle once it has taken one small file of the same
kind, which loads the code and starts the process that does long work.
"""

import json
import platform
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import httpx

from allsixes.campaign.registry import read_command
from allsixes.service.files import adventure_file, campaign_file
from allsixes.service.files.importer import import_file
from allsixes.service.library import Library
from benchmarks import usage
from benchmarks.serving import FETCH, host_token, served

ENTRIES, CHARACTERS = (300, 5_000, 50_000), (50, 100, 1_000)
"""The file that warms a server up, and the two that are compared."""
GROWTH_LIMIT = 1.25
"""On the cost of each byte. Linear growth is 1, and the rest is room for a noisy machine."""
MEMORY_LIMIT = 5

TALK = "The ferryman looks at the coin, and then at the goat. Nobody says a word. "
SKILLS = ("rope", "haggling", "ferry lore", "soothing goats", "forgery", "swimming")
ROLLS = {
    "shoes": [{"trait": "rope", "vs": 3}, {"trait": "haggling", "vs": 2, "hidden": True}],
    "cogs": [{"dr": 9, "using": "rope", "advantage": True}, {"dr": 8, "hidden": True}],
}


class Cost(NamedTuple):
    file: float
    seconds: float
    processor: float
    memory: float
    """In MB, as the file is: the peaks of all the server's processes, less their size when idle."""


def sheet(game, number):
    """Every fifth is a player's."""
    npc = number % 5 > 0
    shared = {
        "name": f"Zoë {SKILLS[number % len(SKILLS)].title()} {number}",
        **{"npc": npc, "hidden": npc, "off_stage": npc},
        "details": TALK * 2,
        "gm_notes" if npc else "secret": TALK * 5,
        "counters": [{"name": "coins", "value": number}],
    }
    if game == "shoes":
        traits = [{"name": name, "level": 1 + place % 3} for place, name in enumerate(SKILLS)]
        return {**shared, "traits": traits}
    return {
        **shared,
        "attributes": [{"name": name, "value": 1} for name in ("Brawn", "Knack", "Wits", "Tact")],
        "proficiencies": [{"name": name, "expert": name == "rope"} for name in SKILLS],
        "modifiers": [],
    }


def adventure(game, numbers):
    characters = [sheet(game, number) for number in numbers]
    file = {"format": adventure_file.FORMAT, "version": 1, "game": game, "characters": characters}
    return json.dumps(file, ensure_ascii=False, indent=2).encode()


def export(game, length, folder):
    """Of five characters who roll, post and chat, played by the real rules."""
    with closing(Library(folder / f"{game}-{length}.db")) as library:
        done = import_file(library, adventure(game, range(0, 25, 5)), "Long", None)
        table, orders = done.table, []
        for name in done.characters:
            orders += [(f"{game}.roll", {"character": name, **roll}) for roll in ROLLS[game]]
            orders += [("post", {"character": name, "text": TALK * 20})]
            orders += [("chat", {"text": f"{TALK}🎲"})]
        commands = cycle([read_command(*order) for order in orders])
        while missing := length - table.view().number:
            table.send_all(list(islice(commands, min(missing, 1_000))))
        return "".join(campaign_file.export(table)).encode()


@contextmanager
def hosting():
    with tempfile.TemporaryDirectory() as folder, served(Path(folder) / "club.db") as serving:
        process, server = serving
        headers = {"cookie": f"allsixes_host={host_token(server)}", **FETCH}
        with httpx.Client(
            base_url=server["url"], headers=headers, trust_env=False, timeout=600
        ) as http:
            yield process.pid, http


def cost(game, into_a_table, warm_up, data):
    with hosting() as (pid, http):

        def address(name):
            if not into_a_table:
                return f"/import?name={name}"
            made = http.post("/import", params={"name": name}, content=adventure(game, ()))
            return (
                made.raise_for_status().json()["html"].split('href="')[1].split('"')[0] + "/import"
            )

        first, second = address("First"), address("Second")
        http.post(first, content=warm_up).raise_for_status()
        usage.forget_peaks(pid)
        idle, used, started = usage.peak_megabytes(pid), usage.processor_seconds(pid), time.time()
        http.post(second, content=data).raise_for_status()
        return Cost(
            len(data) / 1024**2,
            time.time() - started,
            usage.processor_seconds(pid) - used,
            usage.peak_megabytes(pid) - idle,
        )


def judge(what, figures, ratio, limit):
    verdict = "ok" if ratio <= limit else "MISSED"
    print(f"{what:<64}{figures:<28}{ratio:.2f}x (at most {limit:g}x) {verdict}", flush=True)
    return ratio <= limit


def compare(what, sizes, costs, *, memory_of):
    (few, many), (small, large) = sizes, costs
    for measure, words in (("seconds", "time"), ("processor", "processor time")):
        low, high = getattr(small, measure), getattr(large, measure)
        growth = (high / large.file) / (low / small.file)
        figures = f"{low:.2f} s, {high:.2f} s"
        yield judge(f"{what}: {words}, {few:,} and {many:,}", figures, growth, GROWTH_LIMIT)
    for size, each in zip(sizes, costs, strict=True):
        if size in memory_of:
            figures = f"{each.memory:.1f} MB for {each.file:.1f} MB"
            yield judge(f"{what}: memory, {size:,}", figures, each.memory / each.file, MEMORY_LIMIT)


def measure(game, folder):
    warm_up, *files = (export(game, length, folder) for length in ENTRIES)
    costs = [cost(game, False, warm_up, data) for data in files]
    yield from compare(f"{game}, entries", ENTRIES[1:], costs, memory_of=ENTRIES)
    warm_up, *files = (adventure(game, range(count)) for count in CHARACTERS)
    for into_a_table, what in ((False, "characters"), (True, "characters into a table")):
        costs = [cost(game, into_a_table, warm_up, data) for data in files]
        yield from compare(f"{game}, {what}", CHARACTERS[1:], costs, memory_of=CHARACTERS[2:])


def main():
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    with tempfile.TemporaryDirectory() as folder:
        met = [each for game in ROLLS for each in measure(game, Path(folder))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
