"""An NPC in place of the GM's dice: as the standing opposition, or that of a call."""

import pytest

from allsixes.errors import Illegal, Invalid, Missing
from allsixes.games import shoes as paper
from allsixes.games.shoes.opposition import standing
from allsixes.games.shoes.roll_cards import opposition
from tests.games.shoes_moves import give_xp

ANA = {"character": "Ana", "trait": "Baker"}
BO = {"character": "Bo", "trait": "Sly"}


def npc(shoes, name, **marks):
    traits = [{"name": "bored", "level": 1}, {"name": "halberd", "level": 2}]
    shoes.send("shoes.bring", name=name, traits=traits, npc=True, **marks)


@pytest.fixture
def guarded(shoes):
    npc(shoes, "Guard")
    shoes.send("shoes.standing", against="Guard")
    return shoes


@pytest.fixture
def spied(shoes):
    npc(shoes, "Spy", hidden=True)
    shoes.send("shoes.standing", against="Spy")
    return shoes


def stands(seat):
    campaign = seat.view.campaign
    side = standing(campaign.play, campaign.cast)
    return side and str(opposition(side))


def test_s10_an_npc_stands_with_its_highest_trait_unless_one_is_named(guarded, sit):
    assert str(sit().card().headline) == "The standing opposition is Guard's halberd 2"
    guarded.send("shoes.standing", against="Guard", against_trait="bor")
    assert stands(sit("Ana")) == "Guard's bored 1"


def test_s10_a_roll_against_it_settles_at_once_as_a_duel(guarded, sit):
    guarded.send("rules", rules={"gm_explodes": False})
    guarded.send("shoes.look", character="Guard", always=True)
    ana = sit("Ana")
    assert ana.forecast("shoes.roll", **ANA)[0].success == paper.odds(3, 2)["success"]
    assert ana.send("shoes.roll", **ANA)["state"] == "done"
    result = guarded.send("shoes.roll", dice=[4, 4, 4], vs_dice=[6, 2, 2], **ANA)["opposing"]
    assert (result["character"], result["extra"], result["xp_gained"]) == ("Guard", [2], 1)


def test_s14_its_priced_offers_stay_quiet(guarded, sit):
    give_xp(guarded, 2, "Guard")
    guarded.send("shoes.roll", dice=[4, 4, 4], vs_dice=[2, 2], **ANA)
    assert [each.quiet for each in sit().view.pending] == [True]


def test_s20_no_held_roll_keeps_others_from_rolling_against_it(guarded, sit):
    guarded.send("shoes.roll", character="Guard", trait="bored", vs=1, hold=True)
    ana, bo = sit("Ana"), sit("Bo")
    assert ana.send("shoes.roll", hold=True, **ANA)["state"] == "held"
    assert bo.send("shoes.roll", **BO)["state"] == "done"
    assert guarded.send("shoes.resolve", character="Guard")["trait"] == "bored"
    assert guarded.send("shoes.roll", character="Guard", trait="bored", vs=1)["state"] == "done"
    assert ana.send("shoes.stand", character="Ana")["state"] == "done"


def test_s10_it_cant_oppose_itself(guarded):
    with pytest.raises(Missing, match="Guard is the standing opposition, so this roll needs"):
        guarded.send("shoes.roll", character="Guard", trait="bored")
    with pytest.raises(Illegal, match="Guard can't be on both sides"):
        guarded.send("shoes.call", characters=["Ana", "Guard"])


@pytest.mark.parametrize("command", ["shoes.standing", "shoes.call"])
@pytest.mark.parametrize(
    ("fields", "error", "why"),
    [
        ({"against": "Bo"}, Illegal, "Bo is a player character"),
        ({"against": "Guard", "vs": 0}, Invalid, "not both"),
        ({"against_trait": "bored"}, Missing, "Name the character whose trait"),
        ({"against": "Guard", "hidden": True}, Illegal, "Players can see Guard's sheet"),
        ({"against": "Ghost"}, Illegal, "Ghost has no trait to oppose with"),
    ],
)
def test_what_cant_stand_in_is_refused(guarded, command, fields, error, why):
    guarded.send("shoes.bring", name="Ghost", traits=[], npc=True)
    with pytest.raises(error, match=why):
        guarded.send(command, **fields)


def test_the_hide_switch_leaves_an_npc_that_players_can_see(guarded, sit):
    guarded.send("secrecy", hidden=True)
    guarded.send("shoes.standing", against="Guard", against_trait="bored")
    assert stands(sit("Ana")) == "Guard's bored 1"


def test_s21_it_follows_the_sheet_and_makes_do_without_its_trait(guarded, sit):
    ana = sit("Ana")
    guarded.send("shoes.call", characters=["Ana"])
    guarded.send("rename", character="Guard", name="Olaf")
    for change, now in [
        ({"name": "halberd", "level": 4}, "Olaf's halberd 4"),
        ({"name": "halberd", "remove": True}, "Olaf's bored 1"),
        ({"name": "bored", "remove": True}, "Olaf's bored 1"),
    ]:
        guarded.send("shoes.trait", character="Olaf", **change)
        assert stands(ana) == now
        assert str(ana.view.pending[0].text).endswith(f"against {now}.")
    assert ana.send("shoes.answer", **ANA)["state"] == "done"


