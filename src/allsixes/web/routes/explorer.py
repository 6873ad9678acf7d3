"""The odds explorer. It needs no seat and reads no campaign: its whole question is in the link."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from allsixes.errors import Error, NotFound
from allsixes.games.catalog import find_game, games
from allsixes.games.game import Game
from allsixes.messages import msg
from allsixes.web.browser_part import browser_part
from allsixes.web.callers import PublicSite
from allsixes.web.controls import question_controls, worded
from allsixes.web.environment import has_odds
from allsixes.web.forms import nest
from allsixes.web.pages import page, render, scripted
from allsixes.web.routes import dice_explorer

router = APIRouter()
router.include_router(dice_explorer.router)


@router.get("/odds")
def explore(site: PublicSite, request: Request, game: str | None = None) -> Response:
    played = next(filter(has_odds, games().values()), None) if game is None else find_game(game)
    if played is None:
        return RedirectResponse("/odds/dice", 303)
    if not has_odds(played):
        raise NotFound(msg("{game} has no odds to explore.", game=played.title))
    asked = request.query_params
    chosen = played.under(asked)
    controls = question_controls(chosen.odds) if chosen.odds else []
    context: dict[str, Any] = {"game": chosen, "asked": asked, "controls": controls}
    try:
        context |= {"odds": _answer(chosen, request), "problem": None}
    except Error as error:
        context["problem"] = worded(
            error, None if browser_part(chosen.name).explorer else chosen.odds
        )
    if scripted(request):
        return JSONResponse({"html": render("odds_results.html", **context)})
    return page("odds.html", **context)


def _answer(game: Game[Any], request: Request) -> object:
    asked = request.query_params
    state = game.empty_under({s.name: asked[s.name] for s in game.switches if s.name in asked})
    if explorer := browser_part(game.name).explorer:
        typed = {name: asked[name] for name in explorer.model_fields if asked.get(name, "").strip()}
        return explorer.read(typed).explore(state)
    assert game.odds
    fields = {
        each.parameter.name: each.start for each in question_controls(game.odds) if each.start
    }
    given = nest(asked.multi_items())
    fields |= {name: given[name] for name in game.odds.model_fields if name in given}
    return game.odds.read(fields).answer(state)
