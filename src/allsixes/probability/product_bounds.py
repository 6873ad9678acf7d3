"""How many different products there must be, without working them out.

Taken as the exponents of their primes, numbers are points and products are sums of points. Sums
of points that span d dimensions can't all coincide, by two theorems on sumsets.
"""

from collections import Counter
from functools import lru_cache
from math import comb, gcd, lcm

_MOST_SAMPLED = 1_000


class Products:
    """Counts only products above zero, of factors that can each be any of a run of numbers."""

    def __init__(self) -> None:
        self.at_least = 1
        self._runs: dict[bool, Counter[range]] = {False: Counter(), True: Counter()}

    def include(self, run: range, *, divides: bool = False) -> None:
        """For a factor that can be other than zero. Its sign makes no difference."""
        above = range(max(run.start, 1), run.stop)
        below = range(max(1 - run.stop, 1), 1 - run.start)
        run = max(above[:_MOST_SAMPLED], below[:_MOST_SAMPLED], key=len)
        if len(run) < 2:
            return
        # Ruzsa: |A + B| >= |A| + d |B| - d (d + 1) / 2, where A is the larger.
        smaller, larger = sorted((self.at_least, len(run)))
        span = min(_dimensions(run), smaller - 1)
        self.at_least = larger + span * smaller - span * (span + 1) // 2
        runs = self._runs[divides]
        runs[run] += 1
        self.at_least = max(self.at_least, *(_from_copies(base, runs) for base in runs))


def _from_copies(base: range, runs: Counter[range]) -> int:
    """The factors that hold all of `base` take one of its numbers, or a new prime of the widest."""
    holding = [run for run in runs if base[0] in run and base[-1] in run]
    widest, copies = max(holding, key=len), sum(runs[run] for run in holding)
    new = 0 if widest == base else _new_primes(base, widest)
    return _power(base, copies) + sum(
        comb(taken + new - 1, taken) * _power(base, copies - taken)
        for taken in range(1, runs[widest] + 1 if new else 0)
    )


def _power(run: range, copies: int) -> int:
    """Matolcsi and Ruzsa's bound for a set added to itself."""
    span = _dimensions(run)
    return comb(copies + span, span) + (len(run) - span - 1) * comb(copies + span - 1, span)


@lru_cache(maxsize=64)
def _dimensions(run: range) -> int:
    """At least. A number with a prime that no earlier one has adds a dimension."""
    seen, rank = 1, 0
    for number in run:
        if pow(seen, number.bit_length(), number):
            seen, rank = seen * number, rank + 1
    # One is lost unless the origin is in their span, as it is with both a number and its square.
    return max(rank - (run[0] ** 2 not in run), 1)


@lru_cache(maxsize=256)
def _new_primes(base: range, wider: range) -> int:
    """Numbers of `wider` with no factor in common with each other, or with any of `base`."""
    seen, found = lcm(*base), 0
    for number in wider:
        if number > 1 and gcd(seen, number) == 1:
            seen, found = seen * number, found + 1
    return found
