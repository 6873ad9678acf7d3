"""What happens in COGS, as it is stored."""

from dataclasses import dataclass

from allsixes.games.cogs.attempts import Contest, Difficulty, Roll, TurnOrder
from allsixes.games.cogs.sheet import Bonus, Lists, Modifier, Proficiency, Sheet
from allsixes.games.event import STANDING, CharacterEvent, Event, Who


@dataclass(frozen=True)
class SheetWritten(CharacterEvent):
    stored_as = "cogs.sheet_written"

    sheet: Sheet


@dataclass(frozen=True)
class AttributeSet(CharacterEvent):
    stored_as = "cogs.attribute_set"

    attribute: Bonus
    removed: bool = False
    by_player: bool = False
    was: int | None = None


@dataclass(frozen=True)
class ProficiencySet(CharacterEvent):
    stored_as = "cogs.proficiency_set"

    proficiency: Proficiency
    removed: bool = False


@dataclass(frozen=True)
class ModifierSet(CharacterEvent):
    stored_as = "cogs.modifier_set"

    modifier: Modifier
    removed: bool = False


@dataclass(frozen=True)
class ListsSet(Event):
    stored_as = "cogs.lists_set"

    lists: Lists

    def touches(self) -> set[str]:
        return {"lists"}


@dataclass(frozen=True)
class StandingSet(Event):
    stored_as = "cogs.standing_set"

    difficulty: Difficulty
    """With no DR and nothing hidden, players ask."""

    def touches(self) -> set[str]:
        return {STANDING}


@dataclass(frozen=True)
class RollsCalled(Event):
    stored_as = "cogs.rolls_called"

    rolls: tuple[Roll, ...]

    def touches(self) -> set[str]:
        return {roll.who.key for roll in self.rolls}


@dataclass(frozen=True)
class RollPosted(Event):
    """The roll as it now stands. It leaves the table when it is done."""

    stored_as = "cogs.roll_posted"

    roll: Roll
    revealed: bool = False

    def touches(self) -> set[str]:
        return {self.roll.who.key}


@dataclass(frozen=True)
class RollClosed(Event):
    """A waiting roll is cancelled, or a call gives way to its answer."""

    stored_as = "cogs.roll_closed"

    roll: Roll
    cancelled: bool

    def touches(self) -> set[str]:
        return {self.roll.who.key}


@dataclass(frozen=True)
class ContestPosted(Event):
    """The contest as it now stands. It leaves the table when it is done."""

    stored_as = "cogs.contest_posted"

    contest: Contest
    thrown_by: Who | None = None
    revealed: bool = False

    def touches(self) -> set[str]:
        return {who.key for who in self.contest.characters}


@dataclass(frozen=True)
class ContestClosed(Event):
    """It is cancelled, or is about to be posted again without one entrant."""

    stored_as = "cogs.contest_closed"

    contest: Contest
    withdrawn: Who | None = None

    def touches(self) -> set[str]:
        return {who.key for who in self.contest.characters}


@dataclass(frozen=True)
class OrderSet(Event):
    stored_as = "cogs.order_set"

    order: TurnOrder

    def touches(self) -> set[str]:
        return {"order", *(who.key for who in self.order.characters)}


@dataclass(frozen=True)
class TurnPassed(Event):
    stored_as = "cogs.turn_passed"

    to: Who | None
    round: int

    def touches(self) -> set[str]:
        return {"order"}


EVENTS = (
    SheetWritten,
    AttributeSet,
    ProficiencySet,
    ModifierSet,
    ListsSet,
    StandingSet,
    RollsCalled,
    RollPosted,
    RollClosed,
    ContestPosted,
    ContestClosed,
    OrderSet,
    TurnPassed,
)
