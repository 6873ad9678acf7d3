"""A command that is put together wrongly is refused by the name of the field at fault."""

import pytest

from allsixes.errors import Invalid, Missing
from allsixes.games.cogs.attribute_text import read_attributes
from allsixes.messages import speaking


@pytest.mark.parametrize(
    ("entrant", "why"),
    [
        ({}, '"character" is missing'),
        ({"character": "Ana", "bonus": "big"}, '"bonus" takes a whole number'),
        ({"character": "Ana", "luck": 1}, '"entrants" has no "luck"'),
    ],
)
def test_a_fault_in_an_entrant_names_the_entrants_own_field(cogs, entrant, why):
    with pytest.raises(Invalid, match=why):
        cogs.send("cogs.contest", entrants=[{"character": "Bo"}, entrant])


@pytest.mark.parametrize("ref", [None, True, 2.0, ["Ana"]])
def test_a_character_is_a_name_or_an_id(cogs, ref):
    with pytest.raises(Invalid, match='"character" takes a name or an id'):
        cogs.send("cogs.roll", character=ref, dr=7)
    with pytest.raises(Invalid, match='"characters" takes a name or an id'):
        cogs.send("cogs.call", characters=[ref], dr=7)


def test_an_unknown_field_suggests_the_nearest(cogs):
    with pytest.raises(Invalid, match="Did you mean advantage"):
        cogs.send("cogs.roll", character="Ana", dr=7, advantge=True)


def test_the_usual_standing_lets_a_shoes_player_roll_at_once(shoes, sit):
    ana = sit("Ana")
    ana.table.send(ana.table.game.opening[0])
    assert ana.send("shoes.roll", character="Ana", trait="Baker")["opposing"]["pool"] == 2


def test_the_usual_standing_lets_a_cogs_player_roll_at_once(cogs, sit):
    ana = sit("Ana")
    ana.table.send(ana.table.game.opening[0])
    assert ana.send("cogs.roll", character="Ana")["dr"] == 7


@pytest.mark.parametrize("typed", ["wits -1", "wits - 1", "wits \u20131", "wits=\u22121", "wits-1"])
def test_a_typed_penalty_keeps_its_minus(typed):
    assert read_attributes(f"sleight-of-hand + 2, {typed}") == [
        ("sleight-of-hand", "+2"),
        ("wits", "-1"),
    ]


@pytest.mark.parametrize(
    ("kind", "given", "wanted"),
    [
        ("shoes.create", {"name": "Cy"}, ("adjective",)),
        ("shoes.create", {"adjective": "nosy"}, ("profession",)),
        ("shoes.roll", {"character": "Ana", "trait": "Baker"}, ("vs", "against")),
        ("shoes.throw", {"pool": 3}, ("vs",)),
        ("shoes.call", {}, ("vs",)),
        ("cogs.roll", {"character": "Ana"}, ("dr",)),
        ("cogs.call", {}, ("dr",)),
    ],
)
def test_a_refusal_names_the_fields_to_ask_for(request, kind, given, wanted):
    with pytest.raises(Missing) as refusal:
        request.getfixturevalue(kind.partition(".")[0]).send(kind, **given)
    assert refusal.value.fields == wanted


def test_an_answer_with_no_trait_asks_for_one(shoes):
    shoes.send("shoes.call", vs=2)
    with pytest.raises(Missing, match="Say which trait Ana rolls, such as Clumsy") as refusal:
        shoes.send("shoes.answer", character="Ana")
    assert refusal.value.fields == ("trait",)


def test_a_refusal_calls_fields_what_its_reader_does(shoes):
    with pytest.raises(Invalid) as refusal:
        shoes.send("shoes.xp", character="Ana")
    with speaking(fields={"add": "--add", "take": "--take"}):
        assert str(refusal.value) == "Give either --add or --take."
