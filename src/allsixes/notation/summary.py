"""Odds for people and for programs: a histogram's rows, JSON and CSV."""

import csv
import io
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import gcd
from typing import Any, NamedTuple

from allsixes.messages import Words, msg, number
from allsixes.notation.distribution import Distribution, unreduced
from allsixes.probability.budget import Budget, adding, multiplying
from allsixes.probability.weights import Chances

MOST_COMPARED = 6

_NEGLIGIBLE = 1_000
"""A long histogram leaves off each end that holds less than one roll in this many."""
_PRECISION = 10**12


class Row(NamedTuple):
    """A total, or a span of totals, with each distribution's chances to 12 places."""

    totals: range
    chances: tuple[Fraction, ...]
    at_least: tuple[Fraction, ...]

    @property
    def label(self) -> Words:
        first, last = self.totals[0], self.totals[-1]
        return str(first) if first == last else msg("{first} to {last}", first=first, last=last)


def histogram(distributions: Sequence[Distribution], most: int) -> list[Row]:
    """At most `most` rows: every total if they fit, else equal spans of the likely ones."""
    tables = [unreduced(each) for each in distributions]
    least, greatest = min(t.values[0] for t in tables), max(t.values[-1] for t in tables)
    totals = _first_totals(tables, int(least), int(greatest), most + 1)
    if len(totals) > most:
        ends = [end for table in tables for end in _likely(table)]
        least, greatest = min(ends), max(ends)
        totals = _first_totals(tables, least, greatest, most + 1)
    # Totals such as those of 10d6*10 come in strides. Spans that cut across them would be jagged.
    start, stop = totals[0], int(greatest) + 1
    stride = gcd(*(total - start for total in totals)) or 1
    if len(totals) > most:
        step = ((stop - 1 - start) // stride // most + 1) * stride
        spans = [range(at, min(at + step, stop)) for at in range(start, stop, step)]
    else:
        # Where there is room, a total that can't come up shows as a gap.
        gaps = (stop - 1 - start) // stride < most
        spans = [range(at, at + 1) for at in (range(start, stop, stride) if gaps else totals)]
    columns = zip(*(_column(table, spans) for table in tables), strict=True)
    return [
        Row(span, tuple(within for within, _ in cells), tuple(above for _, above in cells))
        for span, cells in zip(spans, columns, strict=True)
    ]


def figures(distribution: Distribution) -> Words:
    spread = (
        f"{distribution.spread:.2f}" if distribution.spread < 1e15 else f"{distribution.spread:.3g}"
    )
    shown = {"mean": number(_decimal(distribution.mean)), "spread": number(spread)}
    shown["median"] = number(str(distribution.median))
    if distribution.mean_exact:
        return msg("mean {mean}, spread {spread}, median {median}", **shown)
    return msg("mean about {mean}, spread {spread}, median {median}", **shown)


def report(distributions: Sequence[Distribution], budget: Budget) -> dict[str, Any]:
    """What JSON says of one roll, or under `odds` of each of several."""
    for chances in map(unreduced, distributions):
        totals, bits = len(chances.weights), chances.bits
        budget.keep(totals * 6, (bits * 2 + _total_bits(chances)) * 1.3)
        budget.spend(totals * (50 + _writing(bits) * 2 + _writing(_total_bits(chances))))
    reports = [_report(each) for each in distributions]
    return reports[0] if len(reports) == 1 else {"odds": reports}


def _report(distribution: Distribution) -> dict[str, Any]:
    success = distribution.success
    return {
        "reading": distribution.reading,
        "label": distribution.label,
        "mean": exactly(distribution.mean),
        "mean_exact": distribution.mean_exact,
        "spread": distribution.spread if distribution.spread < 1e308 else None,
        "median": distribution.median,
        **({} if success is None else {"success": exactly(success)}),
        "tail": exactly(distribution.tail),
        "distribution": _fractions(unreduced(distribution)),
    }


def as_csv(distributions: Sequence[Distribution], budget: Budget) -> str:
    """A row for each total. Chances are decimals, which is what spreadsheets can use."""
    # A spreadsheet would run a cell that starts with a minus.
    names = [f"({d.reading})" if d.reading[0] == "-" else d.reading for d in distributions]
    tables = [unreduced(each) for each in distributions]
    for name, chances in zip(names, tables, strict=True):
        rows, total_bits = len(chances.weights), _total_bits(chances)
        budget.keep(rows * 3, (50 + len(name) * (1 if name.isascii() else 4) + total_bits / 3) * 8)
        budget.spend(rows * (60 + len(name) / 2 + 12 * adding(chances.bits) + _writing(total_bits)))
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(("roll", "total", "chance", "at_least"))
    for name, chances in zip(names, tables, strict=True):
        left = whole = chances.denominator
        for total, weight in zip(chances.values, chances.weights, strict=True):
            writer.writerow((name, total, weight / whole, left / whole))
            left -= weight
    return out.getvalue()


def exactly(chance: Fraction) -> str:
    """As str() would write it, were there no limit on the digits of an int."""
    parts = (chance.numerator,) if chance.denominator == 1 else chance.as_integer_ratio()
    return "/".join(map(_digits, parts))


def _fractions(chances: Chances) -> dict[str, str]:
    @cache
    def over(common: int) -> str:
        return "" if common == whole else f"/{_digits(whole // common)}"

    whole, written = chances.denominator, {}
    for total, weight in zip(chances.values, chances.weights, strict=True):
        common = gcd(weight, whole)
        written[str(total)] = _digits(weight // common) + over(common)
    return written


def _digits(number: int) -> str:
    return str(number) if number.bit_length() < 2_000 else f"{Decimal(number):f}"


def _writing(bits: int) -> float:
    """The steps to turn a number into digits, or to find a common divisor of two."""
    return (bits / 30) ** 2 / 16 + 2 * multiplying(bits, 30)


def _total_bits(chances: Chances) -> int:
    return int(max(-chances.values[0], chances.values[-1])).bit_length()


def _decimal(value: Fraction) -> str:
    hundredths = round(value * 100)
    return f"{Context(prec=2_000).divide(Decimal(hundredths), 100):f}"


def _first_totals(tables: Sequence[Chances], least: int, greatest: int, count: int) -> list[int]:
    totals: set[int] = set()
    for table in tables:
        start, stop = bisect_left(table.values, least), bisect_right(table.values, greatest)
        totals.update(map(int, table.values[start : min(stop, start + count)]))
    return sorted(totals)[:count]


def _likely(chances: Chances) -> tuple[int, int]:
    little = chances.denominator // _NEGLIGIBLE
    first, last = (
        next(at for at, so_far in enumerate(accumulate(weights)) if so_far > little)
        for weights in (chances.weights, reversed(chances.weights))
    )
    return int(chances.values[first]), int(chances.values[-1 - last])


def _column(chances: Chances, spans: Sequence[range]) -> Iterator[tuple[Fraction, Fraction]]:
    """The chance of each span, and of at least its start."""
    left, passed = chances.denominator, 0
    for span in spans:
        start, stop = (bisect_left(chances.values, end) for end in (span.start, span.stop))
        left -= sum(chances.weights[passed:start])
        within = sum(chances.weights[start:stop])
        yield _rounded(within, chances.denominator), _rounded(left, chances.denominator)
        left, passed = left - within, stop


def _rounded(weight: int, whole: int) -> Fraction:
    """Never to a certainty that isn't one."""
    return Fraction(max(weight * _PRECISION // whole, weight > 0), _PRECISION)
