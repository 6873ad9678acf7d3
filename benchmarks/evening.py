"""How quickly a 30-roll evening is forecast. Exits with status 1 if a ratio misses.

docs/figures.md has the method.
"""

import sys
import time
from random import Random
from statistics import fmean, pstdev

from allsixes.dice import SeededDice
from allsixes.games import shoes
from allsixes.games.shoes import chances, leads
from allsixes.games.shoes.house_rules import HouseRules
from allsixes.games.shoes.rules import explode, first_throw, judge
from benchmarks import shoes_by_icepool

ROLLS, VS, TIMES = 30, 2, 10
RULES = HouseRules()
EXACT = {
    "The best trait, buying whenever it can": ({"using": "best"}, {"using": max}),
    "The best trait, never buying": ({"using": "best", "buy": 0}, {"using": max, "buy": 0}),
    "The lowest trait, buying whenever it can": ({"using": "lowest"}, {"using": min}),
}


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


def ours(**plan):
    """The least of three tries, each with nothing cached."""

    def cold():
        chances.by_missing_sixes.cache_clear()
        leads._sum.cache_clear()
        return timed(lambda: shoes.evening(ROLLS, VS, **plan))

    return min((cold() for _ in range(3)), key=lambda each: each[1])


def by_icepool(**plan):
    shoes_by_icepool.forget()
    states = shoes_by_icepool.evening(ROLLS, VS, vars(RULES), **plan)
    return [float(state.marginals[0].mean()) for state in states][-1]


def plainly(evenings):
    """The XP at the end of each, with every die thrown and judged by the rules' own functions."""
    dice, choose, ends = SeededDice(2), Random(2).choice, []
    for _ in range(evenings):
        levels, xp = [1, 3, 3], 0
        for _ in range(ROLLS):
            level = choose(levels)
            mine, theirs = (explode(first_throw(pool, dice), dice) for pool in (level, VS))
            verdict = judge(mine, theirs, xp, RULES)
            xp += verdict.xp_gained
            if verdict.trait_price is not None:
                levels.append(level + 1)
                xp -= verdict.trait_price
        ends.append(xp)
    return ends


def judged(what, peer, seconds, theirs, agree):
    ratio = theirs / seconds
    verdict = "DISAGREE" if not agree else "ok" if ratio >= TIMES else "MISSED"
    print(
        f"{what:<44}{seconds * 1e3:6.0f} ms, {peer} {theirs * 1e3:,.0f} ms: "
        f"{ratio:,.1f}x (at least {TIMES}x) {verdict}",
        flush=True,
    )
    return verdict == "ok"


def main():
    met = []
    for what, (plan, for_icepool) in EXACT.items():
        evening, seconds = ours(**plan)
        mean, theirs = timed(lambda terms=for_icepool: by_icepool(**terms))
        agree = not evening.simulated and abs(mean - evening.xp[-1].mean) < 1e-5
        met.append(judged(what, "icepool", seconds, theirs, agree))
    evening, seconds = ours(using="any")
    # As many evenings give the same error.
    ends, theirs = timed(lambda: plainly(evening.simulated))
    end = evening.xp[-1]
    agree = (
        abs(fmean(ends) - end.mean) < 3 * end.error and abs(pstdev(ends) / end.spread - 1) < 0.05
    )
    met.append(judged("Any trait, at random", "plain simulation", seconds, theirs, agree))
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
