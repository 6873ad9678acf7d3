"""New traits, unwanted rolls and dices: S11 to S18, and the GM's corrections."""

import dataclasses

import pytest

from allsixes.errors import Illegal, NotFound, OverLimit
from allsixes.games.shoes.sheet import Sheet
from tests.games.shoes_moves import change_dices, dices, fumble, give_xp, levels, roll

ALL_SIXES = [6, 6, 6, 2, 2, 2]


def learn(shoes, name, **terms):
    return shoes.send("shoes.learn", character="Ana", name=name, **terms)


def prices(shoes):
    return [offer["price"] for offer in shoes.sheet("Ana")["offers"]]


def trait(shoes, name):
    return next(each for each in shoes.sheet("Ana")["traits"] if each["name"] == name)


def test_s11_a_lost_roll_earns_a_trait_that_remembers_its_parent_and_roll(shoes):
    result = roll(shoes, ALL_SIXES, [4, 4, 4, 4])
    assert result["outcome"] == "failure"
    learn(shoes, "Burning Bread")
    assert trait(shoes, "Burning Bread") == {
        "name": "Burning Bread",
        "level": 4,
        "parent": "Baker",
        "roll_id": result["roll_id"],
    }
    assert trait(shoes, "Baker")["level"] == 3


def test_s11_a_declined_trait_is_gone(shoes):
    roll(shoes, ALL_SIXES, [])
    shoes.send("shoes.decline", character="Ana")
    with pytest.raises(Illegal, match="no new trait on offer"):
        learn(shoes, "Pies")


def test_s11_the_gm_renames_or_removes_a_trait_and_its_children_stay(shoes):
    shoes.send("shoes.trait", character="Ana", name="Pies", level=4, parent="Baker")
    shoes.send("shoes.trait", character="Ana", name="Tarts", level=5, parent="Pies")
    shoes.send("shoes.trait", character="Ana", name="Pies", rename="Pastry")
    assert trait(shoes, "Tarts")["parent"] == "Pastry"
    shoes.send("shoes.trait", character="Ana", name="Pastry", remove=True)
    assert trait(shoes, "Tarts")["parent"] == "Baker"
    with pytest.raises(Illegal, match="already has a trait called Baker"):
        shoes.send("shoes.trait", character="Ana", name="Tarts", rename="baker")


def test_s12_bought_sixes_cost_1_xp_each_when_named_and_win_nothing(shoes):
    give_xp(shoes, 3)
    result = roll(shoes, [6, 4, 2, 3], [])
    assert (result["trait_price"], result["successes"], result["extra"]) == (2, 2, [3])
    assert shoes.sheet("Ana")["xp"] == 3
    assert learn(shoes, "Pies")["level"] == 4
    assert shoes.sheet("Ana")["xp"] == 1


def test_s12_the_price_must_still_be_in_hand(shoes):
    give_xp(shoes, 3)
    roll(shoes, [4, 4, 4], [])
    shoes.send("shoes.xp", character="Ana", take=1)
    with pytest.raises(Illegal, match="Too little XP"):
        learn(shoes, "Pies")


def test_s13_a_rolls_own_xp_cannot_buy_its_trait(shoes):
    assert roll(shoes, [2], [], trait="do")["trait_price"] is None
    assert roll(shoes, [2], [], trait="do")["trait_price"] == 1


def test_s13_a_natural_botch_can_be_bought_up_but_no_fumbled_roll(shoes):
    give_xp(shoes, 9)
    assert roll(shoes, [1, 1, 1], [])["trait_price"] == 3
    roll(shoes, [6, 6, 6], [], hold=True)
    fumble(shoes, 1)
    assert shoes.send("shoes.resolve", character="Ana")["trait_price"] is None


def test_fresh_xp_lets_a_rolls_own_xp_buy_its_trait(shoes):
    shoes.send("rules", rules={"fresh_xp": True})
    assert roll(shoes, [2], [], trait="do")["trait_price"] == 1
    assert learn(shoes, "Falling")["level"] == 2
    assert shoes.sheet("Ana")["xp"] == 0


def test_s14_a_free_offer_keeps_and_a_priced_one_lapses(shoes):
    give_xp(shoes, 1)
    roll(shoes, ALL_SIXES, [])
    roll(shoes, [4], [], trait="do")
    assert prices(shoes) == [0, 1]
    assert [offer["optional"] for offer in shoes.waiting()] == [True, False]
    roll(shoes, [4, 4, 4], [])
    assert prices(shoes) == [0]


def test_s14_throwing_as_the_opposition_ends_a_priced_offer_too(shoes):
    give_xp(shoes, 1)
    roll(shoes, [4], [], trait="do")
    terms = {"against": "Ana", "against_trait": "Baker", "vs_dice": [4, 4, 4]}
    shoes.send("shoes.roll", character="Bo", trait="Sly", dice=[2, 2, 2], **terms)
    assert prices(shoes) == []


def test_s14_the_newest_offer_is_taken_unless_one_is_named(shoes):
    oldest = roll(shoes, [6, 2], [], trait="do")["entry"]
    roll(shoes, ALL_SIXES, [])
    roll(shoes, ALL_SIXES, [], trait="Clumsy")
    learn(shoes, "Tumbling")
    learn(shoes, "Whistling", offer=oldest)
    assert trait(shoes, "Tumbling")["parent"] == "Clumsy"
    assert trait(shoes, "Whistling")["parent"] == "do nearly anything"


@pytest.mark.parametrize(("secret_dice", "left"), [([4], [3]), ([6, 2], [3, 0])])
def test_s14_revealing_an_old_secret_roll_spares_a_later_offer(shoes, secret_dice, left):
    give_xp(shoes, 3)
    secret = roll(shoes, secret_dice, [], trait="do", secret=True)
    roll(shoes, [4, 4, 4], [])
    shoes.send("reveal", entry=secret["entry"])
    assert prices(shoes) == left


