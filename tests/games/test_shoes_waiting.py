"""Rolls that wait or hold: S19 to S21."""

import pytest

from allsixes.errors import Forbidden, Illegal, Invalid
from tests.games.shoes_moves import change_dices, dices, duel, fumble, give_xp, roll


def test_s19_an_asked_roll_waits_for_the_gms_opposition(shoes, sit):
    ana = sit("Ana")
    assert ana.send("shoes.roll", character="Ana", trait="Baker")["state"] == "waiting"
    assert [(w["command"], w["for_gm"]) for w in shoes.waiting()] == [("shoes.oppose", True)]
    result = shoes.send("shoes.oppose", character="Ana", vs=1, dice=[4, 4, 2], vs_dice=[5])
    assert (result["outcome"], shoes.waiting()) == ("success", [])


def test_s19_a_standing_opposition_saves_asking(shoes, sit):
    shoes.send("shoes.standing", vs=2)
    result = sit("Ana").send("shoes.roll", character="Ana", trait="Baker")
    assert (result["state"], result["opposing"]["pool"]) == ("done", 2)


def test_s19_each_player_answers_a_call_without_waiting_for_the_rest(shoes, sit):
    shoes.send("shoes.call", vs=2)
    assert sit("Bo").send("shoes.answer", character="Bo", trait="Sly")["state"] == "done"
    assert [w["character"] for w in shoes.waiting() if w["command"] == "shoes.answer"] == ["Ana"]
    with pytest.raises(Invalid, match="which trait Ana rolls, such as Clumsy"):
        shoes.send("shoes.answer", character="Ana")


def test_s19_a_call_can_fix_the_trait(shoes):
    shoes.send("shoes.call", characters=["Ana"], vs=2, trait="Clumsy")
    with pytest.raises(Illegal, match="called for Clumsy"):
        shoes.send("shoes.answer", character="Ana", trait="Baker")
    assert shoes.send("shoes.answer", character="Ana")["trait"] == "Clumsy"


def test_s19_the_oldest_call_is_answered_unless_one_is_named(shoes):
    calls = [shoes.send("shoes.call", vs=vs, trait="do")["roll_id"] for vs in (1, 2, 3)]
    answers = [shoes.send("shoes.answer", character="Ana", roll=r) for r in (calls[1], None, None)]
    assert [answer["opposing"]["pool"] for answer in answers] == [2, 1, 3]


def test_s19_a_challenged_player_picks_their_own_trait(shoes, sit):
    ana, bo = sit("Ana"), sit("Bo")
    with pytest.raises(Forbidden, match="picks their own trait"):
        ana.send("shoes.roll", character="Ana", trait="Baker", against="Bo", against_trait="do")
    ana.send("shoes.roll", character="Ana", trait="Baker", against="Bo")
    with pytest.raises(Illegal, match="No such call"):
        ana.send("shoes.answer", character="Ana", trait="Baker")
    result = bo.send("shoes.answer", character="Bo", trait="Thief")
    assert (result["trait"], result["opposing"]["trait"]) == ("Thief", "Baker")


def test_s19_only_its_player_or_the_gm_makes_a_character_throw(shoes, sit):
    ana = sit("Ana")
    shoes.send("shoes.call", vs=1)
    for command in ("shoes.roll", "shoes.ask", "shoes.answer"):
        with pytest.raises(Forbidden, match="Only Bo's player"):
            ana.send(command, character="Bo", trait="Sly")
    with pytest.raises(Forbidden, match='Only the GM can set "vs"'):
        ana.send("shoes.roll", character="Ana", trait="Baker", vs=0)


def test_s19_the_gm_cancels_a_call_for_one_character(shoes):
    shoes.send("shoes.call", vs=1)
    shoes.send("cancel", character="Ana")
    assert [w["character"] for w in shoes.waiting()] == ["Bo"]


def test_s19_a_player_with_real_dice_throws_once_the_opposition_is_known(shoes, sit):
    ana = sit("Ana")
    shoes.send("real_dice", allowed=True)
    ana.send("shoes.ask", character="Ana", trait="Baker", real_dice=True)
    with pytest.raises(Invalid, match="both sides' faces"):
        shoes.send("shoes.oppose", character="Ana", vs=1, vs_dice=[5])
    assert shoes.send("shoes.oppose", character="Ana", vs=1)["state"] == "waiting"
    result = ana.send("shoes.answer", character="Ana", dice=[2, 3, 4])
    assert (result["dice"], result["dice_from"]) == ([2, 3, 4], ["typed"])


def test_s20_a_roll_holds_when_asked_to_and_explodes_when_resolved(shoes):
    held = roll(shoes, [6, 2, 2], [6], hold=True)
    assert (held["state"], held["outcome"], held["extra"]) == ("held", None, [])
    done = shoes.send("shoes.resolve", character="Ana", dice=[4], vs_dice=[2])
    assert (done["roll_id"], done["outcome"]) == (held["roll_id"], "success")


