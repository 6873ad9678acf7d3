"""The table itself: its pages and panels, and the forms that send commands."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse

from allsixes.campaign.free_rolls import FreeRoll
from allsixes.campaign.settings import SetSecrecy
from allsixes.campaign.talk import Chat, Note, Scene
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Error, Forbidden, NotFound
from allsixes.games.odds import Forecast
from allsixes.games.secret import Secrecy
from allsixes.messages import msg
from allsixes.notation import is_roll
from allsixes.web import feed
from allsixes.web.browser_part import browser_part
from allsixes.web.callers import Seated, TheSite, Watching, seated_visit
from allsixes.web.command_forms import Forms
from allsixes.web.environment import designed, whole_percent
from allsixes.web.forms import Form, command_from, word
from allsixes.web.pages import at_table, go, page, render, scripted
from allsixes.web.site import Visit

router = APIRouter(prefix="/t/{campaign}")

_PANELS = {"menu", "invite", "create", "edit", "seat", "throw", "files", "commands", "command"}
_GM_PANELS = {"counters", "notes", "settings"}
_NOTES_SHOWN = 200
_MOST_STEPS = 10


@router.get("")
def table(
    visit: Watching, request: Request, before: Annotated[int | None, Query(ge=1)] = None
) -> Response:
    if visit.view.seat is ONLOOKER:
        return go(request, f"/t/{visit.table.id}/screen")
    return page("table.html", **at_table(visit), **feed.page(visit, before))


@router.get("/screen")
def screen(visit: Watching) -> Response:
    return page("screen.html", **feed.on_screen(visit))


@router.get("/rules")
def rules(visit: Watching) -> Response:
    game = visit.view.campaign.game
    if game.rulebook is None:
        raise NotFound(msg("{game} comes with no rules to read.", game=game.title))
    return page("rules.html", **at_table(visit))


@router.get("/panel/{name}")
def panel(
    visit: Seated, request: Request, name: str, character: int = 0, kind: str = ""
) -> Response:
    view, context = visit.view, at_table(visit)
    template = _panel_template(visit, name)
    if name == "edit":
        context["member"] = member = view.find(character)
        if not (view.seat.gm or view.plays(member.id)):
            raise Forbidden(
                msg("Only {name}'s player or the GM can change that sheet.", name=member.name)
            )
    if name == "notes":
        context["entries"] = visit.table.log(view, _NOTES_SHOWN, commands=[Note.kind])
    if name == "command":
        context["form"] = kind in view.commands and Forms(view).of(view.commands[kind])
        if not context["form"]:
            raise NotFound(msg("You can't send that command just now."))
    if scripted(request):
        return JSONResponse({"html": render(template, **context)})
    return page("panel.html", panel=template, **context)


def _panel_template(visit: Visit, name: str) -> str:
    if name not in _PANELS:
        visit.require_gm()
    game = visit.table.game
    if name in _PANELS | _GM_PANELS or (name == "call" and designed(game, name)):
        return f"panels/{name}.html"
    if name in browser_part(game.name).panels:
        return f"{game.name}/{name}.html"
    raise NotFound(msg("There is no such panel."))


@router.post("/do/{kind}")
async def do(site: TheSite, request: Request, campaign: str, kind: str, form: Form) -> Response:
    # The chat box holds words or dice, as the button says. Enter leaves that to the parser.
    if kind in ("line", FreeRoll.kind, Scene.kind):
        text = word(form, "text")
        form = {"expression": text, "title": text, **form}

    def store() -> int:
        visit = seated_visit(site, request, campaign)
        meant = kind if kind != "line" else FreeRoll.kind if is_roll(text) else Chat.kind
        command = command_from(meant, form)
        _turn_on_switches(visit, form.get("secrecy"))
        return visit.send(command, word(form, "request") or None)[0].number

    entry = await site.workers.run(store)
    return JSONResponse({"entry": entry}) if scripted(request) else go(request, f"/t/{campaign}")


def _turn_on_switches(visit: Visit, ticked: object) -> None:
    """A form is sent as it looked, even if its tick hasn't reached the server by itself."""
    now = asdict(visit.view.campaign.secrecy or Secrecy())
    if isinstance(ticked, dict) and not all(now.get(name) for name in ticked):
        visit.send(SetSecrecy.read(dict.fromkeys(ticked, True)), None)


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
            "".join(whole_percent(each.success) for each in chances({**form, name: value}))
            for name, value in steps
        ],
    }


@router.post("/invitation")
def replace_invitation(visit: Seated, request: Request) -> Response:
    visit.require_gm()
    visit.site.writes.spend((visit.table.id, visit.view.seat.id))
    visit.site.credentials.replace_invitation(visit.table.id)
    visit.site.news.tell(visit.table.id)
    return JSONResponse({}) if scripted(request) else go(request, f"/t/{visit.table.id}")
