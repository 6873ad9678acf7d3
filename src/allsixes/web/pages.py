"""Rendering templates. They are given a seat's view, never the table."""

from functools import cache, partial
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from allsixes.campaign.view import View
from allsixes.service.table import Table
from allsixes.web.command_forms import Forms
from allsixes.web.direction import in_order
from allsixes.web.entries import entry_html
from allsixes.web.entry_extras import extras
from allsixes.web.environment import template
from allsixes.web.site import Visit


def render(name: str, /, **context: Any) -> str:
    return in_order(template(name).render(context))


def page(name: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(name, **context), status)


def at_table(visit: Visit, view: View | None = None) -> dict[str, Any]:
    """What a table's pages and panels may use. Its live parts get only their own values."""
    return {
        **of_view(visit.table, view or visit.view),
        "host": visit.host,
        "reach": visit.site.reach,
        "invitation_url": cache(visit.invitation_url),
    }


def of_view(table: Table, seen: View) -> dict[str, Any]:
    """As much of that as another process can know."""
    campaign = seen.campaign
    return {
        "base": f"/t/{table.id}",
        "view": seen,
        "campaign": campaign,
        "game": campaign.game,
        "play": campaign.play,
        "cast": campaign.cast,
        "gm": seen.seat.gm,
        "secrecy": campaign.secrecy,
        "forms": Forms(seen),
        "entry_html": partial(entry_html, table.id, seen),
        "extras_of": partial(extras, seen),
    }


def scripted(request: Request) -> bool:
    return request.headers.get("x-requested-with") == "fetch"


def panel_page(request: Request, name: str, /, **context: Any) -> Response:
    """For a script to put in its dialog, or else as a page of its own."""
    if scripted(request):
        return JSONResponse({"html": render(name, **context)})
    return page("panel.html", panel=name, **context)


def go(request: Request, url: str) -> Response:
    return JSONResponse({"go": url}) if scripted(request) else RedirectResponse(url, 303)


def invitations(visit: Visit) -> list[tuple[str, str]]:
    """Each address at which the table is shared, or else its own, with the link there."""
    reach = visit.site.reach
    return [(url, visit.invitation_url(url)) for url in reach.shared_urls or [reach.url]]
