"""Roll for Shoes, written again for icepool, to check our odds and to time them against.

It shares no code with the product. `rules` is a dictionary of every switch.
"""

from fractions import Fraction
from functools import cache

import icepool

DEPTH = 9
CUT = Fraction(1, 6 ** (DEPTH + 1))
"""The chance that one die explodes further than it is followed."""
NO_OFFER = -1
HIGHEST = 10
"""No level above this is followed. It makes icepool many times as fast, for a tiny error."""


@cache
def _first_die(success_from, explodes):
    """(score, is no six, is no one). A `success_from` of None scores the face itself."""
    if success_from is None:
        return icepool.d6.map(lambda face: icepool.Vector((face, int(face < 6), int(face > 1))))
    six = icepool.Die([1])
    for _ in range(DEPTH if explodes else 0):
        six = 1 + icepool.Die([six if f == 6 else int(f >= success_from) for f in range(1, 7)])
    sixes = six.map(lambda score: icepool.Vector((score, 0, 1)))
    others = [icepool.Vector((int(f >= success_from), 1, int(f > 1))) for f in range(1, 6)]
    return icepool.Die([*others, sixes])


@cache
def _verdicts(own, others, vs, success_from, gm_explodes, ties):
    """(outcome, how many of the first `own` dice are no six)"""
    die = _first_die(success_from, True)

    def thrown(so_far, counts):
        def add(a, b):
            return icepool.Vector((a[0] + b[0], a[1] + b[1] * counts, a[2] | b[2]))

        return icepool.map(add, so_far, die, star=False)

    mine = icepool.Die([icepool.Vector((0, 0, 0))])
    for counts in [True] * own + [False] * others:
        mine = thrown(mine, counts)
    theirs = vs @ _first_die(success_from, gm_explodes).marginals[0]

    def verdict(throw, against):
        score, missing, not_botched = throw
        if success_from and not not_botched:
            return "double_botch", missing
        level = "tie" if ties == "twist" else "failure"
        return "success" if score > against else level if score == against else "failure", missing

    return icepool.map(verdict, mine, theirs, star=False).simplify()


def one_roll(pool, vs, xp, rules, helping=0):
    """A die of (outcome, XP paid, price of the trait on offer)."""
    own = pool if rules["dices_advance"] else pool - helping
    face = rules["success_from"] if rules["edition"] == "house" else None
    pays = {"failure": rules["failure_xp"], "double_botch": rules["botch_xp"]}

    def earned(outcome, missing):
        paid = pays.get(outcome, 0)
        return outcome, paid, missing if missing <= xp + paid * rules["fresh_xp"] else NO_OFFER

    return _verdicts(own, pool - own, vs, face, rules["gm_explodes"], rules["ties"]).map(
        earned, star=True
    )


def evening(rolls, vs, rules, levels=(1, 3, 3), using=max, buy=100):
    """After each roll, a die of (XP, levels). `using` is max, min, or None for any trait."""

    @cache
    def roll(level, xp):
        return one_roll(level, vs, xp, rules).map(lambda _, paid, price: (paid, price), star=True)

    @cache
    def step(xp, levels):
        def after(level):
            def settle(paid, price):
                if 0 <= price <= buy and level < HIGHEST:
                    return xp + paid - price, tuple(sorted((*levels, level + 1)))
                return xp + paid, levels

            return roll(level, min(xp, level)).map(settle, star=True)

        return after(using(levels)) if using else icepool.Die([after(each) for each in levels])

    state, states = icepool.Die([(0, tuple(levels))]), []
    for _ in range(rolls):
        states.append(state := state.map(step, star=True))
    return states


def forget():
    _first_die.cache_clear()
    _verdicts.cache_clear()
