"""Bringing a campaign in, taking it away, and things to hand round."""

import re
import tempfile
from datetime import UTC, tzinfo
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote
from zoneinfo import ZoneInfo, available_timezones

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, StreamingResponse
from starlette.background import BackgroundTask

from allsixes.campaign.luck import CAVEAT, luck
from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER, View
from allsixes.errors import Forbidden, Illegal, NotFound
from allsixes.messages import Words, msg
from allsixes.names import fold
from allsixes.service.credentials import Kind
from allsixes.service.files import adventure_file, campaign_file, character_file, importer
from allsixes.service.files.json_input import whole
from allsixes.service.files.recap import recap
from allsixes.service.files.rolls_csv import rolls_csv
from allsixes.web.browser_part import browser_part
from allsixes.web.callers import HOST_COOKIE, SEAT_COOKIE, PublicSite, Seated, keep
from allsixes.web.forms import Form, word
from allsixes.web.pages import at_table, go, page, render
from allsixes.web.printout import printable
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


async def _upload(request: Request) -> bytes:
    """A route lists this after its check of rights, so that a stranger's body is never read."""
    return await request.body()


Gm = Annotated[Visit, Depends(_gm)]
Reader = Annotated[Visit, Depends(_reader)]
Upload = Annotated[bytes, Depends(_upload)]


@router.post("/import")
def import_campaign(
    site: PublicSite,
    guest: Annotated[bool, Depends(_is_guest)],
    data: Upload,
    request: Request,
    response: Response,
    name: str = "",
) -> dict[str, Any]:
    done = importer.import_file(site.library, data, name.strip() or None, None, guest=guest)
    if guest:
        token = site.credentials.issue(Kind.DEVICE, done.table.id, GM.id)
        keep(request, response, SEAT_COOKIE + done.table.id, token)
    return {"html": render("imported.html", done=done, link=f"/t/{done.table.id}")}


@router.post("/t/{campaign}/import")
def import_characters(visit: Gm, data: Upload) -> dict[str, Any]:
    done = importer.import_into(visit.table, data)
    return {"html": render("imported.html", done=done, link=None)}


@router.get("/backup")
def backup(site: PublicSite, request: Request) -> Response:
    if not site.is_host(request.cookies.get(HOST_COOKIE)):
        raise Forbidden(msg("Only the host can back up the database."))
    folder = tempfile.TemporaryDirectory()
    copy = Path(folder.name) / "campaigns.db"
    site.library.database.copy_to(copy)
    return FileResponse(
        copy, filename="allsixes-backup.db", background=BackgroundTask(folder.cleanup)
    )


@router.post("/t/{campaign}/delete")
def delete(visit: Gm, request: Request, form: Form) -> Response:
    if fold(word(form, "name")) != fold(visit.table.name):
        raise Illegal(msg("That isn't this campaign's name, so nothing was deleted."))
    visit.site.library.delete(visit.table.id)
    visit.site.news.tell(visit.table.id)
    return go(request, "/")


@router.get("/t/{campaign}/export")
def export(visit: Reader) -> Response:
    visit.require_gm()
    lines = campaign_file.export(visit.table)
    return StreamingResponse(
        lines, headers=_named(visit.table.name, "json"), media_type="application/json"
    )


@router.get("/t/{campaign}/adventure")
def export_adventure(visit: Reader) -> Response:
    visit.require_gm()
    name = msg("{campaign} adventure", campaign=visit.table.name)
    text = adventure_file.export(visit.table)
    return Response(text, headers=_named(name, "json"), media_type="application/json")


@router.get("/t/{campaign}/character")
def export_character(visit: Seated, character: int, secrets: bool = False) -> Response:
    member = visit.view.find(character)
    if not (visit.view.seat.gm or visit.view.plays(member.id)):
        raise Forbidden(
            msg("Only {name}'s player or the GM can take that character.", name=member.name)
        )
    # A player's own holds their secret, which they would otherwise lose on the way.
    own = not (visit.view.seat.gm or secrets)
    view = visit.view if own else _view(visit, secrets or member.hidden)
    text = character_file.export(visit.table, view, member)
    return Response(text, headers=_named(member.name, "json"), media_type="application/json")


@router.get("/t/{campaign}/recap")
def download_recap(
    visit: Reader, evening: str = "", secrets: bool = False, zone: str = ""
) -> Response:
    view, number = _view(visit, secrets), whole(evening, msg("An evening")) if evening else None
    text = recap(view, visit.table.history(view), number, _zone(zone))
    return Response(
        text,
        headers=_named(msg("{campaign} recap", campaign=visit.table.name), "md"),
        media_type="text/markdown",
    )


@router.get("/t/{campaign}/rolls")
def download_rolls(visit: Reader, secrets: bool = False) -> Response:
    view = _view(visit, secrets)
    text = rolls_csv(view, visit.table.history(view))
    return Response(
        text,
        headers=_named(msg("{campaign} rolls", campaign=visit.table.name), "csv"),
        media_type="text/csv",
    )


@router.get("/t/{campaign}/print")
def print_sheet(visit: Seated, character: int | None = None) -> Response:
    member = None if character is None else visit.view.find(character)
    # A sheet is for handing to a player, so a hidden counter stays off it.
    view = _view(visit, secrets=bool(member and member.hidden))
    return HTMLResponse(printable(view.campaign, member, table=f"/t/{visit.table.id}"))


@router.get("/t/{campaign}/luck")
def report_luck(visit: Reader, secrets: bool = False) -> Response:
    if not visit.table.game.tallies:
        raise NotFound(msg("{game} keeps no count of luck.", game=visit.table.game.title))
    view = _view(visit, secrets)
    return page(
        "luck.html", **at_table(visit), luck=luck(view, visit.table.history(view)), caveat=CAVEAT
    )


# This takes any name, so it comes after every other page of a table.
@router.get("/t/{campaign}/{page}")
def game_page(visit: Seated, page: str, character: int = 0) -> Response:
    """One of the game's own pages about a character."""
    game = visit.table.game.name
    values = browser_part(game).pages.get(page)
    if values is None:
        raise HTTPException(404)
    member, history = visit.view.find(character), _reader(visit).table.history(visit.view)
    context = {**at_table(visit), **values(history, member), "member": member}
    return HTMLResponse(render(f"{game}/{page}.html", **context))


def _zone(name: str) -> tzinfo:
    """The browser's own. One that doesn't say gets UTC."""
    return ZoneInfo(name) if name in _zones() else UTC


def _view(visit: Visit, secrets: bool) -> View:
    """These are made to be handed round, so even the GM's have no secrets unless asked for."""
    if secrets:
        visit.require_gm()
    return visit.view if secrets else visit.table.view(ONLOOKER.id)


def _named(name: Words, suffix: str) -> dict[str, str]:
    plain = re.sub(r'[\\/:*?"<>|]', "_", f"{name}.{suffix}")
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(plain, safe='')}"}
