"""What the browser's odds explorer shows for a question about COGS."""

from fractions import Fraction
from typing import Annotated

from allsixes.games.cogs import chances
from allsixes.games.cogs.backfire import backfire
from allsixes.games.cogs.fields import Amount, Dr
from allsixes.games.cogs.odds_question import odds_of
from allsixes.games.cogs.rules import Edge, Training
from allsixes.games.cogs.state import State
from allsixes.games.command import Exploration
from allsixes.games.fields import between


class Explorer(Exploration[State]):
    dr: Dr = 7
    bonus: Amount = 0
    training: str = Training.UNTRAINED
    edge: str = Edge.NONE
    chance: Annotated[int, between(0, 100)] = 60

    def explore(self, state: State) -> dict[str, object]:
        dr, bonus, training = self.dr, self.bonus, Training.read(self.training)
        edge = Edge.of(self.edge == Edge.ADVANTAGE, self.edge == Edge.DISADVANTAGE)
        rules, drs = state.rules, chances.telling_drs(bonus)
        terms = (bonus, training, edge, rules)
        fitting = chances.dr_for(Fraction(self.chance, 100), *terms)
        columns = [(bonus, each, wild, rules) for each in Training for wild in Edge]

        def row(dr: int) -> list[tuple[Fraction, bool]]:
            return [(chances.success(dr, *c), chances.works_backwards(dr, *c)) for c in columns]

        return {
            "dr": dr,
            "training": training,
            "outcomes": odds_of(dr, bonus, training, edge, state).rows,
            "success": chances.success(dr, *terms),
            "warning": found.caution if (found := backfire(dr, *terms)) else None,
            "by_dr": {n: chances.success(n, *terms) for n in drs},
            "grid": {n: row(n) for n in drs},
            "fitting": (fitting, chances.success(fitting, *terms)),
        }
