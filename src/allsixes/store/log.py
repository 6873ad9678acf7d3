"""One campaign's log, inside one transaction."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Row, Select, bindparam, select

from allsixes.campaign import codec
from allsixes.campaign.entry import Entry
from allsixes.campaign.events import Seat
from allsixes.campaign.state import GM
from allsixes.campaign.story.events import Mended
from allsixes.campaign.story.posts import Mend
from allsixes.campaign.undo import UndoEntry
from allsixes.errors import Damaged, TooNew
from allsixes.messages import joined, msg
from allsixes.store import search_index
from allsixes.store.campaign_list import NEWEST
from allsixes.store.direct import Direct
from allsixes.store.schema import entries

_FOUND_AT_ONCE = 24
_LAST = 2**31 - 1

_HERE = entries.c.campaign == bindparam("campaign")
_READ = ("number", "at", "seat", "command", "events")
_ENTRIES = select(*(entries.c[column] for column in _READ)).where(_HERE)
_BETWEEN = _ENTRIES.where(
    entries.c.number > bindparam("after"), entries.c.number <= bindparam("last")
).order_by(entries.c.number)
_NUMBERED = _ENTRIES.where(entries.c.number.in_(bindparam("some"))).order_by(entries.c.number)
_REQUESTED = Direct(
    "SELECT number FROM entries WHERE campaign = :campaign AND seat = :seat AND request = :request"
)
_UNDONE = select(entries.c.number, entries.c.target).where(
    _HERE, entries.c.command == UndoEntry.kind, entries.c.number > bindparam("after")
)
_TARGETING = select(entries.c.target, entries.c.command, entries.c.number).where(
    _HERE, entries.c.target.between(bindparam("first"), bindparam("last"))
)
# untranslated: SQL
_COLUMNS = "campaign, number, at, seat, request, command, public, target, events, seats"
_VALUES = ":" + _COLUMNS.replace(" ", " :")
_APPEND = Direct(f"INSERT INTO entries ({_COLUMNS}) VALUES ({_VALUES})")
_APPEND_IF_NEXT = Direct(
    f"INSERT INTO entries ({_COLUMNS}) SELECT {_VALUES} WHERE ({NEWEST}) = :number - 1 "
    "ON CONFLICT DO NOTHING"
)
_INDEX = Direct(
    "INSERT INTO words (campaign, number, reader, words) "
    "VALUES (:campaign, :number, :reader, :words)"
)


class Rows(NamedTuple):
    """An entry as it is stored. Making these takes longer than storing them, and needs no lock."""

    entry: dict[str, object]
    words: list[search_index.Row]

    @classmethod
    def of(cls, campaign: str, entry: Entry, request: str | None = None) -> "Rows":
        events, seats = codec.encode(entry.events), entry.seats
        row: dict[str, object] = {
            "campaign": campaign,
            "number": entry.number,
            "at": entry.at.isoformat(),
            "seat": entry.seat,
            "request": request,
            "command": entry.command,
            "public": entry.public,
            "target": entry.target,
            "events": to_json(events).decode(),
            "seats": f" {' '.join(map(str, seats))} " if seats else None,
        }
        return cls(row, search_index.rows_of(campaign, entry.number, events))

    def read_back(self) -> Entry:
        return _entry([self.entry[column] for column in _READ])


class Log:
    def __init__(self, connection: Connection, campaign: str) -> None:
        self.connection = connection
        self.campaign = campaign

    def append_if_next(self, new: Sequence[Rows]) -> bool:
        """Only if they follow the newest entry, and the first one's request is new."""
        if not _APPEND_IF_NEXT.run(self.connection, **new[0].entry).rowcount:
            return False
        _APPEND.run_for_each(self.connection, [each.entry for each in new[1:]])
        _INDEX.run_for_each(self.connection, [row for each in new for row in each.words])
        return True

    def between(self, after: int, last: int) -> Iterator[Entry]:
        """Entries as they were stored, oldest first."""
        span = {"campaign": self.campaign, "after": after, "last": last}
        with self.connection.execute(_BETWEEN, span) as rows:
            yield from map(_entry, rows)

    def undone_after(self, number: int) -> set[int]:
        """The targets of the retractions that came after this entry."""
        rows = self.connection.execute(_UNDONE, {"campaign": self.campaign, "after": number}).all()
        for retraction, target in rows:
            if not (isinstance(target, int) and 1 < target < retraction):
                raise Damaged(
                    msg(
                        "The database is damaged at entry {number}: it undoes nothing.",
                        number=retraction,
                    )
                )
        return {target for _, target in rows}

    def requested(self, seat: int, request: str) -> Entry | None:
        row = _REQUESTED.row(self.connection, campaign=self.campaign, seat=seat, request=request)
        return self.entry(row[0]) if row else None

    def forget_request(self, number: int) -> None:
        """So that repeating it no longer gives this entry."""
        the_entry = (entries.c.campaign == self.campaign, entries.c.number == number)
        self.connection.execute(entries.update().where(*the_entry).values(request=None))

    def page(
        self,
        limit: int,
        *,
        after: int = 0,
        before: int | None = None,
        seat: Seat = GM,
        commands: Sequence[str] = (),
    ) -> list[Entry]:
        """The newest `limit` entries between the two numbers that reach this seat, oldest first."""
        wanted = {"after": after, "before": _LAST if before is None else before, "limit": limit}
        # PostgreSQL refuses a number that its column couldn't hold.
        span = {name: min(max(number, 0), _LAST) for name, number in wanted.items()}
        whose = {"campaign": self.campaign, "seat": f"% {seat.id} %"}
        rows = self.connection.execute(_page(seat.gm, tuple(commands)), whose | span).all()
        return self._marked(rows[::-1])

    def search(self, seat: Seat, terms: Sequence[str], before: int) -> Iterator[Entry]:
        """Those that are likely to hold every term, newest first."""
        numbers = search_index.likely(self.connection, self.campaign, seat, terms, before)
        while some := list(islice(numbers, _FOUND_AT_ONCE)):
            rows = self.connection.execute(_NUMBERED, {"campaign": self.campaign, "some": some})
            yield from reversed(self._marked(rows.all()))

    def entry(self, number: int) -> Entry | None:
        return next(iter(self.page(1, after=number - 1, before=number + 1)), None)

    def _marked(self, rows: Sequence[Row[*tuple[Any, ...]]]) -> list[Entry]:
        if not rows:
            return []
        span = {"campaign": self.campaign, "first": rows[0].number, "last": rows[-1].number}
        found = {row.number: _entry(row) for row in rows}
        mends: dict[int, int] = {}
        for target, command, number in self.connection.execute(_TARGETING, span):
            if command == Mend.kind:
                mends[target] = max(number, mends.get(target, 0))
            elif target in found:
                undone = command == UndoEntry.kind
                found[target] = replace(found[target], undone=undone, revealed=not undone)
        if some := [number for target, number in mends.items() if target in found]:
            for row in self.connection.execute(_NUMBERED, {**span, "some": some}):
                for event in _entry(row).events:
                    if isinstance(event, Mended) and event.entry in found:
                        found[event.entry] = replace(found[event.entry], mended=event)
        return list(found.values())


@cache
def _page(gm: bool, commands: tuple[str, ...]) -> Select[*tuple[Any, ...]]:
    """Building a query takes longer than running it."""
    number = entries.c.number
    query = _ENTRIES.where(number > bindparam("after"), number < bindparam("before"))
    if not gm:
        query = query.where(entries.c.public | entries.c.seats.like(bindparam("seat")))
    if commands:
        query = query.where(entries.c.command.in_(commands))
    return query.order_by(number.desc()).limit(bindparam("limit"))


def _entry(row: Sequence[Any]) -> Entry:
    number, at, seat, command, events = row
    try:
        return Entry(
            number, datetime.fromisoformat(at), seat, command, codec.decode(from_json(events))
        )
    except TooNew as error:
        where = msg("Entry {number} needs a newer All Sixes.", number=number)
        raise TooNew(joined([where, error.message])) from None
    except Damaged as error:
        where = msg("The database is damaged at entry {number}.", number=number)
        raise Damaged(joined([where, error.message])) from None
    except (ValueError, TypeError):
        raise Damaged(
            msg("The database is damaged at entry {number}: it can't be read.", number=number)
        ) from None
