"""Reading a pasted list as a random table: its results, and the dice that choose among them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from allsixes.dice import Dice
from allsixes.errors import Illegal
from allsixes.messages import msg, quoted

_BULLET = re.compile(r"^(?:[-*+–—]\s+|[•◦▪‣·●\uf0b7|]\s*)")
_RULE = re.compile(r"[-|:=_*•\s]*")
_TAB = re.compile(r" ?\t[\t ]*")
_MARK = r"(?P<mark>(?:[.):,;](?![0-9])| ?[-–—:=] | ?\|)(?: ?\|)? ?)"
"""Between a number and its result. Those in "1.5 pints" and "10-foot pole" are none."""
_NUMBERED = re.compile(
    rf"\**(?P<low>[0-9]{{1,4}})(?: ?[-–—] ?(?P<high>[0-9]{{1,4}}))?\**(?:{_MARK}| )(?P<result>.+)"
)
_DASHED = re.compile(r"([0-9]{1,4}) [-–—] (.+)")
_COUNTED = re.compile(r"^[0-9]{1,4}[.)] (?:\| )?")
_WEIGHT = re.compile(r"([1-9][0-9]{0,2})[x×] (?:\| )?(.+)")
_D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
_MOST_DICE = 4
_FEWEST_SIDES = 4
"""Of dice that bare numbers can stand for: "2 geese, 3 hens, 4 doves" isn't 2d2."""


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
    rows = list(_rows(text))
    if not rows:
        raise Illegal(msg("That table has no lines to draw from."))
    if table := _numbered(rows):
        return table
    rows = [_COUNTED.sub("", row) for row in rows]
    return weighted([(int(f[1]), f[2]) if (f := _WEIGHT.fullmatch(r)) else (1, r) for r in rows])


def weighted(results: Sequence[tuple[int, str]]) -> RandomTable:
    highs = list(accumulate(weight for weight, _ in results))
    pairs = zip(results, highs, strict=True)
    lines = tuple(Line(high - weight + 1, high, result) for (weight, result), high in pairs)
    return RandomTable(lines, 1, highs[-1])


def _rows(text: str) -> Iterator[str]:
    """Without bullets, headings, blank lines and rules. A spreadsheet's cells get bars between."""
    lines = [line.strip() for line in text.strip().split("\n")]
    for at, (line, under) in enumerate(pairwise([*lines, ""])):
        ruled = _RULE.fullmatch(under) and ("-" in under or "=" in under)
        heads = ruled and (len(under) > 2 if at == 0 else "|" in under)
        if not (heads or _RULE.fullmatch(line) or re.match(r"#+\s", line)):
            cells = _TAB.sub(" | ", _BULLET.sub("", line).removesuffix("|").strip())
            yield " ".join(cells.split())


def _numbered(rows: Sequence[str]) -> RandomTable | None:
    """None if the numbers are part of the results, as in "3 goblins" and "2 orcs"."""
    matches = [_NUMBERED.fullmatch(row) for row in rows]
    found = [match for match in matches if match]
    # A pasted table may start with its title, or its columns' names.
    first = matches.index(found[0]) if found else len(rows)
    if len(found) <= max(first, len(rows) // 2):
        return None
    # In "2 - 3 goblins", the dash is no range if every line has one and they count up.
    dashed = [each for each in map(_DASHED.fullmatch, rows[first:]) if each]
    if [int(each[1]) for each in dashed] == list(range(1, len(rows) - first + 1)):
        return weighted([(1, each[2]) for each in dashed])
    ranged = any(each["high"] for each in found)
    lines = tuple(
        Line(_number(each["low"]), _number(each["high"] or each["low"]), each["result"])
        for each in found
    )
    table = _thrown_for(lines, ranged=ranged)
    if table is None or not (ranged or any(each["mark"] for each in found) or _is_dice(table)):
        return None
    for stray in (
        row for row, match in zip(rows[first:], matches[first:], strict=True) if not match
    ):
        if not ranged and table.count == 1:
            return None
        raise Illegal(
            msg("That table's lines have numbers, but {line} has none.", line=quoted(stray))
        )
    return table


def _is_dice(table: RandomTable) -> bool:
    """Of bare numbers. "1 goat, 2 geese" keeps its numbers, and has the same odds either way."""
    if table.count > 1:
        return table.sides >= _FEWEST_SIDES
    return not all(line.result[0].islower() for line in table.lines)


def _thrown_for(lines: tuple[Line, ...], *, ranged: bool) -> RandomTable | None:
    low, high = lines[0].low, lines[-1].high
    starts = [low, *(line.high + 1 for line in lines)]
    fault = next(
        (a for a, start in zip(lines, starts, strict=False) if not start == a.low <= a.high), None
    )
    if not fault and low == 1:
        return RandomTable(lines, 1, high)
    if not fault and 1 < low <= _MOST_DICE and high > low and high % low == 0:
        return RandomTable(lines, low, high // low)
    if low == _D66[0] and _covers_d66(lines):
        return RandomTable(lines, 2, 6, as_digits=True)
    if not ranged:
        return None
    raise Illegal(
        msg(
            "That table's numbers have a gap or an overlap at {number}. They must run on from 1, "
            'or from the least that its dice can show. If they are part of the results, put "1." '
            "before each line.",
            number=(fault or lines[0]).low,
        )
    )


def _number(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _covers_d66(lines: Sequence[Line]) -> bool:
    return [score for line in lines for score in _D66 if line.low <= score <= line.high] == _D66
