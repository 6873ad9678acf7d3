"""The exact odds of one roll."""

from bisect import bisect_left
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import ceil
from operator import mul

from allsixes.errors import Invalid
from allsixes.messages import msg, shown
from allsixes.notation.odds_engine import Engine
from allsixes.notation.parser import parse
from allsixes.notation.printer import reading
from allsixes.notation.scanner import Scanner
from allsixes.notation.syntax_tree import Expression, Pool
from allsixes.probability.budget import Budget
from allsixes.probability.weights import Chances, compared


class Distribution:
    """Chances are fractions, reduced only when asked for."""

    def __init__(self, expression: Expression, budget: Budget) -> None:
        node, target, self.label, _ = expression
        engine = Engine([node] if target is None else [node, target], budget)
        self._expression = expression
        self._chances: Chances = engine.total(node)
        budget.keep(len(self._chances.weights), self._chances.bits)
        self.success: Fraction | None = None
        """The chance of meeting the number after `vs`."""
        if target is not None:
            meets = compared(self._chances, ">=", engine.total(target), budget)
            self.success = 1 - Fraction(dict(meets.items()).get(0, 0), meets.denominator)

    @property
    def reading(self) -> str:
        return reading(self._expression)

    @property
    def tail(self) -> Fraction:
        """The chance that isn't listed, because explosions have no end. At most 10^-12."""
        return self._chances.tail

    @property
    def mean(self) -> Fraction:
        exact = self._chances.mean
        return self._chances.listed_mean if exact is None else exact

    @property
    def mean_exact(self) -> bool:
        return self._chances.mean is not None

    @cached_property
    def spread(self) -> float:
        """The standard deviation."""
        chances = self._chances
        values, weights, listed = chances.values, chances.weights, sum(chances.weights)
        centre = Fraction(sum(map(mul, values, weights)), listed)
        squares = sum(map(mul, map(mul, values, values), weights))
        variance = Fraction(squares, listed) - centre**2
        return float((Decimal(variance.numerator) / Decimal(variance.denominator)).sqrt())

    @property
    def median(self) -> int:
        """The lowest total that half of all rolls stay at or under."""
        chances = self._chances
        running = zip(chances.values, accumulate(chances.weights), strict=True)
        half = (chances.denominator + 1) // 2
        return next(int(value) for value, below in running if below >= half)

    def chance(self, total: int) -> Fraction:
        at, chances = self._index(total), self._chances
        found = at < len(chances.values) and chances.values[at] == total
        return Fraction(chances.weights[at] if found else 0, chances.denominator)

    def at_least(self, total: int) -> Fraction:
        below = sum(self._chances.weights[: self._index(total)])
        return 1 - Fraction(below, self._chances.denominator)

    def chances(self) -> dict[int, Fraction]:
        """Each possible total, from the lowest."""
        chances = self._chances
        return {int(total): Fraction(w, chances.denominator) for total, w in chances.items()}

    def _index(self, total: int) -> int:
        try:
            return bisect_left(self._chances.values, ceil(total))
        except (TypeError, ValueError, OverflowError):
            raise Invalid(
                msg("A total is a whole number, not {value}.", value=shown(total))
            ) from None

    def __repr__(self) -> str:
        return f"<Distribution {self.reading}>"


def unreduced(distribution: Distribution) -> Chances:
    """Whole weights over one denominator, for writing out without reducing each."""
    return distribution._chances


def odds(text: str) -> Distribution:
    """The exact odds of one roll in dice notation."""
    expressions = _distinct(text)
    if len(expressions) > 1:
        raise Invalid(msg("Odds are for one roll at a time. Ask for each by itself."))
    _check_cost(expressions, budget := Budget())
    return Distribution(expressions[0], budget)


def compare(text: str, budget: Budget, most: int) -> list[Distribution]:
    """The odds of each different roll in a line, under one budget."""
    expressions = _distinct(text)
    if len(expressions) > most:
        raise Invalid(msg("At most {most} rolls can be compared at once.", most=most))
    _check_cost(expressions, budget)
    return [Distribution(expression, budget) for expression in expressions]


def _check_cost(expressions: list[Expression], budget: Budget) -> None:
    """One pool is one step, which the engine prices before taking it."""
    node, target, _, _ = expressions[0]
    one_pool = type(node) is Pool and type(node.size) is type(node.sides) is int
    if expressions[1:] or target is not None or not one_pool:
        from allsixes.notation.forecast import check_cost  # Only odds need it, and start-up counts.

        check_cost(expressions, budget)


def _distinct(text: str) -> list[Expression]:
    Scanner(text)  # Refuses what isn't text, before the cache tries to hash it.
    return list(dict.fromkeys(parse(text)))
