"""Sums of independent distributions."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, compress
from math import gcd, log2, prod
from operator import add, sub

from allsixes.probability.budget import Budget, adding, multiplying
from allsixes.probability.costs import packed_steps
from allsixes.probability.series import Polynomial, evenly, expand, shortened
from allsixes.probability.weights import Chances, combined

_MOST_KINDS = 4
"""Each kind of die can double the terms of the recurrence."""


def sum_of_copies(dice: Sequence[tuple[Chances, int]], budget: Budget) -> Chances:
    """The sum of so many copies of each distribution, whose values are whole."""
    dice = [(die, copies) for die, copies in dice if copies]
    if len(dice) == 1 and dice[0][1] == 1:
        return dice[0][0]
    if len(dice) > _MOST_KINDS and any(few := [c <= 4 and _is_even(die) for die, c in dice]):
        rest = sum_of_copies([each for each, f in zip(dice, few, strict=True) if not f], budget)
        return _with_even_dice(rest, list(compress(dice, few)), budget)
    lowest = sum(int(die.values[0]) * copies for die, copies in dice)
    length = sum((die.width - 1) * copies for die, copies in dice) + 1
    bits = sum(log2(die.denominator) * copies for die, copies in dice)
    budget.hold(length, 0)
    budget.spend(multiplying(bits, bits) + 100)
    factors: dict[Polynomial, int] = {}
    for die, copies in dice:
        for factor, exponent in _factors(die, copies, budget).items():
            factors[factor] = factors.get(factor, 0) + exponent
    mirrored = all((row := die.in_a_row()) == row[::-1] for die, _ in dice)
    first = prod(die.weights[0] ** copies for die, copies in dice)
    weights = list(expand(factors, first, (length + 1) // 2 if mirrored else length, bits, budget))
    weights += weights[: length - len(weights)][::-1]
    result = Chances.run(lowest, weights, prod(die.denominator**copies for die, copies in dice))
    if any(die.tail for die, _ in dice):
        means = [die.mean * copies for die, copies in dice if die.mean is not None]
        return result.with_mean(sum(means, Fraction(0)) if len(means) == len(dice) else None)
    return result


def _with_even_dice(base: Chances, dice: Sequence[tuple[Chances, int]], budget: Budget) -> Chances:
    """One die at a time: each new weight is a sum of neighbours, from two running totals."""
    each = sorted((die for die, copies in dice for _ in range(copies)), key=lambda die: die.width)
    lengths = list(accumulate((die.width - 1 for die in each), initial=base.width))
    bits = base.bits + sum(log2(die.width) for die in each)
    budget.hold(lengths[-1] * 3, bits)
    budget.spend(sum(lengths) * 3 * adding(bits))
    row = base.in_a_row()
    for die in each:
        running = list(accumulate(row + [0] * (die.width - 1)))
        row = list(map(sub, running, [0] * die.width + running))
    lowest = int(base.values[0] + sum(die.values[0] for die in each))
    return Chances.run(lowest, row, base.denominator * prod(die.width for die in each))


def _is_even(die: Chances) -> bool:
    return die.weights.count(die.weights[0]) == die.width and not die.tail


def added(left: Chances, right: Chances, budget: Budget) -> Chances:
    result = _added(left, right, budget)
    if (left.tail or right.tail) and left.mean is not None and right.mean is not None:
        return result.with_mean(left.mean + right.mean)
    return result


def _added(left: Chances, right: Chances, budget: Budget) -> Chances:
    if not (left.whole and right.whole):
        return combined(left, add, right, budget)
    lowest, denominator = (
        int(left.values[0] + right.values[0]),
        left.denominator * right.denominator,
    )
    for one, other in ((left, right), (right, left)):
        if one.denominator == 1 and isinstance(other.values, range):
            return Chances(range(lowest, lowest + other.width), other.weights, denominator)
    # Packed side by side in two huge numbers, the weights are convolved by one multiplication.
    size, length = (left.bits + right.bits + 7) // 8, left.width + right.width - 1
    pair_by_pair = (
        len(left.weights) * len(right.weights) * (10 + multiplying(left.bits, right.bits))
    )
    if length > pair_by_pair:
        return combined(left, add, right, budget)
    packed = packed_steps(left.width, right.width, size)
    if packed > pair_by_pair:
        return combined(left, add, right, budget)
    budget.spend(packed)
    budget.hold(length * 4, size * 8)
    product = pack(left.in_a_row(), size) * pack(right.in_a_row(), size)
    return Chances.run(lowest, unpack(product, size), denominator)


def pack(weights: Sequence[int], size: int) -> int:
    return int.from_bytes(b"".join(weight.to_bytes(size, "little") for weight in weights), "little")


def unpack(packed: int, size: int) -> list[int]:
    data = packed.to_bytes((packed.bit_length() + 7) // 8, "little")
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


def _factors(die: Chances, copies: int, budget: Budget) -> dict[Polynomial, int]:
    """A constant factor makes no difference to the recurrence, so the smallest numbers are used."""
    if _is_even(die):
        return evenly(die.width, copies)
    budget.spend(len(die.weights) * (30 + multiplying(die.bits, die.bits)))
    common = gcd(*die.weights)
    return shortened(tuple((int(v - die.values[0]), w // common) for v, w in die.items()), copies)
