"""Does long work on one campaign hold up another table? Exits with status 1 if any does.

python -m benchmarks.neighbours [WORK]... [--entries 5000] [--keep FOLDER]

Each kind of work gets a fresh server and database. docs/figures.md has the method.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import shutil
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import inf
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import httpx

from allsixes.service.library import Library
from benchmarks import long_campaign
from benchmarks.long_campaign import LONG, LURKER, MIDDLE, SHORT, judge
from benchmarks.serving import FETCH, host_token, served
from benchmarks.tables import Players, Screen, new_club, run
from benchmarks.versions import Version, today

LIMIT = 30
EVERY = 0.04
"""Seconds between rolls. Four players share them, which keeps each within the rate limits."""
WARM_UP, USUAL, AFTERMATH, PATIENCE = 2.0, 6.0, 1.5, 15.0
GAME, EARLY = "shoes", 6
"""The entry that makes the lurker, on whom nothing later depends."""


def require(holds, what):
    if not holds:
        raise RuntimeError(f"The work didn't succeed: {what}.")


@dataclass(frozen=True)
class Host:
    """Whoever asks for the work. Each method runs in another process than the rolls' clock."""

    version: Version
    db: Path
    exported: Path
    url: str
    token: str
    campaign: str
    entries: int

    def ask(self, path, method="GET", **options):
        headers = {"authorization": f"Bearer {self.token}", "cookie": f"allsixes_host={self.token}"}
        url = self.url + path.format(id=self.campaign)
        response = httpx.request(
            method, url, headers=headers | FETCH, trust_env=False, timeout=600, **options
        )
        return response.raise_for_status()

    def type(self, *words):
        words = (*words, "--json", "--db", self.db)
        return json.loads(self.version.python("-m", "allsixes", *words))

    def campaigns(self):
        return {c["name"]: c["id"] for c in self.ask("/api/v1/campaigns").json()["campaigns"]}

    def export(self):
        lines = self.ask("/t/{id}/export").content.count(b'\n{"number":')
        require(lines == self.entries, f"{lines} entries were exported")

    def recap(self):
        lines = self.ask("/t/{id}/recap?secrets=true").content.count(b"\n")
        require(lines > self.entries * 0.9, f"the recap has {lines} lines")

    def reports(self):
        """The other routes that read the whole log."""
        rows = self.ask("/t/{id}/rolls?secrets=true").content.count(b"\n")
        require(rows > self.entries * 0.7, f"{rows} rolls were listed")
        require("times thrown" in self.ask("/t/{id}/luck").text, "no luck was counted")
        rows = self.ask("/t/{id}/xp?character=3").content.count(b"<tr>")
        require(rows > self.entries * 0.1, f"the ledger has {rows} rows")

    def previously(self):
        require("The door gives way" in self.ask("/t/{id}/previously").text, "no story was told")

    def search(self):
        """For what is everywhere, what is only at the very start, and what is nowhere."""
        for words, wanted in (("door", 20), (LURKER["name"], 1), ("zeppelin", 0)):
            found = self.ask("/api/v1/campaigns/{id}/search", params={"words": words}).json()
            require(len(found["entries"]) == wanted, f"{words} found {len(found['entries'])}")

    def odds(self):
        """The longest evening and the largest pools, each under two sets of house rules."""
        for question, wanted in (
            ("view=evening&rolls=500&using=any", "Simulated"),
            ("pool=100&vs=100&hindering=100", "to succeed"),
        ):
            page = self.ask(f"/t/{{id}}/odds?{question}&rules.success_from=5").text
            require(wanted in page, "there were no odds")

    def check(self):
        checked = {each["name"]: each["entries"] for each in self.type("check")["campaigns"]}
        require(checked["Long"] == self.entries, f"{checked} were checked")

    def upload(self):
        with self.exported.open("rb") as file:
            self.ask("/import", "POST", params={"name": "Again"}, content=file)
        self._imported()

    def typed_import(self):
        self.type("import", self.exported, "--name", "Again")
        self._imported()

    def _imported(self):
        """Opening it is part of the work."""
        newest = self.ask(f"/api/v1/campaigns/{self.campaigns()['Again']}").json()["entry"]
        require(newest == self.entries, f"{newest} entries were imported")

    def backup(self):
        (copy := self.db.with_name("copy.db")).write_bytes(self.ask("/backup").content)
        self._backed_up(copy)

    def typed_backup(self):
        self.type("backup", copy := self.db.with_name("copy.db"))
        self._backed_up(copy)

    def _backed_up(self, copy):
        require(self._stored(copy) == self.entries, "the backup lacks entries")

    def delete(self):
        self.ask("/t/{id}/delete", "POST", data={"name": "Long"})
        self._deleted()

    def typed_delete(self):
        self.type("delete", "Long", "--yes")
        self._deleted()

    def _deleted(self):
        require("Long" not in self.campaigns() and not self._stored(self.db), "it is still there")

    def _stored(self, db):
        with closing(sqlite3.connect(f"{db.as_uri()}?mode=ro", uri=True)) as connection:
            query = "SELECT count(*) FROM entries WHERE campaign = ?"
            return connection.execute(query, [self.campaign]).fetchone()[0]

    def undo(self):
        path = "/api/v1/campaigns/{id}/commands/undo"
        self._undoing(partial(self.ask, path, "POST", json={"entry": EARLY}))

    def typed_undo(self):
        self._undoing(partial(self.type, "undo", EARLY, "--campaign", "Long"))

    def _undoing(self, undo):
        """The server's catching up is part of the work."""
        require(LURKER["name"] in self._cast(), "there is no lurker")
        undo()
        require(LURKER["name"] not in self._cast(), "the lurker is still there")

    def _cast(self):
        return [each["name"] for each in self.ask("/api/v1/campaigns/{id}").json()["sheets"]]


