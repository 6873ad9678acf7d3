"""Free rolls in dice notation, and their odds."""

from typing import Annotated

from allsixes import notation
from allsixes.campaign import free_rolls
from allsixes.campaign.free_rolls import FreeRoll
from allsixes.cli.card_art import draw_card
from allsixes.cli.histogram import draw_histogram
from allsixes.cli.session import Reply, Session
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.games.inputs import Input
from allsixes.messages import msg
from allsixes.notation import summary
from allsixes.probability.budget import Budget


class Roll(TerminalCommand):
    base = FreeRoll

    def run(self, session: Session) -> Reply:
        if session.playing and session.table_if_any():
            return super().run(session)
        event = session.throwing(
            lambda given, dice: FreeRoll.read(given).thrown("", dice), self.fields(session)
        )
        return Reply(free_rolls.report(event), lambda to: draw_card(to, free_rolls.card(event)))


class Odds(TerminalCommand):
    about = msg("Give the exact odds of any dice. To compare rolls, put ; between them.")

    expression: Annotated[str, FreeRoll.parameters()["expression"].input]
    csv: Annotated[bool, Input(msg("Write every total as CSV"))] = False

    def run(self, session: Session) -> Reply:
        session.require_one_format(csv=self.csv)
        budget = Budget()
        found = notation.compare(self.expression, budget, summary.MOST_COMPARED)
        if self.csv:
            text = summary.as_csv(found, budget)
            return Reply(None, lambda screen: screen.verbatim(text))
        # Reducing every fraction can cost far more than finding them, so only JSON pays for it.
        report = summary.report(found, budget) if session.chosen.json else None
        return Reply(report, lambda screen: draw_histogram(screen, found))
