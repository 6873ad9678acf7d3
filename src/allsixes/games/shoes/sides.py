"""A roll at any stage, and how much of it players may see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from allsixes.games.cast import Cast
from allsixes.games.event import Who
from allsixes.games.shoes.house_rules import HouseRules
from allsixes.games.shoes.rules import Verdict
from allsixes.games.shoes.sheet import Dices, Rolled, Sheet, Trait
from allsixes.games.shoes.throws import Throw


class Stage(StrEnum):
    ASKED = "asked"
    CALLED = "called"
    CHALLENGED = "challenged"
    HELD = "held"
    DONE = "done"


@dataclass(frozen=True)
class Side:
    """A character's part in a roll, or with no `who` the GM's dice."""

    who: Who | None = None
    trait: Rolled | None = None
    dices: tuple[Rolled, ...] = ()
    pool: int | None = None
    target: int | None = None
    """A fixed number to beat. The pool is then 0."""
    hidden: bool = False
    unwanted: bool = False
    looking: bool = False
    """It has asked to look first, or has yet to stand."""
    real_dice: bool = False
    """Its player will throw real dice once the opposition is known."""
    used_up: tuple[Dices, ...] = ()
    throw: Throw | None = None
    verdict: Verdict | None = None
    set_by: int | None = None
    """The entry that hid it. Several rolls share a standing opposition, or that of a call."""
    lost: bool = False
    """Its trait has left the sheet while the roll waited."""
    typed: tuple[int, ...] = ()
    """Real dice that were typed in ahead, since the other side had yet to decide."""

    def throwing(self, main: Trait | Dices, added: Sequence[Trait | Dices]) -> "Side":
        thrown = [main, *added]
        return replace(
            self,
            trait=Rolled.of(main),
            dices=tuple(Rolled.of(each) for each in added),
            pool=sum(each.level for each in thrown),
            used_up=tuple(each for each in thrown if isinstance(each, Dices) and each.uses_up),
            lost=False,
        )

    def following(self, sheet: Sheet) -> "Side":
        """As it would be thrown now, since a pool isn't fixed until the throw (S21)."""
        if self.trait is None or self.throw or self.typed:
            return self
        now = {each.id: each for each in sheet.rollable}
        if self.trait.id not in now:
            return replace(self, lost=True)
        return self.throwing(now[self.trait.id], [now[d.id] for d in self.dices if d.id in now])

    def belongs_to(self, character: int | None) -> bool:
        return self.who is not None and self.who.id == character


UNSEEN = Side(hidden=True)


@dataclass(frozen=True)
class Roll:
    id: int
    stage: Stage
    roller: Side
    opposing: Side
    say: str = ""
    secret: bool = False
    rules: HouseRules | None = None
    """Fixed at the throw (S21)."""
    was_held: bool = False

    @property
    def key(self) -> tuple[int, int]:
        """The rolls of one call share its id until each is thrown."""
        who = self.roller.who
        return self.id, who.id if who and self.stage is Stage.CALLED else 0

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.roller, self.opposing

    @property
    def characters(self) -> list[Who]:
        return [side.who for side in self.sides if side.who]

    def involves(self, character: int) -> bool:
        return any(side.belongs_to(character) for side in self.sides)

    def stuck(self, cast: Cast) -> bool:
        """Whether its roller must pick another trait before anyone else can go on.

        A hidden NPC keeps the one that it had, or the wait would tell of its sheet.
        """
        opened = self.stage in (Stage.ASKED, Stage.CHALLENGED)
        return opened and self.roller.lost and not cast.hides(self.roller.who)

    def seen_by(self, character: int | None) -> tuple[Side, Side]:
        """That character's side, then the other."""
        turned = self.opposing.belongs_to(character) or self.roller == UNSEEN
        return (self.opposing, self.roller) if turned else self.sides

    def with_sides(self, character: int, mine: Side, theirs: Side) -> "Roll":
        if self.opposing.belongs_to(character):
            mine, theirs = theirs, mine
        return replace(self, roller=mine, opposing=theirs)

    def renamed(self, cast: Cast) -> "Roll":
        roller, opposing = (replace(side, who=cast.renamed(side.who)) for side in self.sides)
        return replace(self, roller=roller, opposing=opposing)

    def veiled(self, cast: Cast) -> "Roll | None":
        roller, opposing = (UNSEEN if s.hidden or cast.hides(s.who) else s for s in self.sides)
        # Until the challenge is made, the other character has no part in it.
        planned = self.stage in (Stage.ASKED, Stage.CALLED)
        if self.secret or not (roller.who or (opposing.who and not planned)):
            return None
        say = "" if roller is UNSEEN else self.say
        return replace(self, roller=roller, opposing=opposing, say=say)
