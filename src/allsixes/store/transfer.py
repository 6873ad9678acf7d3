"""Copying campaigns from one database to another, with their seats, links and channels."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import ColumnElement, Connection, Table, select

from allsixes.errors import Illegal
from allsixes.messages import msg
from allsixes.store import campaign_list, unlisted
from allsixes.store.campaign_list import Listing
from allsixes.store.database import Database
from allsixes.store.schema import campaigns, channels, settings, tokens
from allsixes.store.unlisted import GROWING, WAYS_IN, Row


def copy_campaigns(source: Database, target: Database, only: str | None = None) -> list[Listing]:
    """All or nothing. Ids are kept, so that everyone's cookies and links go on working."""
    with source.reading() as old:
        copied = [each for each in campaign_list.listings(old) if only in (None, each.id)]
        with target.reading() as new:
            _require_absent(new, copied, target.where)
            played_on = campaign_list.count(new) > 0
        bulk = _rows_of(old, copied, GROWING)

        def admit(new: Connection) -> None:
            campaign_list.require_free(new, [each.name for each in copied])
            # With nobody to give way to, one transaction is quicker.
            unlisted.insert(new, () if played_on else bulk)
            rest = list(_rows_of(old, copied, WAYS_IN))
            if only is None:
                rest += [*_rows(old, tokens, tokens.c.campaign.is_(None)), *_rows(old, settings)]
            unlisted.insert(new, [each for each in rest if not _is_there(new, each)])

        unlisted.bring_in(target, copied, bulk if played_on else (), admit)
    return copied


def _require_absent(new: Connection, copied: Sequence[Listing], where: str) -> None:
    present = dict(new.execute(select(campaigns.c.id, campaigns.c.unlisted)).all())
    for each in (each for each in copied if each.id in present):
        there = msg("{name} is already in {database}.", name=each.name, database=where)
        moving = msg(
            "{name} is part way into or out of {database}. Try again in a few minutes.",
            name=each.name,
            database=where,
        )
        raise Illegal(there if present[each.id] is None else moving)
    campaign_list.require_free(new, [each.name for each in copied])


def _rows_of(old: Connection, copied: Iterable[Listing], tables: Sequence[Table]) -> Iterator[Row]:
    for each in copied:
        for table in tables:
            yield from _rows(old, table, table.c.campaign == each.id)


def _rows(old: Connection, table: Table, *which: ColumnElement[bool]) -> Iterator[Row]:
    with old.execute(select(table).where(*which)) as found:
        yield from ((table, dict(row)) for row in found.mappings())


def _is_there(new: Connection, found: Row) -> bool:
    """What belongs to no one campaign may be there already, and then stays as it is."""
    table, row = found
    key = next(iter(table.primary_key))
    shared = table in (channels, settings, tokens)
    return shared and new.scalar(select(key).where(key == row[key.name])) is not None
