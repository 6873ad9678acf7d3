"""Exact odds, by putting every kind of throw through the rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from allsixes.games.cogs.house_rules import HouseRules
from allsixes.games.cogs.rules import (
    MAX_NUMBER,
    WILD_SIDES,
    Edge,
    Outcome,
    Training,
    check_dr,
    outcome,
    read_throw,
)

USUAL_DRS = range(5, 16)


def outcomes(
    dr: int, bonus: int, training: Training, edge: Edge, rules: HouseRules
) -> dict[str, Fraction]:
    check_dr(dr)
    weights = _weights(training, edge, rules)
    ways: Counter[Outcome] = Counter()
    for (natural, luck), weight in weights.items():
        ways[outcome(natural + bonus, dr, luck)] += weight
    possible = Outcome if rules.eyes_decide else (Outcome.SUCCESS, Outcome.FAILURE)
    return {each.value: Fraction(ways[each], weights.total()) for each in possible}


def success(dr: int, bonus: int, training: Training, edge: Edge, rules: HouseRules) -> Fraction:
    chances = outcomes(dr, bonus, training, edge, rules)
    return sum((chances[each] for each in chances if Outcome(each).succeeds), Fraction(0))


def telling_drs(bonus: int) -> list[int]:
    """Outside these, the total always makes the DR or never does."""
    span = range(bonus + 1, bonus + WILD_SIDES + 2)
    return sorted({min(max(dr, 0), MAX_NUMBER) for dr in span})


def dr_for(wanted: Fraction, bonus: int, training: Training, edge: Edge, rules: HouseRules) -> int:
    """The DR that brings the chance of success nearest to `wanted`."""
    drs = telling_drs(bonus)
    return min(drs, key=lambda dr: abs(success(dr, bonus, training, edge, rules) - wanted))


def works_backwards(dr: int, bonus: int, training: Training, edge: Edge, rules: HouseRules) -> bool:
    gain = success(dr, bonus, training, edge, rules) - success(
        dr, bonus, training, Edge.NONE, rules
    )
    return gain < 0 if edge is Edge.ADVANTAGE else gain > 0


@cache
def _weights(training: Training, edge: Edge, rules: HouseRules) -> Counter[tuple[int, int]]:
    """The ways to throw each (natural, luck). The order of dice and pairs changes neither."""
    weights: Counter[tuple[int, int]] = Counter()
    kinds = [(low, high) for low in range(1, 7) for high in range(low, 7)]
    wilds = [None] if edge is Edge.NONE else range(1, WILD_SIDES + 1)
    for pairs in combinations_with_replacement(kinds, training.pairs):
        orders = factorial(len(pairs)) // prod(map(factorial, Counter(pairs).values()))
        ways = orders * 2 ** sum(low != high for low, high in pairs)
        for wild in wilds:
            throw = read_throw(pairs, wild, edge, rules)
            weights[throw.natural, throw.luck(rules)] += ways
    return weights
