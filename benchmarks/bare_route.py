"""The baseline for `benchmarks.roll_cost`: a route with no rules, no rights and nothing to draw.

python -m benchmarks.bare_route DATABASE

It stores a row in a shared, synced commit, and sends a fixed card to the table's sockets.
"""

import asyncio
import json
import queue
import sqlite3
import sys
import threading
from collections import defaultdict
from concurrent.futures import Future
from contextlib import suppress
from unittest.mock import patch
from urllib.parse import parse_qsl

from fastapi import FastAPI, Request, WebSocket, WebSocketDisconnect

from allsixes.service.library import Library
from allsixes.web import server

EVENTS, CARD = "e" * 1_100, "c" * 1_300
"""The first is as long as an average roll's events at the tables of `benchmarks.club`."""

app = FastAPI()
rooms: dict[str, set[WebSocket]] = defaultdict(set)
waiting: queue.SimpleQueue[tuple[tuple[str, ...], Future[int]]] = queue.SimpleQueue()


def keep_committing(path):
    database = sqlite3.connect(path)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE rows (id INTEGER PRIMARY KEY, campaign, kind, request, events)")
    insert = "INSERT INTO rows VALUES (NULL, ?, ?, ?, ?)"
    while True:
        batch = [waiting.get()]
        batch += [waiting.get() for _ in range(waiting.qsize())]
        with database:
            numbers = [database.execute(insert, row).lastrowid for row, _ in batch]
        for (_, stored), number in zip(batch, numbers, strict=True):
            stored.set_result(number)


@app.post("/t/{campaign}/do/{kind}")
async def do(request: Request, campaign: str, kind: str) -> dict[str, int]:
    form, stored = dict(parse_qsl((await request.body()).decode())), Future()
    waiting.put(((campaign, kind, form["request"], EVENTS), stored))
    number = await asyncio.wrap_future(stored)
    news = json.dumps({"number": number, "feed": CARD})
    for each in list(rooms[campaign]):
        await each.send_text(news)
    return {"entry": number}


@app.websocket("/t/{campaign}/socket")
async def socket(websocket: WebSocket, campaign: str) -> None:
    await websocket.accept()
    await websocket.send_json({})
    rooms[campaign].add(websocket)
    with suppress(WebSocketDisconnect):
        await websocket.receive_text()
    rooms[campaign].remove(websocket)


if __name__ == "__main__":
    threading.Thread(target=keep_committing, args=[sys.argv[1]], daemon=True).start()
    # Our own server runs it, so that the loop, the protocols and every setting are the same.
    with patch.object(server, "create_app", return_value=app):
        serving = server.Server(Library(f"{sys.argv[1]}.unused"), port=0)
    print(json.dumps({"url": serving.site.reach.url}), flush=True)
    serving.run()
