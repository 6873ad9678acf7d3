"""The odds explorer's page for dice notation. Its whole question is in the link."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import JSONResponse

from allsixes.errors import Error
from allsixes.notation import Mistake
from allsixes.notation.parser import parse
from allsixes.web import dice_odds
from allsixes.web.callers import PublicSite
from allsixes.web.odds_process import OddsProcess
from allsixes.web.pages import page, render, scripted


@asynccontextmanager
async def _odds_process(app: FastAPI) -> AsyncIterator[None]:
    app.state.odds_process = OddsProcess()
    yield
    app.state.odds_process.close()


router = APIRouter(lifespan=_odds_process)


@router.get("/odds/dice")
async def explore(site: PublicSite, request: Request, roll: str = "4d6kh3; 3d6") -> Response:
    context: dict[str, Any] = {"roll": roll, "problem": None, "position": None}
    try:
        context["odds"] = await _counted(request, dice_odds.charted, roll)
    except Error as error:
        position = error.position if isinstance(error, Mistake) else None
        context |= {"problem": str(error), "position": position}
    context["link"] = f"{site.reach.url}/odds/dice"
    if scripted(request):
        return JSONResponse({"html": render("odds_dice_results.html", **context)})
    return page("odds_dice.html", **context)


@router.get("/odds/dice.csv")
async def download_csv(site: PublicSite, request: Request, roll: str) -> Response:
    return _download(await _counted(request, dice_odds.as_csv, roll), "text/csv")


@router.get("/odds/dice.json")
async def download_json(site: PublicSite, request: Request, roll: str) -> Response:
    return _download(await _counted(request, dice_odds.as_json, roll), "application/json")


async def _counted(request: Request, work: Callable[[str], Any], roll: str) -> Any:
    parse(roll)  # A slip of the finger needn't queue behind real work.
    return await request.app.state.odds_process.run(work, roll)


def _download(text: str, kind: str) -> Response:
    name = f"odds.{kind.partition('/')[2]}"
    return Response(
        text, media_type=kind, headers={"content-disposition": f'attachment; filename="{name}"'}
    )
