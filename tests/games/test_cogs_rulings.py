"""Expertise, the GM's say over what applies, and what a contest tells its players."""

import pytest

from allsixes.errors import Illegal
from tests.games.cogs_moves import contest


def test_a_character_is_expert_in_several_things_listed_or_not(cogs):
    cogs.send("cogs.create", name="Cy", proficiencies=["Locks", "Rope"], expertises=["lo", "Maps"])
    cogs.send("cogs.create", name="Di", expertise="Maps")
    known = {each["name"]: each["expert"] for each in cogs.sheet("Cy")["proficiencies"]}
    assert known == {"Locks": True, "Rope": False, "Maps": True}
    assert cogs.sheet("Di")["proficiencies"] == [{"name": "Maps", "expert": True}]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("cogs.attribute", {"name": "might", "value": 0}), ("cogs.proficiency", {"name": "lore"})],
)
def test_adding_a_line_never_changes_one_that_is_there(cogs, kind, fields):
    with pytest.raises(Illegal, match="already has"):
        cogs.send(kind, character="Ana", new=True, **fields)
    cogs.send(kind, character="Bo", new=True, **fields)


@pytest.mark.parametrize(
    ("ruling", "pairs", "bonus"), [("untrained", 1, 2), ("no_attribute", 3, 0)]
)
def test_the_gm_rules_that_a_claim_doesnt_apply(cogs, ruling, pairs, bonus):
    cogs.send("cogs.ask", character="Ana", attribute="Might", using="Lore")
    done = cogs.send("cogs.dr", character="Ana", dr=7, **{ruling: True})
    assert (len(done["pairs"]), done["bonus"]) == (pairs, bonus)
    assert "The GM rules that no" in done["text"]


def test_a_ruling_holds_when_the_player_throws(cogs, sit):
    ana = sit("Ana")
    cogs.send("real_dice", allowed=True)
    ana.send("cogs.ask", character="Ana", using="Lore", real_dice=True)
    cogs.send("cogs.dr", character="Ana", dr=7, untrained=True)
    assert "no proficiency applies" in str(ana.view.pending[0].text)
    with pytest.raises(Illegal, match="no proficiency applies"):
        ana.send("cogs.answer", character="Ana", using="Lore")
    assert ana.send("cogs.answer", character="Ana", dice=[3, 4])["training"] == "untrained"


def test_a_contest_is_called_off_with_no_winner(cogs, sit):
    ana = sit("Ana")
    cogs.send("cogs.create", name="Cy")
    contest(cogs, "Ana", "Bo", "Cy", wait=True, turn_order=True)
    for name in ("Ana", "Bo"):
        cogs.send("cogs.answer", character=name)
    assert cogs.send("cogs.call_off")["text"] == "The contest is cancelled."
    assert (ana.view.pending, ana.view.campaign.play.order) == ([], None)
    with pytest.raises(Illegal, match="No such contest"):
        cogs.send("cogs.call_off")


def test_cancelling_every_players_throw_leaves_no_npc_to_win(cogs):
    for name in ("Guard", "Dog"):
        cogs.send("cogs.create", name=name, npc=True)
    contest(cogs, "Ana", "Bo", "Guard", "Dog", wait=True)
    cogs.send("cancel", character="Ana")
    assert cogs.send("cancel", character="Bo")["text"] == "The contest is cancelled."


def test_a_contests_players_are_told_their_terms(cogs, sit):
    ana = sit("Ana")
    terms = {"attribute": "Might", "using": "Lore", "bonus": -2, "disadvantage": True}
    contest(cogs, {"character": "Ana", **terms}, "Bo", wait=True)
    words = "Might, expert in Lore, with disadvantage, with -2."
    assert str(ana.view.pending[0].text) == f"Ana has to throw for a contest, rolling {words}"
    assert list(map(str, ana.card().notes)) == [f"Ana rolls {words}"]


def test_a_contests_card_shows_its_sums_and_keeps_tie_breaks_apart(cogs, sit):
    contest(cogs, {"character": "Ana", "attribute": "Might"}, "Bo", dice=[2, 3, 3, 4])
    hands = {str(hand.label): (str(hand.score), hand.origins) for hand in sit().card().hands}
    assert hands == {
        "Ana, Might": ("5 + 2 Might = 7", ("typed",)),
        "Bo": ("total 7", ("typed",)),
        "Ana, tie-break": ("", ("seed",)),
        "Bo, tie-break": ("", ("seed",)),
    }


def test_players_are_warned_without_a_switchs_spelling(cogs, sit):
    ana = sit("Ana")
    assert "forced_swap" in cogs.send("cogs.call", dr=7, advantage=True)["warning"]
    shown = [str(ana.card().text), str(ana.view.pending[0].details[0])]
    shown.append(str(ana.forecast("cogs.answer", character="Ana")[0].caution))
    shown.append(ana.send("cogs.answer", character="Ana")["text"])
    assert [("works backwards" in each, "forced_swap" in each) for each in shown] == [(1, 0)] * 4


@pytest.mark.parametrize(
    ("kind", "fields"), [("cogs.ask", {"character": "Ana"}), ("cogs.call", {"dr": 7})]
)
def test_a_waiting_roll_says_what_has_left_the_sheet(cogs, sit, kind, fields):
    ana = sit("Ana")
    cogs.send(kind, attribute="Might", using="Lore", **fields)
    assert str(ana.view.pending[0].text).count(".") == 1
    cogs.send("cogs.attribute", character="Ana", name="Might", remove=True)
    cogs.send("cogs.proficiency", character="Ana", name="Lore", remove=True)
    lacks = ". Ana has no Might, so it adds nothing. Ana is untrained in Lore."
    assert str(ana.view.pending[0].text).endswith(lacks)