def test_s14_revealing_a_secret_roll_ends_an_earlier_offer(shoes):
    give_xp(shoes, 3)
    roll(shoes, [4, 4, 4], [])
    secret = roll(shoes, [4], [], trait="do", secret=True)
    assert prices(shoes) == [3]
    shoes.send("reveal", entry=secret["entry"])
    assert prices(shoes) == [1]


def test_s15_a_known_name_is_raised_or_else_refused_with_the_offer_kept(shoes):
    roll(shoes, [6, 2], [], trait="do")
    with pytest.raises(Illegal, match="already has Baker 3"):
        learn(shoes, "baker")
    assert prices(shoes) == [0]
    roll(shoes, ALL_SIXES, [])
    learn(shoes, "clumsy")
    assert levels(shoes.sheet("Ana")) == {"Clumsy": 4, "Baker": 3, "do nearly anything": 1}


def test_s15_an_equal_level_is_refused_and_the_start_of_a_name_is_a_new_name(shoes):
    shoes.send("shoes.trait", character="Ana", name="Pies", level=4)
    roll(shoes, ALL_SIXES, [])
    with pytest.raises(Illegal, match="already has Pies 4"):
        learn(shoes, "Pies")
    assert learn(shoes, "Pie")["trait"] == "Pie"


@pytest.mark.parametrize("dice", [[4, 4, 2], [4, 2, 2], [1, 1, 1], ALL_SIXES])
def test_s16_only_the_meaning_of_an_unwanted_roll_flips(shoes, dice):
    unwanted = roll(shoes, dice, [5], unwanted=True)
    shoes.send("undo")
    wanted = roll(shoes, dice, [5])
    assert (unwanted["unwanted"], wanted["unwanted"]) == (True, False)
    for key in ("outcome", "successes", "xp_gained", "trait_price"):
        assert unwanted[key] == wanted[key]


def test_s17_dices_are_listed_apart_and_are_gone_at_0(shoes):
    change_dices(shoes, "Drunk", set=2)
    change_dices(shoes, "drunk", add=1)
    assert dices(shoes) == {"Drunk": 3}
    assert "Drunk" not in levels(shoes.sheet("Ana"))
    with pytest.raises(Illegal, match="only 3"):
        change_dices(shoes, "Drunk", take=4)
    change_dices(shoes, "Drunk", take=3)
    assert dices(shoes) == {}
    with pytest.raises(NotFound):
        roll(shoes, [2], [], trait="Drunk")


def test_s17_dices_earn_xp_and_traits_that_outlast_them(shoes):
    change_dices(shoes, "Drunk", set=1)
    assert roll(shoes, [6, 2], [4], trait="Drunk")["xp_gained"] == 1
    change_dices(shoes, "Drunk", set=0)
    assert learn(shoes, "Singing")["level"] == 2
    assert trait(shoes, "Singing")["parent"] == "Drunk"


def test_s17_a_trait_and_dices_never_share_a_name(shoes):
    with pytest.raises(Illegal, match="one of Ana's traits"):
        change_dices(shoes, "baker", set=1)
    change_dices(shoes, "Drunk", set=1)
    roll(shoes, ALL_SIXES, [])
    with pytest.raises(Illegal, match="has dices called Drunk"):
        learn(shoes, "drunk")
    with pytest.raises(Illegal, match="has dices called Drunk"):
        shoes.send("shoes.trait", character="Ana", name="Baker", rename="Drunk")


def test_s18_marked_dices_lose_a_level_at_each_throw(shoes):
    change_dices(shoes, "Potion", set=2, uses_up=True, note="Tastes of pine.")
    change_dices(shoes, "Hat", set=1)
    assert roll(shoes, [4] * 6, [], dices=["Potion", "Hat"])["pool"] == 6
    assert dices(shoes) == {"Potion": 1, "Hat": 1}
    assert shoes.sheet("Ana")["dices"][0]["note"] == "Tastes of pine."
    roll(shoes, [4], [], trait="Potion")
    assert dices(shoes) == {"Hat": 1}


def test_s18_added_dices_count_for_botches_and_the_price_but_not_the_level(shoes):
    change_dices(shoes, "Hat", set=1)
    assert roll(shoes, [1, 1, 1, 2], [], dices=["Hat"])["outcome"] == "failure"
    assert roll(shoes, [6, 6, 6, 5, 2, 2, 2], [], dices=["Hat"])["trait_price"] == 1
    assert learn(shoes, "Pies")["level"] == 4


@pytest.mark.parametrize(
    ("added", "why"), [(["Clumsy"], "is a trait"), (["Hat", "hat"], "only once")]
)
def test_s18_only_dices_are_added_and_each_once(shoes, added, why):
    change_dices(shoes, "Hat", set=1)
    with pytest.raises(Illegal, match=why):
        roll(shoes, None, [], dices=added)


def test_s18_the_whole_pool_keeps_to_the_limit(shoes):
    change_dices(shoes, "Army", set=98)
    with pytest.raises(OverLimit, match="101"):
        roll(shoes, None, [], dices=["Army"])


def test_new_earnings_keep_the_rest_of_the_sheet():
    """`with_earnings` lists the fields by hand, so it could lose a new one."""
    sheet = Sheet(*(each.name for each in dataclasses.fields(Sheet)))
    changes = {"xp": 1, "recent_xp": 2, "free_offers": 3, "priced_offer": 4}
    assert sheet.with_earnings(*changes.values()) == dataclasses.replace(sheet, **changes)
