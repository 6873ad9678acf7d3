from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import allsixes
from allsixes import Error
from allsixes.games import shoes as paper
from tests.games.shoes_moves import levels

CLASSIC = {"edition": "classic"}
D6 = range(1, 7)


@pytest.fixture
def classic(closers):
    campaign = closers.enter_context(allsixes.open_campaign("Evening", game="shoes", rules=CLASSIC))
    for name in ("Ana", "Bo"):
        campaign.send("shoes.create", name=name)
        campaign.send("shoes.trait", character=name, name="Kick", level=2)
    return campaign


def kick(classic, dice, **terms):
    return classic.send("shoes.roll", character="Ana", trait="Kick", dice=dice, **terms)


@pytest.mark.parametrize(
    ("dice", "terms", "outcome", "xp"),
    [
        ([3, 3], {"vs": 1, "vs_dice": [5]}, "success", 0),
        ([3, 3], {"vs": 1, "vs_dice": [6]}, "failure", 1),
        ([1, 1], {"vs": 1, "vs_dice": [1]}, "success", 0),
        ([1, 1], {"vs": 1, "vs_dice": [4]}, "failure", 1),
        ([1, 1], {"vs": 0}, "success", 0),
        ([1, 1], {"target": 0}, "success", 0),
        ([6, 2], {"target": 7}, "success", 0),
        ([6, 2], {"target": 8}, "failure", 1),
    ],
)
def test_the_higher_sum_wins_with_no_explosion_or_botch(classic, dice, terms, outcome, xp):
    roll = kick(classic, dice, **terms)
    assert (roll["sum"], roll["extra"], roll["outcome"]) == (sum(dice), [], outcome)
    assert classic.sheet("Ana")["xp"] == xp


def test_all_sixes_earn_a_skill_and_a_failure_can_pay_for_its_own(classic):
    assert kick(classic, [6, 6], target=20)["trait_price"] == 0
    classic.send("shoes.learn", character="Ana", name="Doors")
    classic.send("shoes.xp", character="Ana", take=1)
    assert kick(classic, [6, 1], target=20)["trait_price"] == 1
    classic.send("shoes.learn", character="Ana", name="Walls")
    sheet = classic.sheet("Ana")
    assert (levels(sheet), sheet["xp"]) == (
        {"Do Anything": 1, "Kick": 2, "Doors": 3, "Walls": 3},
        0,
    )


def test_a_tie_can_be_a_twist(classic):
    classic.send("rules", rules={"ties": "twist"})
    assert kick(classic, [3, 4], target=7)["outcome"] == "tie"
    assert classic.sheet("Ana")["xp"] == 0


def test_the_loser_of_a_duel_gets_the_xp(classic):
    kick(classic, [3, 4], against="Bo", against_trait="Kick", vs_dice=[1, 5])
    assert [sheet["xp"] for sheet in classic.sheets()] == [0, 1]


def test_a_fixed_number_can_stand_be_called_or_answer_a_request(classic):
    classic.send("shoes.ask", character="Ana", trait="Kick")
    opposed = classic.send("shoes.oppose", character="Ana", target=4, dice=[2, 3])
    classic.send("shoes.call", characters=["Ana"], target=5)
    called = classic.send("shoes.answer", character="Ana", trait="Kick", dice=[2, 3])
    classic.send("shoes.standing", target=3)
    rolls = (opposed, called, kick(classic, [2, 3]))
    results = [(roll["opposing"]["sum"], roll["outcome"]) for roll in rolls]
    assert results == [(4, "success"), (5, "failure"), (3, "success")]


def test_an_unwanted_roll_has_nothing_to_fumble_so_is_never_held(classic):
    classic.send("shoes.xp", character="Ana", add=3)
    assert kick(classic, [5, 5], target=3, unwanted=True)["state"] == "done"


ROLL = {"character": "Ana", "trait": "Kick"}


@pytest.mark.parametrize(
    ("command", "fields", "cause"),
    [
        ("shoes.create", {"adjective": "sly", "profession": "cook"}, "only a name"),
        ("shoes.create", {}, "name"),
        ("shoes.roll", {**ROLL, "vs": 1, "hold": True}, "no fumbles"),
        ("shoes.ask", {**ROLL, "hold": True}, "no fumbles"),
        ("shoes.look", {"character": "Ana", "always": True}, "no fumbles"),
        ("shoes.roll", {**ROLL, "vs": 1, "target": 3}, "not both"),
        ("shoes.roll", {**ROLL, "target": 3, "vs_dice": [2]}, "Too many faces"),
        ("shoes.roll", {**ROLL, "vs": 0, "dice": [6, 2, 3]}, "Too many faces"),
        ("rules", {"rules": {"edition": "house"}}, "edition"),
        ("rules", {"rules": {"gm_explodes": False}}, "gm_explodes"),
    ],
)
def test_what_classic_refuses(classic, command, fields, cause):
    with pytest.raises(Error, match=cause):
        classic.send(command, **fields)


def test_the_house_edition_has_no_fixed_numbers(shoes):
    with pytest.raises(Error, match="Only the classic"):
        shoes.send("shoes.roll", character="Ana", trait="Baker", target=3)


@pytest.mark.parametrize("ties", ["fail", "twist"])
@pytest.mark.parametrize("pool", [1, 2, 3])
def test_the_odds_are_those_of_every_throw_put_through_the_rules(pool, ties):
    rules = {**CLASSIC, "ties": ties}
    against = [{"vs": vs} for vs in range(5 - pool)]
    against += [{"target": n} for n in (0, pool - 1, pool, 3 * pool, 6 * pool - 1, 6 * pool, 99)]
    for terms in against:
        throws = list(product(D6, repeat=pool + terms.get("vs", 0)))
        outcomes = Counter(
            paper.roll(pool, **terms, dice=each[:pool], vs_dice=each[pool:], rules=rules).outcome
            for each in throws
        )
        odds = paper.odds(pool, **terms, rules=rules)
        counted = {outcome: Fraction(ways, len(throws)) for outcome, ways in outcomes.items()}
        assert {outcome: chance for outcome, chance in odds.items() if chance} == counted


def test_the_largest_even_fight_is_even():
    odds = paper.odds(100, vs=100, rules={**CLASSIC, "ties": "twist"})
    assert odds["success"] == odds["failure"] == (1 - odds["tie"]) / 2 > Fraction(49, 100)


def test_a_hidden_number_gives_players_no_odds_until_it_is_open(classic, sit):
    ana = sit("Ana")
    classic.send("shoes.standing", target=7, hidden=True)
    assert ana.forecast("shoes.roll", **ROLL) == []
    classic.send("shoes.standing", target=7)
    assert "41.7%" in str(ana.forecast("shoes.roll", **ROLL)[0].text)
