"""Fair dice, whose faces come in one run: their sum, and that of the highest or lowest few."""

from collections import deque
from itertools import accumulate
from math import comb, log2
from operator import add, sub

from allsixes.probability.budget import Budget, adding, multiplying
from allsixes.probability.weights import Chances


def total(size: int, faces: range, budget: Budget) -> Chances:
    sides = len(faces)
    length, bits = size * (sides - 1) + 1, size * log2(sides)
    budget.hold(length, bits)
    budget.spend(length * 4 * adding(bits) + multiplying(bits, bits))
    lowest = size * faces.start
    return Chances(range(lowest, lowest + length), _sums(size, sides, 1), sides**size)


def kept(size: int, faces: range, keep: int, highest: bool, budget: Budget) -> Chances:
    """Both methods split on the last kept face, and on how many dice are strictly above it."""
    sides = len(faces)
    length, bits = keep * (sides - 1) + 1, size * log2(sides)
    each = keep / 2 * (1 + adding(bits) + multiplying(bits, keep / 2) / 2) + adding(bits) * keep
    few = sides * keep * (each + 10 + 3 * multiplying(bits, keep))
    many = sides * (length * 8 * adding(bits) + keep * (10 + 3 * multiplying(bits, keep)))
    budget.spend(min(few, many) + sides * 3 * multiplying(bits, bits))
    budget.hold(length * (2 if few < many else 6) + sides * 2, bits + keep)
    row = (_highest_few if few < many else _highest_many)(size, sides, keep)
    lowest = keep * faces.start
    return Chances(range(lowest, lowest + length), row if highest else row[::-1], sides**size)


def _sums(size: int, sides: int, scale: int) -> list[int]:
    """The recurrence of `series` for ((1 - x^sides) / (1 - x))^size, as far as the middle."""
    length = size * (sides - 1) + 1
    # Zeros stand for the totals below the lowest, so that looking back needs no check.
    row, last = [0] * sides + [scale], scale
    near, far, furthest = size - 1, sides + size * sides, length + sides
    for m in range(1, (length + 1) // 2):
        last = ((m + near) * last + (m - far) * row[m] + (furthest - m) * row[m - 1]) // m
        row.append(last)
    del row[:sides]
    return row + row[: length - len(row)][::-1]


def _highest_many(size: int, sides: int, keep: int) -> list[int]:
    """One recurrence for each face, so the work for each total doesn't grow with `keep`.

    With c for the last kept face, and y = x + x^2 + ... for those above, the totals are
    F = k C(n, k) times the integral from c - 1 to c of t^(n - k) (y + c - t)^(k - 1) dt, for k of
    n dice. That is homogeneous, so ((y + c) F - T)' = (n + 1) y' F, where the integral's ends give
    T = C(n, k) ((c - 1)^(n - k + 1) (y + 1)^k - c^(n - k + 1) y^k).
    """
    row, scale = [0] * (keep * (sides - 1) + 1), comb(size, keep)
    shorts = [comb(count, size - keep) for count in range(size - keep, size)]
    upper = row.copy()
    for face in range(1, sides + 1):
        higher, missing = sides - face, (face - 1) ** (size - keep + 1)
        weight = face ** (size - keep)
        for short in shorts:
            weight = weight * face - short * missing
        at = keep * (face - 1)
        row[at] += weight
        if not higher:
            break
        # One face's upper end is the next one's lower end.
        ends = upper[1 : (keep - 1) * higher + 1]
        upper = _sums(keep, higher, scale * face ** (size - keep + 1))
        ends[keep - 1 :] = map(sub, ends[keep - 1 :], upper)
        # Multiplying by y, or by its derivative, is a sum over a sliding window.
        window, level, leaning = deque([0] * higher), 0, 0
        for power, end in enumerate(ends, 1):
            window.append(weight)
            level += weight - (leaving := window.popleft())
            leaning += level - higher * leaving
            weight = ((size + 1) * leaning + power * (end - level)) // (face * power)
            row[at + power] += weight
    return row


def _highest_few(size: int, sides: int, keep: int) -> list[int]:
    """With m faces above the last kept one, j dice up there total (x (1 - x^m) / (1 - x))^j.

    The top of that has few terms. The bottom is the same for every face, so all faces share one
    running sum for each j.
    """
    length = keep * (sides - 1) + 1
    # For each face: the ways for the dice that aren't above it to show it often enough.
    ways = [(lower + 1) ** (size - keep) for lower in range(sides)]
    missing = [lower ** (size - keep + 1) for lower in range(sides)]
    row = [0] * (length + keep)
    signs = [(-1) ** count * comb(keep, count) for count in range(keep + 1)]
    for above in range(keep - 1, -1, -1):
        row, signs = [*accumulate(row)], [*accumulate(signs[:-1])]
        choices, short = comb(size, above), comb(size - above - 1, size - keep)
        ways = [*map(sub, (w * n for n, w in enumerate(ways, 1)), (short * m for m in missing))]
        pairs, mirror = signs[: (above + 1) // 2], sub if above % 2 else add
        for lower, weight in enumerate(ways):
            at, higher, weight = keep * lower + above, sides - 1 - lower, weight * choices
            # Binomials read the same from both ends, so each product is used twice.
            back = at + above * higher
            for sign in pairs:
                row[at] += (term := sign * weight)
                row[back] = mirror(row[back], term)
                at, back = at + higher, back - higher
            if not above % 2:
                row[at] += signs[above // 2] * weight
    return row[:length]
