"""A game's odds: its default command, comparing house rules, and drawing answers and charts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from allsixes.cli.field_types import Compare, Csv, Rules
from allsixes.cli.screen import GOOD, NOTABLE, Screen
from allsixes.cli.session import Reply, Session
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.games import charts
from allsixes.games.charts import Chart, Comparison
from allsixes.games.command import OddsQuestion
from allsixes.games.game import Game
from allsixes.games.odds import Figure, Odds
from allsixes.games.switches import read_switches
from allsixes.messages import Words, msg, percent

State = TypeVar("State")

_LEAST_BAR, _MOST_BAR = 6, 20
_LONGEST_FRACTION = 27


@dataclass(frozen=True)
class Answer:
    """Under one set of house rules."""

    title: Words
    data: dict[str, Any]
    charts: Sequence[Chart]
    draw: Callable[[Screen], None] | None = None
    """A better way to draw it than as tables, when it stands alone."""


def odds_command(game: Game[Any]) -> type[TerminalCommand] | None:
    if game.odds is None:
        return None
    question: type[OddsQuestion[Any]] = game.odds

    class Odds(TerminalCommand):
        base = question
        without = () if game.switches else ("house_rules",)

        house_rules: Rules = ()

        def run(self, session: Session) -> Reply:
            asked = question.read(self.fields(session))
            return compared(session, game, self.house_rules, lambda s: odds_answer(asked.answer(s)))

    return Odds


def compared(
    session: Session,
    game: Game[State],
    rules: Rules,
    ask: Callable[[State], Answer],
    compare: Compare = (),
    csv: Csv = False,
) -> Reply:
    """The answer under the house rules that apply, beside that under any changes to them."""
    session.require_one_format(csv=csv)
    played = game.under({**session.house_rules(game), **read_switches(dict(rules), game.switches)})
    changes = read_switches(dict(compare), played.switches)
    for switch in played.switches:
        if switch.name in changes:
            switch.require_open()
    now = session.empty_table(game, rules)
    answers = [ask(now), *([ask(game.with_rules(now, changes))] if changes else [])]
    comparisons = charts.side_by_side(each.charts for each in answers)
    if csv:
        text = charts.as_csv(record for each in comparisons for record in each.records())
        return Reply(None, lambda screen: screen.verbatim(text))

    def draw(screen: Screen) -> None:
        screen.line((answers[0].title, "bold"))
        if changes:
            screen.line(msg("Now -> if {changes}", changes=game.describe(changes)))
        _draw_charts(screen, comparisons)

    if changes:
        return Reply({**answers[0].data, "changed": {**answers[1].data, "rules": changes}}, draw)
    return Reply(answers[0].data, answers[0].draw or draw)


def grid_answer(grids: Sequence[Chart], title: Words = "") -> Answer:
    records = charts.for_json(cell.record for chart in grids for cell in chart.cells)
    return Answer(title or msg("Chance of success"), {"grid": records}, grids)


def odds_answer(
    odds: Odds, keys: dict[str, Any] | None = None, wanted: Fraction | None = None
) -> Answer:
    """`wanted` is the chance that was asked for, when this roll was picked to come near it."""

    def draw(screen: Screen) -> None:
        if wanted is not None:
            near = f"{wanted * 100}%" if (wanted * 100).denominator == 1 else percent(wanted)
            screen.line(msg("The nearest to {chance}:", chance=near))
        success = msg("{chance} to succeed", chance=percent(odds.success))
        screen.line((f"{odds.title}: ", "bold"), (success, GOOD))
        _draw_bars(screen, [*odds.rows, *odds.figures])
        if odds.warning:
            screen.line((msg("Warning:"), NOTABLE), " ", odds.warning)

    data = {
        "outcomes": {outcome: str(chance) for outcome, chance in odds.outcomes.items()},
        "success": str(odds.success),
        **{each.key: str(each.value) for each in odds.figures},
        **(keys or {}),
        **({"warning": odds.warning} if odds.warning else {}),
    }
    return Answer(odds.title, data, charts.odds_charts(odds), draw)


def _draw_charts(screen: Screen, comparisons: Sequence[Comparison]) -> None:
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


def _draw_bars(screen: Screen, figures: Sequence[Figure]) -> None:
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
