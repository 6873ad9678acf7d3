"""What a roll earns under each switch: against every throw, and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from allsixes import Error
from allsixes.games import shoes as paper
from allsixes.games.shoes import chances
from allsixes.games.shoes.chances import Matchup
from allsixes.games.shoes.house_rules import HouseRules
from allsixes.games.shoes.rules import judge
from benchmarks.shoes_by_icepool import CUT, one_roll
from tests.games.every_throw import pool_endings
from tests.games.shoes_moves import change_dices, give_xp

OTHERS = {
    "fresh_xp": [True],
    "ties": ["twist"],
    "gm_explodes": [False],
    "success_from": [2, 3, 5, 6],
    "failure_xp": [0, 2, 10],
    "botch_xp": [0, 1, 10],
    "dices_advance": [False],
    "edition": ["classic"],
}
ALONE = [{name: value} for name, values in OTHERS.items() for value in values]
# A roll's own XP is what ties its price to its outcome, so each switch is also tried with that.
MIXES = [{}, *ALONE, *({"fresh_xp": True, **each} for each in ALONE[1:])]
MIXES += [
    {name: values[0] for name, values in OTHERS.items() if name != left_out}
    for left_out in ("edition", "ties")
]


def found_in(cases):
    """From each (outcome, XP paid, price) and its chance."""
    found = Counter()
    for (outcome, paid, price), chance in cases:
        found[outcome] += chance
        found["new_trait"] += chance * (price == 0)
        found["buyable_trait"] += chance * bool(price)
        found["xp"] += chance * paid
    return found


def exactly(pool, vs, rules, xp, helping):
    earned = chances.rewards(Matchup(pool, vs), rules, xp, helping)
    return {**chances.outcomes(Matchup(pool, vs), rules), **vars(earned)}


@pytest.mark.parametrize("mix", MIXES, ids=str)
def test_rewards_agree_with_every_throw_of_small_pools(mix):
    rules = HouseRules().changed(mix)
    explodes = rules.edition == "house"
    for (pool, helping), vs, xp in product([(1, 0), (3, 0), (3, 1), (4, 2)], (0, 2), (0, 1)):
        mine = pool_endings(rules, pool, explodes, own=pool - helping)
        theirs = pool_endings(rules, vs, explodes and rules.gm_explodes)
        cases = Counter()
        for (throw, a), (opposing, b) in product(mine, theirs):
            verdict = judge(throw, opposing, xp, rules, helping)
            cases[verdict.outcome.value, verdict.xp_gained, verdict.trait_price] += a * b
        found, unseen = found_in(cases.items()), 1 - cases.total()
        assert 0 <= unseen <= Fraction(explodes, 5_000)
        exact = exactly(pool, vs, rules, xp, helping)
        assert set(found) <= set(exact)
        for key, value in exact.items():
            most = unseen * (max(rules.failure_xp, rules.botch_xp) if key == "xp" else 1)
            assert 0 <= value - found[key] <= most, (pool, helping, vs, xp, key)


@pytest.mark.parametrize("mix", MIXES, ids=str)
def test_odds_and_rewards_agree_with_icepool(mix):
    rules = HouseRules().changed(mix)
    for pool, helping, vs, xp in [(1, 0, 1, 0), (5, 2, 3, 1), (7, 0, 6, 4)]:
        die = one_roll(pool, vs, xp, vars(rules), helping)
        found = found_in(
            ((outcome, paid, None if price < 0 else price), die.probability((outcome, paid, price)))
            for outcome, paid, price in die.outcomes()
        )
        for key, value in exactly(pool, vs, rules, xp, helping).items():
            assert abs(value - found[key]) <= 10 * (pool + vs) * CUT, (pool, key)


def test_known_rewards():
    earned = paper.rewards(3, 2, xp=2)
    assert (earned.new_trait, earned.buyable_trait) == (Fraction(1, 216), Fraction(90, 216))
    # A failure pays 1, and the double botch among them 1 more.
    assert earned.xp == 1 - Fraction(2497, 4802) + Fraction(1, 216)


@pytest.mark.parametrize("edition", ["house", "classic"])
def test_the_largest_pools_outcomes_add_up_over_their_prices(edition):
    rules, matchup = HouseRules(edition=edition, ties="twist"), Matchup(100, 100, hindering=100)
    by_price = chances.by_missing_sixes(matchup, 100, rules)
    assert min(min(each.values()) for each in by_price) >= 0
    for outcome, chance in chances.outcomes(matchup, rules).items():
        assert sum(each.get(outcome, 0) for each in by_price) == chance


@pytest.mark.parametrize(
    ("terms", "words"), [({"helping": 3}, "fewer of them"), ({"xp": -1}, "can't be negative")]
)
def test_a_senseless_question_is_refused(terms, words):
    with pytest.raises(Error, match=words):
        paper.rewards(3, 2, **terms)


def test_a_campaigns_odds_know_the_xp_in_hand_and_the_dices(shoes):
    shoes.send("rules", rules={"dices_advance": False})
    give_xp(shoes, 1)
    change_dices(shoes, "Flour", set=2)
    (odds,) = shoes.odds("shoes.roll", character="Ana", trait="Baker", dices=["Flour"], vs=2)
    assert (odds["new_trait"], odds["buyable_trait"]) == ("1/216", "5/72")
    assert Fraction(odds["xp"]) == paper.rewards(5, 2).xp
