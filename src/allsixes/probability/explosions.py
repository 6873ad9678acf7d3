"""Sums of exploding dice, with no limit on how often one explodes.

With A for the faces that stop and B for those that explode, a die is A + B * (the next die). So
it is a ratio of two short polynomials, and the recurrence for a product of powers applies.
"""

from collections import Counter
from fractions import Fraction
from math import exp, inf, log, log2
from typing import NamedTuple

from allsixes.probability.budget import Budget, adding, multiplying
from allsixes.probability.series import Polynomial, expand, plus, polynomial, shortened, times
from allsixes.probability.sums import sum_of_copies
from allsixes.probability.weights import Chances

Weights = dict[int, int]


class Exploding(NamedTuple):
    first: tuple[Weights, Weights]
    """The scores of the faces that stop, and of those that explode."""
    later: tuple[Weights, Weights]
    """The same for the dice that explosions bring."""
    denominator: int

    @property
    def mean(self) -> Fraction:
        def points(both: tuple[Weights, Weights]) -> int:
            return sum(score * weight for part in both for score, weight in part.items())

        later = Fraction(points(self.later), sum(self.later[0].values()))
        return (points(self.first) + sum(self.first[1].values()) * later) / self.denominator


def exploded(die: Exploding, copies: int, tail: Fraction, budget: Budget, past: int = 0) -> Chances:
    """Listed until at most `tail` is left, and at least up to the total `past`."""
    if min(die.later[1]) < 0:
        chances = sum_of_copies([(_cut_short(die, tail / copies, budget), copies)], budget)
    else:
        chances = _as_a_series(die, copies, tail, past, budget)
    return chances.with_mean(die.mean * copies)


def most_explosions(copies: int, chance: Fraction, tail: Fraction, budget: Budget) -> int:
    """How many explosions must be allowed for, to leave out at most `tail`."""
    counts = {0: chance.denominator - chance.numerator}, {1: chance.numerator}
    return int(
        exploded(Exploding(counts, counts, chance.denominator), copies, tail, budget).values[-1]
    )


def _as_a_series(die: Exploding, copies: int, tail: Fraction, past: int, budget: Budget) -> Chances:
    stop, explode, later_stop, later_explode = map(polynomial, (*die.first, *die.later))
    below = plus(((0, die.denominator),), tuple((power, -c) for power, c in later_explode))
    above, scale = stop, 1
    if die.first != die.later:
        budget.spend((len(stop) * len(below) + len(explode) * len(later_stop)) * 6)
        above, scale = plus(times(stop, below), times(explode, later_stop)), die.denominator
    lowest = above[0][0]
    above = tuple((power - lowest, c) for power, c in above)
    if len(below) == 1:
        # Explosions score nothing, so there is an end after all.
        one = Chances.of({power + lowest: c for power, c in above}, scale * below[0][1])
        return sum_of_copies([(one, copies)], budget)
    budget.spend((len(above) + len(below)) * 200)
    length = max(_far_enough(die, copies, tail), past) - lowest * copies + 1
    budget.hold(length, 0)
    depth = length // below[1][0]
    bits = (copies + depth) * log2(below[0][1]) + copies * log2(scale)
    budget.hold(length, bits)
    budget.spend(3 * multiplying(bits, bits) + length * adding(bits))
    factors: Counter[Polynomial] = Counter(shortened(above, copies))
    factors.update(shortened(below, -copies))
    spare = below[0][1] ** depth
    denominator = (scale * below[0][1]) ** copies * spare
    left, allowed = denominator, denominator * tail.numerator // tail.denominator
    weights = []
    for weight in expand(factors, above[0][1] ** copies * spare, length, bits, budget):
        weights.append(weight)
        left -= weight
        if left <= allowed and lowest * copies + len(weights) > past:
            break
    return Chances.run(lowest * copies, weights, denominator)


def _far_enough(die: Exploding, copies: int, tail: Fraction) -> int:
    """A total that is passed with a chance under `tail`, by Chernoff's bound.

    Floats only say how far to go. The weights and the tail are exact.
    """
    top = max(die.later[1])
    chance = sum(die.later[1].values()) / die.denominator
    scores = [score for part in (*die.first, *die.later) for score in part]
    # Below this rate the generating function is finite, and no float overflows.
    limit = min(-log(chance) / top, 100 / max(map(abs, scores)))

    def generating(weights: Weights, rate: float) -> float:
        return sum(w * exp(rate * score) for score, w in weights.items()) / die.denominator

    best = inf
    for share in (0.97, 0.9, 0.8, 0.65, 0.45, 0.25, 0.1, 0.03):
        rate = limit * share
        later = generating(die.later[0], rate) / (1 - generating(die.later[1], rate))
        one = generating(die.first[0], rate) + generating(die.first[1], rate) * later
        best = min(best, (copies * log(one) - log(tail / 2)) / rate)
    return int(best) + 2


def _cut_short(die: Exploding, tail: Fraction, budget: Budget) -> Chances:
    """Explosions that take points away have no lowest total, so they are followed to a depth."""
    chance = sum(die.later[1].values()) / die.denominator
    depth = int(log(tail) / log(chance)) + 2
    stop, explode = map(polynomial, die.later)
    width = depth * (explode[-1][0] - explode[0][0] + 1) + len(stop)
    steps = 8 + adding(depth * log2(die.denominator))
    budget.spend(depth * width * (len(explode) + len(stop)) * steps)
    chain = stop
    for level in range(1, depth + 1):
        if level == depth:
            stop, explode = map(polynomial, die.first)
        chain = plus(times(stop, ((0, die.denominator**level),)), times(explode, chain))
    return Chances.of(dict(chain), die.denominator ** (depth + 1))
