"""The browsers at many tables: five sockets each, and forms that roll and chat on time.

club = new_club(version, database, 100)
async with Players([url]) as players:
    await players.sit(club)
    played = await players.play(20)
"""

import asyncio
import gc
import json
import random
import resource
import time
from bisect import bisect_left
from dataclasses import dataclass
from itertools import count, cycle
from math import ceil, inf
from urllib.parse import urlencode

import aiohttp

from benchmarks.serving import FETCH

EVERY = 5.0
ROLLS_TO_A_LINE = 4
PATIENCE = 3.0
"""Seconds after the last command was due, at which whatever hasn't arrived is missing."""
_AT_ONCE = 8
_CHAT = ("Ha!", "Wait, who has the key?", "Back in two minutes", "That dog has it in for me")


def new_club(version, database, tables):
    """Makes the tables, with that version's own code."""
    return json.loads(version.python("-m", "benchmarks.club", database, tables))


def percentile(values, share):
    return sorted(values)[ceil(len(values) * share) - 1]


@dataclass
class Played:
    rolls: list[float]
    """Seconds from when each was due until its last screen had it, or infinity."""
    lines: list[float]
    client_share: float
    """Of one core."""
    client_lag: float
    """Seconds within which 99% of the commands were sent, once they were due."""

    @property
    def client_gave_out(self):
        return self.client_share > 0.8 or self.client_lag > 0.05

    @property
    def client(self):
        lag = self.client_lag * 1e3
        return f"the client took {self.client_share:.0%} of a core and lagged {lag:.0f} ms"


class Screen:
    def __init__(self, url, table, token, language="en"):
        self.base = f"{url}/t/{table['campaign']}"
        cookie = f"allsixes_seat_{table['campaign']}={token}"
        self.headers = {"cookie": cookie, "origin": url, "accept-language": language}
        self.posting = self.headers | FETCH | {"content-type": "application/x-www-form-urlencoded"}
        self.numbers, self.times, self.watching = [], [], None

    async def open(self, http, after):
        url = f"{self.base}/socket?after={after}"
        self.socket = await http.ws_connect(url, headers=self.headers, compress=15)
        await self.socket.receive_json()
        self.watching = asyncio.create_task(self._watch())

    def stop(self):
        if self.watching:
            self.watching.cancel()

    async def _watch(self):
        async for message in self.socket:
            # Heartbeats and news of who is present hold no card.
            if (news := json.loads(message.data)).get("feed", "").strip():
                self.numbers.append(news["number"])
                self.times.append(time.perf_counter())

    def shown(self, entry):
        at = bisect_left(self.numbers, entry)
        return self.times[at] if at < len(self.times) else inf


class Table:
    def __init__(self, made, urls, chance, languages):
        self.made, self.chance, self.turns = made, chance, count(chance.randrange(ROLLS_TO_A_LINE))
        self.screens = [
            Screen(url, made, token, language)
            for token, url, language in zip(made["tokens"], cycle(urls), cycle(languages))
        ]
        self.wait = chance.random()
        """The part of an interval that is left until its next roll."""

    def commands(self, intervals, chat):
        """When each is due, who sends it, its route and its form. The players roll in turn."""
        while self.wait < intervals:
            turn = next(self.turns)
            player = turn % len(self.made["rolls"])
            form = self.chance.choice(self.made["rolls"][player])
            yield self.wait, self.screens[1 + player], f"{self.made['game']}.roll", form
            if chat and turn % ROLLS_TO_A_LINE == 0:
                due = (self.wait + self.chance.random()) % intervals
                line = {"text": self.chance.choice(_CHAT)}
                yield due, self.chance.choice(self.screens), self.made["chat_box"], line
            self.wait += 1
        self.wait -= intervals

    def shown(self, entry):
        return max(screen.shown(entry) for screen in self.screens)


class Players:
    """Tables take the servers at `urls` in turn. With `spread`, each table's seats do.

    A table's seats take the `languages` in turn.
    """

    def __init__(self, urls, spread=False, languages=("en",)):
        self.languages = languages
        self.urls, self.spread, self.tables, self.chance = urls, spread, [], random.Random(1)

    async def __aenter__(self):
        connector, jar = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
        self.http = aiohttp.ClientSession(connector=connector, cookie_jar=jar)
        return self

    async def __aexit__(self, *_):
        for table in self.tables:
            for screen in table.screens:
                screen.stop()
        await self.http.close()

    async def sit(self, club):
        """Opens the sockets of more tables."""
        first = len(self.tables)
        for place, made in enumerate(club, first):
            # In pairs, so that each server has both games.
            at = place // 2 % len(self.urls)
            urls = self.urls[at:] + self.urls[:at] if self.spread else [self.urls[at]]
            self.tables.append(Table(made, urls, self.chance, self.languages))
        waiting = iter(self.tables[first:])

        async def seat():
            for table in waiting:
                for screen in table.screens:
                    await screen.open(self.http, table.made["number"])

        await asyncio.gather(*(seat() for _ in range(_AT_ONCE)))

    async def play(self, seconds, every=EVERY, chat=True):
        """Nothing waits for an earlier answer, so a slow server can't hide its queue."""
        plan = [(t, *each) for t in self.tables for each in t.commands(seconds / every, chat)]
        plan.sort(key=lambda each: each[1])
        start, used = time.perf_counter(), time.process_time()
        sent, lags = [], []
        for table, intervals, screen, kind, form in plan:
            due = start + intervals * every
            await asyncio.sleep(due - time.perf_counter())
            lags.append(time.perf_counter() - due)
            sent.append((table, kind, due, asyncio.create_task(self._send(screen, kind, form))))
        share = (time.process_time() - used) / (time.perf_counter() - start)

        rolls, lines, deadline = [], [], start + seconds + PATIENCE
        for table, kind, due, answer in sent:
            while (shown := table.shown(answer.result()) if answer.done() else inf) == inf:
                if time.perf_counter() > deadline:
                    answer.cancel()
                    break
                await asyncio.sleep(0.02)
            (rolls if kind.endswith(".roll") else lines).append(shown - due)
        return Played(rolls, lines, share, percentile(lags, 0.99))

    async def _send(self, screen, kind, form):
        """Gives the entry's number, or infinity if the server couldn't take it."""
        body = urlencode(form | {"request": self.chance.randbytes(16).hex()}).encode()
        url = f"{screen.base}/do/{kind}"
        try:
            async with self.http.post(url, data=body, headers=screen.posting) as response:
                answer = await response.read()
        except (aiohttp.ServerDisconnectedError, ConnectionResetError):
            return inf
        if 400 <= response.status < 500:
            raise RuntimeError(f"The server refused {kind} {form}: {answer.decode()}")
        return json.loads(answer)["entry"] if response.ok else inf


def run(main):
    """As `asyncio.run`, with room for the sockets here and in the servers that it starts."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    # A pause of this client's own would be counted against the server.
    gc.disable()
    return asyncio.run(main)
