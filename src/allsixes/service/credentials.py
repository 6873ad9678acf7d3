"""Rights come from tokens, never from an address: behind a tunnel everyone is loopback."""

import re
import secrets
from collections.abc import Iterable
from hashlib import sha256

from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import NotFound
from allsixes.games.command import Command
from allsixes.messages import msg
from allsixes.service.library import Library
from allsixes.service.table import Table
from allsixes.store import admission, seat_requests, tokens
from allsixes.store.admission import Admission
from allsixes.store.database import Notice
from allsixes.store.log import Log
from allsixes.store.tokens import Grant, Kind

__all__ = ["Admission", "Credentials", "Grant", "Kind", "as_secret", "new_token"]

MAX_WATCHERS = 200
"""Any more screens watch by the invitation alone, until it is replaced."""

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22}")


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Credentials:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._database = library.database

    def grant(self, token: str | None) -> Grant | None:
        if not (token and _TOKEN.fullmatch(token)):
            return None
        with self._database.autocommit() as connection:
            return tokens.find(connection, token)

    def admission(self, campaign: str, given: Iterable[str | None]) -> Admission:
        possible = [token for token in given if token and _TOKEN.fullmatch(token)]
        known = campaign.isascii() and campaign.isalnum()
        with self._database.autocommit() as connection:
            return admission.look_up(connection, campaign if known else "", possible)

    def issue(self, kind: Kind, campaign: str | None, seat: int) -> str:
        """A seat has many devices, but only its newest link and its newest script token work."""
        token = new_token()
        with self._database.writing() as connection:
            if kind in (Kind.LINK, Kind.SCRIPT):
                tokens.remove_all(connection, campaign, seat, kind)
            tokens.add(connection, token, Grant(kind, campaign, seat))
        return token

    def sign_out(self, campaign: str, seat: int, sparing: Iterable[str] = ()) -> None:
        """Its devices, its script token and its unused link. A chat account keeps the seat."""
        with self._database.writing() as connection:
            tokens.remove_all(connection, campaign, seat, sparing=sparing)
            # The request that took the seat is as good as a token.
            Log(connection, campaign).forget_request(seat)
            self._database.announce(connection, Notice(campaign))

    def sign_out_host(self, sparing: Iterable[str]) -> str:
        """Gives a new host link, since the old one is in those browsers' history."""
        link = new_token()
        with self._database.writing() as connection:
            tokens.remove_all(connection, None, GM.id, sparing=sparing)
            tokens.add(connection, link, Grant(Kind.LINK, None, GM.id))
        return link

    def linked(self, link: str) -> tuple[Table, int]:
        """The table and the seat that a link leads to, without using it up."""
        grant = self.grant(link)
        if grant is None or grant.kind is not Kind.LINK or grant.campaign is None:
            raise _spent()
        return self._library.table(grant.campaign), grant.seat

    def redeem(self, link: str) -> tuple[Table, str]:
        table, seat = self.linked(link)
        token = new_token()
        with self._database.writing() as connection:
            if tokens.find(connection, link) is None:
                raise _spent()
            tokens.remove(connection, link)
            tokens.add(connection, token, Grant(Kind.DEVICE, table.id, seat))
        return table, token

    def invitation(self, campaign: str) -> str:
        with self._database.autocommit() as connection:
            if token := tokens.invitation(connection, campaign):
                return token
        with self._database.writing() as connection:
            token = tokens.invitation(connection, campaign) or new_token()
            tokens.put_invitation(connection, campaign, token)
        return token

    def replace_invitation(self, campaign: str, *, shut_out_watchers: bool = False) -> str:
        token = new_token()
        with self._database.writing() as connection:
            if shut_out_watchers:
                tokens.remove_all(connection, campaign, ONLOOKER.id)
            tokens.put_invitation(connection, campaign, token)
            seat_requests.replace_all(connection, campaign, [])
            self._database.announce(connection, Notice(campaign))
        return token

    def invited_to(self, invitation: str | None) -> str | None:
        if not (invitation and _TOKEN.fullmatch(invitation)):
            return None
        with self._database.autocommit() as connection:
            return tokens.invited_to(connection, invitation)

    def inviting(self, invitation: str) -> Table:
        if campaign := self.invited_to(invitation):
            return self._library.table(campaign)
        raise _replaced()

    def admit_watcher(self, invitation: str) -> str | None:
        """A token for the big screen, which outlasts the invitation."""
        campaign, token = self.inviting(invitation).id, new_token()
        with self._database.writing() as connection:
            if tokens.invited_to(connection, invitation) != campaign:
                raise _replaced()
            if tokens.count(connection, campaign, ONLOOKER.id) >= MAX_WATCHERS:
                return None
            tokens.add(connection, token, Grant(Kind.DEVICE, campaign, ONLOOKER.id))
        return token

    def join(
        self, table: Table, name: str, request: str | None, first: Command | None = None
    ) -> tuple[int, str]:
        """A new seat and its token, and with `first` its character. Unnamed, it takes theirs.

        Repeating the request gives the same seat again.
        """
        key = "join:" + sha256(ascii((as_secret(request), name)).encode()).hexdigest()
        seat = table.seat_newcomer(name, first, key)
        return seat, self.issue(Kind.DEVICE, table.id, seat)


def as_secret(request: str | None) -> str:
    """A request id that wins a seat is as good as a token, so only one that looks random counts."""
    return request if request and len(request) >= 22 and len(set(request)) > 8 else new_token()


def _replaced() -> NotFound:
    return NotFound(
        msg(
            "This invitation has been replaced or mistyped, or its table has been deleted. "
            "If the game goes on, the GM has the new one."
        )
    )


def _spent() -> NotFound:
    return NotFound(
        msg(
            "This seat link has been used or replaced, or its table has been deleted. "
            "If the game goes on, ask for a new one."
        )
    )
