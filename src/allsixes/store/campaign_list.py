"""The list of campaigns in a database, and its few settings.

To all that reads it, a campaign that is unlisted isn't there.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection, Text, bindparam, func, or_, select

from allsixes.errors import Illegal
from allsixes.matching import Index
from allsixes.messages import msg
from allsixes.names import fold, spellings, with_unseen_letters
from allsixes.store.direct import Direct, Driver
from allsixes.store.schema import campaigns, entries, settings

_LISTED = campaigns.c.unlisted.is_(None)
NEWEST = (
    "SELECT (SELECT coalesce(max(number), 0) FROM entries WHERE campaign = campaigns.id) "
    "FROM campaigns WHERE id = :campaign AND unlisted IS NULL"
)
_NEWEST = Direct(NEWEST)
_newest = select(func.coalesce(func.max(entries.c.number), 0)).where(
    entries.c.campaign == campaigns.c.id
)
# As one row, because sqlite3 hands the interpreter to other threads at each.
_NEWEST_OF_EACH = select(
    func.aggregate_strings(campaigns.c.id + " " + _newest.scalar_subquery().cast(Text), " ")
).where(campaigns.c.id.in_(bindparam("wanted")), _LISTED)
_LISTING = Direct("SELECT id, name, game FROM campaigns WHERE id = :id AND unlisted IS NULL")
_LISTINGS = (
    select(campaigns.c.id, campaigns.c.name, campaigns.c.game)
    .where(_LISTED)
    .order_by(campaigns.c.folded_name)
)
_NAMES = select(func.aggregate_strings(campaigns.c.name, "\n"))


@dataclass(frozen=True)
class Listing:
    id: str
    name: str
    game: str


def listings(connection: Connection) -> list[Listing]:
    return [Listing(*row) for row in connection.execute(_LISTINGS)]


def listing(connection: Connection, campaign: str) -> Listing | None:
    row = _LISTING.row(connection, id=campaign)
    return Listing(*row) if row else None


def count(connection: Connection) -> int:
    return connection.execute(select(func.count()).where(_LISTED)).scalar_one()


def alike(connection: Connection, name: str) -> list[Listing]:
    """A few, among which is every one with this whole name."""
    folded = campaigns.c.folded_name
    same = [
        (folded == key) | folded.startswith(f"{key}\n", autoescape=True) for key in spellings(name)
    ]
    # Only a name with letters that can't be seen has more spellings than the one that is stored.
    odd = with_unseen_letters(connection.scalar(_NAMES) or "")
    query = _LISTINGS.where(or_(*same, campaigns.c.name.in_(odd)))
    return [Listing(*row) for row in connection.execute(query)]


def require_free(connection: Connection, names: Sequence[str]) -> None:
    among = Index(alike(connection, names[0]) if len(names) == 1 else listings(connection))
    for taken in filter(None, map(among.named, names)):
        raise Illegal(
            msg("There is already a campaign called {name}. Choose another name.", name=taken.name)
        )


def add_unlisted(connection: Connection, new: Iterable[Listing], until: float) -> None:
    for each in new:
        row = {"id": each.id, "game": each.game, **_nameless(each.id, until)}
        connection.execute(campaigns.insert(), row)


def publish(connection: Connection, new: Listing) -> None:
    """It may share its name with another."""
    folded = fold(new.name)
    if connection.scalar(select(campaigns.c.id).where(campaigns.c.folded_name == folded)):
        # The column is unique, and no folded name has a line break.
        folded = f"{folded}\n{new.id}"
    row = {"name": new.name, "folded_name": folded, "unlisted": None}
    connection.execute(campaigns.update().where(campaigns.c.id == new.id), row)


def unlist(connection: Connection, campaign: str, until: float) -> bool:
    """False if it isn't listed."""
    update = campaigns.update().where(campaigns.c.id == campaign, _LISTED)
    return connection.execute(update, _nameless(campaign, until)).rowcount > 0


def _nameless(campaign: str, until: float) -> dict[str, object]:
    return {"name": "", "folded_name": f"\n{campaign}", "unlisted": until}


def newest_number(connection: Connection | Driver, campaign: str) -> int | None:
    """None if there is no such campaign."""
    row = _NEWEST.row(connection, campaign=campaign)
    return row[0] if row else None


def newest_numbers(connection: Connection, wanted: list[str]) -> dict[str, int]:
    words = (connection.scalar(_NEWEST_OF_EACH, {"wanted": wanted}) or "").split()
    return dict(zip(words[::2], map(int, words[1::2]), strict=True))


def last_played(connection: Connection) -> dict[str, datetime]:
    """When each campaign's newest entry was made."""
    at = select(entries.c.at).where(entries.c.campaign == campaigns.c.id)
    newest = at.order_by(entries.c.number.desc()).limit(1).scalar_subquery()
    found = {}
    for campaign, when in connection.execute(select(campaigns.c.id, newest).where(_LISTED)):
        with suppress(TypeError, ValueError):  # A damaged one mustn't hide the rest.
            found[campaign] = datetime.fromisoformat(when).astimezone(UTC)
    return found


def setting(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(settings.c.value).where(settings.c.name == name))
    return value


def put_setting(connection: Connection, name: str, value: str) -> None:
    connection.execute(settings.delete().where(settings.c.name == name))
    connection.execute(settings.insert(), {"name": name, "value": value})
