"""The switches that change what scores, what is paid and which dice make a new trait."""

import pytest

from allsixes import Error
from allsixes.campaign.codec import decode, encode
from allsixes.games import shoes as paper
from allsixes.games.card import Mark
from tests.games.shoes_moves import change_dices, fumble, give_xp, levels, roll


def switch(shoes, **rules):
    shoes.send("rules", rules=rules)


def scored(card):
    return [
        [d.face for c in hand.clusters for d in c if Mark.SCORED in d.marks] for hand in card.hands
    ]


@pytest.mark.parametrize(
    ("face", "mine", "theirs", "outcome"),
    [(2, [2, 4, 5], [3, 3], "success"), (4, [4, 5], [], "success"), (6, [], [], "failure")],
)
def test_success_from_counts_and_marks_both_sides(shoes, sit, face, mine, theirs, outcome):
    switch(shoes, success_from=face)
    result = roll(shoes, [2, 4, 5], [3, 3])
    scores = result["successes"], result["opposing"]["successes"]
    assert (result["outcome"], scores) == (outcome, (len(mine), len(theirs)))
    assert scored(sit().card()) == [mine, theirs]


def test_success_from_leaves_past_rolls_and_their_luck_alone(shoes, sit):
    switch(shoes, success_from=5)
    roll(shoes, [4, 4, 5], [3, 3])
    switch(shoes, success_from=2)
    gm = sit()
    before = min(gm.entries(), key=lambda entry: entry.command != "shoes.roll")
    assert scored(gm.view.cards(before)[0]) == [[5], []]
    state = gm.view.campaign.play
    tallies = [t for e in before.events for t in gm.view.campaign.game.tallies(state, e)]
    assert tallies[0].chance == paper.odds(3, 2, rules={"success_from": 5})["success"]


def test_a_held_roll_keeps_the_switches_of_its_throw(shoes, sit):
    switch(shoes, success_from=5, failure_xp=3)
    give_xp(shoes, 1)
    roll(shoes, [4, 4, 5], [3], hold=True)
    switch(shoes, success_from=4, failure_xp=1)
    assert [tuple(map(str, each.details)) for each in sit("Ana").view.pending] == [
        ("Stand: 0% to fail", "Fumble die 3 for 1 XP: 100% to fail")
    ]
    result = shoes.send("shoes.resolve", character="Ana", positions=[3])
    assert (result["successes"], result["xp_gained"]) == (0, 3)


@pytest.mark.parametrize("xp", [0, 10])
def test_failure_xp_is_what_a_failure_pays(shoes, sit, xp):
    switch(shoes, failure_xp=xp)
    assert roll(shoes, [2, 2, 2], [5])["xp_gained"] == shoes.sheet("Ana")["xp"] == xp
    assert str(sit().card().reason) == "0 successes against 1." + " +10 XP" * bool(xp)
    assert roll(shoes, [1, 1, 1], [5])["xp_gained"] == 2


def test_botch_xp_replaces_a_failures_and_a_fumbled_botch_still_pays_none(shoes):
    switch(shoes, botch_xp=5, fresh_xp=True)
    result = roll(shoes, [1, 1, 1], [5])
    assert (result["xp_gained"], result["trait_price"]) == (5, 3)
    roll(shoes, [1, 1, 4], [5], hold=True)
    fumble(shoes, 3)
    assert shoes.send("shoes.resolve", character="Ana")["xp_gained"] == 0


@pytest.fixture
def helped(shoes):
    switch(shoes, dices_advance=False)
    change_dices(shoes, "Flour", set=2)
    return lambda *dice, **terms: roll(shoes, dice, [], dices=["Flour"], **terms)


def test_dices_advance_off_looks_only_at_the_traits_own_dice(shoes, sit, helped):
    assert helped(6, 6, 6, 1, 2, 1, 1, 1)["trait_price"] == 0
    assert "For a new trait, only Ana's first 3 dice count." in str(sit().card().text)
    give_xp(shoes, 1)
    assert helped(2, 3, 6, 6, 6, 1, 1, 1)["trait_price"] is None
    assert helped(6, 6, 3, 2, 2, 1, 1)["trait_price"] == 1
    shoes.send("shoes.learn", character="Ana", name="Pies")
    assert [die.face for die in sit().card().hands[0].clusters[0]] == [6, 6, 3]
    assert (levels(shoes.sheet("Ana"))["Pies"], shoes.sheet("Ana")["xp"]) == (4, 0)


def test_dices_advance_off_still_counts_every_die_for_a_double_botch(helped):
    assert helped(1, 1, 1, 1, 2)["outcome"] == "failure"
    assert helped(1, 1, 1, 1, 1)["outcome"] == "double_botch"


@pytest.mark.parametrize(("dice", "position", "price"), [(6, 4, 0), (6, 1, None), (5, 4, None)])
def test_dices_advance_off_and_a_fumble(shoes, helped, dice, position, price):
    give_xp(shoes, 5)
    helped(6, 6, dice, 4, 4, hold=True)
    assert (
        shoes.send("shoes.resolve", character="Ana", positions=[position])["trait_price"] == price
    )


def test_dices_advance_off_lets_dices_that_are_rolled_alone_earn_a_trait(shoes, helped):
    assert roll(shoes, [6, 6, 1, 1], [], trait="Flour")["trait_price"] == 0


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"success_from": 1}, "2 to 6"),
        ({"failure_xp": 11}, "0 to 10"),
        ({"botch_xp": -1}, "0 to 10"),
    ],
    ids=str,
)
def test_a_switch_keeps_to_its_range(shoes, rule, words):
    with pytest.raises(Error, match=words):
        switch(shoes, **rule)


@pytest.mark.parametrize(
    "rule", [{"success_from": 7}, {"failure_xp": -1}, {"botch_xp": 11}], ids=str
)
def test_a_stored_roll_with_impossible_rules_is_refused(shoes, sit, rule):
    roll(shoes, [4, 4, 4], [2])
    (stored,) = encode(sit().newest().events)
    stored["roll"]["rules"] |= rule
    with pytest.raises(Error, match=f"bad roll.rules.{next(iter(rule))}"):
        decode([stored])
