"""Reading a pasted list as a random table: its results, and the dice that choose among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from allsixes.dice import Dice
from allsixes.errors import Illegal
from allsixes.messages import msg

_BULLET = re.compile(r"^(?:[-*+•]\s+|\|\s*)|\s*\|$")
_RULE = re.compile(r"[-|:=_*\s]*")
_RANGE = re.compile(r"([0-9]{1,4})(?: ?[-–—] ?([0-9]{1,4}))?(?:[.):,;]\s*|\s+(?:[-–—|:=]\s+)?)(.+)")
_COUNTED = re.compile(r"[0-9]{1,4}[.)]\s+")
_WEIGHT = re.compile(r"([1-9][0-9]{0,2})[x×]\s+(.+)")
_D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
_MOST_DICE = 4


@dataclass(frozen=True)
class Line:
    low: int
    high: int
    result: str


@dataclass(frozen=True)
class RandomTable:
    lines: tuple[Line, ...]
    count: int
    sides: int
    as_digits: bool = False
    """For a d66, whose two dice are the tens and the units."""

    @property
    def dice(self) -> str:
        return "d66" if self.as_digits else f"{self.count}d{self.sides}"

    def draw(self, dice: Dice) -> tuple[tuple[int, ...], str]:
        """The faces, and the result that they pick."""
        faces = tuple(dice.throw(self.count, self.sides))
        score = faces[0] * 10 + faces[1] if self.as_digits else sum(faces)
        return faces, next(line.result for line in self.lines if score <= line.high)


@lru_cache(maxsize=64)
def read_table(text: str) -> RandomTable:
    rows = _rows(text)
    if not rows:
        raise Illegal(msg("That table has no lines to draw from."))
    # A pasted table may start with its columns' names.
    for some in (rows, rows[1:] if rows[2:] else []):
        if some and (table := _numbered(some)):
            return table
    if all(map(_COUNTED.match, rows)):
        rows = [_COUNTED.sub("", row, count=1) for row in rows]
    weighed = [(int(f[1]), f[2]) if (f := _WEIGHT.fullmatch(row)) else (1, row) for row in rows]
    highs = list(accumulate(weight for weight, _ in weighed))
    pairs = zip(weighed, highs, strict=True)
    lines = tuple(Line(high - weight + 1, high, result) for (weight, result), high in pairs)
    return RandomTable(lines, 1, highs[-1])


def _rows(text: str) -> list[str]:
    """Without bullets, headings, blank lines and rules."""
    lines = (" ".join(line.split()) for line in text.split("\n"))
    kept = (line for line in lines if not (_RULE.fullmatch(line) or re.match("#+ ", line)))
    return [_BULLET.sub("", line) for line in kept]


def _numbered(rows: Sequence[str]) -> RandomTable | None:
    """None if the numbers are part of the results, as in "3 goblins" and "2 orcs"."""
    found = [match for match in map(_RANGE.fullmatch, rows) if match]
    if len(found) < len(rows):
        return None
    lines = tuple(Line(_number(each[1]), _number(each[2] or each[1]), each[3]) for each in found)
    low, high = lines[0].low, lines[-1].high
    fault = next((b for a, b in pairwise(lines) if b.low != a.high + 1 or b.high < b.low), None)
    if not fault and low == 1:
        return RandomTable(lines, 1, high)
    if not fault and 1 < low <= _MOST_DICE and high > low and high % low == 0:
        return RandomTable(lines, low, high // low)
    if low == _D66[0] and _covers_d66(lines):
        return RandomTable(lines, 2, 6, as_digits=True)
    if not any(each[2] for each in found):
        return None
    raise Illegal(
        msg(
            "That table's numbers have a gap or an overlap at {number}. They must run on from 1, "
            "or from the least that its dice can show.",
            number=(fault or lines[0]).low,
        )
    )


def _number(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _covers_d66(lines: Sequence[Line]) -> bool:
    return [score for line in lines for score in _D66 if line.low <= score <= line.high] == _D66
