"""Does a long campaign slow down? Exits 1 if a ratio misses. docs/figures.md has the method."""

import json
import os
import platform
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

import httpx

from allsixes.campaign.decision import decide
from allsixes.campaign.entry import Entry
from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM, Knowledge
from allsixes.dice import SeededDice
from allsixes.service.library import Library
from allsixes.store.log import Log, Rows
from benchmarks.serving import FETCH, host_token, served

SHORT, MIDDLE, LONG = 500, 5_000, 50_000
ROLLS, WARM_UP, STARTS = 150, 20, 7
MISSED = 20
ROLL_LIMIT = 2.0
OPENING_LIMIT = 1.25

NAMES = ("Ada", "Bo", "Cy", "Di")
LURKER = {"name": "Lurker", "hidden": True}
Order = tuple[str, dict[str, Any]]

CREATE: dict[str, dict[str, Any]] = {
    "shoes": {"adjective": "sly", "profession": "cook"},
    "cogs": {"attributes": {"grit": 1}, "proficiencies": ["rope"]},
}
# Ada earns a free trait from every sixth roll or so, and never names one.
ROUND: dict[str, list[Order]] = {
    "shoes": [
        ("shoes.roll", {"character": "Ada", "trait": "do nearly anything", "vs": 1}),
        ("shoes.roll", {"character": "Bo", "trait": "cook", "vs": 3}),
        ("shoes.roll", {"character": "Ada", "trait": "do nearly anything", "vs": 2}),
        ("shoes.roll", {"character": "Cy", "trait": "sly", "vs": 2, "hidden": True}),
        ("note", {"text": "The door gives way."}),
    ],
    "cogs": [
        ("cogs.roll", {"character": "Ada", "dr": 7, "attribute": "grit"}),
        ("cogs.roll", {"character": "Bo", "dr": 9, "using": "rope", "advantage": True}),
        ("cogs.roll", {"character": "Cy", "dr": 8, "hidden": True}),
        ("counter", {"character": "Di", "name": "coins", "add": 1}),
        ("note", {"text": "The door gives way."}),
    ],
}
TIMED = {
    "shoes": ("roll Bo cook --vs 3", 'roll Ada "do nearly anything" --vs 2'),
    "cogs": ("roll Bo --dr 9 --using rope",),
}


def build(game: str, folder: Path) -> dict[int, Path]:
    """One campaign, copied at each length. The real rules play it, a transaction to a length."""
    path, copies, dice = folder / f"{game}.db", {}, SeededDice(1)
    commands = cycle([read_command(*order) for order in ROUND[game]])
    for length in (SHORT, MIDDLE, LONG):
        with closing(Library(path)) as library:
            if length == SHORT:
                table = library.create("Long", game, {}, current=True)
                for name in NAMES:
                    table.send(read_command(f"{game}.create", {"name": name, **CREATE[game]}))
                table.send(read_command(f"{game}.create", {**CREATE[game], **LURKER}))
            view = library.open("Long").view()
            state = Knowledge(view.number, view.campaign, view.campaign)
            with library.database.writing() as connection:
                log = Log(connection, table.id)
                for number in range(view.number + 1, length + 1):
                    command = next(commands)
                    events = decide(state.gm, command, GM, number, dice, None)
                    entry = Entry(number, datetime.now(UTC), GM.id, command.kind, events)
                    log.append_if_next([Rows.of(table.id, entry)])
                    state = state.after(number, events)
        copies[length] = Path(shutil.copy(path, folder / f"{game}-{length}.db"))
    return copies


def first_opening(path: Path) -> float:
    """With no snapshot, as after an upgrade. It leaves those that play would have."""
    started = time.process_time()
    with closing(Library(path)) as library:
        library.open("Long")
    return time.process_time() - started


def one_shot(path: Path, line: str) -> float:
    words = [sys.executable, "-m", "allsixes", *shlex.split(line), "--db", str(path)]
    started = time.perf_counter()
    subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def first_page(path: Path, campaign: str) -> float:
    """The GM's, from a server that has just started and has answered one other request."""
    with ExitStack() as stack:
        http = connect(path, stack)
        http.get("/api/v1/health").raise_for_status()
        return timed(partial(http.get, f"/t/{campaign}"))


