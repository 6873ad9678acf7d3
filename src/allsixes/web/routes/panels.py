"""Panels: what is drawn only when someone asks for it. Each is also a page of its own."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from allsixes.campaign.talk import Note
from allsixes.campaign.view import View
from allsixes.errors import Forbidden, NotFound
from allsixes.games.cast import Member
from allsixes.messages import msg
from allsixes.web.browser_part import browser_part
from allsixes.web.callers import Seated
from allsixes.web.command_forms import Forms
from allsixes.web.environment import designed
from allsixes.web.game_parts import GameParts
from allsixes.web.pages import at_table, invitations, panel_page
from allsixes.web.parts import Painter
from allsixes.web.site import Visit
from allsixes.web.story_panels import STORY_PANELS, Asked

router = APIRouter(prefix="/t/{campaign}")

_PANELS = {"menu", "invite", "create", "edit", "seat", "throw", "files", "commands", "command"}
_PANELS |= {"sheet", "answer", "waiting", *STORY_PANELS}
_GM_PANELS = {"counters", "notes", "nudge", "settings"}
_NOTES_SHOWN = 200


@router.get("/panel/{name}")
def panel(
    visit: Seated,
    request: Request,
    name: str,
    asked: Annotated[Asked, Depends()],
    character: int = 0,
    kind: str = "",
    pending: int = 0,
    against: str = "",
) -> Response:
    view, template = visit.view, _template(visit, name)
    rival = _picked(view, against)
    context: dict[str, Any] = {**at_table(visit), "character": character, "against": rival}
    match name:
        case _ if name in STORY_PANELS:
            context |= STORY_PANELS[name](visit, asked)
        case "sheet":
            context |= _sheet(visit, view.find(character), rival)
        case "answer":
            context |= _answer(visit, _own(view, character), kind, pending, rival)
        case "edit":
            context["member"] = _own(view, character)
        case "invite":
            context |= {"invitations": invitations(visit), "shared": visit.site.reach.shared_urls}
        case "nudge":
            players = set(view.campaign.cast.seats.values()) - {view.seat.id}
            unreached = players - visit.site.notices.reached(visit.table.id)
            context["unreached"] = [view.campaign.seat_name(seat) for seat in sorted(unreached)]
        case "notes":
            context["entries"] = visit.table.log(view, _NOTES_SHOWN, commands=[Note.kind])
        case "command":
            context["form"] = kind in view.commands and Forms(view).of(view.commands[kind])
            if not context["form"]:
                raise NotFound(msg("You can't send that command just now."))
    return panel_page(request, template, **context)


def _template(visit: Visit, name: str) -> str:
    if name not in _PANELS:
        visit.require_gm()
    game = visit.table.game
    if name in _PANELS | _GM_PANELS or (name == "call" and designed(game, name)):
        return f"panels/{name}.html"
    if name in browser_part(game.name).panels:
        return f"{game.name}/{name}.html"
    raise NotFound(msg("There is no such panel."))


def _picked(view: View, ref: str) -> Member | None:
    """The rival that a form has picked, so that the panel can offer what is on that sheet."""
    return next((each for each in view.campaign.cast.active if ref == f"#{each.id}"), None)


def _own(view: View, character: int) -> Member:
    member = view.find(character)
    if not (view.seat.gm or view.plays(member.id)):
        raise Forbidden(
            msg("Only {name}'s player or the GM can change that sheet.", name=member.name)
        )
    return member


def _sheet(visit: Visit, member: Member, against: Member | None) -> dict[str, Any]:
    view = visit.view
    game = GameParts(view, in_panel=True, against=against)
    whole = Painter(visit.table.id, view.campaign.game).whole
    rolls = not member.retired and (view.seat.gm or view.plays(member.id))
    return {
        "member": member,
        "badge": whole(*game.badge(member)),
        "sheet": whole(game.sheet(member)),
        "roll": whole(game.roll(member)) if rolls else "",
    }


def _answer(
    visit: Visit, member: Member, kind: str, id_: int, against: Member | None
) -> dict[str, Any]:
    view = visit.view
    for each in view.pending:
        wanted = (each.kind, each.id, each.character) == (kind, id_, member.id)
        if wanted and (view.seat.gm or not each.for_gm):
            part = GameParts(view, in_panel=True, against=against).prompt(each)
            return {
                "member": member,
                "prompt": Painter(visit.table.id, view.campaign.game).whole(part),
            }
    raise NotFound(msg("That no longer waits."))
