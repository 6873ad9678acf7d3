"""What the two editions do differently. Sheets, XP, advancement and waiting are shared."""

from abc import ABC, abstractmethod

from allsixes.errors import Illegal, Missing
from allsixes.games.shoes.house_rules import SCORING, HouseRules
from allsixes.games.shoes.throws import Throw
from allsixes.games.shoes.trait_names import CLASSIC_TRAIT, FALLBACK_TRAIT, trait_label
from allsixes.messages import Words, msg, plural
from allsixes.names import fold


class Edition(ABC):
    counts: str
    """What a throw is judged by, as JSON calls it."""
    fumbles: bool
    targets: bool
    """Whether a fixed number can oppose a roll."""
    descriptions: bool
    """Whether a character is an adjective and a profession."""

    @abstractmethod
    def first_traits(
        self, adjective: str | None, profession: str | None, rules: HouseRules
    ) -> list[tuple[str, int]]: ...

    @abstractmethod
    def first_levels(self, rules: HouseRules) -> tuple[int, ...]: ...

    @abstractmethod
    def score(self, throw: Throw) -> int: ...

    @abstractmethod
    def scored(self, score: int) -> Words:
        """A score in words."""

    @abstractmethod
    def compared(self, score: int, against: Words) -> Words:
        """One score against another, to start a sentence."""

    def total(self, throw: Throw, other: Throw | None) -> int:
        """Its score, with that of the dice which hinder the other side (S18)."""
        return self.score(throw) + (self.score(other.hindrance) if other and other.hindrance else 0)

    def scores(self, face: int) -> bool:
        """Whether a die stands out as one that counted."""
        return False

    def explodes(self, rules: HouseRules, *, character: bool) -> bool:
        return False

    def botched(self, throw: Throw) -> bool:
        return False

    def require_fumbles(self) -> None:
        if not self.fumbles:
            raise Illegal(msg("This edition has no fumbles, so its rolls are never held."))

    def require_targets(self) -> None:
        if not self.targets:
            raise Illegal(msg("Only the classic edition rolls against a fixed number."))


class House(Edition):
    counts, fumbles, targets, descriptions = "successes", True, False, True

    def __init__(self, success_from: int) -> None:
        self._success_from = success_from

    def first_traits(
        self, adjective: str | None, profession: str | None, rules: HouseRules
    ) -> list[tuple[str, int]]:
        if adjective is None:
            raise Missing(msg("The adjective is missing."), fields=["adjective"])
        if profession is None:
            raise Missing(msg("The profession is missing."), fields=["profession"])
        fallback = trait_label(FALLBACK_TRAIT)
        if len({fold(adjective), fold(profession)} - {FALLBACK_TRAIT, fold(str(fallback))}) < 2:
            raise Illegal(
                msg(
                    'The adjective, the profession and "{fallback}" must be three different '
                    "traits.",
                    fallback=fallback,
                )
            )
        names = adjective, profession, FALLBACK_TRAIT
        return list(zip(names, self.first_levels(rules), strict=True))

    def first_levels(self, rules: HouseRules) -> tuple[int, ...]:
        return rules.start_level, rules.start_level, 1

    def score(self, throw: Throw) -> int:
        return sum(face >= self._success_from for face in throw.showing + throw.extra)

    def scored(self, score: int) -> Words:
        return plural("{count:,} success", "{count:,} successes", score)

    def compared(self, score: int, against: Words) -> Words:
        return plural(
            "{count:,} success against {other}",
            "{count:,} successes against {other}",
            score,
            other=against,
        )

    def scores(self, face: int) -> bool:
        return face >= self._success_from

    def explodes(self, rules: HouseRules, *, character: bool) -> bool:
        return character or rules.gm_explodes

    def botched(self, throw: Throw) -> bool:
        return throw.double_botch


class Classic(Edition):
    counts, fumbles, targets, descriptions = "sum", False, True, False

    def first_traits(
        self, adjective: str | None, profession: str | None, rules: HouseRules
    ) -> list[tuple[str, int]]:
        if adjective or profession:
            raise Illegal(
                msg("A classic character is only a name, with no adjective or profession.")
            )
        return [(CLASSIC_TRAIT, *self.first_levels(rules))]

    def first_levels(self, rules: HouseRules) -> tuple[int]:
        return (1,)

    def score(self, throw: Throw) -> int:
        return sum(throw.dice) + (throw.target or 0)

    def scored(self, score: int) -> Words:
        return msg("sum {score}", score=score)

    def compared(self, score: int, against: Words) -> Words:
        return msg("Sum {score} against {other}", score=score, other=against)


_CLASSIC, _HOUSE = Classic(), {face: House(face) for face in SCORING}


def edition_of(rules: HouseRules | None) -> Edition:
    rules = rules or HouseRules()
    return _CLASSIC if rules.edition == "classic" else _HOUSE[rules.success_from]
