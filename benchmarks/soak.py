"""Kills a server again and again among its commits. Exits with status 1 if anything is lost.

docs/figures.md has the method.
"""

import argparse
import asyncio
import json
import os
import random
import signal
import sys
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from math import ceil
from subprocess import PIPE, Popen

import aiohttp

from allsixes.service.integrity import check
from allsixes.service.library import Library
from benchmarks.club import fill
from benchmarks.databases import postgres, sqlite
from benchmarks.serving import FETCH
from benchmarks.soak_ledger import Broken, Command, audit
from benchmarks.versions import ROOT

KILLS = 2_000
DATABASES = {"sqlite": sqlite, "postgres": postgres}
CAMPAIGNS, PLAYERS = 6, 2
ROUND = 100
"""Kills between audits. Each round has new campaigns, so that restarts stay quick."""
_PATIENCE = 60


class Player:
    """Sends one command after another. One that gets no answer is sent again, as a page does."""

    def __init__(self, made, place, chance):
        self.made, self.place, self.chance = made, place, chance
        self.commands, self.waiting = [], None

    def invent(self):
        made, chance = self.made, self.chance
        kind, fields = f"{made['game']}.roll", chance.choice(made["rolls"][self.place])
        wrong = [
            (kind, chance.choice(made["rolls"][self.place - 1])),  # Another player's character.
            (kind, fields | {"character": "Nobody"}),
            ("scene", {"title": "Only the GM may"}),
        ]
        if refusable := chance.random() < 0.15:
            kind, fields = chance.choice(wrong)
        elif chance.random() < 0.2:
            kind, fields = "chat", {"text": f"Line {len(self.commands)}"}
        request, by_form = chance.randbytes(16).hex(), chance.random() < 0.5
        self.commands.append(Command(made["campaign"], request, kind, fields, by_form, refusable))
        return self.commands[-1]

    async def play(self, life):
        while self.waiting or life.taking_more:
            command = self.waiting = self.waiting or self.invent()
            # A page that runs out of patience sends again while its first try is under way.
            copies = 2 if self.chance.random() < 0.1 else 1
            if any(await asyncio.gather(*(self.send(life, command) for _ in range(copies)))):
                self.waiting = None
                await life.count(command)
            elif life.killed:
                return

    async def send(self, life, command):
        """Whether it was answered."""
        campaign, token = command.campaign, self.made["tokens"][1 + self.place]
        if command.by_form:
            path = f"/t/{campaign}/do/{command.kind}"
            headers = {"cookie": f"allsixes_seat_{campaign}={token}", **FETCH}
            body = {"data": command.fields | {"request": command.request}}
        else:
            path = f"/api/v1/campaigns/{campaign}/commands/{command.kind}"
            headers = {"authorization": f"Bearer {token}", "idempotency-key": command.request}
            body = {"json": command.fields}
        try:
            async with life.http.post(life.url + path, headers=headers, **body) as response:
                text = await response.text()
        except aiohttp.ClientError as error:
            if life.killed:
                return False
            raise Broken(f"The server hung up by itself on {command}") from error
        if response.status not in ((400, 403, 404, 409, 422) if command.refusable else (200,)):
            raise Broken(f"Answered {response.status} {text}: {command}")
        command.answers.append(json.loads(text))
        return True


class Life:
    """A real server, from its start to its kill."""

    def __init__(self, forker, place, http):
        print(place, file=forker.stdin, flush=True)
        pid, _, url = forker.stdout.readline().strip().partition(" ")
        if not url:
            raise Broken("The server didn't start.")
        self.forker, self.pid, self.url, self.http = forker, int(pid), url, http
        self.taking_more, self.killed = False, False

    def kill(self):
        if not self.killed:
            self.taking_more, self.killed = False, True
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
            if (status := int(self.forker.stdout.readline())) != -signal.SIGKILL:
                raise Broken(f"The server ended by itself, with status {status}.")

    async def count(self, command):
        """The player who gets the last answer that is allowed does the killing."""
        if self.taking_more and not command.refusable:
            self.allowed -= 1
            if self.allowed == 0:
                if self.delay:
                    await asyncio.sleep(self.delay)
                self.kill()

    async def cut_short(self, players, chance):
        """Gives the commands that were in flight, and that never got their answer."""
        self.taking_more, self.allowed = True, chance.randint(1, 2 * len(players))
        # A kill on the heels of an answer is the likeliest to catch one that came too soon.
        self.delay = chance.choice((0, chance.uniform(0, 0.01)))
        await self.serve(chance.sample(players, len(players)))
        dead, cut_off = datetime.now(UTC), [each.waiting for each in players if each.waiting]
        for command in cut_off:
            command.kills.append(dead)
        return cut_off

    async def serve(self, players):
        async with asyncio.timeout(_PATIENCE):
            await asyncio.gather(*(player.play(self) for player in players))


async def play_round(forker, place, club, kills, chance):
    """Gives every command, and how many kills left some without an answer."""
    players = [Player(made, n, chance) for made in club for n in range(PLAYERS)]
    in_flight = 0
    for last in [False] * kills + [True]:
        async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http:
            life = Life(forker, place, http)
            try:
                if last:
                    await life.serve(players)
                else:
                    in_flight += bool(await life.cut_short(players, chance))
            finally:
                life.kill()
    return [command for player in players for command in player.commands], in_flight


def forking():
    line = [sys.executable, "-m", "benchmarks.forked_servers"]
    return Popen(line, cwd=ROOT, stdin=PIPE, stdout=PIPE, text=True)


def soak(forker, place, kills):
    """Gives every command and the tables that they went to, or raises."""
    chance, commands, in_flight = random.Random(), [], 0
    # Nothing else may have the database open at a kill, or SQLite would have nothing to recover.
    with closing(Library(place)) as library:
        club = list(fill(library, CAMPAIGNS * ceil(kills / ROUND)))
    started = time.monotonic()
    for number, done in enumerate(range(0, kills, ROUND)):
        some, now = club[number * CAMPAIGNS :][:CAMPAIGNS], min(ROUND, kills - done)
        sent, hits = asyncio.run(play_round(forker, place, some, now, chance))
        commands, in_flight = commands + sent, in_flight + hits
        with closing(Library(place)) as library:
            audit(library, some, sent)
        print(f"{done + now:6,} kills in {time.monotonic() - started:.0f} s", flush=True)
    with closing(Library(place)) as library:
        caught = audit(library, club, commands)
        if faults := [f"{each.name}: {each.fault}" for each in check(library) if each.fault]:
            raise Broken(*faults)
    refused = sum(command.refusable for command in commands)
    several = sum(len({each.campaign for each in some}) > 1 for some in caught.values())
    print(
        f"{len(commands) - refused:,} answered commands are stored once, and none of {refused:,} "
        f"refused ones. {sum(bool(each.kills) for each in commands):,} were sent again.\n"
        f"Of {kills:,} kills, {in_flight:,} fell among commands in flight, and {len(caught):,} "
        f"between a commit and its answer: {several:,} of those in several campaigns at once.",
        flush=True,
    )
    # On a busy machine, a server can now and then answer everything before its kill arrives.
    if in_flight < kills / 2 or several < kills // 20:
        raise Broken("Too few kills fell among commits for this to show anything.")
    return club, commands


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=KILLS)
    parser.add_argument("--on", nargs="+", choices=DATABASES, default=list(DATABASES))
    options = parser.parse_args()
    for name in options.on:
        print(name, flush=True)
        with DATABASES[name]() as database, forking() as servers:
            soak(servers, database.place, options.kills)
