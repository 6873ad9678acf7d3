"""What a change to a sheet does to the rolls that wait, and what adding may never do."""

import pytest

from allsixes.errors import Ambiguous, Illegal
from tests.games.shoes_moves import change_dices, give_xp, levels, roll

OPENINGS = {
    "ask": ("shoes.ask", {"character": "Ana"}),
    "call": ("shoes.call", {"characters": ["Ana"], "vs": 1}),
    "challenge": ("shoes.roll", {"character": "Ana", "against": "Bo"}),
}


def finish(shoes, opening):
    """Ana's side of the result."""
    if opening == "challenge":
        return shoes.send("shoes.answer", character="Bo", trait="Sly")["opposing"]
    if opening == "ask":
        return shoes.send("shoes.oppose", character="Ana", vs=1)
    return shoes.send("shoes.answer", character="Ana")


def begin(shoes, opening, **terms):
    kind, fields = OPENINGS[opening]
    shoes.send(kind, **fields, **terms)


@pytest.mark.parametrize("opening", OPENINGS)
def test_a_waiting_roll_shows_what_will_be_thrown(shoes, opening):
    begin(shoes, opening, trait="Baker")
    shoes.send("shoes.trait", character="Ana", name="Baker", level=5, rename="Chef")
    shoes.send("rename", character="Ana", name="Anabel")
    assert [("Chef 5" in e["text"], "Anabel" in e["text"]) for e in shoes.waiting()] == [(1, 1)]
    assert len(finish(shoes, opening)["dice"]) == 5


@pytest.mark.parametrize("opening", OPENINGS)
def test_a_roll_whose_trait_is_gone_asks_its_player_for_another(shoes, sit, opening):
    ana = sit("Ana")
    begin(shoes, opening, trait="Baker")
    shoes.send("shoes.trait", character="Ana", name="Baker", remove=True)
    (offer,) = ana.view.pending
    assert (ana.view.answers(offer), "no longer has Baker" in str(offer.text)) == (True, True)
    if opening != "call":
        with pytest.raises(Illegal):
            finish(shoes, opening)
    answered = ana.send("shoes.answer", character="Ana", trait="Clumsy")
    done = answered if opening == "call" else finish(shoes, opening)
    assert (done["trait"], len(done["dice"])) == ("Clumsy", 3)


@pytest.mark.parametrize("opening", ["ask", "challenge"])
def test_dices_that_are_used_up_meanwhile_drop_out(shoes, opening):
    change_dices(shoes, "Flour", set=1, uses_up=True)
    begin(shoes, opening, trait="Baker", dices=["Flour"])
    assert "Flour 1" in shoes.waiting()[0]["text"]
    roll(shoes, [2], [5], trait="Flour")
    assert "Flour" not in shoes.waiting()[0]["text"]
    assert len(finish(shoes, opening)["dice"]) == 3


def test_a_whole_name_wins_across_a_call(shoes):
    shoes.send("shoes.trait", character="Bo", name="Bakery thief", level=4)
    with pytest.raises(Ambiguous):
        shoes.send("shoes.call", vs=1, trait="bak")
    assert "Any trait will do for Bo" in shoes.send("shoes.call", vs=1, trait="baker")["text"]
    assert shoes.send("shoes.answer", character="Ana")["trait"] == "Baker"
    assert shoes.send("shoes.answer", character="Bo", trait="Sly")["trait"] == "Sly"


def test_adding_a_trait_never_lowers_one_and_setting_still_does(shoes):
    baker = {"character": "Ana", "name": "baker"}
    with pytest.raises(Illegal, match="already has Baker 3"):
        shoes.send("shoes.trait", **baker, level=2, new=True)
    shoes.send("shoes.trait", **baker, level=4, new=True)
    assert levels(shoes.sheet("Ana"))["Baker"] == 4
    shoes.send("shoes.trait", **baker, level=2)
    assert levels(shoes.sheet("Ana"))["Baker"] == 2


def test_the_xp_on_a_sheet_adds_up_however_long_its_history(shoes):
    for amount in range(1, 12):
        give_xp(shoes, amount)
    sheet = shoes.sheet("Ana")
    assert (sheet["earlier_xp"], sum(line["change"] for line in sheet["recent_xp"])) == (6, 60)


def test_a_trait_never_grows_from_one_that_was_undone(shoes, sit):
    ana = sit("Ana")
    roll(shoes, [6, 1], [], trait="do")
    learned = ana.send("shoes.learn", character="Ana", name="Hop")["entry"]
    secret = roll(shoes, [6, 6, 1, 1], [], trait="Hop", secret=True)["entry"]
    ana.send("undo", entry=learned)
    shoes.send("reveal", entry=secret)
    ana.send("shoes.learn", character="Ana", name="Leap")
    assert levels(shoes.sheet("Ana"))["Leap"] == 3


def test_a_lapsed_offer_is_refused_in_plain_words(shoes):
    with pytest.raises(Illegal, match=r"^That trait is no longer on offer to Ana\.$"):
        shoes.send("shoes.learn", character="Ana", name="Hop", offer=2)
