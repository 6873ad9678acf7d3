"""The big screen's page, and its news for the asking."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, JSONResponse

from allsixes.web import screen
from allsixes.web.callers import Watching
from allsixes.web.parts import NOTHING
from allsixes.web.routes.live import Number

router = APIRouter(prefix="/t/{campaign}/screen")


@router.get("")
def big_screen(visit: Watching) -> Response:
    return HTMLResponse(screen.page(visit))


@router.get("/news")
def news(visit: Watching, after: Number, whole: bool = False) -> JSONResponse:
    return JSONResponse(screen.news(visit, after, NOTHING if whole else None)[0])
