"""The odds explorer's page for dice notation. Its whole question is in the link."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import JSONResponse

from allsixes.errors import Error
from allsixes.messages import msg
from allsixes.notation import Mistake
from allsixes.notation.parser import parse
from allsixes.web import dice_odds
from allsixes.web.callers import PublicSite
from allsixes.web.pages import page, render, scripted
from allsixes.web.processes import Processes


@asynccontextmanager
async def _odds_process(app: FastAPI) -> AsyncIterator[None]:
    """One of their own, so that odds never queue behind an import."""
    app.state.odds_process = Processes(
        most=1,
        queue=8,
        busy=msg("Many people are asking for odds. Try again in a moment."),
        interrupted=msg("The odds were interrupted. Try again."),
    )
    with closing(app.state.odds_process):
        yield


router = APIRouter(lifespan=_odds_process)


@router.get("/odds/dice")
def explore(site: PublicSite, request: Request, roll: str = "4d6kh3; 3d6") -> Response:
    context: dict[str, Any] = {"roll": roll, "problem": None, "position": None}
    try:
        context["odds"] = _counted(request, dice_odds.charted, roll)
    except Error as error:
        position = error.position if isinstance(error, Mistake) else None
        context |= {"problem": str(error), "position": position}
    context["link"] = f"{site.reach.url}/odds/dice"
    if scripted(request):
        return JSONResponse({"html": render("odds_dice_results.html", **context)})
    return page("odds_dice.html", **context)


@router.get("/odds/dice.csv")
def download_csv(site: PublicSite, request: Request, roll: str) -> Response:
    return download(_counted(request, dice_odds.as_csv, roll), "text/csv")


@router.get("/odds/dice.json")
def download_json(site: PublicSite, request: Request, roll: str) -> Response:
    return download(_counted(request, dice_odds.as_json, roll), "application/json")


def _counted(request: Request, work: Callable[[str], Any], roll: str) -> Any:
    parse(roll)  # A slip of the finger needn't queue behind real work.
    return request.app.state.odds_process.run(work, roll)


def download(text: str, kind: str, stem: str = "odds") -> Response:
    name = f"{stem}.{kind.partition('/')[2]}"
    return Response(
        text, media_type=kind, headers={"content-disposition": f'attachment; filename="{name}"'}
    )
