"""Exact arithmetic on subtotals. The roller and the odds both go by this."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from operator import add, mul, sub

from allsixes.errors import Invalid
from allsixes.messages import msg

Number = int | Fraction


def _nonzero(divisor: Number) -> Number:
    if not divisor:
        raise Invalid(msg("That can divide by zero. Guard the divisor, as in max(1, 1d4-1)."))
    return divisor


def _whole_if_it_is(value: Number) -> Number:
    return value.numerator if value.denominator == 1 else value


OPERATORS: dict[str, Callable[[Number, Number], Number]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": lambda a, b: _whole_if_it_is(Fraction(a, _nonzero(b))),
    "//": lambda a, b: a // _nonzero(b),
    "%": lambda a, b: a % _nonzero(b),
}
FUNCTIONS: dict[str, Callable[[Number], Number]] = {
    "floor": floor,
    "ceil": ceil,
    "round": lambda value: (2 * value + 1) // 2,
    "abs": lambda value: max(value, -value),
}
