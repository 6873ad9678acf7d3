"""A distribution, and the ways to derive one from others that need no special method."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import lcm, prod
from operator import mul
from typing import Any

from allsixes.probability import costs
from allsixes.probability.budget import Budget, multiplying

Number = int | Fraction


class Chances:
    """Values in order, with their weights.

    The weights add up to less than the denominator when explosions have been cut short. Each is
    then at most its true weight, and the mean may be known by other means.
    """

    def __init__(self, values: Sequence[Number], weights: Sequence[int], denominator: int) -> None:
        self.values, self.weights, self.denominator = values, weights, denominator

    @classmethod
    def of(cls, weights: Mapping[Any, int], denominator: int) -> "Chances":
        values = sorted(value for value, weight in weights.items() if weight)
        return cls(values, [weights[value] for value in values], denominator)

    @classmethod
    def run(cls, lowest: int, weights: Sequence[int], denominator: int) -> "Chances":
        """Weights for consecutive whole values, of which some may be 0."""
        values = range(lowest, lowest + len(weights))
        if all(weights):
            return cls(values, weights, denominator)
        return cls.of(dict(zip(values, weights, strict=True)), denominator)

    @classmethod
    def even(cls, values: range, budget: Budget) -> "Chances":
        budget.spend(len(values) / 4)
        return cls(values, [1] * len(values), len(values))

    @classmethod
    def certain(cls, value: int) -> "Chances":
        return cls(range(value, value + 1), [1], 1)

    def items(self) -> list[tuple[Number, int]]:
        return list(zip(self.values, self.weights, strict=True))

    @cached_property
    def whole(self) -> bool:
        return isinstance(self.values, range) or all(type(v) is int for v in self.values)

    @property
    def bits(self) -> int:
        return self.denominator.bit_length()

    @property
    def size(self) -> costs.Size:
        ends = (self.values[0], self.values[len(self.values) // 2], self.values[-1])
        value_bits = max(end.numerator.bit_length() + end.denominator.bit_length() for end in ends)
        return costs.Size(len(self.weights), self.bits, value_bits, self.whole)

    @property
    def width(self) -> int:
        """How many whole numbers it spans."""
        return int(self.values[-1] - self.values[0]) + 1

    def in_a_row(self) -> list[int]:
        """The weight of every whole number that it spans."""
        if self.width == len(self.weights):
            return list(self.weights)
        row = [0] * self.width
        for value, weight in self.items():
            row[int(value - self.values[0])] = weight
        return row

    @cached_property
    def tail(self) -> Fraction:
        return Fraction(self.denominator - sum(self.weights), self.denominator)

    @cached_property
    def listed_mean(self) -> Fraction:
        return Fraction(sum(map(mul, self.values, self.weights)), self.denominator)

    @cached_property
    def mean(self) -> Fraction | None:
        """None if it isn't known exactly."""
        return None if self.tail else self.listed_mean

    def with_mean(self, mean: Fraction | None) -> "Chances":
        self.mean = mean
        return self

    def negated(self) -> "Chances":
        values = self.values
        if isinstance(values, range):
            values = range(1 - values.stop, 1 - values.start)
        else:
            values = [-value for value in reversed(values)]
        result = Chances(values, self.weights[::-1], self.denominator)
        return result.with_mean(-self.mean) if self.tail and self.mean is not None else result


def mapped(chances: Chances, function: Callable[[Number], Number], budget: Budget) -> Chances:
    costs.mapping(chances.size, budget)
    weights: defaultdict[Number, int] = defaultdict(int)
    for value, weight in chances.items():
        weights[function(value)] += weight
    return Chances.of(weights, chances.denominator)


def combined(
    left: Chances, function: Callable[[Number, Number], Number], right: Chances, budget: Budget
) -> Chances:
    """Every pair of values, for operations with no better way."""
    makes_fractions = type(function(1, 2)) is not int
    costs.combining(left.size, right.size, budget, makes_fractions=makes_fractions)
    weights: defaultdict[Number, int] = defaultdict(int)
    others = right.items()
    for value, weight in left.items():
        for other, other_weight in others:
            weights[function(value, other)] += weight * other_weight
    return Chances.of(weights, left.denominator * right.denominator)


def compared(left: Chances, sign: str, right: Chances, budget: Budget) -> Chances:
    """1 when the comparison holds, else 0."""
    if len(right.weights) > len(left.weights):
        return compared(right, sign.translate(str.maketrans("<>", "><")), left, budget)
    costs.comparing(left.size, right.size, budget)
    below = [0, *accumulate(left.weights)]
    holds = 0
    for value, weight in right.items():
        under, through = (
            below[bisect_left(left.values, value)],
            below[bisect_right(left.values, value)],
        )
        ways = under * ("<" in sign) + (through - under) * ("=" in sign)
        holds += weight * (ways + (below[-1] - through) * (">" in sign))
    listed = below[-1] * sum(right.weights)
    return Chances.of({0: listed - holds, 1: holds}, left.denominator * right.denominator)


def extreme(parts: Sequence[Chances], highest: bool, budget: Budget) -> Chances:
    """The highest is at most v when every part is, so their running totals multiply."""
    costs.choosing([part.size for part in parts], budget)
    weights, so_far, last = {}, [0] * len(parts), 0
    tables = [dict(part.items()) for part in parts]
    for value in sorted({value for table in tables for value in table}, reverse=not highest):
        so_far = [total + table.get(value, 0) for total, table in zip(so_far, tables, strict=True)]
        within = prod(so_far)
        weights[value], last = within - last, within
    return Chances.of(weights, prod(part.denominator for part in parts))


def mixture(parts: Sequence[tuple[Fraction, Chances]], budget: Budget) -> Chances:
    """Each part, counted so many times over."""
    budget.spend(len(parts) * 40)
    denominator = lcm(*(share.denominator * part.denominator for share, part in parts))
    bits = denominator.bit_length()
    budget.spend(sum(len(p.weights) * (5 + multiplying(p.bits, bits - p.bits)) for _, p in parts))
    budget.hold(max(len(part.weights) for _, part in parts) * 2, bits)
    weights: defaultdict[Number, int] = defaultdict(int)
    for share, part in parts:
        scale = share.numerator * (denominator // (share.denominator * part.denominator))
        for value, weight in part.items():
            weights[value] += weight * scale
    result = Chances.of(weights, denominator)
    if result.tail and sum(share for share, _ in parts) == 1:
        means = [share * part.mean for share, part in parts if part.mean is not None]
        if len(means) == len(parts):
            return result.with_mean(sum(means, Fraction(0)))
    return result
