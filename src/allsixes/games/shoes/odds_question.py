"""The odds of one pool against another, for anyone who asks."""

from typing import Annotated

from allsixes.games.command import OddsQuestion
from allsixes.games.inputs import Input
from allsixes.games.odds import Odds
from allsixes.games.shoes import chances
from allsixes.games.shoes.fields import Pool, Target, Vs
from allsixes.games.shoes.paper import gm_side
from allsixes.games.shoes.rules import Outcome
from allsixes.games.shoes.sides import Side
from allsixes.games.shoes.state import State
from allsixes.messages import Words, dice_count, msg

LABELS: dict[str, Words] = {
    Outcome.SUCCESS: msg("success"),
    Outcome.TIE: msg("tie"),
    Outcome.FAILURE: msg("failure"),
    Outcome.DOUBLE_BOTCH: msg("double botch"),
}


class PoolOdds(OddsQuestion[State]):
    about = msg("See the exact odds of a roll.")
    pool: Annotated[Pool, Input(msg("How many dice are rolled"), positional=True)]
    vs: Vs = None
    target: Target = None
    duel: Annotated[bool, Input(msg("The opposing dice are a character's"))] = False
    hindering: Annotated[Pool, Input(msg("How many hindering dice join the opposition"))] = 0

    def answer(self, state: State) -> Odds:
        side = gm_side(self.vs, self.target, state.rules) or Side(pool=max(self.pool - 1, 0))
        vs, dice = side.pool or 0, dice_count(self.pool)
        outcomes = chances.outcomes(
            self.pool, vs, state.rules, duel=self.duel, target=side.target, hindering=self.hindering
        )
        if side.target is None:
            title = msg("{dice} against {vs}", dice=dice, vs=vs)
        else:
            title = msg("{dice} to beat {target}", dice=dice, target=side.target)
        if self.hindering:
            title = msg("{roll}, hindered by {dice}", roll=title, dice=dice_count(self.hindering))
        return Odds(title, outcomes, outcomes[Outcome.SUCCESS], LABELS)
