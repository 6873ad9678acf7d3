"""The odds of one pool against another, for anyone who asks."""

from typing import Annotated

from allsixes.games.command import OddsQuestion
from allsixes.games.inputs import Input
from allsixes.games.odds import Figure, Odds
from allsixes.games.shoes.chances import Matchup, Rewards, outcomes, rewards
from allsixes.games.shoes.fields import Pool, Target, Vs
from allsixes.games.shoes.rules import Outcome
from allsixes.games.shoes.sheetless import gm_side
from allsixes.games.shoes.sides import Side
from allsixes.games.shoes.state import State
from allsixes.messages import Words, dice_count, msg

_LABELS: dict[str, Words] = {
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
    helping: Annotated[Pool, Input(msg("How many of the dice rolled are helping dice"))] = 0
    xp: Annotated[int, Input(msg("The XP in hand, to buy a trait with"))] = 0

    def matchup(self, state: State) -> Matchup:
        side = gm_side(self.vs, self.target, state.rules) or Side(pool=max(self.pool - 1, 0))
        return Matchup(self.pool, side.pool or 0, self.duel, side.target, self.hindering)

    def answer(self, state: State) -> Odds:
        matchup, dice = self.matchup(state), dice_count(self.pool)
        chances = outcomes(matchup, state.rules)
        if matchup.target is None:
            title = msg("{dice} against {vs}", dice=dice, vs=matchup.vs)
        else:
            title = msg("{dice} to beat {target}", dice=dice, target=matchup.target)
        if self.hindering:
            title = msg("{roll}, hindered by {dice}", roll=title, dice=dice_count(self.hindering))
        earned = figures(rewards(matchup, state.rules, self.xp, self.helping))
        return Odds(title, chances, chances[Outcome.SUCCESS], _LABELS, figures=earned)


def figures(earned: Rewards) -> list[Figure]:
    return [
        Figure("new_trait", msg("a free trait"), earned.new_trait),
        Figure("buyable_trait", msg("a trait to buy"), earned.buyable_trait),
        Figure("xp", msg("XP, on average"), earned.xp, is_chance=False),
    ]
