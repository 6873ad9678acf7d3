"""Names are understood in the reader's language, and are stored and exported in English."""

import json

import pytest

from allsixes.errors import Forbidden, Illegal, NotFound
from allsixes.games.shoes.trait_names import CLASSIC_TRAIT, FALLBACK_TRAIT
from allsixes.messages import speaking
from allsixes.service.files import character_file
from allsixes.service.translations import language_of
from tests.made_up_language import made_up

read = made_up().gettext
SIXES = {"vs": 0, "dice": [6, 6, 6, 1, 1, 1]}


def traits(campaign, name="Ana"):
    return {each["name"]: each["level"] for each in campaign.sheet(name)["traits"]}


@pytest.mark.parametrize("typed", [read(FALLBACK_TRAIT), read("do nearly"), FALLBACK_TRAIT])
def test_the_starting_trait_is_rolled_and_called_for_in_the_readers_words(shoes, sit, typed):
    with speaking(made_up()):
        rolled = shoes.send("shoes.roll", character="Ana", trait=typed, vs=1)
        shoes.send("shoes.call", trait=typed, vs=1)
    assert rolled["trait"] == FALLBACK_TRAIT
    assert str(sit().card().headline) == "The GM calls for do nearly anything from Ana and Bo"


def test_a_missed_call_suggests_the_trait_in_the_readers_words(shoes):
    with speaking(made_up()), pytest.raises(NotFound, match=read(FALLBACK_TRAIT)):
        shoes.send("shoes.call", trait=read(FALLBACK_TRAIT) + "x", vs=1)


def test_saving_the_starting_trait_under_its_label_keeps_its_name(shoes):
    label = read(FALLBACK_TRAIT)
    with speaking(made_up()):
        shoes.send("shoes.trait", character="Ana", name=label, rename=label, level=2)
    assert traits(shoes) == {"Clumsy": 3, "Baker": 3, FALLBACK_TRAIT: 2}


@pytest.mark.parametrize("starting", [FALLBACK_TRAIT, CLASSIC_TRAIT])
def test_a_trait_that_is_really_called_as_a_starting_one_reads_is_still_itself(shoes, starting):
    name = read(starting)
    shoes.send("shoes.trait", character="Ana", name=name, level=1)
    with speaking(made_up()):
        shoes.send("shoes.trait", character="Ana", name=name, rename=name, level=2)
        assert traits(shoes)[name] == 2
        shoes.send("shoes.roll", character="Ana", trait="Baker", **SIXES)
        shoes.send("shoes.learn", character="Ana", name=name)
        with pytest.raises(Illegal):
            shoes.send("shoes.dices", character="Ana", name=name, set=1)
    assert len(shoes.sheet("Ana")["traits"]) == 4
    assert traits(shoes) == {"Clumsy": 3, "Baker": 3, FALLBACK_TRAIT: 1, name: 4}


def test_a_character_file_is_the_same_for_every_reader(shoes, sit):
    shoes.send("shoes.roll", character="Ana", trait="do", vs=1, dice=[2], vs_dice=[5])
    gm = sit()
    with speaking(made_up()):
        file = json.loads(character_file.export(gm.table, gm.view, gm.view.find("Ana")))
    assert file["sheet"]["recent_xp"] == [
        {"change": 1, "reason": "failure with do nearly anything"}
    ]


def test_the_gms_seat_goes_by_the_readers_word_for_it(shoes, sit):
    gm, ana, bo = sit(), sit("Ana"), sit("Bo")
    with speaking(made_up()):
        with pytest.raises(Illegal, match=read("already at this table")):
            gm.send("seat.add", name=read("GM"))
        gm.send("assign", character="Bo", seat=read("GM"))
        with pytest.raises(Forbidden, match=f"^{read('GM')} "):
            bo.send("claim", character="Bo")
        ana.send("whisper", text="Psst", seats=[read("GM")])
    assert shoes.sheet("Bo")["player"] == "GM"
    assert str(gm.card().headline) == "Ana's player whispers to GM"


@pytest.mark.parametrize("words", ["{} expert", "{} (expert)", "expert: {}", "expert in {}"])
@pytest.mark.parametrize("wording", [read, str])
def test_an_npcs_line_takes_the_readers_word_for_an_expert(cogs, words, wording):
    with speaking(made_up()):
        cogs.send("cogs.npc", line="Guard: swords, " + wording(words).format("locks"))
    assert cogs.sheet("Guard")["proficiencies"] == [
        {"name": "swords", "expert": False},
        {"name": "locks", "expert": True},
    ]


def test_an_npcs_line_takes_the_readers_and(shoes):
    with speaking(language_of("de")):
        shoes.send("shoes.npc", line="Wolf: Biss 3 und Nase 2")
    assert traits(shoes, "Wolf") == {"Biss": 3, "Nase": 2, FALLBACK_TRAIT: 1}


@pytest.mark.parametrize(
    ("kind", "field", "value", "label"),
    [("cogs.throw", "training", "expert", "expert"), ("page", "kind", "scene", "Scene")],
)
def test_fixed_choices_are_read_in_the_language_and_sent_in_english(
    cogs, sit, kind, field, value, label
):
    view = sit().view
    command = view.commands[kind]
    choices = view.choices(command, command.parameters()[field], None)
    with speaking(made_up()):
        assert {each.value: str(each.label) for each in choices}[value] == read(label)
