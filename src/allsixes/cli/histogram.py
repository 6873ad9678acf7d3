"""The odds of free rolls as bars, side by side where they fit."""

from math import ceil

from allsixes.cli.screen import Part, Screen
from allsixes.messages import msg, percent
from allsixes.notation import Distribution, summary

_ROWS = 40
_FIGURES = 19
"""The width of a roll's two chances, with the gaps round them."""
_LEAST_BAR, _MOST_BAR = 4, 36
_HEADINGS = (msg("chance"), msg("at least"))
_COLOURS = ("cyan", "yellow", "magenta", "green", "blue", "red")


def draw_histogram(screen: Screen, found: list[Distribution]) -> None:
    for each, colour in zip(found, _COLOURS, strict=False):
        screen.line((each.reading, f"bold {colour}"), f"  {summary.figures(each)}")
        if each.success is not None:
            screen.line(
                (msg("{chance} to succeed", chance=percent(each.success)), "bold"), indent=2
            )
    rows = summary.histogram(found, _ROWS)
    total = str(msg("total"))
    label = max(len(total), *(len(str(row.label)) for row in rows))
    room = screen.width - label - 2
    abreast = max(room // (_FIGURES + _LEAST_BAR), 1)
    # Rolls that don't fit side by side are shared evenly among tables, which have one scale.
    abreast = ceil(len(found) / ceil(len(found) / abreast))
    bar = max(min(room // abreast - _FIGURES, _MOST_BAR), 0)
    top = max(chance for row in rows for chance in row.chances)
    for first in range(0, len(found), abreast):
        table: list[list[Part]] = [[(f"{total:>{label}}", "dim")]]
        table += [[f"{row.label:>{label}}"] for row in rows]
        names: list[Part] = [" " * label]
        for index in range(first, min(first + abreast, len(found))):
            colour, width = _COLOURS[index], _FIGURES + bar - 3
            name = found[index].reading
            name = name if len(name) <= width else f"{name[: width - 3]}..."
            names.append((f"   {name:{width}}", f"bold {colour}"))
            table[0] += [*((f"{each:>8}", "dim") for each in _HEADINGS), " " * bar]
            for cells, row in zip(table[1:], rows, strict=True):
                chance, at_least = row.chances[index], row.at_least[index]
                cells += [
                    f"{percent(chance) if chance else '':>8}",
                    f"{percent(at_least) if at_least else '':>8}",
                    (screen.bar(float(chance / top), bar), colour),
                ]
        if len(found) > 1:
            screen.line()
            screen.line(*names, indent=2)
        screen.columns(table, gap=1)
    if any(each.tail for each in found):
        screen.line((msg("Explosions have no highest total. The unlikeliest are left off."), "dim"))
