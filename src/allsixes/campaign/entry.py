"""One line of a campaign's log: all that one command did."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Protocol

from allsixes.campaign.events import Revealed, Seat, Undone
from allsixes.campaign.story.events import Addressed, Mended
from allsixes.games.event import Audience, Event
from allsixes.games.memo import remembered


@dataclass(frozen=True)
class Entry:
    number: int
    at: datetime
    seat: int
    command: str
    events: tuple[Event, ...]
    undone: bool = False
    revealed: bool = False
    mended: Mended | None = None
    """These three are learned from later entries. A stored entry never changes."""
    veiled: bool = False
    """In the GM's copy: players have events of their own, which are left out."""

    def seen(self, *, gm: bool) -> "Entry":
        events = tuple(event for event in self.events if event.audience.includes(gm=gm))
        return self if len(events) == len(self.events) else replace(self, events=events, veiled=gm)

    def seen_by(self, seat: Seat) -> "Entry":
        if self.for_all:
            return self
        if seat.gm or seat.id not in self.seats:
            return self.seen(gm=seat.gm)
        events: list[Event] = []
        for event in self.events:
            if isinstance(event, Addressed) and seat.id in event.seats:
                events.append(event.as_told_to(seat.id))
            elif event.audience.includes(gm=False):
                events.append(event)
        return replace(self, events=tuple(events))

    def reaches(self, seat: Seat) -> bool:
        return seat.gm or self.public or seat.id in self.seats

    @cached_property
    def for_all(self) -> bool:
        """Whether every seat sees all of it. Most are so, and each open page asks several times."""
        return all(event.audience is Audience.TABLE for event in self.events) and not self.seats

    @property
    def seats(self) -> list[int]:
        """The players who are told some of it in private."""
        return sorted(
            {s for each in self.events if isinstance(each, Addressed) for s in each.seats}
        )

    @property
    def private(self) -> bool:
        """Whether it has a part for some seats, which can't be revealed."""
        return not self.for_all and any(event.audience is Audience.SEATS for event in self.events)

    @property
    def public(self) -> bool:
        """Whether all players see any of it."""
        if self.for_all and self.events:
            return True
        return self.veiled or any(event.audience.includes(gm=False) for event in self.events)

    @property
    def secret(self) -> bool:
        """Whether it has a part for the GM alone, and has never been revealed."""
        if self.for_all or self.revealed:
            return False
        return any(event.audience is Audience.GM for event in self.events)

    @property
    def target(self) -> int | None:
        """The earlier entry that this one undoes, reveals or mends."""
        for event in self.events:
            if isinstance(event, (Undone, Revealed, Mended)):
                return event.entry
        return None

    @property
    def subject(self) -> int:
        """Its own number, unless it is the first of two reveals of another entry."""
        halves = (e.entry for e in self.events if isinstance(e, Revealed) and e.more)
        return next(halves, self.number)

    @remembered
    def touches(self) -> frozenset[str]:
        return frozenset([f"entry:{self.number}"]).union(*[each.touches() for each in self.events])


def live_events(entries: Iterable[Entry]) -> Iterator[Event]:
    return (event for entry in entries if not entry.undone for event in entry.events)


class History(Protocol):
    """The log, for the few commands that look back."""

    def entry(self, number: int) -> Entry | None: ...

    def newest_first(self) -> Iterator[Entry]: ...

    def unexamined(self, after: int) -> Iterator[Entry]:
        """Newest first. A second try at a command isn't given those that it got through before."""

    def has_picture(self, digest: str) -> bool: ...

    def came_with(self, digest: str) -> bool:
        """Whether that picture was sent together with this command."""
