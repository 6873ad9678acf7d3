"""The JSON API. It is public: see docs/api.md. It takes bearer tokens, and never cookies."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, model_validator

from allsixes.campaign import reports
from allsixes.campaign.registry import find_command
from allsixes.campaign.state import GM
from allsixes.errors import Forbidden, Invalid, NotFound
from allsixes.games.catalog import installed
from allsixes.games.command import Command
from allsixes.games.switches import Value
from allsixes.intake import take_fields
from allsixes.messages import msg
from allsixes.service.credentials import Kind
from allsixes.service.pictures import MEDIA_TYPE, picture_for
from allsixes.service.search import search
from allsixes.web.callers import PublicSite, TheSite, site_of
from allsixes.web.promptly import promptly
from allsixes.web.site import Visit

MAX_PAGE = 500


class Refusal(BaseModel):
    error: str
    code: str


class _Fields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _taken(cls, fields: object) -> object:
        return take_fields(fields) if isinstance(fields, dict) else fields


class NewCampaign(_Fields):
    name: str
    game: str
    rules: dict[str, Value] = {}


class Arrival(_Fields):
    invitation: str
    name: str


router = APIRouter(
    prefix="/api/v1", responses={"4XX": {"model": Refusal}, "503": {"model": Refusal}}
)

# untranslated: for programmers, like the docstrings beside it in /openapi.json
_bearer = HTTPBearer(auto_error=False, description="A seat's token, or the host link's.")


async def _token(
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
) -> str | None:
    return given.credentials if given else None


Token = Annotated[str | None, Depends(_token)]
RequestId = Annotated[
    # untranslated: as above
    str | None, Header(description="Repeat it, and the first answer is given again.")
]


def _visit(site: TheSite, campaign: str, token: Token) -> Visit:
    return site.visit(campaign, token)


async def _body(request: Request) -> bytes:
    return await request.body()


Caller = Annotated[Visit, Depends(_visit)]


def _seated(visit: Caller) -> Visit:
    """Listed before a body, so that a stranger's is never read."""
    visit.require_seat()
    return visit


Seated = Annotated[Visit, Depends(_seated)]
Body = Annotated[bytes, Depends(_body)]


@router.get("/health")
def health(site: TheSite) -> dict[str, str]:
    """Whether this server can read its database. It needs no token."""
    site.library.current()
    return {"status": "ok"}


@router.get("/campaigns")
def list_campaigns(site: PublicSite, token: Token) -> dict[str, Any]:
    """Every campaign. For the host only."""
    if not site.is_host(token):
        raise Forbidden(msg("Only the host can list the campaigns."))
    return {
        "campaigns": [
            {"id": c.id, "name": c.name, "game": c.game, "installed": bool(installed(c.game))}
            for c in site.library.campaigns()
        ]
    }


@router.post("/campaigns")
def start_campaign(site: PublicSite, token: Token, new: NewCampaign) -> dict[str, Any]:
    """Start a campaign, and get a token for its GM's seat."""
    site.require_may_start(token)
    table = site.library.create_ready(new.name, new.game, new.rules, guest=not site.is_host(token))
    token = site.credentials.issue(Kind.DEVICE, table.id, GM.id)
    return {"campaign": table.id, "seat": GM.id, "token": token}


@router.post("/join")
def join(site: PublicSite, arrival: Arrival, idempotency_key: RequestId = None) -> dict[str, Any]:
    """Take a player's seat with an invitation: its link, or the token at its end."""
    table = site.credentials.inviting(arrival.invitation.strip().rpartition("/")[2])
    seat, token = site.credentials.join(table, arrival.name, idempotency_key)
    return {"campaign": table.id, "seat": seat, "token": token}


@router.get("/campaigns/{campaign}")
def read_campaign(visit: Caller) -> dict[str, Any]:
    """The table as this seat may see it."""
    view, campaign = visit.view, visit.view.campaign
    return {
        "id": visit.table.id,
        "name": campaign.name,
        "game": campaign.game.name,
        "rules": dict(campaign.rules),
        "language": campaign.language,
        "real_dice": campaign.real_dice,
        "entry": view.number,
        "seat": view.seat.id,
        "seats": [{"id": s.id, "name": s.name, "gm": s.gm} for s in campaign.seats.values()],
        "invitation": visit.invitation_url(),
        "sheets": [reports.of_sheet(view, member) for member in campaign.cast],
        "counters": reports.of_counters(view, None),
        "waiting": reports.of_waiting(view),
        **reports.of_story(view),
    }


@router.get("/campaigns/{campaign}/log")
def read_log(
    visit: Caller,
    after: Annotated[int, Query(ge=0)] = 0,
    before: Annotated[int | None, Query(ge=1)] = None,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 100,
) -> dict[str, Any]:
    """The newest `limit` entries between two numbers, oldest first."""
    entries = visit.table.log(visit.view, limit, after=after, before=before)
    return {"entries": [reports.of_entry(visit.view, entry) for entry in entries]}


@router.get("/campaigns/{campaign}/search")
def search_campaign(
    visit: Caller, words: str, before: Annotated[int | None, Query(ge=1)] = None
) -> dict[str, Any]:
    """The pages, sheets and newest entries that hold all of these words."""
    return search(visit.table, visit.view, words, before).report(visit.view)


@router.post("/campaigns/{campaign}/pictures")
def add_picture(
    visit: Seated,
    body: Body,
    page: str | None = None,
    character: str | None = None,
    idempotency_key: RequestId = None,
) -> dict[str, Any]:
    """Give a page a picture, or a character a portrait. The body is the file itself."""
    fields = {"page": page, "character": character}
    entry, view = visit.add_picture(body, fields, idempotency_key)
    return reports.of_entry(view, entry)


@router.get("/campaigns/{campaign}/pictures/{digest}", response_class=Response)
def read_picture(visit: Caller, digest: str) -> Response:
    """A page's picture or a portrait, as WebP."""
    return Response(picture_for(visit.table, visit.view, digest).data, media_type=MEDIA_TYPE)


@router.post("/campaigns/{campaign}/commands/{kind}")
async def send(request: Request) -> JSONResponse:
    """The busiest route reads its own arguments, as FastAPI takes longer over that than a roll."""
    site = await site_of(request)
    campaign, kind = request.path_params["campaign"], request.path_params["kind"]
    token, body = await _token(await _bearer(request)), await request.body()
    visit = await promptly(lambda: site.visit(campaign, token))
    command = _command(visit, find_command(kind), body)
    entry, view = await visit.send(command, request.headers.get("idempotency-key"))
    return JSONResponse(reports.of_entry(view, entry))


@router.post("/campaigns/{campaign}/odds/{kind}")
def odds(visit: Caller, kind: str, body: Body) -> dict[str, Any]:
    known = find_command(kind)
    command = _command(visit, known if known and known.has_forecast() else None, body)
    return {"chances": reports.of_odds(visit.view, command)}


def _command(visit: Visit, known: type[Command] | None, body: bytes) -> Command:
    """The command reads its own fields, so that refusals are worded as everywhere else."""
    # Rights come first, so that who may not ask hears only that.
    visit.require_seat()
    if known is None:
        raise NotFound(msg("There is no such command here. They are listed at /openapi.json."))
    if not known.for_players:
        visit.require_gm()
    try:
        fields = json.loads(body or "{}")
    except (ValueError, RecursionError):
        raise Invalid(msg("The body isn't JSON.")) from None
    if not isinstance(fields, dict):
        raise Invalid(msg("The body must be a JSON object of the command's fields."))
    return known.read(fields)
