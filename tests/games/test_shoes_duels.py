"""Duels: whose story the card tells, and real dice on both sides."""

import pytest

from allsixes.errors import Forbidden, Invalid
from tests.games.shoes_moves import duel, fumble, give_xp


@pytest.fixture
def players(shoes, sit):
    shoes.send("real_dice", allowed=True)
    return sit("Ana"), sit("Bo")


def challenge(ana, **terms):
    return ana.send("shoes.roll", character="Ana", trait="Baker", against="Bo", **terms)


def answer(bo, dice, **terms):
    return bo.send("shoes.answer", character="Bo", trait="Sly", dice=dice, **terms)


def test_a_duel_is_told_from_the_challengers_side_with_each_stamp_by_its_dice(players):
    ana, bo = players
    challenge(ana, dice=[1, 1, 1], say="I leap")
    report = answer(bo, [6, 6, 6, 1, 1, 1])
    card = bo.card()
    assert (str(card.headline), card.said, card.fanfare) == ("Ana double botches", "I leap", "")
    assert [(str(hand.label), str(hand.fanfare)) for hand in card.hands] == [
        ("Ana, Baker 3", "Double botch"),
        ("Bo, Sly 3", "All sixes"),
    ]
    assert (report["character"], report["outcome"]) == ("Bo", "success")


def test_a_challengers_real_dice_wait_unseen_and_fix_the_pool(shoes, players):
    ana, bo = players
    assert challenge(ana, dice=[6, 4, 2, 5])["dice"] is None
    shoes.send("shoes.trait", character="Ana", name="Baker", level=5)
    with pytest.raises(Invalid, match="already typed"):
        shoes.send("shoes.answer", character="Bo", trait="Sly", vs_dice=[2, 2, 2])
    theirs = answer(bo, [4, 2, 2])["opposing"]
    assert (theirs["dice"], theirs["extra"], theirs["dice_from"]) == ([6, 4, 2], [5], ["typed"])


def test_a_challengers_explosions_keep_while_the_roll_is_held(players):
    ana, bo = players
    challenge(ana, dice=[6, 4, 2, 5])
    assert answer(bo, [4, 2, 2], hold=True)["opposing"]["extra"] == []
    assert bo.send("shoes.stand", character="Bo")["opposing"]["extra"] == [5]


def test_whoever_stands_first_can_type_their_explosions(shoes, players):
    ana, bo = players
    give_xp(shoes, 1)
    challenge(ana, dice=[6, 6, 2], hold=True)
    answer(bo, [6, 2, 2], hold=True)
    fumble(shoes, 1)
    assert ana.send("shoes.stand", character="Ana", dice=[4])["state"] == "held"
    done = bo.send("shoes.stand", character="Bo", dice=[3])
    assert (done["extra"], done["opposing"]["extra"]) == ([3], [4])


def test_too_few_faces_says_that_sixes_are_thrown_again(players):
    with pytest.raises(Invalid, match="Each six needs another throw"):
        challenge(players[0], dice="666")
    challenge(players[0], dice="666 123")
    assert answer(players[1], "422")["opposing"]["extra"] == [1, 2, 3]


def test_a_challenge_takes_real_dice_only_where_they_are_allowed(shoes, sit):
    with pytest.raises(Forbidden, match="real dice"):
        challenge(sit("Ana"), dice=[2, 2, 2])


def test_asking_the_gm_keeps_the_rival(shoes, players):
    ana, bo = players
    shoes.send("shoes.standing", vs=2)
    asked = ana.send("shoes.ask", character="Ana", trait="Baker", against="Bo", real_dice=True)
    assert asked["text"] == "Ana asks to roll Baker 3 against Bo."
    shoes.send("shoes.oppose", character="Ana")
    assert [(each["command"], each["character"]) for each in shoes.waiting()] == [
        ("shoes.answer", "Ana")
    ]
    ana.send("shoes.answer", character="Ana", dice=[5, 5, 2])
    assert answer(bo, [4, 2, 2])["opposing"]["dice"] == [5, 5, 2]
    assert [each for each in shoes.waiting() if not each["optional"]] == []


def test_the_gm_can_put_dice_in_the_rivals_place(shoes, players):
    players[0].send("shoes.ask", character="Ana", trait="Baker", against="Bo")
    opposing = shoes.send("shoes.oppose", character="Ana", vs=1)["opposing"]
    assert (opposing["character"], opposing["pool"]) == (None, 1)


def test_only_the_hands_that_may_still_fumble_are_numbered(shoes, sit):
    def numbered():
        return {str(hand.label) for hand in sit().card().hands if hand.numbered}

    shoes.send("shoes.look", character="Bo", always=True)
    duel(shoes, [2, 3, 4], [2, 3, 5], hold=True)
    assert numbered() == {"Ana, Baker 3", "Bo, Sly 3"}
    shoes.send("shoes.stand", character="Ana")
    assert numbered() == {"Bo, Sly 3"}
    shoes.send("shoes.stand", character="Bo")
    assert numbered() == set()