def start_play(path: Path, stack: ExitStack) -> Callable[[str], float]:
    """Gives a function that types one line and says how long its answer took."""
    words = [sys.executable, "-m", "allsixes", "play", "--json", "--db", str(path)]
    play = stack.enter_context(
        subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
    )

    def answer(line: str) -> float:
        assert play.stdin
        assert play.stdout
        started = time.perf_counter()
        print(line, file=play.stdin)
        reply = play.stdout.readline()
        taken = time.perf_counter() - started
        if "entry" not in json.loads(reply):
            sys.exit(f"{line}: {reply}")
        return taken

    return answer


def connect(path: Path, stack: ExitStack) -> httpx.Client:
    """To a new server, as its host."""
    _, server = stack.enter_context(served(path, {**os.environ, "ALLSIXES_BACKUPS": "off"}))
    host = host_token(server)
    headers = {"authorization": f"Bearer {host}", "cookie": f"allsixes_host={host}", **FETCH}
    return stack.enter_context(
        httpx.Client(base_url=server["url"], headers=headers, trust_env=False, timeout=60)
    )


def timed(ask: Callable[[], httpx.Response]) -> float:
    started = time.perf_counter()
    ask().raise_for_status()
    return time.perf_counter() - started


def campaign_in(path: Path) -> str:
    with closing(Library(path)) as library:
        return library.find("Long").id


def open_table(game: str, path: Path, stack: ExitStack) -> dict[str, Callable[[], float]]:
    """What the GM's browser asks of a real server, each giving how long its answer took."""
    http = connect(path, stack)
    table = f"/t/{campaign_in(path)}"
    # The same entries end both logs, so that both pages draw the same.
    rolling = partial(http.post, f"{table}/do/{ROUND[game][1][0]}", data=ROUND[game][1][1])
    newest = [rolling().json()["entry"] for _ in range(30)][-1]

    asks = {
        "a page load": partial(http.get, table),
        f"catching up on {MISSED} entries": partial(
            http.get, f"{table}/news?after={newest - MISSED}"
        ),
        "a roll in the browser": rolling,
    }
    return {what: partial(timed, ask) for what, ask in asks.items()}


def compare(what: str, measures: Iterable[Callable[[], float]], *, opening: bool = False) -> bool:
    warm_up, turns, limit = (1, STARTS, OPENING_LIMIT) if opening else (WARM_UP, ROLLS, ROLL_LIMIT)
    times = in_turns(warm_up + turns, *measures)
    low, high = (median(each[warm_up:]) * 1000 for each in times)
    return judge(what, f"{low:.2f} ms, {high:.2f} ms", high / low, limit)


def in_turns(times: int, *measures: Callable[[], float]) -> list[list[float]]:
    """Taking turns spreads the machine's other work evenly over the measures."""
    rounds = [[measure() for measure in measures] for _ in range(times)]
    return [list(column) for column in zip(*rounds, strict=True)]


def judge(what: str, figures: str, ratio: float, limit: float) -> bool:
    verdict = "ok" if ratio <= limit else "MISSED"
    print(f"{what:<48}{figures:<44}{ratio:.2f}x (at most {limit:g}x) {verdict}", flush=True)
    return ratio <= limit


def measure(game: str, folder: Path) -> list[bool]:
    copies = build(game, folder)
    paths, met = (copies[SHORT], copies[LONG]), []
    short, long = map(first_opening, paths)
    print(f"{f'{game}: opening with no snapshot':<48}{short:.2f} s, {long:.2f} s")
    for line in (f"{game} {TIMED[game][0]}", "sheet Ada"):
        starts = (partial(one_shot, path, line) for path in paths)
        met.append(compare(f"allsixes {line}", starts, opening=True))
    pages = (partial(first_page, path, campaign_in(path)) for path in paths)
    met.append(compare(f"{game}: the first page after a restart", pages, opening=True))
    with ExitStack() as stack:
        plays = [start_play(path, stack) for path in paths]
        for line in TIMED[game]:
            met.append(compare(f"{game}: {line}", (partial(play, line) for play in plays)))
        tables = [open_table(game, path, stack) for path in paths]
        for what in tables[0]:
            met.append(compare(f"{game}: {what}", (asks[what] for asks in tables)))
    return met


def main() -> int:
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    print(f"At {SHORT:,} and {LONG:,} entries.")
    with tempfile.TemporaryDirectory() as folder:
        met = [each for game in ROUND for each in measure(game, Path(folder))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
