"""The slowest refusal by each way in, as a ratio to a stored command. Exits 1 if one misses.

Odd values go to every field of every command, at a table with a full cast of long names.
The server runs in this process, so that processor time covers it and leaves out the disk.
"""

import io
import json
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import quote

import httpx

import allsixes
from allsixes.campaign.registry import read_command
from allsixes.cli.menu import commands
from allsixes.cli.session import Session, Settings
from allsixes.cli.shell import Shell
from allsixes.cli.words import MAX_LINE, MAX_WORDS, split
from allsixes.games.cast import MAX_CAST
from allsixes.games.fields import MAX_LISTED
from allsixes.service.library import Library
from allsixes.web.rates import Rate
from allsixes.web.server import Server
from benchmarks.serving import FETCH
from tests import odd_values as odd

LIMIT = 100
"""A refusal may cost as much as this many ordinary commands."""
ORDINARY, RETRIES = 100, 3
NOTE = ("note", {"text": "The door gives way."})

# Alike in all but their ends, and in the pattern that is slowest to compare.
CROWD = [f"{'éa' * 37} {number:03} x" for number in range(MAX_CAST - 10)]
STARTS = [name[:-2] for name in CROWD[-(MAX_LISTED - 1) :]]
MISSES = ["é" * 80, "aé" * 40]
CROWDED = {
    "shoes": [
        *(("shoes.call", {"characters": [*STARTS, miss], "vs": 1}) for miss in MISSES),
        ("shoes.roll", {"character": "Ada", "trait": "cook", "dice": "6," * 10_000}),
        ("shoes.roll", {"character": "Ada", "trait": "cook", "dice": ("6" * 999 + ",") * 100}),
    ],
    "cogs": [
        *(("cogs.call", {"characters": [*STARTS, miss], "dr": 7}) for miss in MISSES),
        ("cogs.contest", {"entrants": [{"character": name} for name in (*STARTS, MISSES[0])]}),
        ("cogs.create", {"name": "Ada", "proficiencies": STARTS}),
    ],
}


def large(values):
    """Small ones cost nothing, and would only make the run long."""
    return [each for each in values if not isinstance(each, str) or len(each) > 50]


def orders(game, values):
    for kind, fields in CROWDED[game]:
        yield f"{kind}, at length", kind, fields
    for kind in odd.kinds(game):
        for place, put in odd.places(kind) if kind != "undo" else ():
            for value in large(values):
                yield f"{kind}, {place}: {described(value)}", kind, put(value)


def described(value):
    if isinstance(value, str):
        return f"{len(value):,} characters, {value[:3]!a}"
    return type(value).__name__


def crowd(library, game):
    table = library.create(game, game, {})
    kind, ada = odd.SETUP[game][0]
    everyone = [*odd.SETUP[game], *((kind, ada | {"name": name}) for name in CROWD)]
    table.send_all([read_command(*each) for each in everyone])
    return table


def timed(attempt):
    """Its seconds, and whether it was refused."""
    start = time.process_time()
    refused = attempt()
    return time.process_time() - start, refused


def worst(attempts, take_back):
    """The slowest so far is tried again, and its best counts, since noise only ever adds."""
    slowest = (0.0, "")
    for name, attempt in attempts:
        seconds, refused = timed(attempt)
        if not refused:
            take_back()
        elif seconds > slowest[0]:
            slowest = max(slowest, (min(timed(attempt)[0] for _ in range(RETRIES)), name))
    assert slowest[1], "Nothing was refused."
    return slowest


def from_python(campaign, kind, fields):
    with suppress(allsixes.Error):
        campaign.send(kind, **fields)
        return False
    return True


def over_http(http, method, path, body=None):
    response = http.request(method, path, content=body)
    assert response.status_code < 500, (path[:80], response.status_code)
    return response.status_code >= 400 or "alert" in response.text[:2_000]


def in_play(session, line):
    return Shell(session, io.StringIO(), io.StringIO()).answer(partial(split, line)) != 0


