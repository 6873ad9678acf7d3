"""A game's odds: the command that it gets by default, and drawing answers and grids."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from allsixes.cli.field_types import Rules
from allsixes.cli.screen import GOOD, NOTABLE, Screen
from allsixes.cli.session import Reply, Session
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.games.command import OddsQuestion
from allsixes.games.game import Game
from allsixes.games.odds import Odds
from allsixes.messages import Words, msg, percent

Column = Sequence[Words]
"""Its heading, then its cells."""
Group = tuple[Words, Sequence[Column]]
"""Columns that stay side by side, and their title if they have one."""

_LEAST_BAR, _MOST_BAR = 6, 20
_LONGEST_FRACTION = 27


def odds_command(game: Game[Any]) -> type[TerminalCommand] | None:
    if game.odds is None:
        return None
    question: type[OddsQuestion[Any]] = game.odds

    class Odds(TerminalCommand):
        base = question
        without = () if game.switches else ("house_rules",)

        house_rules: Rules = ()

        def run(self, session: Session) -> Reply:
            state = session.empty_table(game, self.house_rules)
            return odds_reply(question.read(self.fields(session)).answer(state), {})

    return Odds


def grid_reply(
    data: list[dict[str, Any]], labels: Column, groups: Sequence[Group], footnote: Words = ""
) -> Reply:
    def draw(screen: Screen) -> None:
        screen.line((msg("Chance of success"), "bold"))
        start = max(len(str(label)) for label in labels)
        tables: list[list[str]] = []
        for title, columns in groups:
            rows = _group_rows(title, columns)
            if not (tables and screen.fits(len(tables[-1][0]) + len(rows[0]))):
                tables.append([f"{label:{start}}" for label in ("", *labels)])
            tables[-1] = [left + right for left, right in zip(tables[-1], rows, strict=True)]
        for index, table in enumerate(tables):
            if index:
                screen.line()
            for row in filter(str.strip, table):
                screen.line(row)
        if footnote:
            screen.line(footnote)

    return Reply({"grid": data}, draw)


def odds_reply(odds: Odds, keys: dict[str, Any], wanted: Fraction | None = None) -> Reply:
    """`wanted` is the chance that was asked for, when this roll was picked to come near it."""

    def draw(screen: Screen) -> None:
        if wanted is not None:
            near = f"{wanted * 100}%" if (wanted * 100).denominator == 1 else percent(wanted)
            screen.line(msg("The nearest to {chance}:", chance=near))
        success = msg("{chance} to succeed", chance=percent(odds.success))
        screen.line((f"{odds.title}: ", "bold"), (success, GOOD))
        _draw_bars(screen, [(str(label), chance) for _, label, chance in odds.rows])
        if odds.warning:
            screen.line((msg("Warning:"), NOTABLE), " ", odds.warning)

    exact = {outcome: str(chance) for outcome, chance in odds.outcomes.items()}
    warning = {"warning": odds.warning} if odds.warning else {}
    return Reply({"outcomes": exact, "success": str(odds.success), **keys, **warning}, draw)


def _group_rows(title: Words, columns: Sequence[Column]) -> list[str]:
    """Its title, then its rows, all of one width."""
    gap = 1 if title else 2
    worded = [list(map(str, column)) for column in columns]
    padded = [[cell.rjust(max(map(len, column)) + gap) for cell in column] for column in worded]
    rows = ["".join(cells) for cells in zip(*padded, strict=True)]
    rule = f" {title} ".center(len(rows[0]) - 2, "-") if title else ""
    return [rule.center(len(rows[0])), *rows]


def _draw_bars(screen: Screen, rows: list[tuple[str, Fraction]]) -> None:
    """In a narrow window the bars shrink, and then the fractions go."""
    labels, chances = zip(*rows, strict=True)
    room = screen.width - max(map(len, labels)) - len("    100.0%    ")
    longest = min(room - _LEAST_BAR, _LONGEST_FRACTION)
    exact = [text if len(text) <= longest else "" for text in map(str, chances)]
    scale = min(max(room - max(map(len, exact)), 0) // max(chances), _MOST_BAR)
    screen.columns(
        (label, f"{percent(chance):>6}", (screen.bar(float(chance), scale), "cyan"), (text, "dim"))
        for (label, chance), text in zip(rows, exact, strict=True)
    )
