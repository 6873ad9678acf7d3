"""The table itself: its pages, and the forms that send commands."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic_core import to_json
from starlette.routing import Route

from allsixes.campaign.free_rolls import FreeRoll
from allsixes.campaign.settings import SetSecrecy
from allsixes.campaign.talk import Chat, Scene
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Error, NotFound
from allsixes.games.odds import Forecast
from allsixes.games.secret import Secrecy
from allsixes.messages import msg
from allsixes.notation import is_roll
from allsixes.web import feed
from allsixes.web.board import board
from allsixes.web.callers import (
    HOST_COOKIE,
    Seated,
    TheSite,
    Watching,
    browser_visit,
    seat_request,
    seated_visit,
    site_of,
)
from allsixes.web.environment import whole_percent
from allsixes.web.forms import Form, command_from, posted, word
from allsixes.web.pages import at_table, go, page, render, scripted
from allsixes.web.parts import Painter
from allsixes.web.promptly import promptly
from allsixes.web.site import Visit

router = APIRouter(prefix="/t/{campaign}")

_MOST_STEPS = 20


@router.get("")
def table(
    site: TheSite,
    request: Request,
    campaign: str,
    before: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    asked = seat_request(site, request, campaign)
    if asked and not site.is_host(request.cookies.get(HOST_COOKIE)):
        # Replacing the invitation ends every request, so this is the one that it was made by.
        return go(request, f"/join/{site.credentials.invitation(campaign)}/asked")
    visit = browser_visit(site, request, campaign)
    if visit.view.seat is ONLOOKER:
        return go(request, f"/t/{visit.table.id}/screen")
    view = visit.view
    painter = Painter(visit.table.id, view.campaign.game)
    parts = {part.id: painter.whole(part) for part in board(visit, view)}
    return page("table.html", **at_table(visit), **feed.page(visit, before), parts=parts)


@router.get("/rules")
def rules(visit: Watching) -> Response:
    game = visit.view.campaign.game
    if game.rulebook is None:
        raise NotFound(msg("{game} comes with no rules to read.", game=game.title))
    return page("rules.html", **at_table(visit))


async def do(request: Request) -> Response:
    site, form = await site_of(request), await posted(request)
    campaign, kind = request.path_params["campaign"], request.path_params["kind"]
    visit = await promptly(lambda: seated_visit(site, request, campaign))
    # The chat box holds words or dice, as the button says. Enter leaves that to the parser.
    if kind in ("line", FreeRoll.kind, Scene.kind):
        text = word(form, "text")
        form = {"expression": text, "title": text, **form}
        kind = kind if kind != "line" else FreeRoll.kind if is_roll(text) else Chat.kind
    command = command_from(kind, form)
    await _turn_on_switches(visit, form.get("secrecy"))
    entry, _ = await visit.send(command, word(form, "request") or None)
    if scripted(request):
        return Response(to_json({"entry": entry.number}), media_type=JSONResponse.media_type)
    return go(request, f"/t/{campaign}")


DO = Route(router.prefix + "/do/{kind}", do, methods=["POST"])
"""The busiest route is Starlette's own, as FastAPI would add a tenth to what a roll costs."""


async def _turn_on_switches(visit: Visit, ticked: object) -> None:
    """A form is sent as it looked, even if its tick hasn't reached the server by itself."""
    if not isinstance(ticked, dict):
        return
    now = asdict(visit.view.campaign.secrecy or Secrecy())
    if not all(now.get(name) for name in ticked):
        await visit.send(SetSecrecy.read(dict.fromkeys(ticked, True)), None)


@router.post("/forecast/{kind}")
def forecast(visit: Seated, request: Request, kind: str, form: Form) -> dict[str, Any]:
    """The form's odds, and its chance with each field of the query put in, one at a time."""

    def chances(fields: dict[str, Any]) -> list[Forecast]:
        try:
            return visit.view.forecast(command_from(kind, fields))
        except Error:
            return []  # The form is half filled in. Sending it will say what is wrong.

    steps = request.query_params.multi_items()[:_MOST_STEPS]
    return {
        "html": render("forecast.html", forecasts=chances(form)),
        "steps": [
            "".join(whole_percent(each.hoped_for) for each in chances({**form, name: value}))
            for name, value in steps
        ],
    }


@router.post("/invitation")
def replace_invitation(visit: Seated, request: Request) -> Response:
    visit.require_gm()
    visit.spend_write()
    visit.site.credentials.replace_invitation(visit.table.id)
    visit.site.news.tell(visit.table.id)
    return JSONResponse({}) if scripted(request) else go(request, f"/t/{visit.table.id}")
