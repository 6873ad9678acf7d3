"""A character's traits, dices, XP and the traits on offer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from allsixes.errors import NotFound
from allsixes.games.shoes.trait_names import STARTING, Levelled
from allsixes.games.shoes.xp import XpLine
from allsixes.matching import find, named
from allsixes.messages import msg

MAX_TRAITS = 500
MAX_XP = 1_000_000_000
"""That a character can be brought in with."""
RECENT_XP = 8
"""How many reasons a sheet keeps. The whole ledger is in the log."""


@dataclass(frozen=True)
class Trait(Levelled):
    id: int
    name: str
    level: int
    parent: int | None = None
    from_dices: str | None = None
    """The dices that earned it, by name, since dices don't last."""
    roll: int | None = None


@dataclass(frozen=True)
class Dices(Levelled):
    id: int
    name: str
    level: int
    note: str = ""
    uses_up: bool = False
    hinders: bool = False
    """Thrown with a trait, its dice join the opposition (S18)."""


@dataclass(frozen=True)
class Rolled(Levelled):
    """The trait or dices behind a throw, as it stood then."""

    id: int
    name: str
    level: int
    is_dices: bool = False

    @classmethod
    def of(cls, source: Trait | Dices) -> "Rolled":
        return cls(source.id, source.name, source.level, isinstance(source, Dices))


@dataclass(frozen=True)
class TraitOffer:
    id: int
    """The entry that made the offer."""
    roll: int
    earned_with: Rolled
    price: int
    dice: tuple[int, ...]

    @property
    def level(self) -> int:
        return self.earned_with.level + 1


class AsRead(NamedTuple):
    """A starting trait under its label, which is the name that the reader would type."""

    name: str
    id: int


def as_read(lines: Iterable[Trait | Dices]) -> list[Trait | Dices | AsRead]:
    return [AsRead(str(each.label), each.id) if each.name in STARTING else each for each in lines]


@dataclass(frozen=True)
class Sheet:
    adjective: str | None
    profession: str | None
    traits: tuple[Trait, ...]
    next_id: int
    """Traits and dices share one run of ids."""
    dices: tuple[Dices, ...] = ()
    xp: int = 0
    recent_xp: tuple[XpLine, ...] = ()
    free_offers: tuple[TraitOffer, ...] = ()
    priced_offer: TraitOffer | None = None
    """There is at most one, because each throw ends the last (S14)."""
    looks_first: bool = False

    @property
    def rollable(self) -> tuple[Trait | Dices, ...]:
        return self.traits + self.dices

    @property
    def highest(self) -> Trait | None:
        """The first of them, if several share the top level."""
        return max(self.traits, key=lambda trait: trait.level, default=None)

    @property
    def earlier_xp(self) -> int:
        """What was held before the oldest of the recent lines."""
        return self.xp - sum(line.change for line in self.recent_xp)

    def for_rolling(self) -> "Sheet":
        return self.with_earnings(0, (), (), None)

    def with_earnings(
        self,
        xp: int,
        recent: tuple[XpLine, ...],
        free: tuple[TraitOffer, ...],
        priced: TraitOffer | None,
    ) -> "Sheet":
        """What rolls change. With `replace`, this is a third of the cost of folding a log."""
        kept = self.adjective, self.profession, self.traits, self.next_id, self.dices
        return Sheet(*kept, xp, recent, free, priced, self.looks_first)

    def offers(self) -> tuple[TraitOffer, ...]:
        """Oldest first."""
        free = self.free_offers
        offers = (*free, self.priced_offer) if self.priced_offer else free
        return tuple(sorted(offers, key=lambda offer: offer.id))

    def find(self, ref: int | str, owner: str) -> Trait | Dices:
        if isinstance(ref, str):
            if whole := named(ref, self.rollable):
                return whole
            missing = msg("{owner} has no trait or dices called {name}.", owner=owner)
            ref = find(ref, as_read(self.rollable), missing).id
        if found := next((each for each in self.rollable if each.id == ref), None):
            return found
        raise NotFound(msg("{owner} no longer has that trait or dices.", owner=owner))

    def trait_called(self, name: str) -> Trait | None:
        """By its whole name, as it is stored or as the reader has it."""
        found = named(name, self.traits) or named(name, as_read(self.traits))
        return next((each for each in self.traits if found and each.id == found.id), None)

    def tree(self) -> Iterator[tuple[int, Trait]]:
        """Each trait with its depth, children after their parent."""
        ids = {trait.id for trait in self.traits}
        stack = [(0, trait) for trait in reversed(self.traits) if trait.parent not in ids]
        while stack:
            depth, trait = stack.pop()
            yield depth, trait
            stack += [(depth + 1, t) for t in reversed(self.traits) if t.parent == trait.id]