def test_players_ask_while_it_is_retired(guarded, sit):
    ana = sit("Ana")
    guarded.send("retire", character="Guard")
    assert (stands(ana), ana.send("shoes.roll", **ANA)["state"]) == (None, "waiting")
    guarded.send("retire", character="Guard", back=True)
    assert guarded.send("shoes.oppose", character="Ana")["opposing"]["character"] == "Guard"


def test_its_making_cant_be_undone_from_under_it(guarded, sit):
    made = guarded.sheet("Guard")["id"]
    with pytest.raises(Illegal, match="depends on it"):
        guarded.send("undo", entry=made)
    guarded.send("undo")
    guarded.send("undo", entry=made)
    assert stands(sit()) is None


def test_s19_a_call_can_be_against_an_npc(shoes, sit):
    npc(shoes, "Guard")
    terms = {"against": "Guard", "against_trait": "bored"}
    chances = [each.success for each in sit().forecast("shoes.call", **terms)]
    assert chances == [paper.odds(3, 1)["success"]] * 2
    assert "Against Guard's bored 1." in shoes.send("shoes.call", **terms)["text"]
    assert sit("Ana").send("shoes.answer", hold=True, **ANA)["state"] == "held"
    assert sit("Bo").send("shoes.answer", **BO)["opposing"]["trait"] == "bored"


def test_a_hidden_npc_is_only_a_hidden_pool_whatever_befalls_it(spied, sit):
    ana = sit("Ana")
    assert (stands(sit()), stands(ana)) == ("Spy's halberd 2, hidden", "a hidden pool")
    assert ana.forecast("shoes.roll", **ANA) == []
    spied.send("shoes.trait", character="Spy", name="halberd", remove=True)
    spied.send("retire", character="Spy")
    result = ana.send("shoes.roll", **ANA)
    assert (result["state"], result["opposing"]["character"]) == ("done", None)
    spied.send("shoes.call", characters=["Ana"])
    assert ana.send("shoes.answer", **ANA)["state"] == "done"
    assert not [word for word in ("Spy", "halberd", "bored") if word in str(ana.stored())]


def test_revealing_the_npc_shows_what_stands_and_what_waits(spied, sit):
    set_by, ana = sit().newest().number, sit("Ana")
    rolled = ana.send("shoes.roll", **ANA)["entry"]
    spied.send("shoes.call", characters=["Ana"])
    spied.send("shoes.trait", character="Spy", name="halberd", level=5)
    for entry in (set_by, rolled):
        with pytest.raises(Illegal, match="Spy is still hidden"):
            spied.send("reveal", entry=entry)
    spied.send("reveal", character="Spy")
    assert stands(ana) == "Spy's halberd 5"
    assert any("against Spy's halberd 5" in str(each.text) for each in ana.view.pending)
    spied.send("reveal", entry=rolled)
    assert ana.report()["opposing"]["pool"] == 2


def test_an_undo_can_bring_back_a_hidden_standing_whose_npc_is_known_by_now(spied, sit):
    set_by, ana = sit().newest().number, sit("Ana")
    replaced = spied.send("shoes.standing", vs=1)["entry"]
    spied.send("reveal", character="Spy")
    spied.send("undo", entry=replaced)
    assert stands(ana) == "a hidden pool"
    assert ana.send("shoes.roll", **ANA)["opposing"]["character"] == "Spy"
    spied.send("reveal", entry=set_by)
    assert stands(ana) == "Spy's halberd 2"


def test_players_cant_tell_a_hidden_npc_from_hidden_dice(start, sit):
    told = []
    for name, fields in {"Npc": {"against": "Spy"}, "Dice": {"vs": 2, "hidden": True}}.items():
        shoes = start("shoes", name)
        shoes.send("shoes.create", name="Ana", adjective="Clumsy", profession="Baker")
        shoes.send("shoes.dices", character="Ana", name="Drunk", set=1, hinders=True)
        npc(shoes, "Spy", hidden=True)
        shoes.send("shoes.standing", **fields)
        shoes.send("shoes.roll", dices=["Drunk"], dice=[4, 2, 2], vs_dice=[2, 2, 5], **ANA)
        shoes.send("shoes.call", dices=["Drunk"], **fields)
        shoes.send("shoes.answer", hold=True, dice=[4, 4, 2], vs_dice=[2, 2, 2], **ANA)
        shoes.send("shoes.stand", character="Ana", positions=[1])
        told.append(sit("Ana", name).stored()[:-1])
    npcs, dice = ([e for e in each if e[0]["type"] != "started"] for each in told)
    assert npcs == dice
    assert len(npcs) > 6
