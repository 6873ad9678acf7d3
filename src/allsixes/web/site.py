"""What all routes share, and what a token may do there."""

import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER, View
from allsixes.errors import Error, Forbidden, Invalid, NotFound, StorageError
from allsixes.games.command import Command
from allsixes.messages import msg
from allsixes.service.backups import Backups
from allsixes.service.credentials import Admission, Credentials, Grant, Kind, new_token
from allsixes.service.library import Library, Notice
from allsixes.service.notices import Notices
from allsixes.service.pictures import add_picture
from allsixes.service.seat_requests import SeatRequest, SeatRequests
from allsixes.service.table import Sent, Table
from allsixes.web import sending
from allsixes.web.addresses import Reach
from allsixes.web.background import Background
from allsixes.web.news import News
from allsixes.web.rates import Rate
from allsixes.web.tunnel import Tunnel

MAX_REQUEST_ID = 100

_HOST_LINK = Grant(Kind.LINK, None, GM.id)


class NoSeat(Error):
    code = "no_seat"

    words = msg("You have no seat at this table. Ask the GM for an invitation or a seat link.")

    def __init__(self) -> None:
        super().__init__(self.words)


class NoTable(NoSeat):
    words = msg("This table has been deleted, or its address was mistyped.")


@dataclass
class Site:
    library: Library
    reach: Reach
    anyone_may_start: bool = False
    let_phones_in: Callable[[], Awaitable[None]] | None = None
    host_link: str = field(default_factory=new_token)
    """Good until the next start. The cookie that it is exchanged for outlasts that."""
    tunnel: Tunnel | None = None

    def __post_init__(self) -> None:
        self.credentials = Credentials(self.library)
        self.seat_requests = SeatRequests(self.library)
        self.notices = Notices(self.library)
        self.background = Background(self.library)
        self.backups = Backups(self.library, self.background.copy_database)
        self.news = News(self.library, self.admitting)
        self.library.note_the_code()
        self.library.helper = self.background.make_snapshots
        self.reads = Rate(per_second=100, burst=1_000)
        self.writes = Rate(per_second=20, burst=300)
        self.histories = Rate(per_second=1, burst=30)
        self.pictures = Rate(per_second=1, burst=300)
        self.strangers = Rate(per_second=20, burst=300)

    def share_host_link(self) -> None:
        """With the other servers on this database, in place of the one before it."""
        # A database that can't be written can still be read, under this server's own link.
        with suppress(StorageError):
            self.host_link = self.credentials.issue(Kind.LINK, None, GM.id)

    def is_at(self, origin: str) -> bool:
        return self.reach.answers_to(origin.partition("://")[2])

    def is_host_link(self, token: str) -> bool:
        return self._grant(token) == _HOST_LINK

    def is_host(self, token: str | None) -> bool:
        grant = self._grant(token)
        return grant is not None and grant.campaign is None

    def visit(self, campaign: str, *tokens: str | None) -> "Visit":
        """By the first token that opens this table. An invitation lets its holder watch."""
        visit = self.admitting(campaign, tokens)(*tokens)
        self.reads.spend((campaign, visit.view.seat.id))
        return visit

    def admitting(self, campaign: str, expected: Sequence[str | None]) -> Callable[..., "Visit"]:
        """Visits for several callers, whose tokens are looked up together."""
        return partial(self._admit, campaign, self.credentials.admission(campaign, expected))

    def _admit(self, campaign: str, found: Admission, *tokens: str | None) -> "Visit":
        for token in filter(None, tokens):
            grant = found.grants.get(token) or self._own_link(token)
            if grant and grant.campaign is None:
                return self._seated(campaign, found, GM.id, host=True)
            if grant and grant.campaign == campaign and grant.kind is not Kind.LINK:
                return self._seated(
                    campaign, found, grant.seat, may_invite=grant.seat != ONLOOKER.id
                )
            if _same(token, found.invitation):
                return self._seated(campaign, found, ONLOOKER.id)
        raise NoTable if found.newest is None else NoSeat

    def _seated(
        self,
        campaign: str,
        found: Admission,
        seat: int,
        *,
        host: bool = False,
        may_invite: bool = True,
    ) -> "Visit":
        try:
            table = self.library.table(campaign)
            return Visit(self, table, table.view(seat, found.newest), host, may_invite, found)
        except Forbidden:
            raise NoSeat from None
        except NotFound:
            raise NoTable from None

    def _grant(self, token: str | None) -> Grant | None:
        return self._own_link(token or "") or self.credentials.grant(token)

    def _own_link(self, token: str) -> Grant | None:
        return _HOST_LINK if _same(token, self.host_link) else None

    def require_may_start(self, host_token: str | None) -> None:
        if not (self.anyone_may_start or self.is_host(host_token)):
            raise Forbidden(msg("Only the host can start a campaign here."))


def _same(token: str, secret: str | None) -> bool:
    return bool(secret and token.isascii() and secrets.compare_digest(token, secret))


class Visit(NamedTuple):
    """One request from one seat."""

    site: Site
    table: Table
    view: View
    host: bool
    may_invite: bool = True
    """Not so for a screen that was let in by an earlier invitation."""
    found: Admission | None = None
    """As things stood when it was let in."""

    async def send(self, command: Command, request: str | None) -> Sent:
        self._may_write(request)
        entry, view = await sending.send(
            self.table, self.view, command, request, self.site.background
        )
        self.site.news.pass_on(Notice(self.table.id, view.number))
        return entry, view

    def add_picture(self, data: bytes, fields: Mapping[str, object], request: str | None) -> Sent:
        self._may_write(request)
        self.site.pictures.spend((self.table.id, self.view.seat.id))
        entry, view = add_picture(self.table, self.view, data, fields, request)
        self.site.news.tell(self.table.id, view.number)
        return entry, view

    def _may_write(self, request: str | None) -> None:
        if request and not (
            len(request) <= MAX_REQUEST_ID and request.isascii() and request.isprintable()
        ):
            raise Invalid(
                msg("A request id is at most {most} ASCII characters.", most=MAX_REQUEST_ID)
            )
        self.spend_write()

    def spend_write(self) -> None:
        self.site.writes.spend((self.table.id, self.view.seat.id))

    def require_gm(self) -> None:
        if not self.view.seat.gm:
            raise Forbidden(msg("Only the GM can do that."))

    def require_seat(self) -> None:
        if self.view.seat is ONLOOKER:
            raise NoSeat

    def invitation_url(self, base: str | None = None) -> str:
        if not self.may_invite:
            raise NoSeat
        known = self.found and self.found.invitation
        token = known or self.site.credentials.invitation(self.table.id)
        return f"{base or self.site.reach.url}/join/{token}"

    def seat_requests(self) -> list[SeatRequest]:
        if self.found and not self.found.seats_asked_for:
            return []
        return self.site.seat_requests.open_at(self.table.id, self.view)
