"""Exact chances: of a roll that is about to be made, and of one that someone asks about."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from allsixes.messages import Words, msg, percent


@dataclass(frozen=True)
class Forecast:
    name: Words
    success: Fraction
    unwanted: bool = False
    warning: Words | None = None
    caution: Words | None = None
    """The warning for people at the table, who don't type house rules."""

    @property
    def hoped_for(self) -> Fraction:
        return 1 - self.success if self.unwanted else self.success

    @property
    def text(self) -> Words:
        if self.unwanted:
            return msg("{chance} to escape", chance=percent(self.hoped_for))
        return msg("{chance} to succeed", chance=percent(self.success))


@dataclass(frozen=True)
class Odds:
    title: Words
    outcomes: Mapping[str, Fraction]
    """By their keys in JSON. They add up to 1."""
    success: Fraction
    labels: Mapping[str, Words] = field(default_factory=dict)
    """What people call each outcome, if not its key."""
    warning: Words | None = None
    caution: Words | None = None

    @property
    def rows(self) -> list[tuple[str, Words, Fraction]]:
        return [(key, self.labels.get(key, key), chance) for key, chance in self.outcomes.items()]
