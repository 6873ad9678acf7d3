"""A roll at any stage, and how much of it players may see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from allsixes.games.cast import Cast
from allsixes.games.event import Who
from allsixes.games.shoes.house_rules import MAX_POOL, HouseRules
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
    hindered_by: tuple[Rolled, ...] = ()
    """The dices whose dice join the other side."""
    applied: tuple[int, ...] = ()
    """The ids of the dices that the GM has settled on, which an answer can't leave out."""
    stands_in: bool = False
    """An NPC in place of the GM's dice. It never holds a roll, and no held roll ties it up."""

    @property
    def hindering(self) -> int:
        """How many dice join the other side. Dices that grow meanwhile never stop a throw."""
        return min(sum(each.level for each in self.hindered_by), MAX_POOL)

    @property
    def helping(self) -> int:
        """How many of its dice are those of dices that are thrown with the trait."""
        return sum(each.level for each in self.dices)

    @property
    def added(self) -> list[int]:
        """The ids of all its dices, whether they help or hinder."""
        return [each.id for each in self.dices + self.hindered_by]

    def throwing(self, main: Trait | Dices | None, added: Sequence[Dices]) -> "Side":
        """A call can apply dices before there is a `main`."""
        helping = tuple(Rolled.of(each) for each in added if not each.hinders)
        thrown = [main, *added]
        return replace(
            self,
            trait=Rolled.of(main) if main else None,
            dices=helping,
            hindered_by=tuple(Rolled.of(each) for each in added if each.hinders),
            pool=main.level + sum(each.level for each in helping) if main else None,
            used_up=tuple(each for each in thrown if isinstance(each, Dices) and each.uses_up),
            lost=False,
        )

    def following(self, sheet: Sheet) -> "Side":
        """As it would be thrown now, since a pool isn't fixed until the throw (S21)."""
        if not (self.trait or self.added) or self.throw or self.typed:
            return self
        dices = {each.id: each for each in sheet.dices}
        added = [dices[id_] for id_ in self.added if id_ in dices]
        if self.trait is None:
            return self.throwing(None, added)
        if main := next((each for each in sheet.rollable if each.id == self.trait.id), None):
            return self.throwing(main, added)
        if not self.stands_in:
            return replace(self, lost=True)
        # Nobody is asked to pick for it, so it makes do.
        return self.throwing(sheet.highest, added) if sheet.highest else replace(self, used_up=())

    def facing(self, other: "Side") -> "Side":
        """The dice that hinder it are part of the other side, and are hidden with that."""
        if other is UNSEEN and self.throw and self.throw.hindrance:
            return replace(self, throw=replace(self.throw, hindrance=None))
        return self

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
        if roller is not UNSEEN and opposing is not UNSEEN:
            return self
        say = "" if roller is UNSEEN else self.say
        return replace(
            self, roller=roller.facing(opposing), opposing=opposing.facing(roller), say=say
        )


def oldest(rolls: list[Roll], wanted: int | None) -> Roll | None:
    matching = [roll for roll in rolls if wanted in (None, roll.id)]
    return min(matching, key=lambda roll: roll.id, default=None)
