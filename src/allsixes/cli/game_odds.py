"""A game's odds: its default command, its answers, and comparing two sets of house rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from allsixes.cli.field_types import Compare, Csv, Rules
from allsixes.cli.odds_tables import draw_bars, draw_charts
from allsixes.cli.screen import GOOD, NOTABLE, Screen
from allsixes.cli.session import Reply, Session
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.games import charts
from allsixes.games.charts import Chart, Record
from allsixes.games.command import OddsQuestion
from allsixes.games.game import Game
from allsixes.games.odds import Odds
from allsixes.games.switches import read_switches
from allsixes.messages import Words, msg, percent

State = TypeVar("State")


@dataclass(frozen=True)
class Answer:
    """Under one set of house rules."""

    title: Words
    data: dict[str, Any]
    charts: Sequence[Chart]
    draw: Callable[[Screen], None] | None = None
    """A better way to draw it than as tables, when it stands alone."""
    picked: Record = field(default_factory=dict)
    """The opposition, if that is what was asked for. Each row of a CSV names it."""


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
        records = (record for each in comparisons for record in each.records())
        text = charts.as_csv({**record, **answers[0].picked} for record in records)
        return Reply(None, lambda screen: screen.verbatim(text))

    def draw(screen: Screen) -> None:
        screen.line((answers[0].title, "bold"))
        if changes:
            screen.line(msg("Now -> if {changes}", changes=game.describe(changes)))
        draw_charts(screen, comparisons)

    if changes:
        return Reply({**answers[0].data, "changed": {**answers[1].data, "rules": changes}}, draw)
    return Reply(answers[0].data, answers[0].draw or draw)


def grid_answer(grids: Sequence[Chart], title: Words = "") -> Answer:
    records = charts.for_json(cell.record for chart in grids for cell in chart.cells)
    return Answer(title or msg("Chance of success"), {"grid": records}, grids)


def odds_answer(
    odds: Odds, keys: dict[str, Any] | None = None, wanted: Fraction | None = None, by: str = ""
) -> Answer:
    """`wanted` is the chance that was asked for, when the key `by` was picked to come near it."""

    def draw(screen: Screen) -> None:
        if wanted is not None:
            near = f"{wanted * 100}%" if (wanted * 100).denominator == 1 else percent(wanted)
            screen.line(msg("The nearest to {chance}:", chance=near))
        success = msg("{chance} to succeed", chance=percent(odds.success))
        screen.line((f"{odds.title}: ", "bold"), (success, GOOD))
        draw_bars(screen, [*odds.rows, *odds.figures])
        if odds.warning:
            screen.line((msg("Warning:"), NOTABLE), " ", odds.warning)

    data = {
        "outcomes": {outcome: str(chance) for outcome, chance in odds.outcomes.items()},
        "success": str(odds.success),
        **{each.key: str(each.value) for each in odds.figures},
        **(keys or {}),
        **({"warning": odds.warning} if odds.warning else {}),
    }
    picked = {} if wanted is None else {by: data[by]}
    return Answer(odds.title, data, charts.odds_charts(odds), draw, picked)
