"""Which chat channel shows which campaign, and which chat account has which seat."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from allsixes.languages import ENGLISH
from allsixes.store.direct import Direct
from allsixes.store.schema import accounts, channels, entries

_CHANNEL = Direct("SELECT id, campaign, posted FROM channels WHERE id = :id")


@dataclass(frozen=True)
class Channel:
    id: str
    campaign: str
    posted: int
    """The newest entry that it has been shown."""


@dataclass(frozen=True)
class Account:
    id: str
    seat: int
    pings: bool = False
    language: str = ENGLISH.tag
    """That of its last command, for what is sent to it alone."""


def channel(connection: Connection, id_: str) -> Channel | None:
    row = _CHANNEL.row(connection, id=id_)
    return Channel(*row) if row else None


def behind(connection: Connection) -> list[str]:
    newest = select(func.max(entries.c.number)).where(entries.c.campaign == channels.c.campaign)
    query = select(channels.c.id).where(channels.c.posted < newest.scalar_subquery())
    return list(connection.scalars(query))


def bind(connection: Connection, new: Channel) -> None:
    connection.execute(channels.insert(), vars(new))


def unbind(connection: Connection, id_: str) -> None:
    connection.execute(channels.delete().where(channels.c.id == id_))


def mark_posted(connection: Connection, was: Channel, number: int) -> None:
    same = (
        channels.c.id == was.id,
        channels.c.campaign == was.campaign,
        channels.c.posted < number,
    )
    connection.execute(channels.update().where(*same).values(posted=number))


def seated(connection: Connection, campaign: str) -> list[Account]:
    query = select(accounts.c.id, accounts.c.seat, accounts.c.pings, accounts.c.language)
    return [
        Account(*row) for row in connection.execute(query.where(accounts.c.campaign == campaign))
    ]


def put_account(connection: Connection, campaign: str, account: Account) -> None:
    connection.execute(
        accounts.delete().where(accounts.c.campaign == campaign, accounts.c.id == account.id)
    )
    connection.execute(accounts.insert(), {"campaign": campaign, **vars(account)})