WORK = {
    "import": Host.upload,
    "export": Host.export,
    "recap": Host.recap,
    "reports": Host.reports,
    "previously": Host.previously,
    "search": Host.search,
    "odds": Host.odds,
    "backup": Host.backup,
    "delete": Host.delete,
    "undo": Host.undo,
    "terminal-import": Host.typed_import,
    "terminal-check": Host.check,
    "terminal-backup": Host.typed_backup,
    "terminal-delete": Host.typed_delete,
    "terminal-undo": Host.typed_undo,
}


async def roll(http, table, screen, kind, form, due):
    """Its status, and the seconds from when it was due until it was answered and on all screens."""
    body = urlencode(form | {"request": os.urandom(16).hex()}).encode()
    async with http.post(f"{screen.base}/do/{kind}", data=body, headers=screen.posting) as response:
        answer, answered = await response.read(), time.perf_counter()
    if not response.ok:
        return response.status, answered - due
    entry = json.loads(answer)["entry"]
    while table.shown(entry) == inf and time.perf_counter() < answered + PATIENCE:
        await asyncio.sleep(0.1)
    return response.status, max(answered, table.shown(entry)) - due


async def rolling(players, during):
    """Nothing waits for an earlier answer, so a stalled server can't hide its queue."""
    (table,), during = players.tables, asyncio.ensure_future(during)
    due, rolls = time.perf_counter(), []
    for _, *command in table.commands(inf, chat=False):
        due += EVERY
        await asyncio.sleep(due - time.perf_counter())
        if during.done():
            break
        rolls.append(asyncio.create_task(roll(players.http, table, *command, due)))
    statuses, times = zip(*await asyncio.gather(*rolls), strict=True)
    return during.result(), times, [each for each in statuses if each != 200]


async def measure(name, host, club, elsewhere):
    async def work():
        began = time.perf_counter()
        await asyncio.wrap_future(elsewhere.submit(WORK[name], host))
        taken = time.perf_counter() - began
        await asyncio.sleep(AFTERMATH)
        return taken

    async with Players([host.url]) as players:
        await players.sit(club)
        # The long campaign's GM has its page open, which the server must keep up to date.
        await Screen(host.url, {"campaign": host.campaign}, host.token).open(
            players.http, host.entries
        )
        await rolling(players, asyncio.sleep(WARM_UP))
        _, usual, refused = await rolling(players, asyncio.sleep(USUAL))
        require(not refused, f"with nothing else going on, rolls got {refused}")
        taken, times, refused = await rolling(players, work())
    figures = (
        f"{median(usual) * 1e3:.1f} ms ({max(usual) * 1e3:.0f} ms), "
        f"{max(times) * 1e3:.0f} ms of {len(times)}"
    )
    met = judge(f"{name}, which took {taken:.1f} s", figures, max(times) / median(usual), LIMIT)
    if refused:
        print(f"MISSED: {len(refused)} rolls were refused, with {sorted(set(refused))}")
    return met and not refused


async def main(names, entries, folder, kept):
    version, original = today(folder), kept / f"{GAME}-{entries}.db"
    if not original.exists():
        kept.mkdir(parents=True, exist_ok=True)
        long_campaign.build(GAME, kept)
    both, exported = Path(shutil.copy(original, folder / "both.db")), folder / "long.json"
    version.python("-m", "allsixes", "export", exported, "--db", both)
    with closing(Library(both)) as library:
        campaign = library.find("Long").id
    club, met = new_club(version, both, 1), []
    print(f"At {entries:,} entries: the usual median (and slowest), then the slowest meanwhile.")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as elsewhere:
        elsewhere.submit(require, True, "").result()
        for name in names:
            with tempfile.TemporaryDirectory(dir=folder) as fresh:
                db = Path(shutil.copy(both, fresh))
                os.sync()  # Or the first rolls would wait for this copy to reach the disk.
                with served(db, version.environment) as (_, server):
                    at = (server["url"], host_token(server), campaign, entries)
                    host = Host(version, db, exported, *at)
                    met.append(await measure(name, host, club, elsewhere))
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("work", nargs="*", help=f"some of: {', '.join(WORK)}")
    parser.add_argument("--entries", type=int, choices=(SHORT, MIDDLE, LONG), default=LONG)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the campaign between runs")
    asked = parser.parse_args()
    if unknown := set(asked.work) - set(WORK):
        parser.error(f"there is no work called {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as temporary:
        folders = Path(temporary), asked.keep or Path(temporary)
        sys.exit(not run(main(asked.work or WORK, asked.entries, *folders)))
