"""The exact chance that one pool leads another, with explosions unbounded.

If a die succeeds from the face s, its successes have the generating function
F(x) = (s - 1 + (6 - s)x) / (6 - x), and an opposing die's have G(x) = F(1/x). As
7FG = sF + sG - (2s - 7), any two opposed pools come apart into a sum of unopposed ones.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb
from operator import mul
from typing import NamedTuple

from allsixes.probability.budget import Budget
from allsixes.probability.sums import sum_of_copies
from allsixes.probability.weights import Chances


class Lead(NamedTuple):
    """The chances of some kind of throw together with a lead, and together with no deficit."""

    ahead: Fraction
    not_behind: Fraction


class Race(NamedTuple):
    """Two pools that count successes. The first explodes, and the second may."""

    mine: int
    theirs: int
    success_from: int
    explodes: bool

    def lead_of(self, least: int) -> Fraction:
        """The chance of scoring at least so many more."""
        (weight,), whole = self._weights([least])
        return Fraction(weight, whole)

    def by_missing_sixes(self, own: int) -> Iterator[Lead]:
        """For 0, 1, ... of the first `own` dice showing no six at the first throw.

        A six is worth a success and a fresh die, xF/6, so the other faces are F - xF/6. Each
        missing six therefore takes a difference between the chances of neighbouring leads.
        """
        weights, whole = self._weights(range(1, -own - 1, -1))
        rows = [
            [weight * 6 ** (own - sixes) for sixes, weight in enumerate(each)]
            for each in (weights[:-1], weights[1:])
        ]
        for missing in range(own + 1):
            yield Lead(*(Fraction(comb(own, missing) * row[-1], whole * 6**own) for row in rows))
            rows = [[a - b for a, b in pairwise(row)] for row in rows]

    def _weights(self, leads: Sequence[int]) -> tuple[list[int], int]:
        """Of at least each lead, and their denominator. Whole numbers are far quicker."""
        mine, theirs, face, explodes = self
        if not explodes:
            table, whole = _at_least(mine, max(max(leads) + theirs, 0), face)
            ways = [
                comb(theirs, n) * (7 - face) ** n * (face - 1) ** (theirs - n)
                for n in range(theirs + 1)
            ]
            return [
                sum(each * table[mine][max(lead + n, 0)] for n, each in enumerate(ways))
                for lead in leads
            ], whole * 6**theirs
        table, whole = _at_least(max(mine, theirs), max(*leads, 1 - min(leads)), face)
        reaching, whole = list(zip(*table, strict=True)), whole * 7 ** (mine + theirs)
        alone, unopposed = _apart(mine, theirs, face)
        return [
            sum(map(mul, alone, reaching[lead]))
            if lead > 0
            else whole - sum(map(mul, unopposed, reaching[1 - lead]))
            for lead in leads
        ], whole


def sums_by_missing_sixes(mine: int, theirs: int, target: int, own: int) -> Iterator[Lead]:
    """As `Race.by_missing_sixes`, where the higher sum wins and `target` adds to theirs."""
    # An opposing die takes away its face, which is as likely as adding that face less 7.
    others = mine - own + theirs
    reaching = [*accumulate(reversed(_sum(others, 6).weights), initial=0)][::-1]
    for missing in range(own + 1):
        level = target + 7 * theirs - 6 * (own - missing) - others
        low = _sum(missing, 5).items()
        ways = (
            sum(w * reaching[min(max(least - int(total), 0), 5 * others + 1)] for total, w in low)
            for least in (level + 1, level)
        )
        yield Lead(*(Fraction(comb(own, missing) * each, 6 ** (mine + theirs)) for each in ways))


@lru_cache(maxsize=256)
def _sum(dice: int, sides: int) -> Chances:
    budget = Budget()
    return sum_of_copies([(Chances.even(range(1, sides + 1), budget), dice)], budget)


def _apart(mine: int, theirs: int, face: int) -> tuple[list[int], list[int]]:
    """The share of each F^a and of each G^b in F^mine G^theirs, over 7^(mine + theirs)."""
    row, alone = [0] * theirs + [1], []
    for a in range(mine, 0, -1):
        fewer = [0] * (theirs + 1)
        for b in range(theirs, 0, -1):
            row[b - 1] += face * row[b]
            fewer[b] += face * row[b]
            fewer[b - 1] -= 7 * (2 * face - 7) * row[b]
        alone.append(row[0] * 7**a)
        row = fewer
    return [0, *reversed(alone)], [share * 7**b for b, share in enumerate(row)]


def _at_least(dice: int, most: int, face: int) -> tuple[list[list[int]], int]:
    """For 0 to `dice` exploding dice, the weight of at least 0 to `most` successes."""
    whole = 6 ** (dice + most)
    table = [[whole] + [0] * most]
    for _ in range(dice):
        fewer, row = table[-1], [whole]
        for n in range(1, most + 1):
            row.append(((face - 1) * fewer[n] + (6 - face) * fewer[n - 1] + row[-1]) // 6)
        table.append(row)
    return table, whole
