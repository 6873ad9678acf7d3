"""People's words in each entry, kept apart so that a search needn't read the log.

It is made from entries as they are stored, so it needs no game. It only finds likely entries:
whoever searches goes on to look at each as their own seat sees it.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, select

from allsixes.campaign.events import Seat
from allsixes.campaign.search import searchable
from allsixes.campaign.state import GM
from allsixes.errors import Invalid
from allsixes.intake import require_readable
from allsixes.store.schema import words

_EVERYONE, _PLAYERS = -1, 0
"""Any other reader is a seat."""
_KEYS = frozenset(
    (
        "text",
        "say",
        "title",
        "details",
        "label",
        "name",
        "result",
        "note",
        "reason",
        "by",
        "former_name",
    )
)
_BATCH = 100

Row = dict[str, object]


def rows_of(campaign: str, number: int, events: Sequence[dict[str, Any]]) -> list[Row]:
    """One for each reader, so that what a seat finds never depends on a secret."""
    found: dict[int, dict[str, None]] = {GM.id: {}, _PLAYERS: {}}
    found |= {seat: {} for event in events for seat in event.get("seats", ())}
    for event in filter(_is_story, events):
        texts = dict.fromkeys(_texts(event))
        for reader, its in found.items():
            if _reads(reader, event):
                its |= texts
    if all(each == found[GM.id] for each in found.values()):
        found = {_EVERYONE: found[GM.id]}
    key = {"campaign": campaign, "number": number}
    return [
        {**key, "reader": reader, "words": searchable(" ".join(texts))}
        for reader, texts in found.items()
        if texts
    ]


def rows_of_stored(campaign: str, number: int, events: str) -> list[Row]:
    """None for a damaged entry, which mustn't keep the other campaigns from being upgraded."""
    try:
        rows = rows_of(campaign, number, json.loads(events))
        for row in rows:
            require_readable(str(row["words"]))
    except (Invalid, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return []
    return rows


def likely(
    connection: Connection, campaign: str, seat: Seat, terms: Sequence[str], before: int
) -> Iterator[int]:
    """The numbers of the entries that hold every term, newest first."""
    readers = (_EVERYONE, seat.id) if seat.gm else (_EVERYONE, _PLAYERS, seat.id)
    query = select(words.c.number).where(
        words.c.campaign == campaign,
        *(words.c.words.contains(term, autoescape=True) for term in terms),
        words.c.reader.in_(readers),
    )
    query = query.order_by(words.c.number.desc()).limit(_BATCH)
    while numbers := connection.scalars(query.where(words.c.number < before)).all():
        yield from dict.fromkeys(numbers)
        if len(numbers) < _BATCH:
            return
        before = numbers[-1]


def _is_story(event: dict[str, Any]) -> bool:
    """Pages are searched as they stand, not through each edit. An undo only quotes."""
    edit = event["type"] == "page_set" and event["change"] != "shown"
    return not (edit or event["type"] in ("undone", "page_prepared", "page_moved"))


def _reads(reader: int, event: dict[str, Any]) -> bool:
    match event["audience"]:
        case "table":
            return True
        case "players":
            return reader != GM.id
    return reader == GM.id or reader in event.get("seats", ())


def _texts(event: dict[str, Any]) -> Iterator[str]:
    parts: list[Any] = [event]
    for part in parts:
        for key, value in part.items():
            if type(value) is str:
                if value and key in _KEYS:
                    yield value
            elif type(value) is dict:
                parts.append(value)
            elif type(value) is list and value and type(value[0]) is dict:
                parts += value
