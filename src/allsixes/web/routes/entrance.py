"""Getting in: the host's link, starting a campaign, and invitations."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from allsixes.campaign.seat_commands import Claim
from allsixes.campaign.state import GM
from allsixes.campaign.story.draws import Surprise
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import GameMissing, NotFound
from allsixes.games.command import Command
from allsixes.games.game import Game
from allsixes.messages import msg
from allsixes.service.credentials import Kind, new_token
from allsixes.service.files import adventure_file, importer
from allsixes.web.callers import (
    HOST_COOKIE,
    SEAT_COOKIE,
    WATCH_COOKIE,
    PublicSite,
    Seated,
    keep,
    seat_as_gm,
    seat_if_any,
    seat_request,
)
from allsixes.web.forms import Form, command_from, word
from allsixes.web.pages import at_table, go, page, render, scripted
from allsixes.web.site import Site, Visit

router = APIRouter()


@router.get("/")
def home(site: PublicSite, request: Request) -> Response:
    host = site.is_host(request.cookies.get(HOST_COOKIE))
    tables = [
        listing
        for listing in site.library.campaigns()
        if host or _has_seat(site, request, listing.id)
    ]
    # An installed app starts here, and with one table there is nothing to choose.
    if "app" in request.query_params and len(tables) == 1 and not host:
        return go(request, f"/t/{tables[0].id}")
    may_start, title_of = host or site.anyone_may_start, site.library.title
    context: dict[str, Any] = {
        "tables": tables,
        "title_of": title_of,
        "adventures": adventure_file.ready().values(),
        "backups": site.backups if host else None,
    }
    return page("home.html", **context, host=host, may_start=may_start)


@router.get("/host/{token}")
def host_link(site: PublicSite, request: Request, token: str) -> Response:
    if site.is_host(request.cookies.get(HOST_COOKIE)):
        return go(request, "/")
    _require_host_link(site, token)
    # The host is every table's GM, so a player's seat in this browser would be out of reach.
    seated = any(name.startswith(SEAT_COOKIE) for name in request.cookies)
    return page(
        "link.html",
        title=msg("Open All Sixes as host"),
        button=msg("Open"),
        at_once=not seated,
        seated=seated,
    )


@router.post("/host/{token}")
def become_host(site: PublicSite, request: Request, token: str) -> Response:
    _require_host_link(site, token)
    response = go(request, "/")
    keep(request, response, HOST_COOKIE, site.credentials.issue(Kind.HOST, None, GM.id))
    return response


@router.post("/campaigns")
def start(site: PublicSite, request: Request, form: Form) -> Response:
    host_token = request.cookies.get(HOST_COOKIE)
    site.require_may_start(host_token)
    game, _, edition = word(form, "game").partition(" ")
    guest = not site.is_host(host_token)
    if adventure := word(form, "adventure"):
        table = importer.start_adventure(site.library, adventure, guest=guest)
    else:
        rules = {"edition": edition} if edition else {}
        table = site.library.create_ready(word(form, "name"), game, rules, guest=guest)
    # The page opens what an adventure has first.
    response = go(request, f"/t/{table.id}" + "#begin" * bool(adventure))
    if guest:
        seat_as_gm(site, request, response, table.id)
    return response


@router.get("/join/{invitation}")
def invited(site: PublicSite, request: Request, invitation: str) -> Response:
    table = site.credentials.inviting(invitation)
    visit = seat_if_any(site, request, table.id)
    if visit and not visit.view.seat.gm:
        return go(request, f"/t/{table.id}")
    onlooker = Visit(site, table, table.view(ONLOOKER.id), host=False)
    context: dict[str, Any] = {
        "join_url": f"/join/{invitation}",
        "request_id": new_token(),
        "own": bool(visit),
        "asked": seat_request(site, request, table.id),
        "here": site.news.here(table.id),
    }
    return page("join.html", **at_table(onlooker), **context)


@router.post("/join/{invitation}")
def join(site: PublicSite, request: Request, invitation: str, form: Form) -> Response:
    """Take a seat and a character in one step."""
    table = site.credentials.inviting(invitation)
    response = go(request, f"/t/{table.id}")
    if seat_if_any(site, request, table.id):
        return response
    first = _first_command(table.game, form)
    command = command_from(first.kind, form) if first else None
    _, token = site.credentials.join(table, word(form, "player"), word(form, "request"), command)
    if asked := seat_request(site, request, table.id):
        site.seat_requests.refuse(table.id, [asked.digest])
        site.news.tell(table.id)
    keep(request, response, SEAT_COOKIE + table.id, token)
    return response


@router.post("/join/{invitation}/watch")
def watch(site: PublicSite, request: Request, invitation: str) -> Response:
    table = site.credentials.inviting(invitation)
    response = go(request, f"/t/{table.id}/screen")
    if not seat_if_any(site, request, table.id):
        # The invitation lets it show the QR code, and its own token keeps it on after that.
        keep(request, response, SEAT_COOKIE + table.id, invitation)
        watching = site.credentials.grant(request.cookies.get(WATCH_COOKIE + table.id))
        if not watching and (token := site.credentials.admit_watcher(invitation)):
            keep(request, response, WATCH_COOKIE + table.id, token)
    return response


@router.post("/t/{campaign}/shut-out")
def shut_out_watchers(visit: Seated, request: Request) -> Response:
    """The invitation goes too, as it would let them straight back in."""
    visit.require_gm()
    site, campaign = visit.site, visit.table.id
    visit.spend_write()
    site.credentials.replace_invitation(campaign, shut_out_watchers=True)
    site.news.tell(campaign)
    if scripted(request):
        return JSONResponse({"html": render("shut_out_done.html")})
    return go(request, f"/t/{campaign}")


def _first_command(game: Game[Any], form: dict[str, Any]) -> type[Command] | None:
    if "character" in form:
        return Claim
    if "surprise" in form:
        return Surprise
    return game.create if game.create and game.create.for_players else None


def _has_seat(site: Site, request: Request, campaign: str) -> bool:
    """Or has asked for one."""
    if SEAT_COOKIE + campaign not in request.cookies:
        return False
    try:
        return bool(seat_request(site, request, campaign) or seat_if_any(site, request, campaign))
    except GameMissing:
        return True  # Only a token for this table gets as far as opening it.


def _require_host_link(site: Site, token: str) -> None:
    if not site.is_host_link(token):
        raise NotFound(
            msg("This host link is out of date. Use the one that the server printed last.")
        )
