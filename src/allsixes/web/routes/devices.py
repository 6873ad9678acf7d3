"""A seat on more devices, and on fewer: seat links, API tokens and signing out."""

from typing import Any

from fastapi import APIRouter, Request, Response

from allsixes.campaign.events import Seat
from allsixes.campaign.seat_commands import find_seat
from allsixes.errors import Forbidden, Invalid
from allsixes.messages import msg
from allsixes.names import ID
from allsixes.service.credentials import Kind
from allsixes.web.callers import SEAT_COOKIE, PublicSite, Seated, browser_tokens, keep, seat_if_any
from allsixes.web.forms import Form, word
from allsixes.web.pages import at_table, go, page, panel_page
from allsixes.web.site import Visit

router = APIRouter()


@router.post("/t/{campaign}/link")
def make_link(visit: Seated, request: Request, form: Form) -> Response:
    """For one's own seat, or from the GM for anyone's."""
    visit.spend_write()
    seat = _named_seat(visit, form) or visit.view.seat
    if "sign_out" in form:
        _sign_out(visit, request, seat)
    link = visit.site.credentials.issue(Kind.LINK, visit.table.id, seat.id)
    return _shown(
        visit, request, "seat_link.html", seat=seat, url=f"{visit.site.reach.url}/seat/{link}"
    )


@router.post("/t/{campaign}/token")
def script_token(visit: Seated, request: Request) -> Response:
    visit.spend_write()
    token = visit.site.credentials.issue(Kind.SCRIPT, visit.table.id, visit.view.seat.id)
    return _shown(visit, request, "script_token.html", token=token, table=visit.table.id)


@router.post("/t/{campaign}/sign-out")
def sign_out(visit: Seated, request: Request, form: Form) -> Response:
    """A seat's devices, and with `host` the host's browsers, all but the one that asks."""
    visit.spend_write()
    site, seat, host_url = visit.site, _named_seat(visit, form), None
    if seat is None:
        raise Invalid(msg("Say which seat to sign out."))
    if "host" in form:
        if not visit.host:
            raise Forbidden(msg("Only the host can sign out the host's browsers."))
        site.host_link = site.credentials.sign_out_host(_own_tokens(visit, request))
        site.news.tell_everyone()
        host_url = f"{site.reach.host_origin}/host/{site.host_link}"
    _sign_out(visit, request, seat)
    return _shown(visit, request, "signed_out.html", seat=seat, host_url=host_url)


@router.get("/seat/{link}")
def seat_link(site: PublicSite, request: Request, link: str) -> Response:
    table, seat_id = site.credentials.linked(link)
    seat = table.view(seat_id).seat
    title = msg("Sit down as {seat} at {campaign}", seat=seat.label, campaign=table.name)
    if held := seat_if_any(site, request, table.id):
        return page("seated_already.html", title=title, seat=seat, **at_table(held))
    return page("link.html", title=title, button=msg("Take my seat"), at_once=False)


@router.post("/seat/{link}")
def take_seat(site: PublicSite, request: Request, link: str, form: Form) -> Response:
    table, seat = site.credentials.linked(link)
    response = go(request, f"/t/{table.id}")
    if held := seat_if_any(site, request, table.id):
        if held.view.seat.id == seat:
            return response
        # The page may be older than this browser's seat, and then it gave no warning.
        if held.host or word(form, "leave") != f"#{held.view.seat.id}":
            return go(request, f"/seat/{link}")
    keep(request, response, SEAT_COOKIE + table.id, site.credentials.redeem(link)[1])
    return response


def _named_seat(visit: Visit, form: dict[str, Any]) -> Seat | None:
    named = ID.fullmatch(word(form, "seat"))
    if named and int(named[1]) != visit.view.seat.id:
        visit.require_gm()
    return find_seat(visit.view.campaign, int(named[1])) if named else None


def _sign_out(visit: Visit, request: Request, seat: Seat) -> None:
    visit.site.credentials.sign_out(visit.table.id, seat.id, _own_tokens(visit, request))
    visit.site.news.tell(visit.table.id)


def _own_tokens(visit: Visit, request: Request) -> list[str]:
    return [token for token in browser_tokens(request, visit.table.id) if token]


def _shown(visit: Visit, request: Request, template: str, **extra: Any) -> Response:
    return panel_page(request, template, **at_table(visit) | extra)
