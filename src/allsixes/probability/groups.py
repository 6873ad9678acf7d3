"""Keeping by rank among subtotals, which may be fractions, or lie far apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod

from allsixes.probability import ranks
from allsixes.probability.budget import Budget, multiplying
from allsixes.probability.weights import Chances, mapped

Member = tuple[tuple[int, int], ...]
"""Whole values with their weights."""


def ranked_members(members: Sequence[Chances], start: int, stop: int, budget: Budget) -> Chances:
    """The sum of the slice `start:stop` of the members, sorted from the lowest."""
    size = sum(len(member.weights) for member in members)
    budget.spend(size * 60)
    scale = 1
    for denominator in {value.denominator for member in members for value in member.values}:
        scale = lcm(scale, denominator)
        budget.afford(size * 20 * multiplying(scale.bit_length(), scale.bit_length()))
    whole = [tuple((int(v * scale), w) for v, w in member.items()) for member in members]
    kinds = [ranks.Kind(dict(member), count) for member, count in Counter(whole).items()]
    bits = ranks.bits_of(kinds)
    value_bits = max(abs(member[end][0]) for member in whole for end in (0, -1)).bit_length()
    ways = min(prod(map(len, whole)), ranks.HOPELESS)
    every_way = ways * (20 + len(whole) * (3 + multiplying(bits + value_bits, bits / 2)))
    if start == stop:
        totals = {0: prod(sum(member.weights) for member in members)}
    elif every_way <= ranks.cost(kinds, start, stop, int):
        budget.spend(every_way)
        budget.hold(ways * 2, bits + value_bits)
        totals = _every_way(whole, start, stop)
    else:
        totals = ranks.kept_totals(kinds, start, stop, int, budget)
    result = Chances.of(totals, prod(member.denominator for member in members))
    return result if scale == 1 else mapped(result, lambda v: Fraction(v, scale), budget)


def _every_way(members: Sequence[Member], start: int, stop: int) -> ranks.Totals:
    totals: defaultdict[int, int] = defaultdict(int)
    for way in product(*members):
        values, weights = zip(*sorted(way), strict=True)
        totals[sum(values[start:stop])] += prod(weights)
    return totals
