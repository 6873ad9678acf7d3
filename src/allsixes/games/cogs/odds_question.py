"""The odds of one roll against a DR, for anyone who asks."""

from dataclasses import replace
from typing import Annotated

from allsixes.games.cogs import chances
from allsixes.games.cogs.backfire import backfire
from allsixes.games.cogs.fields import Amount, Dr
from allsixes.games.cogs.rules import Edge, Outcome, Training
from allsixes.games.cogs.state import State
from allsixes.games.command import OddsQuestion
from allsixes.games.inputs import Input
from allsixes.games.odds import Odds
from allsixes.messages import Words, listed, msg

_LABELS: dict[str, Words] = {
    Outcome.EXCEPTIONAL_SUCCESS: msg("exceptional success"),
    Outcome.SUCCESS: msg("success"),
    Outcome.FAILURE: msg("failure"),
    Outcome.COMPLICATED_FAILURE: msg("complicated failure"),
}


class RollOdds(OddsQuestion[State]):
    about = msg("See the exact odds of a roll.")
    dr: Dr
    training: Annotated[Training, Input(msg("Training, which sets how many pairs are thrown"))] = (
        Training.UNTRAINED
    )
    bonus: Annotated[Amount, Input(msg("All bonuses together"))] = 0
    edge: Annotated[Edge, Input(msg("Advantage or disadvantage"))] = Edge.NONE

    def answer(self, state: State) -> Odds:
        return odds_of(self.dr, self.bonus, self.training, self.edge, state)


def odds_of(dr: int, bonus: int, training: Training, edge: Edge, state: State) -> Odds:
    roll = (dr, bonus, training, edge, state.rules)
    wild = "" if edge is Edge.NONE else msg("with {extras}", extras=edge.label)
    title = listed([msg("DR {dr}", dr=dr), training.label, f"{bonus:+}", wild])
    odds = Odds(title, chances.outcomes(*roll), chances.success(*roll), _LABELS)
    found = backfire(*roll)
    return replace(odds, warning=found.warning, caution=found.caution) if found else odds