def lines(game):
    texts = [f'"{text[: MAX_LINE - 100]}"' for text in large(odd.TYPED)]
    for word in ("a", "6", "--json", "éa" * 20, "a:" * 20):
        texts += [" ".join([word] * (MAX_WORDS - 10))[: MAX_LINE - 100], f"{word} " * 50_000]
    texts.append("a:" * (MAX_LINE // 2 - 100))
    for path, command in commands().items():
        # The rest are for files and whole databases.
        if path[0] == game or path[0] in ("roll", "note", "counter", "sheet", "use", "rulebook"):
            assert not command.takes_over
            options = command.syntax().flags
            for option in ["", *(each for each in options if each not in ("--db", "--json"))]:
                before = " ".join([*path, *(["Ada"] * bool(option)), option])
                yield from ((f"{before} {described(text)}", f"{before} {text}") for text in texts)


def links():
    for text in large(odd.TYPED):
        for size in (1_000, 2_500, 9_000):
            linked = quote(text[:size])
            for name in ("game", "pool", "ties", "chance", "game=cogs&training"):
                yield f"/odds?{name}: {described(text[:size])}", f"/odds?{name}={linked}"
    yield "/odds: 7,000 fields", "/odds?pool=x" + "&a" * 7_000


def ways(game, table, campaign, session, http):
    """Each way in: its ordinary command, and its odd ones."""

    def by_api(kind, fields):
        body = json.dumps(fields, ensure_ascii=False).encode()
        path = f"/api/v1/campaigns/{table.id}/commands/{kind}"
        return partial(over_http, http, "POST", path, body)

    def by_form(kind, fields):
        return partial(over_http, http, "POST", f"/t/{table.id}/do/{kind}", odd.form_body(fields))

    def by_python(kind, fields):
        return partial(from_python, campaign, kind, fields)

    def each(send, values):
        return ((name, send(kind, fields)) for name, kind, fields in orders(game, values))

    yield "Python", by_python(*NOTE), each(by_python, odd.PYTHON)
    yield "JSON API", by_api(*NOTE), each(by_api, odd.JSON)
    yield "forms", by_form(*NOTE), each(by_form, odd.JSON)
    yield "links", by_form(*NOTE), ((n, partial(over_http, http, "GET", at)) for n, at in links())
    note = partial(in_play, session, f"note {NOTE[1]['text']}")
    yield "play", note, ((name, partial(in_play, session, line)) for name, line in lines(game))


def measure(db, game):
    with ExitStack() as stack:
        library = Library(db)
        stack.callback(library.close)
        table = crowd(library, game)
        campaign = stack.enter_context(allsixes.open_campaign(game, db=db))
        session = Session(Settings(db=str(db)), playing=True)
        stack.callback(session.close)
        session.current = session.library.open(game).id
        server = Server(library, 0)
        site = server.site
        site.reads = site.writes = site.strangers = Rate(per_second=10_000, burst=100_000)
        thread = threading.Thread(target=server.run)
        thread.start()
        stack.callback(thread.join)
        stack.callback(server.stop)
        headers = FETCH | {"authorization": f"Bearer {site.host_link}"}
        client = httpx.Client(
            base_url=site.reach.local_url, headers=headers, trust_env=False, timeout=120
        )
        http = stack.enter_context(client)
        http.post(f"/host/{site.host_link}").raise_for_status()
        for way, ordinary, attempts in ways(game, table, campaign, session, http):
            samples = [timed(ordinary) for _ in range(ORDINARY)]
            assert not any(refused for _, refused in samples), way
            take_back = partial(from_python, campaign, "undo", {})
            yield way, median(seconds for seconds, _ in samples), *worst(attempts, take_back)


def main():
    missed = False
    print(f"{'':16}{'stored':>9}{'refused':>10}{'ratio':>7}  (limit {LIMIT})")
    with tempfile.TemporaryDirectory() as folder:
        for game in odd.SETUP:
            for way, usual, slowest, name in measure(Path(folder) / f"{game}.db", game):
                ratio = slowest / usual
                missed |= ratio > LIMIT
                figures = f"{usual * 1000:6.1f} ms{slowest * 1000:7.1f} ms{ratio:7.0f}"
                verdict = "MISSED " if ratio > LIMIT else ""
                print(f"{game + ', ' + way:16}{figures}  {verdict}{name}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
