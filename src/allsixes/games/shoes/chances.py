"""Exact odds, with explosions unbounded.

One die's successes have the generating function F(x) = (3 + 2x) / (6 - x), and an opposing
die's G(x) = F(1/x). As 7FG = 4F + 4G - 1, any chance about the difference between two pools
follows from the same chance for pools one die smaller, down to a single pool.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb

from allsixes.games.shoes.editions import edition_of
from allsixes.games.shoes.house_rules import MAX_POOL, HouseRules
from allsixes.games.shoes.rules import Outcome, check_pool, check_target
from allsixes.games.shoes.sides import Side
from allsixes.games.shoes.throws import SCORES_FROM, Throw
from allsixes.probability.budget import Budget
from allsixes.probability.sums import sum_of_copies
from allsixes.probability.weights import Chances


@dataclass(frozen=True)
class FumbleOdds:
    xp: int
    positions: tuple[int, ...]
    failing: Fraction


def outcomes(
    pool: int,
    vs: int,
    rules: HouseRules,
    *,
    duel: bool = False,
    target: int | None = None,
    hindering: int = 0,
    their_hindering: int = 0,
) -> dict[str, Fraction]:
    """Each outcome's chance. In a duel the opposing dice are a character's, and explode.

    `hindering` dice join the opposition, and `their_hindering` dice score for the roller.
    """
    check_pool(pool, least=1)
    vs = check_pool(vs) + check_pool(hindering)
    if target is not None:
        edition_of(rules).require_targets()
    explodes = edition_of(rules).explodes(rules, character=duel)
    success, level, botch = _METHODS[rules.edition](
        pool, check_pool(their_hindering), vs, check_target(target or 0), explodes
    )
    chances = {Outcome.SUCCESS: success}
    if rules.ties == "twist":
        chances[Outcome.TIE] = level
    chances[Outcome.FAILURE] = 1 - sum(chances.values()) - botch
    if botch:
        chances[Outcome.DOUBLE_BOTCH] = botch
    return {outcome.value: chance for outcome, chance in chances.items()}


@lru_cache(maxsize=4096)
def success(
    pool: int,
    vs: int,
    rules: HouseRules,
    *,
    duel: bool = False,
    target: int | None = None,
    hindering: int = 0,
    their_hindering: int = 0,
) -> Fraction:
    return outcomes(
        pool,
        vs,
        rules,
        duel=duel,
        target=target,
        hindering=hindering,
        their_hindering=their_hindering,
    )[Outcome.SUCCESS]


def success_against(mine: Side, theirs: Side, rules: HouseRules) -> Fraction:
    return success(
        mine.pool or 0,
        theirs.pool or 0,
        rules,
        duel=theirs.who is not None,
        target=theirs.target,
        hindering=mine.hindering,
        their_hindering=theirs.hindering,
    )


def held_success(throw: Throw, opposing: Throw, rules: HouseRules, *, duel: bool) -> Fraction:
    """With the first throws as they lie, and their sixes still to explode."""
    return _held_ahead(throw, opposing, 0, edition_of(rules).explodes(rules, character=duel))


def opposition_for(
    pool: int, wanted: Fraction, rules: HouseRules, *, duel: bool = False, hindering: int = 0
) -> int:
    """The number of GM's dice that brings the chance of success nearest to `wanted`."""

    def chance(vs: int) -> Fraction:
        return success(pool, vs, rules, duel=duel, hindering=hindering)

    # The chance falls with each opposing die.
    below = bisect_left(range(MAX_POOL), True, key=lambda vs: chance(vs) <= wanted)
    return min(max(below - 1, 0), below, key=lambda vs: abs(chance(vs) - wanted))


def fumble_odds(
    throw: Throw, opposing: Throw, xp: int, rules: HouseRules, *, duel: bool = False
) -> list[FumbleOdds]:
    """For each number of XP spent on a held roll, the best dice and the chance of failing."""
    best_first = sorted(
        (position for position, face in enumerate(throw.showing, 1) if face != 1),
        key=lambda position: -throw.showing[position - 1],
    )
    margin, explodes = -(rules.ties == "twist"), edition_of(rules).explodes(rules, character=duel)
    table = []
    for spent in range(min(xp, len(best_first)) + 1):
        positions = tuple(sorted(best_first[:spent]))
        safe = _held_ahead(
            replace(throw, fumbled=throw.fumbled + positions), opposing, margin, explodes
        )
        table.append(FumbleOdds(spent, positions, 1 - safe))
    return table