def test_s20_an_unwanted_roll_holds_only_if_there_is_xp_to_fumble_with(shoes):
    assert roll(shoes, [2, 2, 2], [2], unwanted=True)["state"] == "done"
    assert roll(shoes, [2, 2, 2], [2])["state"] == "done"
    assert roll(shoes, [2, 2, 2], [2], unwanted=True)["state"] == "held"


def test_s20_a_duel_is_resolved_when_the_last_side_stands(shoes, sit):
    ana, bo = sit("Ana"), sit("Bo")
    give_xp(shoes, 1)
    bo.send("shoes.look", character="Bo", always=True)
    duel(shoes, [4, 2, 2], [2, 2, 2], hold=True)
    assert ana.send("shoes.stand", character="Ana")["state"] == "held"
    with pytest.raises(Illegal, match="already stand"):
        ana.send("shoes.fumble", character="Ana", positions=[1])
    with pytest.raises(Forbidden):
        ana.send("shoes.resolve", character="Ana")
    assert bo.send("shoes.stand", character="Bo")["outcome"] == "failure"


def test_s20_the_gm_resolves_for_everyone(shoes):
    shoes.send("shoes.look", character="Bo", always=True)
    duel(shoes, [4, 2, 2], [2, 2, 2], hold=True)
    assert shoes.send("shoes.resolve", character="Ana")["state"] == "done"


def test_s20_a_held_roll_stops_its_two_characters_and_nobody_else(shoes):
    shoes.send("shoes.create", name="Cy", adjective="Bold", profession="Monk")
    duel(shoes, [4, 2, 2], [2, 2, 2], hold=True)
    for name in ("Ana", "Bo"):
        with pytest.raises(Illegal, match=f"{name} is in a held roll"):
            shoes.send("shoes.roll", character=name, trait="do", vs=1)
        with pytest.raises(Illegal, match=f"{name} is in a held roll"):
            shoes.send("shoes.roll", character="Cy", trait="do", against=name, against_trait="do")
    assert shoes.send("shoes.roll", character="Cy", trait="do", vs=1)["state"] == "done"


def test_s20_a_secret_roll_never_holds_and_pays_when_revealed(shoes):
    give_xp(shoes, 1)
    shoes.send("shoes.look", character="Ana", always=True)
    change_dices(shoes, "Potion", set=2, uses_up=True)
    with pytest.raises(Invalid, match="can't be held"):
        roll(shoes, [2, 2], [2], trait="Potion", secret=True, hold=True)
    secret = roll(shoes, [2, 2], [2], trait="Potion", secret=True, unwanted=True)
    assert (secret["state"], shoes.sheet("Ana")["xp"], dices(shoes)) == ("done", 1, {"Potion": 2})
    shoes.send("reveal", entry=secret["entry"])
    assert (shoes.sheet("Ana")["xp"], dices(shoes)) == (2, {"Potion": 1})


def test_s21_a_held_roll_keeps_the_pool_and_rules_of_its_throw(shoes):
    roll(shoes, [4, 2, 2], [5], hold=True)
    shoes.send("rules", rules={"ties": "twist"})
    shoes.send("shoes.trait", character="Ana", name="Baker", level=5)
    result = shoes.send("shoes.resolve", character="Ana")
    assert (result["pool"], result["outcome"]) == (3, "failure")


def test_s21_a_waiting_roll_takes_the_pool_that_it_has_at_the_throw(shoes):
    shoes.send("shoes.ask", character="Ana", trait="Baker")
    shoes.send("shoes.trait", character="Ana", name="Baker", level=5)
    assert len(shoes.send("shoes.oppose", character="Ana", vs=1)["dice"]) == 5


def test_s21_cancelling_gives_back_xp_and_dices(shoes):
    give_xp(shoes, 2)
    change_dices(shoes, "Potion", set=1, uses_up=True, note="Fizzy.")
    before = shoes.sheet("Ana")["dices"]
    roll(shoes, [4, 4, 4, 4], [2], dices=["Potion"], hold=True)
    fumble(shoes, 1, 2)
    assert (shoes.sheet("Ana")["xp"], dices(shoes)) == (0, {})
    shoes.send("cancel", character="Ana")
    assert (shoes.sheet("Ana")["xp"], shoes.sheet("Ana")["dices"]) == (2, before)
    assert shoes.waiting() == []


def test_s21_against_a_hidden_pool_a_player_fumbles_blind(shoes, sit):
    ana = sit("Ana")
    give_xp(shoes, 1)
    roll(shoes, [4, 2, 2], [5, 5], hidden=True, hold=True)
    assert [bool(offer.details) for offer in sit().view.pending] == [True]
    assert [offer.details for offer in ana.view.pending] == [()]
    result = ana.send("shoes.fumble", character="Ana", positions=[1])
    assert (result["fumbled"], result["opposing"]["dice"]) == ([1], None)
