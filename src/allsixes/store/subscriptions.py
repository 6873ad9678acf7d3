"""The browsers that want notices from a table, and how far each has been told."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, or_, select

from allsixes.languages import ENGLISH
from allsixes.store.schema import entries, subscriptions, tokens

_newest = select(func.max(entries.c.number)).where(entries.c.campaign == subscriptions.c.campaign)
# A campaign that is transferred alone leaves the host's tokens behind.
_signed_in = subscriptions.join(tokens, tokens.c.digest == subscriptions.c.digest)


@dataclass(frozen=True)
class Subscriber:
    campaign: str
    digest: str
    """Of the token that the browser holds."""
    seat: int
    origin: str
    endpoint: str
    p256dh: str
    auth: str
    checked: int = 0
    """The newest entry that has been looked at for it."""
    told: str = ""
    """The keys of what waits and has been seen or sent, with spaces between."""
    due: float | None = None
    """When to look again and send what is untold, in seconds since 1970."""
    tries: int = 0
    language: str = ENGLISH.tag


def to_check(connection: Connection, now: float) -> list[Subscriber]:
    behind = subscriptions.c.checked < _newest.scalar_subquery()
    query = select(subscriptions).select_from(_signed_in)
    found = connection.execute(query.where(or_(behind, subscriptions.c.due <= now)))
    return [Subscriber(*row) for row in found]


def of_campaign(connection: Connection, campaign: str, seat: int | None = None) -> list[Subscriber]:
    query = select(subscriptions).where(subscriptions.c.campaign == campaign)
    found = connection.execute(query if seat is None else query.where(subscriptions.c.seat == seat))
    return [Subscriber(*row) for row in found]


def add(connection: Connection, new: Subscriber) -> None:
    connection.execute(subscriptions.insert(), vars(new))


def update(connection: Connection, changed: Subscriber) -> None:
    same = (subscriptions.c.campaign == changed.campaign, subscriptions.c.digest == changed.digest)
    progress = {name: getattr(changed, name) for name in ("checked", "told", "due", "tries")}
    connection.execute(subscriptions.update().where(*same).values(progress))


def remove(connection: Connection, campaign: str, digest: str) -> None:
    same = (subscriptions.c.campaign == campaign, subscriptions.c.digest == digest)
    connection.execute(subscriptions.delete().where(*same))


def check_again(connection: Connection, campaign: str, seat: int, due: float) -> None:
    """For what begins to wait with no new entry."""
    idle = subscriptions.update().where(subscriptions.c.due.is_(None))
    of_seat = (subscriptions.c.campaign == campaign, subscriptions.c.seat == seat)
    connection.execute(idle.where(*of_seat).values(due=due))
