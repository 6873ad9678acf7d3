"""What happens in Roll for Shoes, as it is stored."""

from dataclasses import dataclass
from typing import Literal

from allsixes.games.event import STANDING, CharacterEvent, Event, Who
from allsixes.games.shoes.sheet import Dices, Sheet, Trait, TraitOffer
from allsixes.games.shoes.sides import Roll, Side
from allsixes.games.shoes.xp import Cause, XpLine

Step = Literal["opened", "thrown", "fumbled", "stood", "revealed"]


@dataclass(frozen=True)
class SheetWritten(CharacterEvent):
    stored_as = "shoes.sheet_written"

    sheet: Sheet


@dataclass(frozen=True)
class XpChanged(CharacterEvent):
    stored_as = "shoes.xp_changed"

    change: int
    reason: str = ""
    """A person's own words. Entries from before there was a `cause` have ours, in English."""
    correction: bool = False
    cause: Cause | None = None

    @property
    def line(self) -> XpLine:
        return XpLine(self.change, self.reason, self.cause)


@dataclass(frozen=True)
class TraitOffered(CharacterEvent):
    stored_as = "shoes.trait_offered"

    offer: TraitOffer


@dataclass(frozen=True)
class OfferClosed(CharacterEvent):
    stored_as = "shoes.offer_closed"

    offer: int
    how: Literal["taken", "declined", "lapsed"]


@dataclass(frozen=True)
class TraitSet(CharacterEvent):
    """A trait is learned from `offer`, or with none corrected by the GM."""

    stored_as = "shoes.trait_set"

    trait: Trait
    was: Trait | None = None
    offer: TraitOffer | None = None


@dataclass(frozen=True)
class TraitRemoved(CharacterEvent):
    stored_as = "shoes.trait_removed"

    trait: Trait


@dataclass(frozen=True)
class DicesSet(CharacterEvent):
    stored_as = "shoes.dices_set"

    dices: Dices
    was: int


@dataclass(frozen=True)
class LookingChosen(CharacterEvent):
    stored_as = "shoes.looking_chosen"

    looks_first: bool


@dataclass(frozen=True)
class StandingSet(Event):
    stored_as = "shoes.standing_set"

    opposition: Side
    """With no pool and nothing hidden, players ask."""

    def touches(self) -> set[str]:
        return {STANDING, self.opposition.who.key} if self.opposition.who else {STANDING}


@dataclass(frozen=True)
class RollsCalled(Event):
    stored_as = "shoes.rolls_called"

    rolls: tuple[Roll, ...]

    def touches(self) -> set[str]:
        return {who.key for roll in self.rolls for who in roll.characters}


@dataclass(frozen=True)
class RollPosted(Event):
    """The roll as it now stands. It leaves the table when it is done."""

    stored_as = "shoes.roll_posted"

    roll: Roll
    step: Step
    by: Who | None = None
    """The character from whose side this step is told."""

    def touches(self) -> set[str]:
        return {who.key for who in self.roll.characters}


@dataclass(frozen=True)
class RollClosed(Event):
    """A waiting roll is cancelled, or a call gives way to its answer."""

    stored_as = "shoes.roll_closed"

    roll: Roll
    cancelled: bool

    def touches(self) -> set[str]:
        return {who.key for who in self.roll.characters}


EVENTS = (
    SheetWritten,
    XpChanged,
    TraitOffered,
    OfferClosed,
    TraitSet,
    TraitRemoved,
    DicesSet,
    LookingChosen,
    StandingSet,
    RollsCalled,
    RollPosted,
    RollClosed,
)
