"""The odds explorer. Its whole question is in the link, which needs no seat and names no campaign.

Opened from a table, it starts from that table's house rules, and offers its characters.
"""

import json
from collections.abc import Mapping
from typing import Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from allsixes.errors import Error, NotFound
from allsixes.games import charts
from allsixes.games.catalog import find_game, games
from allsixes.games.game import Game
from allsixes.games.switches import spell
from allsixes.messages import msg, quoted
from allsixes.web import game_odds
from allsixes.web.browser_part import browser_part
from allsixes.web.callers import PublicSite, Seated
from allsixes.web.controls import question_controls, worded
from allsixes.web.environment import has_odds
from allsixes.web.game_odds import CHANGE, Question
from allsixes.web.pages import at_table, page, render, scripted
from allsixes.web.routes import dice_explorer

router = APIRouter()
router.include_router(dice_explorer.router)


@router.get("/odds")
def explore(site: PublicSite, request: Request, game: str | None = None) -> Response:
    played = _game(request, game)
    if played is None:
        return RedirectResponse("/odds/dice", 303)
    return _page(request, played, {}, base=None, reach=site.reach, subjects=())


@router.get("/t/{campaign}/odds")
def explore_at_table(visit: Seated, site: PublicSite, request: Request) -> Response:
    campaign = visit.view.campaign
    about = browser_part(campaign.game.name).subjects
    subjects = [
        (urlencode(fields), label)
        for member in campaign.cast.on_stage
        for label, fields in (about(campaign.play, member) if about else ())
    ]
    rules = {name: spell(value) for name, value in campaign.rules.items()}
    return _page(request, campaign.game, rules, **at_table(visit), subjects=subjects)


@router.get("/odds.{kind}")
def download(
    site: PublicSite, request: Request, kind: Literal["csv", "json"], game: str, chart: str
) -> Response:
    played = find_game(game).under(request.query_params)
    question = Question.read(
        played, _view(played, request.query_params), request.query_params.multi_items()
    )
    found = next((c for c in _compared(request, question) if c.first.key == chart), None)
    if found is None:
        raise NotFound(msg("There is no chart called {name}.", name=quoted(chart)))
    if kind == "csv":
        return dice_explorer.download(charts.as_csv(found.records()), "text/csv", chart)
    asked = {"game": game, "chart": chart, "asked": question.request().model_dump(mode="json")}
    rules = {"rules": question.rules, "changed": question.changes}
    text = json.dumps({**asked, **rules, "rows": charts.for_json(found.records())})
    return dice_explorer.download(text, "application/json", chart)


def _game(request: Request, name: str | None) -> Game[Any] | None:
    game = next(filter(has_odds, games().values()), None) if name is None else find_game(name)
    return game and game.under(request.query_params)


def _view(game: Game[Any], asked: Mapping[str, str]) -> str:
    if not has_odds(game):
        raise NotFound(msg("{game} has no odds to explore.", game=game.title))
    explorers, wanted = browser_part(game.name).explorers, asked.get("view", "")
    return wanted if wanted in explorers else next(iter(explorers), "")


def _page(
    request: Request, played: Game[Any], rules: Mapping[str, str], /, **context: Any
) -> Response:
    """`rules` can't be set by the link."""
    typed = [*request.query_params.multi_items(), *rules.items()]
    if "preview" in request.query_params:
        changed = [name.removeprefix(CHANGE) for name, _ in typed if name.startswith(CHANGE)]
        typed = [*browser_part(played.name).preview(changed).items(), *typed]
    view = _view(played, dict(typed))
    controls = question_controls(played.odds) if played.odds and not view else []
    context |= {"game": played, "asked": {**dict(typed), "view": view}, "controls": controls}
    try:
        question = Question.read(played, view, typed)
        context |= {"question": question, "charts": _compared(request, question), "problem": None}
    except Error as error:
        context["problem"] = worded(error, None if view else played.odds)
    if scripted(request):
        return JSONResponse({"html": render("odds_results.html", **context)})
    return page("odds.html", **context)


def _compared(request: Request, question: Question) -> list[charts.Comparison]:
    if not question.view:
        return charts.side_by_side(game_odds.answers(question))
    question.request()  # A slip of the finger needn't queue behind real work.
    return charts.side_by_side(request.app.state.odds_process.run(game_odds.answers, question))
