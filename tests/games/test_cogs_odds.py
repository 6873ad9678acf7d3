"""The odds, which weigh unordered throws, against every ordered one."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from allsixes.games import cogs as paper
from allsixes.games.cogs import chances
from allsixes.games.cogs.backfire import backfire
from allsixes.games.cogs.house_rules import HouseRules
from allsixes.games.cogs.rules import Edge, Training, outcome, read_throw

PAIRS = list(product(range(1, 7), repeat=2))
SWITCHED = [HouseRules(*values) for values in product((True, False), repeat=3)]
AS_WRITTEN = HouseRules()


def check_every_throw(training, edge, switched):
    """`switched` differ only in `eyes_decide`, which has no say in how a throw is read."""
    ways, kinds = Counter(), {}
    for pairs in product(PAIRS, repeat=training.pairs):
        for wild in [None] if edge is Edge.NONE else range(1, 13):
            throw = read_throw(pairs, wild, edge, switched[0])
            kind = throw.natural, throw.snake_eyes, throw.seraph_eyes
            kinds[kind] = throw
            ways[kind] += 1
    for rules, dr, bonus in product(switched, range(16), (0, -2)):
        found = Counter()
        for kind, throw in kinds.items():
            found[outcome(throw.natural + bonus, dr, throw.luck(rules))] += ways[kind]
        exact = chances.outcomes(dr, bonus, training, edge, rules)
        assert {name: chance for name, chance in exact.items() if chance} == {
            name: Fraction(count, ways.total()) for name, count in found.items()
        }


@pytest.mark.parametrize("edge", Edge)
@pytest.mark.parametrize("training", [Training.UNTRAINED, Training.PROFICIENT])
def test_odds_agree_with_every_ordered_throw_under_every_switch(training, edge):
    for swap, replaced in product((True, False), repeat=2):
        check_every_throw(training, edge, [HouseRules(swap, replaced, e) for e in (True, False)])


@pytest.mark.parametrize(
    ("edge", "rules"),
    [
        (Edge.NONE, AS_WRITTEN),
        (Edge.ADVANTAGE, AS_WRITTEN),
        (Edge.DISADVANTAGE, HouseRules(replaced_eyes=False)),
    ],
    ids=str,
)
def test_an_experts_odds_agree_with_every_ordered_throw(edge, rules):
    check_every_throw(Training.EXPERT, edge, [rules])


def test_the_paper_odds_agree_with_the_paper_roll():
    terms = {"bonus": 1, "disadvantage": True, "rules": {"forced_swap": False}}
    throws = product(PAIRS, range(1, 13))
    found = Counter(paper.roll(3, dice=pair, wild=wild, **terms).outcome for pair, wild in throws)
    assert paper.odds(3, **terms) == {name: Fraction(n, 432) for name, n in found.items()}


@pytest.mark.parametrize(("training", "pairs"), [("untrained", 1), ("prof", 2), ("Expert", 3)])
def test_at_dr_0_only_uncancelled_snake_eyes_fails(training, pairs):
    no_seraph, no_eyes = Fraction(35, 36) ** pairs, Fraction(34, 36) ** pairs
    assert paper.odds(0, training=training)["failure"] == no_seraph - no_eyes


@pytest.mark.parametrize(
    ("dr", "edge", "words"),
    [
        (7, Edge.ADVANTAGE, "advantage lowers the chance of success from 58.3% to 52.3%"),
        (12, Edge.DISADVANTAGE, "disadvantage raises the chance of success from 2.8% to 10.6%"),
    ],
)
def test_a_wild_die_that_works_backwards_is_warned_of(dr, edge, words):
    warning = str(backfire(dr, 0, Training.UNTRAINED, edge, AS_WRITTEN).warning)
    assert words in warning
    assert "forced_swap" in warning


@pytest.mark.parametrize("rules", SWITCHED, ids=str)
def test_the_warning_comes_just_when_it_is_due_and_its_remedy_works(rules):
    for training, dr in product(Training, range(15)):
        plain, up, down = (chances.success(dr, 0, training, edge, rules) for edge in Edge)
        warned = [bool(backfire(dr, 0, training, edge, rules)) for edge in Edge]
        assert warned == [False, up < plain, down > plain]
        assert rules.forced_swap or not any(warned)


def test_a_called_player_is_warned_before_throwing(cogs, sit):
    cogs.send("cogs.call", characters=["Bo"], dr=7, advantage=True)
    bo = sit("Bo")
    assert "works backwards" in str(bo.view.pending[0].details[0])
    assert "works backwards" in str(bo.forecast("cogs.answer", character="Bo")[0].warning)
    cogs.send("rules", rules={"forced_swap": False})
    assert bo.view.pending[0].details == ()


@pytest.mark.parametrize("bonus", [-20, 0, 3])
@pytest.mark.parametrize("edge", Edge)
def test_reverse_odds_find_the_nearest_dr(bonus, edge):
    terms = bonus, Training.PROFICIENT, edge, AS_WRITTEN
    table = [chances.success(dr, *terms) for dr in range(25)]
    for wanted in (Fraction(n, 20) for n in range(21)):
        nearest = table[chances.dr_for(wanted, *terms)]
        assert abs(nearest - wanted) == min(abs(chance - wanted) for chance in table)


def test_a_forecast_reads_each_sheet(cogs, sit):
    cogs.send("cogs.modifier", character="Ana", name="Rope", value=1)
    forecasts = sit().forecast("cogs.call", dr=12, attribute="Might", using="Climbing")
    ana = chances.success(12, 3, Training.PROFICIENT, Edge.NONE, AS_WRITTEN)
    assert [(f.name, f.success) for f in forecasts] == [("Ana", ana), ("Bo", Fraction(1, 36))]
