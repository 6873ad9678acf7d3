"""NPCs in a line, in both games, and what a COGS player may ask for or mend."""

import pytest

import allsixes
from allsixes.errors import Forbidden, Illegal, Invalid, OverLimit
from allsixes.games.cogs.roll_terms import request
from allsixes.games.npc_line import Item, read_npc


@pytest.mark.parametrize(
    "line",
    [
        "Guard dog: bite 3, sniff 2",
        "  Guard  dog :bite 3,sniff 2, ",
        "Guard dog, bite 3, sniff 2",
        "Guard dog bite 3, sniff 2",
        "Guard dog bite 3 sniff 2",
        "Guard dog 3 bite, 2 sniff",
        "Guard dog; bite=3; 2 sniff;",
        "Guard dog, bite: 3, sniff = 2",
        "Guard dog: 3 bite 2 sniff",
        "Guard dog: bite (3), sniff(2).",
        "Guard dog: bite 3 and sniff 2",
        "Guard dog: bite3, sniff x2",
        "Guard dog: bite 3d6, sniff +2",
        "Guard dog \u2013 bite 3, sniff 2",
        "Guard dog (bite 3, sniff 2)",
        "Guard dog\nbite 3\r\nsniff 2",
        "Guard dog\uff1abite 3\uff0csniff 2",
    ],
)
def test_ways_to_type_one_npc(line):
    assert read_npc(line) == ("Guard dog", [Item("bite", 3), Item("sniff", 2)])


@pytest.mark.parametrize(
    "name", ["Guard dog", "Guard 2", "Town Guard 2", "R2-D2", "Bob (the elder)", "3 goblins"]
)
def test_a_name_is_kept_whole(name):
    assert read_npc(name) == read_npc(f"{name}:") == (name, [])
    assert read_npc(f"{name}, AK-47 3") == (name, [Item("AK-47", 3)])


@pytest.mark.parametrize("typed", ["wits -1", "wits \u22121", "wits-1", "wits - 1", "-1 wits"])
def test_a_penalty_keeps_its_minus(typed):
    wanted = [Item("sleight-of-hand"), Item("wits", -1)]
    assert read_npc(f"Bob, the Bad: sleight-of-hand, {typed}") == ("Bob, the Bad", wanted)


@pytest.mark.parametrize(
    ("line", "error", "why"),
    [
        ("", Invalid, "start with the NPC's name"),
        (": bite 3", Invalid, "start with the NPC's name"),
        ("Rat: 3", Invalid, "a number has no word"),
        ("Rat: bite 2.5", Invalid, "whole number"),
        ("Rat: bite 0", Invalid, "level of bite must be from 1 to 100, not 0"),
        ("Rat: bite 101", Invalid, "not 101"),
        ("Rat: bite " + "9" * 40, OverLimit, "too many digits"),
        ("Rat: bite 2, Bite 3", Invalid, "Bite is listed twice"),
        ("Rat: " + ",".join(f"a{n}b" for n in range(201)), OverLimit, "can list 200"),
        ("ana: bite 3", Illegal, "already a character called Ana"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_is_refused_with_its_cause(shoes, line, error, why):
    with pytest.raises(error, match=why):
        shoes.send("shoes.npc", line=line)


def levels(sheet):
    return {trait["name"]: trait["level"] for trait in sheet["traits"]}


def test_a_shoes_npc_always_has_something_to_roll(shoes):
    shoes.send("shoes.npc", line="Dog: bite 3, sniff")
    shoes.send("shoes.npc", line="Cat")
    shoes.send("shoes.npc", line="Imp: Do Nearly Anything 4")
    assert levels(shoes.sheet("Dog")) == {"bite": 3, "sniff": 2, "do nearly anything": 1}
    assert levels(shoes.sheet("Imp")) == {"Do Nearly Anything": 4}
    assert shoes.sheet("Cat")["npc"]
    assert shoes.send("shoes.roll", character="Cat", trait="do", vs=1)["state"] == "done"


def test_a_classic_npc_has_that_editions_first_skill(closers, migrated):
    rules = {"edition": "classic"}
    campaign = closers.enter_context(allsixes.open_campaign("Old", game="shoes", rules=rules))
    campaign.send("shoes.npc", line="Dog: bite 3")
    assert levels(campaign.sheet("Dog")) == {"bite": 3, "Do Anything": 1}


@pytest.mark.parametrize(
    "expert",
    ["lock expert", "expert in lock", "lock (Expert)", "lock: expertise", "lock; expert lock"],
)
def test_a_cogs_npc_has_attributes_and_training(cogs, expert):
    cogs.send("cogs.npc", line=f"Guard: might +2, wits \u22121, locksmithing, {expert}")
    sheet = cogs.sheet("Guard")
    assert [tuple(each.values()) for each in sheet["attributes"]] == [("might", 2), ("wits", -1)]
    known = [tuple(each.values()) for each in sheet["proficiencies"]]
    assert (sheet["npc"], known) == (True, [("locksmithing", False), ("lock", True)])


@pytest.mark.parametrize("game", ["shoes", "cogs"])
def test_npcs_and_their_copies_are_the_gms_and_can_be_hidden(request, sit, game):
    gm, ana = request.getfixturevalue(game), sit("Ana")
    before = ana.stored()
    assert ana.view.campaign.game.npc.kind == f"{game}.npc"
    with pytest.raises(Forbidden):
        ana.send(f"{game}.npc", line="Dog")
    gm.send(f"{game}.npc", line="Lurker: grab 4", hidden=True)
    gm.send("copy", character="Lurker")
    assert ana.stored() == before
    assert gm.sheet("Lurker 2") | {"id": 0, "name": ""} == gm.sheet("Lurker") | {
        "id": 0,
        "name": "",
    }


@pytest.mark.parametrize(("granted", "edge"), [(True, "advantage"), (False, "none")])
def test_advantage_is_asked_for_and_only_the_gm_grants_it(cogs, sit, granted, edge):
    ana = sit("Ana")
    asked = ana.send("cogs.ask", character="Ana", attribute="might", advantage=True)
    (roll,) = ana.view.campaign.play.rolls.values()
    assert asked["text"] == str(request("Ana", roll)) == "Ana asks to roll Might, with advantage."
    assert (asked["wants_advantage"], asked["edge"]) == (True, "none")
    done = cogs.send("cogs.dr", character="Ana", dr=7, advantage=granted)
    assert (done["edge"], done["wild"] is not None) == (edge, granted)


def test_a_player_mends_their_own_attributes_in_public(cogs, sit):
    ana, bo = sit("Ana"), sit("Bo")
    was = cogs.sheet("Ana")
    ana.send("cogs.attribute", character="Ana", name="wits", value=1)
    assert bo.report()["text"] == "Ana's Wits is +1. Ana's player changed it from -1."
    with pytest.raises(Forbidden, match="Only Ana's player"):
        bo.send("cogs.attribute", character="Ana", name="wits", value=-5)
    with pytest.raises(Forbidden, match="Only the GM"):
        ana.send("cogs.proficiency", character="Ana", name="Climbing", expert=True)
    cogs.send("undo")
    assert cogs.sheet("Ana") == was
