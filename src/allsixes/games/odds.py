"""Exact chances: of a roll that is about to be made, and of one that someone asks about."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from allsixes.messages import Words, decimal, msg, percent


@dataclass(frozen=True)
class Figure:
    """One exact number about a roll."""

    key: str
    """In JSON."""
    label: Words
    value: Fraction
    is_chance: bool = True

    @property
    def text(self) -> Words:
        return percent(self.value) if self.is_chance else decimal(self.value)


@dataclass(frozen=True)
class Forecast:
    name: Words
    success: Fraction
    unwanted: bool = False
    warning: Words | None = None
    caution: Words | None = None
    """The warning for people at the table, who don't type house rules."""
    figures: Callable[[], Sequence[Figure]] = field(default=tuple, compare=False, repr=False)
    """What else may come of it. Forms ask for many forecasts, and show none of these."""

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
    figures: Sequence[Figure] = ()
    """What else may come of the roll."""

    @property
    def rows(self) -> list[Figure]:
        return [Figure(key, self.labels.get(key, key), each) for key, each in self.outcomes.items()]
