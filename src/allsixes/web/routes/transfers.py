"""Bringing a campaign in, taking it away, and things to hand round."""

import re
from datetime import UTC, tzinfo
from functools import cache
from typing import Annotated, Any
from urllib.parse import quote
from zoneinfo import ZoneInfo, available_timezones

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import FileResponse, HTMLResponse

from allsixes.campaign.luck import CAVEAT
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Forbidden, Illegal, NotFound
from allsixes.messages import Words, msg
from allsixes.names import fold
from allsixes.service.files import character_file
from allsixes.service.files.json_input import whole
from allsixes.web import jobs
from allsixes.web.browser_part import browser_part
from allsixes.web.callers import HOST_COOKIE, PublicSite, Seated, seat_as_gm
from allsixes.web.forms import Form, word
from allsixes.web.pages import at_table, go, page
from allsixes.web.printout import printable
from allsixes.web.scratch import PIECE, Scratch, Upload, sent
from allsixes.web.site import Visit

router = APIRouter()

_zones = cache(available_timezones)


def _gm(visit: Seated) -> Visit:
    visit.require_gm()
    return visit


def _is_guest(site: PublicSite, request: Request) -> bool:
    """Of someone who may start a campaign."""
    site.require_may_start(request.cookies.get(HOST_COOKIE))
    guest = not site.is_host(request.cookies.get(HOST_COOKIE))
    site.library.require_room(guest=guest)
    return guest


def _reader(visit: Seated) -> Visit:
    """These read the whole log, which costs far more than a page does."""
    visit.site.histories.spend((visit.table.id, visit.view.seat.id))
    return visit


Gm = Annotated[Visit, Depends(_gm)]
Reader = Annotated[Visit, Depends(_reader)]


@router.post("/import")
def import_campaign(
    site: PublicSite,
    guest: Annotated[bool, Depends(_is_guest)],
    file: Upload,
    request: Request,
    response: Response,
    name: str = "",
) -> dict[str, Any]:
    campaign, html = site.background.on_file(
        jobs.import_campaign, file, name.strip() or None, guest
    )
    if guest:
        seat_as_gm(site, request, response, campaign)
    return {"html": html}


@router.post("/t/{campaign}/import")
def import_characters(visit: Gm, file: Upload) -> dict[str, Any]:
    return {"html": visit.site.background.on_file(jobs.import_characters, file, visit.table.id)}


@router.get("/backup")
def backup(site: PublicSite, request: Request, copy: Scratch) -> Response:
    if not site.is_host(request.cookies.get(HOST_COOKIE)):
        raise Forbidden(msg("Only the host can back up the database."))
    site.background.copy_database(copy)
    response = FileResponse(copy, filename="allsixes-backup.db")
    response.chunk_size = PIECE
    return response


@router.post("/t/{campaign}/delete")
def delete(visit: Gm, request: Request, form: Form) -> Response:
    if fold(word(form, "name")) != fold(visit.table.name):
        raise Illegal(msg("That isn't this campaign's name, so nothing was deleted."))
    visit.site.background.delete(visit.table)
    visit.site.news.tell(visit.table.id)
    return go(request, "/")


@router.get("/t/{campaign}/export")
def export(visit: Reader, file: Scratch) -> Response:
    visit.require_gm()
    visit.site.background.on_log(jobs.export, visit.table, file)
    return sent(file, "application/json", _named(visit.table.name, "json"))


@router.get("/t/{campaign}/adventure")
def export_adventure(visit: Reader, file: Scratch) -> Response:
    visit.require_gm()
    visit.site.background.on_log(jobs.export_adventure, visit.table, file)
    name = msg("{campaign} adventure", campaign=visit.table.name)
    return sent(file, "application/json", _named(name, "json"))


@router.get("/t/{campaign}/character")
def export_character(visit: Seated, character: int, secrets: bool = False) -> Response:
    member = visit.view.find(character)
    if not (visit.view.seat.gm or visit.view.plays(member.id)):
        raise Forbidden(
            msg("Only {name}'s player or the GM can take that character.", name=member.name)
        )
    # A player's own holds their secret, which they would otherwise lose on the way.
    own = not (visit.view.seat.gm or secrets)
    view = visit.view if own else visit.table.view(_seat(visit, secrets or member.hidden))
    text = character_file.export(visit.table, view, member)
    return Response(text, headers=_named(member.name, "json"), media_type="application/json")


@router.get("/t/{campaign}/recap")
def download_recap(
    visit: Reader, file: Scratch, evening: str = "", secrets: bool = False, zone: str = ""
) -> Response:
    seat, number = _seat(visit, secrets), whole(evening, msg("An evening")) if evening else None
    visit.site.background.on_log(jobs.write_recap, visit.table, file, seat, number, _zone(zone))
    name = msg("{campaign} recap", campaign=visit.table.name)
    return sent(file, "text/markdown", _named(name, "md"))


@router.get("/t/{campaign}/rolls")
def download_rolls(visit: Reader, file: Scratch, secrets: bool = False) -> Response:
    visit.site.background.on_log(jobs.write_rolls, visit.table, file, _seat(visit, secrets))
    name = msg("{campaign} rolls", campaign=visit.table.name)
    return sent(file, "text/csv", _named(name, "csv"))


@router.get("/t/{campaign}/print")
def print_sheet(visit: Seated, character: int | None = None) -> Response:
    member = None if character is None else visit.view.find(character)
    # A sheet is for handing to a player, so a hidden counter stays off it.
    view = visit.table.view(_seat(visit, secrets=bool(member and member.hidden)))
    return HTMLResponse(printable(view.campaign, member, table=f"/t/{visit.table.id}"))


@router.get("/t/{campaign}/luck")
def report_luck(visit: Reader, secrets: bool = False) -> Response:
    if not visit.table.game.tallies:
        raise NotFound(msg("{game} keeps no count of luck.", game=visit.table.game.title))
    luck = visit.site.background.on_log(jobs.count_luck, visit.table, _seat(visit, secrets))
    return page("luck.html", **at_table(visit), luck=luck, caveat=CAVEAT)


# This takes any name, so it comes after every other page of a table.
@router.get("/t/{campaign}/{page}")
def game_page(visit: Seated, file: Scratch, page: str, character: int = 0) -> Response:
    """One of the game's own pages about a character."""
    if page not in browser_part(visit.table.game.name).pages:
        raise HTTPException(404)
    member, seat = visit.view.find(character), _reader(visit).view.seat.id
    visit.site.background.on_log(jobs.write_game_page, visit.table, file, seat, page, member.id)
    return sent(file, "text/html")


def _zone(name: str) -> tzinfo:
    """The browser's own. One that doesn't say gets UTC."""
    return ZoneInfo(name) if name in _zones() else UTC


def _seat(visit: Visit, secrets: bool) -> int:
    """These are made to be handed round, so even the GM's have no secrets unless asked for."""
    if secrets:
        visit.require_gm()
    return visit.view.seat.id if secrets else ONLOOKER.id


def _named(name: Words, suffix: str) -> dict[str, str]:
    plain = re.sub(r'[\\/:*?"<>|]', "_", f"{name}.{suffix}")
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(plain, safe='')}"}
