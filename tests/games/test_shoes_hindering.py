"""Dices that hinder (S18): their dice join the opposition, and touch nothing else."""

from fractions import Fraction
from itertools import product

import pytest

import allsixes
from allsixes.errors import Illegal, Invalid, NotFound, OverLimit
from allsixes.games import shoes as paper
from allsixes.games.shoes.explorer import RollExplorer
from allsixes.games.shoes.odds_question import PoolOdds
from allsixes.games.shoes.state import State
from tests.games.shoes_moves import change_dices, dices, duel, give_xp, roll


@pytest.fixture
def drunk(shoes):
    change_dices(shoes, "Drunk", set=2, hinders=True)
    shoes.send("shoes.dices", character="Bo", name="Limp", set=1, hinders=True)
    return shoes


def hindered(shoes, dice, vs_dice, **terms):
    return roll(shoes, dice, vs_dice, dices=["Drunk"], **{"vs": 1, **terms})


def chance(seat, command, **fields):
    return [each.success for each in seat.forecast(command, **fields)]


def wins(pool, vs, **rules):
    return [paper.odds(pool, vs, rules=rules)["success"]]


def test_s18_hindering_dice_score_for_the_opposition(drunk, sit):
    result = hindered(drunk, [4, 5, 2], [4, 6, 1, 3])
    assert (result["pool"], result["successes"], result["outcome"]) == (3, 2, "failure")
    assert (result["hindering_dice"], result["hindering_extra"]) == ([6, 1], [3])
    assert result["hindered_by"] == [{"name": "Drunk", "level": 2}]
    assert (result["opposing"]["dice"], result["opposing"]["successes"]) == ([4], 2)
    card = sit().card()
    assert [str(each.label) for each in card.hands] == [
        "Ana, Baker 3",
        "Opposition",
        "Drunk 2, against Ana",
    ]
    assert str(card.reason) == "2 successes against 2: a tie fails. +1 XP"


def test_s18_all_sixes_botch_and_price_go_by_the_characters_own_dice(drunk):
    assert hindered(drunk, [6, 6, 6, 1, 1, 1], [1, 2, 2])["trait_price"] == 0
    assert hindered(drunk, [1, 1, 1], [1, 2, 2])["outcome"] == "double_botch"
    assert hindered(drunk, [6, 6, 2, 1, 1], [1, 2, 2])["trait_price"] == 1


def test_s18_it_hinders_only_where_it_is_named_and_can_be_rolled_alone(drunk):
    assert roll(drunk, [4, 2, 2], [2])["hindered_by"] == []
    alone = roll(drunk, [4, 2], [2], "Drunk")
    assert (alone["pool"], alone["hindered_by"], alone["outcome"]) == (2, [], "success")


def test_s18_the_mark_is_on_the_sheet_and_can_be_changed_alone(drunk, sit):
    assert drunk.sheet("Ana")["dices"][0]["hinders"] is True
    view = sit().view
    assert str(view.sheet(view.find("Ana"))[1].rows[0].note) == "hinders."
    change_dices(drunk, "Drunk", add=1)
    assert drunk.sheet("Ana")["dices"][0]["hinders"] is True
    change_dices(drunk, "Drunk", hinders=False)
    assert hindered(drunk, [2] * 6, [2])["pool"] == 6


def test_s18_the_mark_comes_along_with_a_sheet(drunk):
    sheet = drunk.sheet("Ana")
    drunk.send("shoes.bring", name="Cy", traits=sheet["traits"], dices=sheet["dices"])
    assert drunk.sheet("Cy")["dices"] == sheet["dices"]


def test_s18_at_most_a_whole_pool_hinders(drunk):
    change_dices(drunk, "Cursed", set=99, hinders=True)
    terms = {"character": "Ana", "trait": "Baker", "vs": 100}
    assert len(drunk.send("shoes.roll", dices=["Cursed"], **terms)["hindering_dice"]) == 99
    with pytest.raises(OverLimit, match="this one has 101"):
        drunk.send("shoes.roll", dices=["Cursed", "Drunk"], **terms)


def test_gm_explodes_decides_for_the_dice_that_join_the_gms(drunk):
    drunk.send("rules", rules={"gm_explodes": False})
    assert hindered(drunk, [4, 2, 2], [2, 6, 6])["hindering_extra"] == []
    assert duel(drunk, [4, 2, 2], [2, 2, 2, 6, 2, 5], dices=["Drunk"])["hindering_extra"] == [5]


