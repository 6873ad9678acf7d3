"""Keeping a page up to date: a socket that brings its news, and the same news for the asking."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Error, GameMissing, StorageError
from allsixes.web import feed
from allsixes.web import screen as big_screen
from allsixes.web.callers import Seated, TheSite, browser_tokens
from allsixes.web.error_responses import status_of
from allsixes.web.pages import at_table, render
from allsixes.web.parts import NOTHING, Shown
from allsixes.web.presence import Listener
from allsixes.web.site import Visit
from allsixes.web.updates import Teller

router = APIRouter(prefix="/t/{campaign}")

HEARTBEAT = 15.0
"""Idle sockets die silently, so pages expect a message at least this often."""
_RETRY = 1.0

Number = Annotated[int, Query(ge=0)]


@router.get("/news")
def news(visit: Seated, after: Number, whole: bool = False) -> JSONResponse:
    return JSONResponse(feed.news(visit, after, NOTHING if whole else None)[0])


@router.get("/older")
def older(visit: Seated, before: Number) -> dict[str, str]:
    return {"html": render("feed.html", **at_table(visit), **feed.page(visit, before))}


@router.websocket("/socket")
async def socket(
    site: TheSite, websocket: WebSocket, campaign: str, after: Number = 0, screen: bool = False
) -> None:
    tokens = browser_tokens(websocket, campaign)
    tell: Teller = big_screen.news if screen else feed.news
    shown: Shown | None = None

    def admitted() -> Visit:
        """Asked before every message, so that a device that is signed out hears nothing more."""
        visit = site.admit(campaign, *tokens)
        if not screen:
            visit.require_seat()
        return visit

    def message(after: int | None) -> dict[str, Any]:
        """With no entry to start from, a heartbeat."""
        nonlocal shown
        visit = admitted()
        if after is None:
            return {}
        told, shown = tell(visit, after, shown)
        return told

    def draw(after: int | None) -> Awaitable[dict[str, Any]]:
        return site.workers.run(lambda: message(after))

    with suppress(WebSocketDisconnect):
        try:
            view = (await run_in_threadpool(admitted)).view
            seat = view.seat.id
            site.reads.spend((campaign, seat))
            with site.news.listening(campaign, ONLOOKER.id if screen else seat) as listener:
                # Or a new room would take the whole log for news, and send the board twice.
                site.news.tell(campaign, view.number)
                await websocket.accept()
                await _until_either(
                    asyncio.create_task(_bring_news(websocket, listener, draw, after)),
                    # Pages send nothing, so any message ends the socket, as their leaving does.
                    asyncio.create_task(websocket.receive()),
                )
        except GameMissing as error:
            refusal = {"error": str(error), "code": error.code}
            await websocket.send_denial_response(JSONResponse(refusal, status_of(error)))
        except Error:
            await websocket.close()


async def _bring_news(
    websocket: WebSocket,
    listener: Listener,
    draw: Callable[[int | None], Awaitable[dict[str, Any]]],
    after: int,
) -> None:
    """One message at a time, so a slow page gets several entries in one and nothing piles up."""
    woken = True
    while True:
        listener.wake.clear()
        try:
            message = await draw(after if woken else None)
        except StorageError:
            await asyncio.sleep(_RETRY)
            woken = True
            continue
        await websocket.send_text(to_json(message).decode())
        after = message.get("number", after)
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT):
                await listener.wake.wait()
        woken = listener.wake.is_set()


async def _until_either(*tasks: asyncio.Task[Any]) -> None:
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        task.result()
