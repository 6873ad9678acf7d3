"""Asking for one's seat back. The asker holds a token that is worth nothing until the GM agrees."""

import secrets
import time
from base64 import urlsafe_b64encode
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256

from sqlalchemy import Connection

from allsixes.campaign.events import Seat
from allsixes.campaign.seat_names import seat_label
from allsixes.campaign.state import GM, Campaign
from allsixes.campaign.view import View
from allsixes.errors import Forbidden, NotFound, OverLimit
from allsixes.messages import Words, msg, together
from allsixes.service.credentials import as_secret
from allsixes.service.library import Library
from allsixes.store import seat_requests, subscriptions, tokens
from allsixes.store.database import Notice
from allsixes.store.seat_requests import SeatRequest
from allsixes.store.tokens import Grant, Kind

__all__ = ["SeatRequest", "SeatRequests", "known_as"]

OPEN_FOR = 7 * 24 * 3600.0
"""A GM who plays by post may not look for days."""
COUNTED_FOR = 3600.0
"""After it is refused or withdrawn, so that neither makes room for a flood."""
MOST_FOR_A_SEAT = 3
MOST_AT_A_TABLE = 20
_GM_MAY_BE_LOOKING = 5.0


class SeatRequests:
    def __init__(self, library: Library) -> None:
        self._database = library.database

    def open_at(self, campaign: str, view: View) -> list[SeatRequest]:
        """Those that this seat is to answer: none, but for the GM."""
        requests = self._current(campaign) if view.seat.gm else []
        return [each for each in requests if each.open and each.seat in view.campaign.seats]

    def made_with(self, campaign: str, token: str | None) -> SeatRequest | None:
        if not (token and token.isascii() and campaign.isascii() and campaign.isalnum()):
            return None
        digest = tokens.digest_of(token)
        return next((each for each in self._current(campaign) if each.digest == digest), None)

    def ask(self, campaign: str, seat: Seat, request: str | None, held: str | None) -> str:
        """The asker's token, which repeating the request gives again.

        A request that was made with the token in `held` is withdrawn.
        """
        if seat.gm:
            raise Forbidden(msg("An invitation doesn't open the GM's seat."))
        seed = sha256(ascii((as_secret(request), campaign, seat.id)).encode()).digest()
        token = urlsafe_b64encode(seed[:16]).decode().rstrip("=")
        digest, earlier = tokens.digest_of(token), self.made_with(campaign, held)
        if held and earlier and earlier.open and earlier.seat == seat.id:
            return held
        with self._changing(campaign) as (connection, requests):
            if digest in requests or tokens.find(connection, token):
                return token
            _require_room(seat, requests.values())
            if earlier and earlier.digest in requests:
                requests[earlier.digest] = _closed(earlier)
            now, code = time.time(), _code({each.code for each in requests.values()})
            requests[digest] = SeatRequest(digest, seat.id, code, open=True, until=now + OPEN_FOR)
            subscriptions.check_again(connection, campaign, GM.id, now + _GM_MAY_BE_LOOKING)
        return token

    def approve(self, campaign: str, digest: str) -> None:
        with self._changing(campaign) as (connection, requests):
            asked = requests.pop(digest, None)
            if asked and asked.open:
                tokens.add_digest(connection, digest, Grant(Kind.DEVICE, campaign, asked.seat))
            # A second tap, or a retry, finds it done.
            elif tokens.find_digest(connection, digest) is None:
                raise NotFound(msg("That request no longer waits. They can ask again."))

    def refuse(self, campaign: str, digests: Collection[object]) -> None:
        with self._changing(campaign) as (_, requests):
            requests |= {d: _closed(each) for d, each in requests.items() if d in digests}

    def _current(self, campaign: str) -> list[SeatRequest]:
        with self._database.autocommit() as connection:
            return seat_requests.current(connection, campaign, time.time())

    @contextmanager
    def _changing(self, campaign: str) -> Iterator[tuple[Connection, dict[str, SeatRequest]]]:
        with self._database.writing() as connection:
            before = seat_requests.current(connection, campaign, time.time())
            requests = {each.digest: each for each in before}
            yield connection, requests
            if list(requests.values()) != before:
                seat_requests.replace_all(connection, campaign, list(requests.values()))
                self._database.announce(connection, Notice(campaign))


def known_as(campaign: Campaign, seat: int) -> Words:
    """Its characters in play, or with none its own name."""
    names = [each.name for each in campaign.cast.active if campaign.cast.seats.get(each.id) == seat]
    return together(names) if names else seat_label(campaign.seat_name(seat))


def _closed(request: SeatRequest) -> SeatRequest:
    return (
        replace(request, open=False, until=time.time() + COUNTED_FOR) if request.open else request
    )


def _require_room(seat: Seat, requests: Collection[SeatRequest]) -> None:
    for_seat = sum(each.seat == seat.id for each in requests)
    if for_seat >= MOST_FOR_A_SEAT or len(requests) >= MOST_AT_A_TABLE:
        raise OverLimit(
            msg("The GM has been asked too often lately. Try later, or ask them for a seat link.")
        )


def _code(taken: Collection[str]) -> str:
    while (code := str(1_000 + secrets.randbelow(9_000))) in taken:
        pass
    return code
