"""What is written in the log: facts, each with the audience that may know it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, TypeVar

from allsixes.messages import Words, msg

T = TypeVar("T")

STANDING = "standing"
"""Touched by whatever sets the opposition that players roll against without asking."""


class Audience(StrEnum):
    TABLE = "table"
    GM = "gm"
    PLAYERS = "players"
    """What players get in place of a half-secret event. The GM has the whole one."""
    SEATS = "seats"
    """The GM, and the seats that the event lists. No reveal lifts it, and no game uses it."""

    def includes(self, *, gm: bool) -> bool:
        return self is Audience.TABLE or (self is Audience.PLAYERS) != gm


@dataclass(frozen=True)
class Event:
    stored_as: ClassVar[str]
    """The name in the log. It and the fields are the storage format."""
    version: ClassVar[int] = 1

    audience: Audience

    def touches(self) -> set[str]:
        """What this depends on or changes. An entry can't be undone under a later toucher."""
        return set()


@dataclass(frozen=True)
class Who:
    """A character's id, with the name that it had at the time."""

    id: int
    name: str

    @property
    def key(self) -> str:
        return f"character:{self.id}"

    @property
    def label(self) -> Words:
        """Its name, where it might be `NO_SHEET`."""
        return self.name or msg("The roller")


NO_SHEET = Who(0, "")
"""Whoever rolls with no character. Tell it by its id, since older entries give it a name."""


@dataclass(frozen=True)
class CharacterEvent(Event):
    who: Who

    def touches(self) -> set[str]:
        return {self.who.key}


def versions(whole: T, veiled: T | None) -> list[tuple[Audience, T]]:
    """One for the table if nothing is hidden; else the GM's, and the players' if they get any."""
    if veiled == whole:
        return [(Audience.TABLE, whole)]
    return [(Audience.GM, whole), *([] if veiled is None else [(Audience.PLAYERS, veiled)])]


def tell(event: Callable[[Audience, T], Event], whole: T, veiled: T | None) -> Iterator[Event]:
    return (event(audience, told) for audience, told in versions(whole, veiled))
