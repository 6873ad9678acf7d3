"""A game's odds in the terminal: charts as tables, and chances as bars."""

from collections.abc import Sequence
from fractions import Fraction

from allsixes.cli.screen import Screen
from allsixes.games.charts import Comparison
from allsixes.games.odds import Figure
from allsixes.messages import Words

_LEAST_BAR, _MOST_BAR = 6, 20
_LONGEST_FRACTION = 27


def draw_charts(screen: Screen, comparisons: Sequence[Comparison]) -> None:
    """Bars go under one another. Other charts share their rows, and go beside one another."""
    first = comparisons[0]
    if first.first.shape == "bars":
        screen.columns((row, _shown(each, row, "")) for each in comparisons for row in each.rows)
        return
    labels = [first.first.axis, *first.listed_rows]
    start = max(len(str(label)) for label in labels) + 1
    tables: list[list[str]] = []
    for each in comparisons:
        columns = [
            [f"{c} ", *(_shown(each, row, c) for row in each.listed_rows)] for c in each.columns
        ]
        titled = [(each.first.title, columns)]
        for title, group in titled if len(comparisons) > 1 else (("", [c]) for c in columns):
            rows = _group_rows(title, group)
            if not (tables and screen.fits(len(tables[-1][0]) + len(rows[0]))):
                tables.append([f"{label:{start}}" for label in ("", *labels)])
            tables[-1] = [left + right for left, right in zip(tables[-1], rows, strict=True)]
    for index, table in enumerate(tables):
        if index:
            screen.line()
        for row in filter(str.strip, table):
            screen.line(row)
    for note in dict.fromkeys(note for each in comparisons for note in each.notes):
        screen.line(note)


def _shown(comparison: Comparison, row: Words, column: Words) -> Words:
    """What hasn't changed is shown once."""
    cells = comparison.at(row, column)
    texts = dict.fromkeys(f"{cell.text}{'*' * cell.starred}" for cell in cells)
    # The space keeps the digits in line with those of a starred cell.
    return " -> ".join(texts) + " " * (not cells[-1].starred)


def _group_rows(title: Words, columns: Sequence[Sequence[Words]]) -> list[str]:
    """Its title, then its rows, all of one width. Each column starts with its heading."""
    worded = [list(map(str, column)) for column in columns]
    padded = [[cell.rjust(max(map(len, column)) + 1) for cell in column] for column in worded]
    rows = ["".join(cells) for cells in zip(*padded, strict=True)]
    rule = f" {title} ".center(len(rows[0]) - 2, "-") if title else ""
    return [rule.center(len(rows[0])), *rows]


def draw_bars(screen: Screen, figures: Sequence[Figure]) -> None:
    """In a narrow window the bars shrink, and then the fractions go."""
    chances = [each.value if each.is_chance else Fraction(0) for each in figures]
    room = screen.width - max(len(str(each.label)) for each in figures) - len("    100.0%    ")
    longest = min(room - _LEAST_BAR, _LONGEST_FRACTION)
    exact = [text if len(text := str(each.value)) <= longest else "" for each in figures]
    scale = min(max(room - max(map(len, exact)), 0) // max(chances), _MOST_BAR)
    screen.columns(
        (each.label, f"{each.text:>6}", (screen.bar(float(chance), scale), "cyan"), (text, "dim"))
        for each, chance, text in zip(figures, chances, exact, strict=True)
    )
