"""Who a request is from: a browser's cookies, and the dependencies that routes ask for."""

from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from allsixes.campaign.state import GM
from allsixes.service.credentials import Kind
from allsixes.service.seat_requests import SeatRequest
from allsixes.web.site import NoSeat, Site, Visit

HOST_COOKIE = "allsixes_host"
SEAT_COOKIE = "allsixes_seat_"
WATCH_COOKIE = "allsixes_watch_"

_COOKIE_DAYS = 400


def keep(request: Request, response: Response, cookie: str, token: str) -> None:
    secure = request.headers.get("origin", "").startswith("https:")
    lasting = _COOKIE_DAYS * 24 * 3600
    response.set_cookie(cookie, token, lasting, httponly=True, samesite="lax", secure=secure)


def seat_as_gm(site: Site, request: Request, response: Response, campaign: str) -> None:
    """For a guest who has started it. The host's own cookie opens every table."""
    keep(
        request,
        response,
        SEAT_COOKIE + campaign,
        site.credentials.issue(Kind.DEVICE, campaign, GM.id),
    )


async def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


TheSite = Annotated[Site, Depends(site_of)]


async def _stranger(site: TheSite, request: Request) -> Site:
    site.strangers.spend(request.client.host if request.client else "")
    return site


def browser_tokens(connection: HTTPConnection, campaign: str) -> list[str | None]:
    names = (HOST_COOKIE, SEAT_COOKIE + campaign, WATCH_COOKIE + campaign)
    return [connection.cookies.get(name) for name in names]


def browser_visit(site: TheSite, connection: HTTPConnection, campaign: str) -> Visit:
    return site.visit(campaign, *browser_tokens(connection, campaign))


def seated_visit(site: TheSite, connection: HTTPConnection, campaign: str) -> Visit:
    visit = browser_visit(site, connection, campaign)
    visit.require_seat()
    return visit


def seat_if_any(site: Site, request: Request, campaign: str) -> Visit | None:
    try:
        return seated_visit(site, request, campaign)
    except NoSeat:
        return None


def seat_request(site: Site, request: Request, campaign: str) -> SeatRequest | None:
    """This browser's, whether it is open or has lately been refused."""
    return site.seat_requests.made_with(campaign, request.cookies.get(SEAT_COOKIE + campaign))


PublicSite = Annotated[Site, Depends(_stranger)]
"""The site, for routes that need no seat."""
Watching = Annotated[Visit, Depends(browser_visit)]
Seated = Annotated[Visit, Depends(seated_visit)]
