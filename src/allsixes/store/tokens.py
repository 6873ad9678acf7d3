"""Tokens, kept only as digests, and invitations, kept whole because they are shown again."""

from collections.abc import Iterable
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from allsixes.store.direct import Direct, Driver
from allsixes.store.schema import invitations, subscriptions, tokens

_FIND = Direct("SELECT kind, campaign, seat FROM tokens WHERE digest = :digest")
_INVITATION = Direct("SELECT token FROM invitations WHERE campaign = :campaign")
_INVITED_TO = Direct("SELECT campaign FROM invitations WHERE token = :token")


class Kind(StrEnum):
    HOST = "host"
    DEVICE = "device"
    SCRIPT = "script"
    LINK = "link"
    """Exchanged once for a device's token. With no campaign, it is the host link."""


class Grant(NamedTuple):
    kind: Kind
    campaign: str | None
    """None for the host, who is GM of every campaign."""
    seat: int


def add(connection: Connection, token: str, grant: Grant) -> None:
    add_digest(connection, digest_of(token), grant)


def add_digest(connection: Connection, digest: str, grant: Grant) -> None:
    row = {"kind": grant.kind.value, "campaign": grant.campaign, "seat": grant.seat}
    connection.execute(tokens.insert(), {"digest": digest, **row})


def find(connection: Connection | Driver, token: str) -> Grant | None:
    return find_digest(connection, digest_of(token))


def find_digest(connection: Connection | Driver, digest: str) -> Grant | None:
    row = _FIND.row(connection, digest=digest)
    return Grant(Kind(row[0]), *row[1:]) if row else None


def remove(connection: Connection, token: str) -> None:
    connection.execute(tokens.delete().where(tokens.c.digest == digest_of(token)))


def remove_all(
    connection: Connection,
    campaign: str | None,
    seat: int,
    kind: Kind | None = None,
    *,
    sparing: Iterable[str] = (),
) -> None:
    of_seat = tokens.delete().where(
        tokens.c.campaign == campaign,
        tokens.c.seat == seat,
        tokens.c.digest.not_in([digest_of(token) for token in sparing]),
    )
    connection.execute(of_seat.where(tokens.c.kind == kind.value) if kind else of_seat)
    # A device that is signed out is sent nothing more.
    held = select(tokens.c.digest).where(tokens.c.digest == subscriptions.c.digest).exists()
    connection.execute(subscriptions.delete().where(subscriptions.c.seat == seat, ~held))


def count(connection: Connection, campaign: str, seat: int) -> int:
    of_seat = (tokens.c.campaign == campaign, tokens.c.seat == seat)
    return connection.execute(select(func.count()).select_from(tokens).where(*of_seat)).scalar_one()


def invitation(connection: Connection | Driver, campaign: str) -> str | None:
    row = _INVITATION.row(connection, campaign=campaign)
    return row[0] if row else None


def invited_to(connection: Connection | Driver, token: str) -> str | None:
    row = _INVITED_TO.row(connection, token=token)
    return row[0] if row else None


def put_invitation(connection: Connection, campaign: str, token: str) -> None:
    connection.execute(invitations.delete().where(invitations.c.campaign == campaign))
    connection.execute(invitations.insert(), {"campaign": campaign, "token": token})


def digest_of(token: str) -> str:
    # A token is 128 random bits, so there is nothing for a slow hash to protect.
    return sha256(token.encode()).hexdigest()
