"""An evening's forecast, against real campaigns and against icepool."""

from statistics import fmean

import pytest

from allsixes import Error
from allsixes.games import shoes
from allsixes.games.shoes import progress
from allsixes.games.shoes.house_rules import HouseRules
from benchmarks import real_evenings, shoes_by_icepool

CURVES = ("xp", "traits", "best_level")


@pytest.mark.parametrize(
    ("using", "buy", "rules"),
    [
        ("best", None, {}),
        ("best", 1, {"fresh_xp": True, "failure_xp": 2, "success_from": 5}),
        ("lowest", 0, {"ties": "twist", "botch_xp": 5}),
        ("any", None, {"gm_explodes": False, "start_level": 2}),
        ("any", 2, {"edition": "classic"}),
    ],
    ids=str,
)
def test_an_exact_evening_equals_icepools(using, buy, rules):
    house, rolls = HouseRules().changed(rules), 4
    ours = shoes.evening(rolls, 2, using=using, buy=buy, rules=rules)
    assert not ours.simulated
    levels = (1,) if "edition" in rules else (1, house.start_level, house.start_level)
    pick, most = {"best": max, "lowest": min}.get(using), 100 if buy is None else buy
    states = shoes_by_icepool.evening(rolls, 2, vars(house), levels, pick, most)
    for roll, state in enumerate(states, 1):
        figures = state.map(lambda xp, levels: (xp, len(levels), max(levels)), star=True)
        for index, curve in enumerate(CURVES):
            point, die = getattr(ours, curve)[roll], figures.marginals[index]
            assert (point.mean, point.spread) == pytest.approx((die.mean(), die.sd()), abs=1e-6)
            assert (point.low, point.high) == (die.quantile_low(10), die.quantile_low(90))
            assert point.error == 0


@pytest.mark.parametrize("plan", real_evenings.PLANS.values(), ids=real_evenings.PLANS)
def test_a_forecast_agrees_with_real_campaigns(migrated, plan):
    """`python -m benchmarks.real_evenings` plays far more, and so can tell finer differences."""
    plan = {**plan, "rolls": 12}
    assert max(real_evenings.deviations(plan, evenings=100)) < real_evenings.LIMIT


def test_that_comparison_notices_another_house_rule(migrated):
    plan = {"rolls": 12, "vs": 2, "rules": {}}
    other = shoes.evening(12, 2, rules={"failure_xp": 2})
    assert max(real_evenings.deviations(plan, 40, other)) > real_evenings.LIMIT


def test_a_simulation_is_marked_repeatable_and_within_its_error_about_19_times_in_20(monkeypatch):
    exact = shoes.evening(6, 2, using="any")
    monkeypatch.setattr(progress, "_EXACT_SECONDS", 0)
    monkeypatch.setattr(progress, "_MOST_EVENINGS", 400)
    runs = [shoes.evening(6, 2, using="any", seed=seed) for seed in range(100)]
    assert (exact.simulated, runs[0].simulated) == (0, 400)
    assert runs[1] == shoes.evening(6, 2, using="any") != runs[2]
    for curve in CURVES:
        points, true = [getattr(run, curve)[-1] for run in runs], getattr(exact, curve)[-1]
        assert 89 <= sum(abs(each.mean - true.mean) <= each.error for each in points) < 100
        assert fmean(each.spread for each in points) == pytest.approx(true.spread, rel=0.02)


def test_a_whole_evening_is_exact_unless_traits_are_picked_at_random():
    assert not any(shoes.evening(60, 2, using=each).simulated for each in ("best", "lowest", 3))
    assert shoes.evening(30, 2, using="any").simulated == 10_000


def test_the_longest_evening_against_a_large_pool_is_answered():
    assert len(shoes.evening(progress.MAX_ROLLS, 20).xp) == 501


def test_with_one_trait_and_no_buying_every_roll_is_the_same():
    evening, one = shoes.evening(50, 3, levels=[2, 5], xp=7, using=2, buy=0), shoes.rewards(2, 3)
    assert evening.xp[-1].mean == pytest.approx(7 + 50 * one.xp)
    assert evening.traits[-1].mean == pytest.approx(2 + 50 * one.new_trait)
    assert {(each.mean, each.spread) for each in evening.best_level} == {(5, 0)}


def test_a_sheet_grows_no_further_than_real_ones_can():
    assert shoes.evening(3, 0, levels=[99], xp=999).best_level[-1].mean == 100
    assert shoes.evening(3, 0, levels=[1] * 499, xp=9, using=1).traits[-1].mean == 500


@pytest.mark.parametrize(
    "terms",
    [{"rolls": 100, "vs": 40}, {"rolls": 2, "vs": 100, "levels": range(1, 101), "using": "any"}],
    ids=str,
)
def test_a_costly_evening_is_refused_before_any_odds_are_worked_out(monkeypatch, terms):
    monkeypatch.delattr(progress, "by_missing_sixes")
    with pytest.raises(Error, match="too long") as refusal:
        shoes.evening(**terms)
    assert refusal.value.code == "too_costly"


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"rolls": 0}, "1 to 500 rolls"),
        ({"rolls": 501}, "1 to 500 rolls"),
        ({"levels": []}, "1 to 500 traits"),
        ({"levels": [0]}, "from 1 to 100"),
        ({"levels": "3 3"}, "list of whole numbers"),
        ({"using": "luckiest"}, "best, any, lowest or a level"),
        ({"using": 101}, "from 1 to 100"),
        ({"xp": 10**9 + 1}, "at most 1,000,000,000 XP"),
        ({"buy": -1}, "can't be negative"),
        ({"xp": -1}, "can't be negative"),
        ({"vs": None, "target": 7}, "Only the classic"),
    ],
    ids=str,
)
def test_a_senseless_evening_is_refused(terms, words):
    with pytest.raises(Error, match=words):
        shoes.evening(**{"rolls": 3, "vs": 2, **terms})
