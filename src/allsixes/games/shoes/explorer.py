"""What the browser's odds explorer shows for a question about Roll for Shoes."""

from fractions import Fraction
from typing import Annotated

from allsixes.games.command import Exploration
from allsixes.games.fields import between
from allsixes.games.shoes import chances
from allsixes.games.shoes.fields import Pool, Target
from allsixes.games.shoes.house_rules import MAX_POOL
from allsixes.games.shoes.odds_question import LABELS
from allsixes.games.shoes.state import State

_CHARTED = 9
_GRID = 6


class Explorer(Exploration[State]):
    pool: Pool = 3
    vs: Pool = 2
    hindering: Pool = 0
    target: Target = None
    duel: str | None = None
    chance: Annotated[int, between(0, 100)] = 60

    def explore(self, state: State) -> dict[str, object]:
        pool, vs, hindering, target = self.pool, self.vs, self.hindering, self.target
        wanted, rules, duel = Fraction(self.chance, 100), state.rules, self.duel is not None
        outcomes = chances.outcomes(
            pool, vs if target is None else 0, rules, duel=duel, target=target, hindering=hindering
        )
        first = max(min(vs - _CHARTED // 2, MAX_POOL + 1 - _CHARTED), 0)
        fitting = chances.opposition_for(pool, wanted, rules, duel=duel, hindering=hindering)

        def chance(pool: int, vs: int) -> Fraction:
            return chances.success(pool, vs, rules, duel=duel, hindering=hindering)

        return {
            "pool": pool,
            "vs": vs,
            "target": target,
            "hindering": hindering,
            "outcomes": [(key, LABELS[key], each) for key, each in outcomes.items()],
            "success": outcomes["success"],
            "by_opposition": {n: chance(pool, n) for n in range(first, first + _CHARTED)},
            "grid": {a: {b: chance(a, b) for b in range(_GRID + 1)} for a in range(1, _GRID + 1)},
            "fitting": (fitting, chance(pool, fitting)),
        }
