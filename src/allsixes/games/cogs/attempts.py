"""Rolls and contests at any stage, and how much of them players may see."""

from dataclasses import dataclass, replace
from enum import StrEnum

from allsixes.games.cast import Cast
from allsixes.games.cogs.house_rules import HouseRules
from allsixes.games.cogs.rules import Edge, Outcome, Throw, Training
from allsixes.games.cogs.sheet import Bonus
from allsixes.games.event import Who

Ratio = tuple[int, int]


class Stage(StrEnum):
    ASKED = "asked"
    CALLED = "called"
    DONE = "done"


@dataclass(frozen=True)
class Difficulty:
    dr: int | None = None
    hidden: bool = False
    set_by: int | None = None
    """The entry that hid it. Several rolls share a standing DR, or that of a call."""

    @property
    def veiled(self) -> "Difficulty":
        return Difficulty(hidden=True) if self.hidden else self


@dataclass(frozen=True)
class Attempt:
    """What a character brings to a roll, and once it is thrown, the dice."""

    who: Who | None = None
    attribute: str | None = None
    using: str | None = None
    one_off: int = 0
    edge: Edge = Edge.NONE
    training: Training = Training.UNTRAINED
    bonuses: tuple[Bonus, ...] = ()
    throw: Throw | None = None
    tie_breaks: tuple[int, ...] = ()
    no_attribute: bool = False
    untrained: bool = False
    """The GM has ruled that no attribute applies, or no proficiency."""

    @property
    def bonus(self) -> int:
        return sum(each.value for each in self.bonuses)

    @property
    def total(self) -> int:
        assert self.throw
        return self.throw.natural + self.bonus

    def belongs_to(self, character: int) -> bool:
        return self.who is not None and self.who.id == character


@dataclass(frozen=True)
class Roll:
    id: int
    stage: Stage
    attempt: Attempt
    difficulty: Difficulty
    say: str = ""
    secret: bool = False
    real_dice: bool = False
    """Its player will throw real dice once the DR is known."""
    outcome: Outcome | None = None
    eyes_decide: bool | None = None
    warning: str | None = None
    """A code, when the wild die works backwards. Older entries have a sentence and no `chances`."""
    chances: tuple[Ratio, Ratio] | None = None
    """With a warning: of success without the wild die, and with it."""
    wants_advantage: bool = False
    """Its player asked for advantage. Only the attempt's `edge` says whether the GM gave it."""

    @property
    def who(self) -> Who:
        assert self.attempt.who
        return self.attempt.who

    @property
    def key(self) -> tuple[int, int]:
        """The rolls of one call share its id until each is thrown."""
        return self.id, self.who.id

    def veiled(self, cast: Cast) -> "Roll | None":
        if self.secret or cast.hides(self.who):
            return None
        if not self.difficulty.hidden:
            return self
        # The warning and its chances would give the DR away.
        return replace(self, difficulty=self.difficulty.veiled, warning=None, chances=None)


@dataclass(frozen=True)
class Contest:
    id: int
    entrants: tuple[Attempt, ...]
    """As named while it waits; winner first once it is done."""
    done: bool = False
    for_turn_order: bool = False
    say: str = ""
    tie_break_origin: str | None = None
    eyes_decide: bool = True
    secret: bool = False

    @property
    def characters(self) -> list[Who]:
        return [each.who for each in self.entrants if each.who]

    def veiled(self, cast: Cast) -> "Contest | None":
        """A hidden rival is a nameless one, but in a turn order it has no place at all."""
        if self.secret:
            return None
        seen = [each for each in self.entrants if not cast.hides(each.who)]
        if len(seen) == len(self.entrants):
            return self
        entrants = tuple(
            Attempt() if cast.hides(each.who) else self._among(each, seen)
            for each in (seen if self.for_turn_order else self.entrants)
        )
        return replace(self, entrants=entrants) if seen else None

    def score(self, entrant: Attempt) -> tuple[int, int]:
        assert entrant.throw
        return entrant.throw.luck(HouseRules(eyes_decide=self.eyes_decide)), entrant.total

    def _among(self, entrant: Attempt, seen: list[Attempt]) -> Attempt:
        """Only the wild dice that part it from `seen`: any more would tell a hidden total."""
        if not entrant.tie_breaks:
            return entrant
        level = [e for e in seen if e is not entrant and self.score(e) == self.score(entrant)]
        needed = 0
        while any(e.tie_breaks[:needed] == entrant.tie_breaks[:needed] for e in level):
            needed += 1
        return replace(entrant, tie_breaks=entrant.tie_breaks[:needed])


@dataclass(frozen=True)
class TurnOrder:
    characters: tuple[Who, ...] = ()
    current: Who | None = None
    round: int = 1

    def veiled(self, cast: Cast) -> "TurnOrder":
        """Players were told that the first of those they see goes first, so it starts there."""
        seen = tuple(who for who in self.characters if not cast.hides(who))
        current = self.current
        if current and cast.hides(current):
            ids = [who.id for who in self.characters]
            waiting = seen and self.round == 1 and ids.index(current.id) < ids.index(seen[0].id)
            current = seen[0] if waiting else None
        return TurnOrder(seen, current, self.round)
