"""Keeping a page up to date: a socket that brings its news, and the same news for the asking."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from pydantic import NonNegativeInt, TypeAdapter, ValidationError
from starlette.routing import WebSocketRoute

from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Error, GameMissing
from allsixes.service.library import Notice
from allsixes.web import feed
from allsixes.web import screen as big_screen
from allsixes.web.broadcast import Broadcast, Listener
from allsixes.web.callers import Seated, browser_tokens, site_of
from allsixes.web.error_responses import status_of
from allsixes.web.pages import at_table, render
from allsixes.web.parts import NOTHING, Shown
from allsixes.web.promptly import promptly
from allsixes.web.site import Visit
from allsixes.web.updates import Update

router = APIRouter(prefix="/t/{campaign}")

Number = Annotated[int, Query(ge=0)]
_NUMBER, _FLAG = TypeAdapter(NonNegativeInt), TypeAdapter(bool)


@router.get("/news")
def news(visit: Seated, after: Number, whole: bool = False) -> JSONResponse:
    return JSONResponse(feed.news(visit, after, NOTHING if whole else None)[0])


@router.get("/older")
def older(visit: Seated, before: Number) -> dict[str, str]:
    return {"html": render("feed.html", **at_table(visit), **feed.page(visit, before))}


async def socket(websocket: WebSocket) -> None:
    site, campaign = await site_of(websocket), websocket.path_params["campaign"]
    try:
        after = _NUMBER.validate_python(websocket.query_params.get("after", 0))
        screen = _FLAG.validate_python(websocket.query_params.get("screen", False))
    except ValidationError:
        await websocket.close()
        return
    tokens = [token for token in browser_tokens(websocket, campaign) if token]
    with suppress(WebSocketDisconnect):
        try:
            visit = await promptly(lambda: site.visit(campaign, *tokens))
            if screen:
                listener = Listener(ONLOOKER.id, tokens, big_screen.news, after)
            else:
                visit.require_seat()
                listener = Listener(visit.view.seat.id, tokens, _seated_news, after)
            with site.news.listening(campaign, listener) as broadcast:
                # Or a new room would take the whole log for news, and send the board twice.
                site.news.pass_on(Notice(campaign, visit.view.number))
                del visit  # It would keep this moment's state for as long as the socket is open.
                await websocket.accept()
                await _until_either(
                    asyncio.create_task(_bring_news(websocket, broadcast, listener)),
                    # Pages send nothing, so any message ends the socket, as their leaving does.
                    asyncio.create_task(websocket.receive()),
                )
        except GameMissing as error:
            refusal = {"error": str(error), "code": error.code}
            await websocket.send_denial_response(JSONResponse(refusal, status_of(error)))
        except Error:
            await websocket.close()


SOCKET = WebSocketRoute(router.prefix + "/socket", socket)
"""Starlette's own, as FastAPI would keep 5 KB more for each one that is open."""


def _seated_news(visit: Visit, after: int, shown: Shown | None) -> Update:
    visit.require_seat()
    return feed.news(visit, after, shown)


async def _bring_news(websocket: WebSocket, broadcast: Broadcast, listener: Listener) -> None:
    while True:
        await websocket.send_text(await broadcast.next_for(listener))


async def _until_either(*tasks: asyncio.Task[Any]) -> None:
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        task.result()
