"""Grids and curves of odds, described once for the browser, the terminal, CSV and JSON."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Literal

from allsixes.games.odds import Figure, Odds
from allsixes.games.switches import spell
from allsixes.messages import Words, msg, percent

SIDES = {"now": msg("Now"), "changed": msg("Changed")}
"""The two sets of house rules that are compared, by their keys in files."""

_MOST_TICKS = 13
_STRIDES = (1, 2, 5, 10, 20, 50, 100)

Record = Mapping[str, object]


@dataclass(frozen=True)
class Cell:
    row: Words
    column: Words
    value: Fraction | float
    text: Words
    record: Record
    """Its line in a file."""
    is_chance: bool = True
    band: tuple[int, int] | None = None
    """Where the value usually lies, if it is a mean."""
    chosen: bool = False
    """It is the one that was asked about."""
    starred: bool = False
    """One of the chart's notes says why."""


@dataclass(frozen=True)
class Chart:
    key: str
    shape: Literal["bars", "columns", "curve", "grid"]
    title: Words
    cells: Sequence[Cell]
    axis: Words = ""
    """What its rows are."""
    summary: Words = ""
    notes: Sequence[Words] = ()
    """On how to read it."""
    warning: Words | None = None


class Comparison:
    """One chart, under one set of house rules or two."""

    def __init__(self, charts: Sequence[Chart]) -> None:
        self.charts, self.first = charts, charts[0]
        self._cells = [{(c.row, c.column): c for c in chart.cells} for chart in charts]
        # A house rule can add a row, such as a tie. The fuller chart has it in its place.
        places = [place for cells in sorted(self._cells, key=len, reverse=True) for place in cells]
        self.rows = list(dict.fromkeys(row for row, _ in places))
        self.columns = list(dict.fromkeys(column for _, column in places))

    def at(self, row: Words, column: Words) -> list[Cell]:
        """An outcome that one set of rules doesn't have has no chance there."""
        never = Cell(row, column, Fraction(0), percent(Fraction(0)), {})
        return [cells.get((row, column), never) for cells in self._cells]

    @property
    def ticks(self) -> list[Words]:
        """A curve's rows in round steps."""
        return self.rows[:: next(n for n in _STRIDES if len(self.rows) <= n * _MOST_TICKS)]

    @property
    def listed_rows(self) -> list[Words]:
        """For a table that people read."""
        if self.first.shape != "curve":
            return self.rows
        return list(dict.fromkeys([*self.ticks, self.rows[-1]]))

    @property
    def top(self) -> int:
        """Of a curve's scale, whose quarters are whole unless it is of chances."""
        cells = [cell for chart in self.charts for cell in chart.cells]
        highest = max(max((cell.value, *(cell.band or ()))) for cell in cells)
        return 1 if cells[0].is_chance else 4 * max(ceil(highest / 4), 1)

    @property
    def notes(self) -> list[Words]:
        """One that holds for only one side names it."""
        notes = (
            note
            if all(note in other.notes for other in self.charts)
            else msg("{side}: {note}", side=side, note=note)
            for side, chart in zip(SIDES.values(), self.charts, strict=False)
            for note in chart.notes
        )
        return list(dict.fromkeys(notes))

    @property
    def differs(self) -> bool:
        return any(chart.cells != self.first.cells for chart in self.charts)

    def records(self) -> Iterator[Record]:
        for side, chart in zip(SIDES, self.charts, strict=False):
            named = {"rules": side} if len(self.charts) > 1 else {}
            yield from ({**named, **cell.record} for cell in chart.cells)


def side_by_side(answers: Iterable[Sequence[Chart]]) -> list[Comparison]:
    """`answers` are to one question, under each set of house rules."""
    return [Comparison(charts) for charts in zip(*answers, strict=True)]


def success_cell(row: Words, column: Words, chance: Fraction, **record: object) -> Cell:
    return Cell(row, column, chance, percent(chance), {**record, "success": chance})


def odds_charts(odds: Odds) -> list[Chart]:
    success = msg("{chance} to succeed", chance=percent(odds.success))
    warning, more = odds.caution or odds.warning, _bars(odds.figures)
    return [
        Chart("outcomes", "bars", odds.title, _bars(odds.rows), summary=success, warning=warning),
        *([Chart("rewards", "bars", msg("What it brings"), more)] if more else []),
    ]


def as_csv(records: Iterable[Record]) -> str:
    """Fractions become decimals, which is what spreadsheets can use."""
    rows = [
        {key: float(v) if isinstance(v, Fraction) else spell(v) for key, v in record.items()}
        for record in records
    ]
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def for_json(records: Iterable[Record]) -> list[Record]:
    return [{k: str(v) if isinstance(v, Fraction) else v for k, v in r.items()} for r in records]


def _bars(figures: Iterable[Figure]) -> list[Cell]:
    return [
        Cell(f.label, "", f.value, f.text, {"figure": f.key, "value": f.value}, f.is_chance)
        for f in figures
    ]