def test_s18_in_a_duel_they_score_for_the_rival_and_do_nothing_else(drunk):
    rival = duel(drunk, [4, 2, 2], [6, 6, 6, 2, 4, 1, 1, 1], dices=["Drunk"])["opposing"]
    assert (rival["successes"], rival["trait_price"]) == (4, 0)
    result = duel(drunk, [4, 2, 2], [1, 1, 1, 4, 4], dices=["Drunk"])
    assert (result["outcome"], result["opposing"]["outcome"]) == ("failure", "double_botch")


def test_s18_both_sides_of_a_duel_can_be_hindered(drunk, sit):
    drunk.send("shoes.roll", character="Ana", trait="Baker", dices=["Drunk"], against="Bo")
    answer = {"character": "Bo", "trait": "Sly", "dices": ["Limp"]}
    botch = Fraction(1, 6**3)
    assert chance(sit("Bo"), "shoes.answer", **answer) == [wins(5, 4)[0] - botch * wins(2, 4)[0]]
    result = drunk.send("shoes.answer", dice=[4, 2, 2], vs_dice=[4, 2, 2, 5, 4, 4], **answer)
    assert (result["hindering_dice"], result["opposing"]["hindering_dice"]) == ([5], [4, 4])
    assert (result["successes"], result["opposing"]["successes"]) == (3, 2)


def test_s18_a_rival_cant_fumble_them(drunk):
    give_xp(drunk, 2, "Bo")
    drunk.send("shoes.look", character="Bo", always=True)
    duel(drunk, [4, 2, 2], [4, 4, 4, 5, 5], dices=["Drunk"])
    with pytest.raises(Invalid, match="There is no die 4"):
        drunk.send("shoes.fumble", character="Bo", positions=[4])


def test_s18_the_program_throws_them_when_a_challenger_has_typed_ahead(drunk):
    terms = {"trait": "Baker", "dices": ["Drunk"], "against": "Bo", "dice": [4, 2, 2]}
    drunk.send("shoes.roll", character="Ana", **terms)
    result = drunk.send("shoes.answer", character="Bo", trait="Sly", dice=[2, 2, 2])["opposing"]
    assert (result["dice"], len(result["hindering_dice"])) == ([4, 2, 2], 2)


def test_s18_they_add_to_a_fixed_number(migrated, sit):
    with allsixes.open_campaign("Old", game="shoes", rules={"edition": "classic"}) as old:
        old.send("shoes.create", name="Ana")
        change_dices(old, "Drunk", set=1, hinders=True)
        terms = {"character": "Ana", "trait": "Do", "dices": ["Drunk"], "target": 2}
        ways = sum(mine > 2 + drunk for mine, drunk in product(range(1, 7), repeat=2))
        assert chance(sit(campaign="Old"), "shoes.roll", **terms) == [Fraction(ways, 36)]
        result = old.send("shoes.roll", dice=[5], vs_dice=[3], **terms)
    assert (result["sum"], result["opposing"]["sum"], result["outcome"]) == (5, 5, "failure")


def test_s21_they_are_used_up_and_come_back_on_a_cancel(drunk):
    change_dices(drunk, "Drunk", set=1, uses_up=True)
    hindered(drunk, [4, 2, 2], [2, 2], hold=True)
    assert dices(drunk) == {}
    drunk.send("cancel", character="Ana")
    assert [(each["level"], each["hinders"]) for each in drunk.sheet("Ana")["dices"]] == [(1, True)]


def test_s18_the_gm_adds_them_to_a_request(drunk, sit):
    change_dices(drunk, "Hat", set=1)
    drunk.send("shoes.ask", character="Ana", trait="Baker", dices=["Hat"])
    terms = {"character": "Ana", "vs": 1, "dices": ["Drunk", "Hat"]}
    assert chance(sit(), "shoes.oppose", **terms) == wins(4, 3)
    result = drunk.send("shoes.oppose", **terms)
    assert (result["pool"], len(result["hindering_dice"])) == (4, 2)


@pytest.mark.parametrize("by_gm", [False, True])
def test_s18_real_dice_thrown_later_keep_the_hindrance(drunk, by_gm):
    change_dices(drunk, "Hat", set=1)
    named = {"character": "Ana", "dices": ["Drunk"]}
    drunk.send(
        "shoes.ask", trait="Baker", real_dice=True, **{"character": "Ana"} if by_gm else named
    )
    drunk.send("shoes.oppose", vs=1, **named if by_gm else {"character": "Ana"})
    result = drunk.send("shoes.answer", character="Ana", dices=["Hat"], dice=[2, 2, 2, 2])
    assert len(result["hindering_dice"]) == 2


