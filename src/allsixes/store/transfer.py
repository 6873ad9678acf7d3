"""Copying campaigns from one database to another, with their seats, links and channels."""

from typing import Any

from sqlalchemy import Connection, Select, Table, select

from allsixes.errors import Illegal
from allsixes.messages import msg
from allsixes.store import campaign_list
from allsixes.store.campaign_list import Listing
from allsixes.store.database import Database
from allsixes.store.schema import channels, metadata, settings, tokens

_BATCH = 100


def copy_campaigns(source: Database, target: Database, only: str | None = None) -> list[Listing]:
    """All or nothing. Ids are kept, so that everyone's cookies and links go on working."""
    with source.reading() as old, target.writing() as new:
        copied = [each for each in campaign_list.listings(old) if only in (None, each.id)]
        present = campaign_list.listings(new)
        for each in copied:
            if campaign_list.listing(new, each.id):
                raise Illegal(
                    msg("{name} is already in {database}.", name=each.name, database=target.where)
                )
            campaign_list.require_free(each.name, present)
            campaign_list.add(new, each)
            for table in metadata.sorted_tables:
                if "campaign" in table.c:
                    _copy(old, new, table, select(table).where(table.c.campaign == each.id))
        if only is None:
            _copy(old, new, tokens, select(tokens).where(tokens.c.campaign.is_(None)))
            _copy(old, new, settings, select(settings))
    return copied


def _copy(old: Connection, new: Connection, table: Table, rows: Select[*tuple[Any, ...]]) -> None:
    # What belongs to no one campaign may be there already, and then stays as it is.
    key = next(iter(table.primary_key))
    present = set(new.scalars(select(key))) if table in (channels, settings, tokens) else set()
    for batch in old.execute(rows).mappings().partitions(_BATCH):
        if fresh := [dict(row) for row in batch if row[key.name] not in present]:
            new.execute(table.insert(), fresh)
