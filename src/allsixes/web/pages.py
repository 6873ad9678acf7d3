"""Rendering templates. They are given a seat's view, never the table."""

from dataclasses import replace
from functools import cache, partial
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from markupsafe import Markup

from allsixes.campaign.registry import read_command
from allsixes.campaign.view import ONLOOKER, View
from allsixes.errors import Error
from allsixes.games.cast import Member
from allsixes.games.odds import Forecast
from allsixes.service.table import Table
from allsixes.web.browser_part import browser_part
from allsixes.web.command_forms import Forms
from allsixes.web.direction import in_order
from allsixes.web.environment import designed, template
from allsixes.web.render_cache import cached_cards, cached_html
from allsixes.web.site import Visit


def render(name: str, /, **context: Any) -> str:
    return in_order(template(name).render(context))


def page(name: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(name, **context), status)


def at_table(visit: Visit, view: View | None = None) -> dict[str, Any]:
    """What every template of a table may use."""
    seen, site, table = view or visit.view, visit.site, visit.table
    return {
        **_of_view(table.id, seen),
        "host": visit.host,
        "here": site.news.here(table.id),
        "reach": site.reach,
        "invitation_url": cache(visit.invitation_url),
        "sheet_of": partial(_sheet, table, seen),
        "cards_of": partial(cached_cards, table, seen),
    }


def scripted(request: Request) -> bool:
    return request.headers.get("x-requested-with") == "fetch"


def go(request: Request, url: str) -> Response:
    return JSONResponse({"go": url}) if scripted(request) else RedirectResponse(url, 303)


def _of_view(table: str, seen: View) -> dict[str, Any]:
    campaign = seen.campaign
    return {
        "base": f"/t/{table}",
        "view": seen,
        "campaign": campaign,
        "game": campaign.game,
        "play": campaign.play,
        "cast": campaign.cast,
        "gm": seen.seat.gm,
        "forms": Forms(seen),
        "chances": partial(_chances, seen),
        "chances_by": lambda field, kind, /, **fields: (
            lambda value: _chances(seen, kind, **fields, **{field: value})
        ),
    }


def _chances(view: View, kind: str, /, **fields: Any) -> list[Forecast]:
    try:
        return view.forecast(read_command(kind, fields))
    except Error:
        return []


def _sheet(table: Table, view: View, member: Member, *, rolls: bool) -> Markup:
    """Each part is drawn from only the view that it is cached under, so it is never stale."""
    campaign, game = view.campaign, view.campaign.game
    # Someone else's sheet looks the same to every player.
    seat = view.seat if rolls or view.seat.gm or view.plays(member.id) else ONLOOKER

    def part(name: str, play: object, **parts: object) -> Markup:
        alone = View(replace(campaign, play=play), seat, 0)

        def draw() -> str:
            context = {**_of_view(table.id, alone), **parts, "ref": f"#{member.id}"}
            return template(name).render(context, member=member, rolls=rolls)

        return cached_html(table, (name, seat.id, member.id, rolls), alone, draw)

    # A default sheet's forms can list anything at the table.
    own = designed(game, "sheet")
    shown = game.for_sheet(campaign.play, member.id) if own else campaign.play

    def roller() -> Markup:
        """This is most of a sheet's cost, so it is cached apart."""
        needed = browser_part(game.name).for_roll_form(shown, member.id) if own else shown
        return part(f"{game.name}/sheet.html", needed)

    return part("sheet.html", shown, roller=roller)