def test_s18_a_call_applies_them_to_those_who_have_them(drunk, sit):
    ana = sit("Ana")
    assert chance(sit(), "shoes.call", vs=1, dices=["dru"]) == wins(3, 3) + wins(3, 1)
    assert "Ana is hindered by Drunk 2." in drunk.send("shoes.call", vs=1, dices=["dru"])["text"]
    assert str(ana.view.pending[0].text) == (
        "Ana is called to roll a trait of their choice (hindered by Drunk 2) against 1 die."
    )
    change_dices(drunk, "Hat", set=1)
    result = ana.send("shoes.answer", character="Ana", trait="Baker", dices=["Hat"])
    assert (result["pool"], len(result["hindering_dice"])) == (4, 2)
    assert drunk.send("shoes.answer", character="Bo", trait="Sly")["hindered_by"] == []


def test_s18_the_gm_can_apply_only_dices_that_are_there(drunk):
    with pytest.raises(NotFound, match='None of them has dices called "Baker"'):
        drunk.send("shoes.call", vs=1, dices=["Baker"])
    drunk.send("shoes.ask", character="Ana", trait="Baker")
    with pytest.raises(Illegal, match="Clumsy is a trait"):
        drunk.send("shoes.oppose", character="Ana", vs=1, dices=["Clumsy"])


@pytest.mark.parametrize("trait", [None, "Baker"])
@pytest.mark.parametrize(
    ("change", "pools"), [({"add": 1}, (3, 4)), ({"set": 0}, (3, 1)), ({"hinders": False}, (5, 1))]
)
def test_s21_a_waiting_roll_follows_its_hindrance(drunk, sit, trait, change, pools):
    drunk.send("shoes.call", characters=["Ana"], vs=1, trait=trait, dices=["Drunk"])
    change_dices(drunk, "Drunk", **change)
    assert chance(sit("Ana"), "shoes.answer", character="Ana", trait="Baker") == wins(*pools)


def test_s21_they_are_hidden_with_the_pool_that_they_join(drunk, sit):
    ana = sit("Ana")
    thrown = hindered(drunk, [4, 2, 2], [2, 5, 5], hidden=True, hold=True)
    assert (ana.report()["hindering_dice"], ana.report()["opposing"]["successes"]) == (None, None)
    assert str(ana.card().hands[2].score) == "hidden"
    assert ana.forecast("shoes.stand", character="Ana") == []
    drunk.send("reveal", entry=thrown["entry"])
    assert ana.report()["hindering_dice"] == [5, 5]


def test_s21_what_hinders_a_hidden_npc_stays_hidden(drunk, sit):
    bo = sit("Bo")
    drunk.send("shoes.create", name="Spy", adjective="Wary", profession="Agent", hidden=True)
    drunk.send("shoes.dices", character="Spy", name="Poisoned", set=2, hinders=True)
    terms = {"trait": "Wary", "dices": ["Poisoned"], "against": "Bo", "against_trait": "Sly"}
    drunk.send("shoes.roll", character="Spy", dice=[2, 2, 2], vs_dice=[4, 2, 2, 5, 5], **terms)
    assert bo.report()["successes"] == 1
    assert "Poisoned" not in str(bo.stored())


def test_s20_the_odds_of_a_held_roll_count_them(drunk, sit):
    give_xp(drunk, 1)
    hindered(drunk, [4, 4, 2], [2, 6, 1], hold=True)
    assert list(map(str, sit("Ana").view.pending[0].details)) == [
        "Stand: 50.0% to fail",
        "Fumble die 1 for 1 XP: 100% to fail",
    ]
    assert drunk.send("shoes.resolve", character="Ana", vs_dice=[4])["outcome"] == "failure"


def test_a_tally_counts_them_with_the_opposition(drunk, sit):
    hindered(drunk, [4, 5, 2], [4, 5, 1])
    campaign = (gm := sit()).view.campaign
    mine, theirs = campaign.game.tallies(campaign.play, gm.newest().events[0])
    assert (str(mine.using), mine.faces) == ("Baker 3 (hindered by Drunk 2)", (4, 5, 2))
    assert ([mine.chance], theirs.faces, theirs.score) == (wins(3, 3), (4, 5, 1), 2)


def test_every_question_about_odds_takes_them():
    odds = PoolOdds.read({"pool": 3, "vs": 1, "hindering": 2}).answer(State())
    assert str(odds.title) == "3 dice against 1, hindered by 2 dice"
    assert odds.outcomes == paper.odds(3, 1, hindering=2) == paper.odds(3, 3)
    asked = {"pool": "3", "vs": "1", "hindering": "2", "chance": "52"}
    outcomes, _, oppositions, grid = RollExplorer.read(asked).explore(State())
    in_grid = next(c.value for c in grid.cells if (c.record["pool"], c.record["vs"]) == (3, 1))
    assert outcomes.cells[0].value == in_grid == odds.success
    assert str(oppositions.summary).endswith("0 dice of opposition, for 52.0%.")
