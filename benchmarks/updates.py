"""What a live table sends and costs, small and huge. Exits with status 1 if a figure misses.

python -m benchmarks.updates

docs/figures.md has the method.
"""

import json
import re
import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin

import httpx
from websockets.sync.client import connect

from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from allsixes.service.credentials import Credentials, Kind
from allsixes.service.library import Library
from benchmarks.serving import FETCH, served
from tests.late_table import late_table

PLAYERS, TURNS, ROUNDS = 5, 8, 4
SMALL, HUGE = (5, 10, 0), (60, 50, 300)
"""Characters, the traits of each, and rolls waiting."""
MOST_BYTES, MOST_RATIO, SMALL_MESSAGE, FIRST_LOAD = 8_000, 2.0, 1_000, 150_000
CASTS = (50, 100, 200)
LINKED = re.compile(r'(?:href|src)="(/static/[^"]+)"|from "(\./[^"]+)"')
PICKS = {"shoes": {"trait": "trait number 3"}, "cogs": {"using": "trait number 3"}}
TERMS = {"shoes": {"vs": 2}, "cogs": {"dr": 8}}


def fill(table, characters, traits, waiting):
    """The first five are played, and the rest are on stage. Gives the players' seats."""
    game, names = table.game.name, [f"Character number {n}" for n in range(characters)]
    lines = [f"trait number {n}" for n in range(traits)]
    sheet = {
        "shoes": {"traits": [{"name": name, "level": 2 + n % 4} for n, name in enumerate(lines)]},
        "cogs": {"proficiencies": lines, "attributes": {"might": 1, "wits": 2}},
    }[game]

    def send(kind, **fields):
        return table.send(read_command(kind, fields))[0].number

    for n, name in enumerate(names):
        kind = {"shoes": "shoes.bring", "cogs": "cogs.create"}[game]
        send(kind, name=name, npc=n >= PLAYERS, **sheet)
        send("counter", character=name, name="hit points", set=10)
    seats = [send("seat.add", name=f"Player {n}") for n in range(PLAYERS)]
    for seat, name in zip(seats, names, strict=False):
        send("assign", character=name, seat=seat)
    for _ in range(waiting // characters):
        send(f"{game}.call", characters=names, **TERMS[game])
    return seats


class Evening:
    """A server of its own, with one table whose seats each have a socket open."""

    def __init__(self, stack, db, game, play):
        library = Library(db)
        table = library.create_ready("Evening", game, {}, guest=False)
        seats, issue = [GM.id, *play(table)], Credentials(library).issue
        self.cookies = [
            f"allsixes_seat_{table.id}={issue(Kind.DEVICE, table.id, s)}" for s in seats
        ]
        self.game, self.base, self.number = game, f"/t/{table.id}", table.view().number
        library.close()
        self.process, server = stack.enter_context(served(db))
        self.http = stack.enter_context(httpx.Client(base_url=server["url"], trust_env=False))
        self.stack, self.url, self.sockets = stack, server["url"], []

    def sit_down(self):
        """One more seat connects. Gives the sizes of what each of the others is sent."""
        socket = connect(
            f"ws{self.url.removeprefix('http')}{self.base}/socket?after={self.number}",
            additional_headers={"cookie": self.cookies[len(self.sockets)]},
            proxy=None,
        )
        self.stack.enter_context(socket).recv(timeout=30)
        sizes = [list(_until_quiet(each)) for each in self.sockets]
        self.sockets.append(socket)
        return sizes

    def do(self, seat, kind, **fields):
        """Gives the most bytes that any seat was sent."""
        headers = {"cookie": self.cookies[seat], **FETCH}
        answer = self.http.post(f"{self.base}/do/{kind}", data=fields, headers=headers)
        self.number = answer.raise_for_status().json()["entry"]
        return max(sum(_until(each, self.number)) for each in self.sockets)

    def turn(self, kind):
        """The server's processor time for one roll, and the most bytes that one sent a seat."""
        for _ in range(ROUNDS if kind == "answer" else 0):
            self.do(0, f"{self.game}.call", **TERMS[self.game])
        start = self._processor_time()
        sizes = [
            self.do(n + 1, f"{self.game}.{kind}", character=f"Character number {n}", **picks)
            for picks in [PICKS[self.game]] * ROUNDS
            for n in range(PLAYERS)
        ]
        return (self._processor_time() - start) / len(sizes), max(sizes)

    def get(self, path, seat=0):
        return self.http.get(path, headers={"cookie": self.cookies[seat]}).raise_for_status()

    def _processor_time(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def _until(socket, entry):
    news = {}
    while news.get("number") != entry:
        message = socket.recv(timeout=30)
        news = json.loads(message)
        yield len(message.encode())


def _until_quiet(socket):
    try:
        while True:
            if (message := socket.recv(timeout=0.2)) != "{}":
                yield len(message.encode())
    except TimeoutError:
        return


def rolls(folder, game):
    with ExitStack() as stack:
        small, huge = (
            Evening(stack, folder / f"{game}{s[0]}.db", game, lambda table, s=s: fill(table, *s))
            for s in (SMALL, HUGE)
        )
        for _ in range(PLAYERS + 1):
            small.sit_down()
            heard = huge.sit_down()
        most = max(size for sizes in heard for size in sizes)
        count = max(map(len, heard))
        print(f"{game}: a seat that connects sends the others {count} message of {most} bytes")
        passed = count == 1 and most < SMALL_MESSAGE
        for kind in ("roll", "answer"):
            # In turns, so that other work on the machine slows both alike.
            turns = [(small.turn(kind), huge.turn(kind)) for _ in range(TURNS + 1)][1:]
            times = [statistics.median(turn[n][0] for turn in turns) for n in (0, 1)]
            sizes = [max(turn[n][1] for turn in turns) for n in (0, 1)]
            ratio = statistics.median(big[0] / little[0] for little, big in turns)
            print(
                f"{game}.{kind}: {times[0] * 1e3:.1f} ms and {times[1] * 1e3:.1f} ms, "
                f"ratio {ratio:.2f}; at most {sizes[0]:,} and {sizes[1]:,} bytes to a seat"
            )
            passed &= ratio <= MOST_RATIO and max(sizes) < MOST_BYTES
    return passed


def growth(folder, game):
    sizes = []
    for cast in CASTS:
        with ExitStack() as stack:
            db = folder / f"{game}-cast{cast}.db"
            evening = Evening(stack, db, game, lambda table, n=cast: fill(table, n, 10, 0))
            sizes.append(len(evening.get(evening.base).content))
    each = [(sizes[n + 1] - sizes[n]) / (CASTS[n + 1] - CASTS[n]) for n in (0, 1)]
    print(f"{game}: the GM's page at {CASTS} is {sizes} bytes; {each} more for each character")
    # Longer ids add a few bytes.
    return each[1] <= each[0] * 1.05


def first_load(folder, game):
    with ExitStack() as stack:
        evening, loads = Evening(stack, folder / f"{game}-late.db", game, late_table), []
        for seat, whose in ((0, "the GM's"), (1, "a player's")):
            got, wanted = {}, [evening.base]
            for path in wanted:
                if path not in got:
                    got[path] = evening.get(path, seat)
                    wanted += [urljoin(path, a or b) for a, b in LINKED.findall(got[path].text)]
            loads.append(sum(each.num_bytes_downloaded for each in got.values()))
            plain = sum(len(each.content) for each in got.values())
            print(f"{game}: {whose} first load is {loads[-1]:,} bytes, or {plain:,} unpacked")
    return max(loads) < FIRST_LOAD


def main():
    with tempfile.TemporaryDirectory() as folder:
        checks = (rolls, growth, first_load)
        passed = [check(Path(folder), game) for check in checks for game in PICKS]
    return all(passed)


if __name__ == "__main__":
    sys.exit(not main())
