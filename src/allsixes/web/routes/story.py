"""The story's own addresses: its pictures, and "Previously"."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from allsixes.campaign.view import ONLOOKER, View
from allsixes.service.pictures import MEDIA_TYPE, picture_for
from allsixes.service.table import Table
from allsixes.web import background, jobs
from allsixes.web.callers import PublicSite, Seated, Watching
from allsixes.web.previously import runs_to
from allsixes.web.scratch import Scratch, sent

router = APIRouter()

# untranslated: an HTTP header
_FOR_GOOD = {"cache-control": "private, max-age=31536000, immutable"}


async def _upload(visit: Seated, request: Request) -> bytes:
    """It asks for a seat first, so that a stranger's body is never read."""
    return await request.body()


@router.post("/t/{campaign}/pictures")
def add_picture(
    visit: Seated,
    data: Annotated[bytes, Depends(_upload)],
    page: int | None = None,
    character: int | None = None,
) -> dict[str, Any]:
    entry, _ = visit.add_picture(data, {"page": page, "character": character}, None)
    return {"entry": entry.number}


@router.get("/t/{campaign}/pictures/{digest}")
def picture(visit: Watching, digest: str) -> Response:
    return _picture(visit.table, visit.view, digest)


@router.get("/join/{invitation}/pictures/{digest}")
def picture_for_newcomer(site: PublicSite, invitation: str, digest: str) -> Response:
    table = site.credentials.inviting(invitation)
    return _picture(table, table.view(ONLOOKER.id), digest)


@router.get("/t/{campaign}/previously")
def read_previously(
    visit: Seated,
    file: Scratch,
    before: Annotated[int | None, Query(ge=1)] = None,
    secrets: bool = False,
) -> Response:
    """A GM may well read it aloud, so theirs has no secrets unless asked for."""
    visit.site.histories.spend((visit.table.id, visit.view.seat.id))
    aloud = visit.view.seat.gm and not secrets
    asked = (visit.table, file, ONLOOKER.id if aloud else visit.view.seat.id, aloud, before)
    # It grows with the evening, which is seldom long, however long the campaign is.
    if runs_to(background.SHORT_LOG, visit.table, visit.view, before):
        visit.site.background.on_log(jobs.write_previously, *asked)
    else:
        jobs.write_previously(*asked)
    return sent(file, "text/html")


def _picture(table: Table, view: View, digest: str) -> Response:
    return Response(picture_for(table, view, digest).data, media_type=MEDIA_TYPE, headers=_FOR_GOOD)