@lru_cache(maxsize=4096)
def _held_ahead(throw: Throw, opposing: Throw, margin: int, explodes: bool) -> Fraction:
    """The chance of ending more than `margin` ahead, with no double botch."""
    if throw.double_botch:
        return Fraction(0)
    mine = throw.showing + (opposing.hindrance.dice if opposing.hindrance else ())
    theirs = opposing.showing + (throw.hindrance.dice if throw.hindrance else ())
    lead = sum(face >= SCORES_FROM for face in mine) - sum(face >= SCORES_FROM for face in theirs)
    # Each six still to explode is worth one fresh die.
    return _ahead(mine.count(6), theirs.count(6) if explodes else 0, margin - lead, True)


def _by_successes(
    pool: int, joining: int, vs: int, target: int, explodes: bool
) -> tuple[Fraction, ...]:
    """The chances of being ahead, of being level, and of a double botch."""
    botch = Fraction(1, 6**pool)
    # A double botch is one even when it is level, or when the dice that join it are ahead.
    ahead, not_behind = (
        _ahead(pool + joining, vs, margin, explodes) - botch * _ahead(joining, vs, margin, explodes)
        for margin in (0, -1)
    )
    return ahead, not_behind - ahead, botch


@lru_cache(maxsize=4096)
def _by_sums(pool: int, joining: int, vs: int, target: int, explodes: bool) -> tuple[Fraction, ...]:
    """An opposing die takes away its face, which is as likely as adding that face less 7."""
    budget = Budget()
    sums = sum_of_copies([(Chances.even(range(1, 7), budget), pool + joining + vs)], budget)
    level = target + 7 * vs
    ways = (
        sum(w for total, w in sums.items() if total > level),
        dict(sums.items()).get(level, 0),
        0,
    )
    return tuple(Fraction(each, sums.denominator) for each in ways)


_METHODS: dict[str, Callable[[int, int, int, int, bool], tuple[Fraction, ...]]] = {
    "house": _by_successes,
    "classic": _by_sums,
}


@lru_cache(maxsize=4096)
def _ahead(pool: int, vs: int, margin: int, explodes: bool) -> Fraction:
    """The chance that `pool` dice score more than `margin` above `vs` dice."""
    if not explodes:
        at_most = _at_most(pool, margin + vs)[pool]
        beaten = (comb(vs, n) * at_most[margin + n] for n in range(max(-margin, 0), vs + 1))
        return 1 - sum(beaten, Fraction(0)) / (1 << vs)
    if margin >= 0:
        alone = [1 - row[margin] for row in _at_most(pool, margin)]
        unarmed = [Fraction(0)] * (vs + 1)
    else:
        alone = [Fraction(1)] * (pool + 1)
        unarmed = [row[-margin - 1] for row in _at_most(vs, -margin - 1)]
    # Whole numbers are far quicker than fractions: cell (a, b) is scaled by 7^(a+b) * scale.
    scale = 6 ** (max(pool, vs) + abs(margin))
    row = [int(chance * scale * 7**b) for b, chance in enumerate(unarmed)]
    for a in range(1, pool + 1):
        above, row = row, [int(alone[a] * scale * 7**a)]
        for b in range(1, vs + 1):
            row.append(4 * above[b] + 4 * row[b - 1] - 7 * above[b - 1])
    return Fraction(row[vs], scale * 7 ** (pool + vs))


def _at_most(pool: int, most: int) -> list[list[Fraction]]:
    """For 0 to `pool` exploding dice, the chance of at most 0, 1, ... `most` successes."""
    # The weight of n successes on a dice is over 6^(a+n).
    weights = [1] + [0] * most
    table = []
    for a in range(pool + 1):
        running = accumulate(weights, lambda below, weight: 6 * below + weight)
        table.append([Fraction(total, 6 ** (a + n)) for n, total in enumerate(running)])
        fewer, weights = weights, [3 * weights[0]]
        for n in range(1, most + 1):
            weights.append(3 * fewer[n] + 12 * fewer[n - 1] + weights[n - 1])
    return table
