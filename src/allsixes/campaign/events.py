"""What happens in any campaign, whatever its game, as it is stored."""

from dataclasses import dataclass
from typing import Literal

from allsixes.campaign.seat_names import seat_label
from allsixes.campaign.story import events as story
from allsixes.games.card import Mark
from allsixes.games.cast import CharacterSeated, MemberSet, Staged
from allsixes.games.event import Audience, Event, Who
from allsixes.games.secret import Secrecy
from allsixes.games.switches import Value
from allsixes.languages import ENGLISH
from allsixes.messages import Words, number
from allsixes.names import fold


@dataclass(frozen=True)
class Seat:
    id: int
    name: str
    gm: bool = False

    @property
    def label(self) -> Words:
        return seat_label(self.name)


@dataclass(frozen=True)
class Counter:
    name: str
    value: int
    owner: Who | None = None
    hidden: bool = False
    max: int | None = None
    """With one it is a clock, which stays between 0 and this."""
    players: bool = False
    """Its character's player may change its value, or if it is the table's, any player."""

    @property
    def audience(self) -> Audience:
        return Audience.GM if self.hidden else Audience.TABLE

    @property
    def reading(self) -> Words:
        return number(f"{self.value:,}" if self.max is None else f"{self.value:,}/{self.max:,}")

    @property
    def key(self) -> tuple[int, str]:
        return self.owner.id if self.owner else 0, fold(self.name)


@dataclass(frozen=True)
class Started(Event):
    stored_as = "started"

    name: str
    game: str
    rules: dict[str, Value]
    """Every switch, so that a later change of a default leaves this campaign alone."""
    language: str = ENGLISH.tag


@dataclass(frozen=True)
class LanguageSet(Event):
    stored_as = "language_set"

    language: str

    def touches(self) -> set[str]:
        return {"language"}


@dataclass(frozen=True)
class RulesChanged(Event):
    stored_as = "rules_changed"

    rules: dict[str, Value]

    def touches(self) -> set[str]:
        return {f"rule:{name}" for name in self.rules}


@dataclass(frozen=True)
class RealDiceAllowed(Event):
    stored_as = "real_dice_allowed"

    allowed: bool

    def touches(self) -> set[str]:
        return {"real_dice"}


@dataclass(frozen=True)
class SecrecySet(Event):
    stored_as = "secrecy_set"

    secrecy: Secrecy


@dataclass(frozen=True)
class SeatTaken(Event):
    stored_as = "seat_taken"

    seat: Seat


@dataclass(frozen=True)
class SeatRemoved(Event):
    stored_as = "seat_removed"

    seat: Seat


@dataclass(frozen=True)
class Said(Event):
    stored_as = "said"

    text: str
    how: Literal["note", "narration", "chat", "scene"]
    by: str


@dataclass(frozen=True)
class CounterSet(Event):
    stored_as = "counter_set"

    counter: Counter
    was: int | None = None
    removed: bool = False
    rights_changed: bool = False
    """Players have just been let change it, or stopped."""

    def touches(self) -> set[str]:
        owner = self.counter.owner
        return {f"counter:{self.counter.key}", *([owner.key] if owner else [])}


@dataclass(frozen=True)
class FreeDice:
    """One pool of a free roll. There may be thousands of dice, so they are stored in columns."""

    reading: str
    sides: int | None
    total: int
    faces: tuple[int, ...]
    values: tuple[int, ...]
    marks: tuple[str, ...]
    """Each die's marks, with spaces between."""

    def __post_init__(self) -> None:
        known = set(" ".join(self.marks).split()) <= set(Mark)
        if not (known and len(self.faces) == len(self.values) == len(self.marks)):
            raise ValueError("its dice don't line up")


@dataclass(frozen=True)
class FreeTotal:
    reading: str
    label: str
    total: int
    target: int | None
    terms: tuple[FreeDice, ...]

    @property
    def success(self) -> bool | None:
        return None if self.target is None else self.total >= self.target


@dataclass(frozen=True)
class FreeRolled(Event):
    stored_as = "free_rolled"

    by: str
    reading: str
    label: str
    rolls: tuple[FreeTotal, ...]
    origin: str


@dataclass(frozen=True)
class Undone(story.Addressed):
    stored_as = "undone"

    entry: int
    summary: str = ""
    """Version 0.1.0 stored the entry's headline, in English."""
    retracted: Event | None = None
    """A copy of the event from which this audience had the entry's headline."""


@dataclass(frozen=True)
class Revealed(Event):
    stored_as = "revealed"

    entry: int
    more: bool = False
    """The entry has a second secret, which is still kept."""

    def touches(self) -> set[str]:
        return {f"entry:{self.entry}"}


EVENTS = (
    Started,
    LanguageSet,
    RulesChanged,
    RealDiceAllowed,
    SecrecySet,
    SeatTaken,
    SeatRemoved,
    MemberSet,
    Staged,
    CharacterSeated,
    Said,
    CounterSet,
    FreeRolled,
    Undone,
    Revealed,
    *story.EVENTS,
)
