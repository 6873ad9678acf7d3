"""All that letting callers in to a table needs, in one query, as every roll and message asks it."""

import time
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from allsixes.store.campaign_list import NEWEST
from allsixes.store.direct import Direct, Driver
from allsixes.store.tokens import Grant, Kind, digest_of


class Admission(NamedTuple):
    grants: dict[str, Grant]
    newest: int | None
    """The table's newest entry. None if there is no such table."""
    invitation: str | None
    seats_asked_for: bool


def look_up(connection: Driver, campaign: str, tokens: Iterable[str]) -> Admission:
    by_digest = {digest_of(token): token for token in tokens}
    digests = {f"d{n}": digest for n, digest in enumerate(by_digest or [""])}
    query = _query(len(digests))
    rows = query.run(connection, campaign=campaign, now=time.time(), **digests).fetchall()
    grants = {by_digest[row[0]]: Grant(Kind(row[1]), row[2], row[3]) for row in rows if row[0]}
    newest, invitation, asked = rows[0][4:]
    return Admission(grants, newest, invitation, bool(asked))


@lru_cache
def _query(tokens: int) -> Direct:
    digests = ", ".join(f":d{n}" for n in range(tokens))
    return Direct(
        f"SELECT digest, kind, campaign, seat, ({NEWEST}), "
        "(SELECT token FROM invitations WHERE campaign = :campaign), "
        "EXISTS (SELECT 1 FROM seat_requests WHERE campaign = :campaign AND until > :now) "
        f"FROM (SELECT 1) AS one LEFT JOIN tokens ON digest IN ({digests})"
    )
