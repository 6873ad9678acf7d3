import json

import pytest

from allsixes.campaign.state import GM
from allsixes.errors import Forbidden, Illegal, Invalid
from allsixes.service.files import character_file
from tests.files.moves import as_json, bring, exported, sheets


def names(top, seat=GM.id):
    return [member.name for member in top.table.view(seat).campaign.cast.on_stage]


def test_a_copy_of_a_player_character_is_an_npc_with_no_past(top):
    top.send("describe", character="Grub", details="Floury")
    top.send("shoes.dices", character="Grub", name="flour", set=2)
    top.send("counter", character="Grub", name="hp", set=3, max=9)
    top.fail("Grub")
    top.send("shoes.look", character="Grub", always=True)
    top.send("shoes.call", characters=["Grub"], vs=1)
    waiting = top.table.view().pending
    made = top.send("copy", character="Grub")
    was, copy = top.sheet("Grub"), top.sheet("Grub 2", top.ben)
    for part in ("details", "traits", "dices", "counters"):
        assert copy[part] == was[part]
    assert (was["xp"], copy["xp"], copy["recent_xp"], copy["offers"]) == (1, 0, [], [])
    assert (copy["npc"], copy["player"]) == (True, None)
    assert top.table.view().pending == waiting
    top.send("undo", entry=made)
    assert names(top) == ["Grub", "Mott"]
    assert len(top.table.view().campaign.counters) == 1


def test_copies_are_numbered(top):
    top.send("shoes.npc", line="Guard")
    top.send("shoes.npc", line="x" * 80)
    top.send("copy", character="Guard")
    top.send("retire", character="Guard 2")
    for original in ("Guard", "Guard 2", "x" * 80):
        top.send("copy", character=original)
    top.send("copy", character="Guard", name="Sergeant")
    assert names(top)[4:] == ["Guard 3", "Guard 4", "x" * 78 + " 2", "Sergeant"]
    top.refused(Illegal, "already a character called Mott", "copy", character="Guard", name="mott")
    top.refused(Forbidden, "Only the GM", "copy", top.ann, character="Grub")


def test_a_copy_tells_nothing_of_hidden_npcs_or_counters(top):
    top.send("shoes.npc", line="Guard")
    top.send("shoes.npc", line="Guard 2: ambush 4", hidden=True)
    top.send("counter", character="Guard", name="bribe", set=5, hidden=True)
    made = top.send("copy", character="Guard")
    assert names(top, top.ann) == ["Grub", "Mott", "Guard", "Guard 2"]
    assert "bribe" not in repr(top.log(top.ann))
    assert top.sheet(made, top.ann)["counters"] == []
    assert [(c["name"], c["hidden"]) for c in top.sheet(made)["counters"]] == [("bribe", True)]


def test_an_npc_off_stage_can_still_be_named(top):
    top.send("shoes.npc", line="Dog: bite 3")
    off = top.send("stage", character="Dog", off=True)
    assert top.log(top.ann)[off]["text"] == "Dog goes off stage."
    top.send("copy", character="Dog")
    top.send("shoes.roll", character="Dog", trait="bite", vs=1)
    assert names(top, top.ann) == ["Grub", "Mott"]
    top.refused(Illegal, "already off stage", "stage", character="Dog", off=True)
    top.send("stage", character="Dog")
    assert names(top, top.ann) == ["Grub", "Mott", "Dog"]
    top.refused(Illegal, "already on stage", "stage", character="Dog")
    top.refused(Illegal, "only NPCs", "stage", character="Grub", off=True)
    top.refused(Forbidden, "Only the GM", "stage", top.ann, character="Dog", off=True)


def test_the_stage_is_in_the_way_only_of_undoing_the_npc_itself(top):
    made = top.send("shoes.npc", line="Dog: cook 3")
    rolled = top.fail("Dog")
    off = top.send("stage", character="Dog", off=True)
    top.send("undo", entry=rolled)
    top.refused(Illegal, "Dog goes off stage", "undo", entry=made)
    top.send("rename", character="Dog", name="Rex")
    top.send("undo", entry=off)
    assert names(top) == names(top, top.ann) == ["Grub", "Mott", "Rex"]


def test_a_hidden_npc_goes_off_stage_unseen_and_is_revealed_there(top):
    top.send("shoes.npc", line="Lurker", hidden=True)
    off = top.send("stage", character="Lurker", off=True)
    assert off not in top.log(top.ann)
    top.refused(Illegal, "Reveal the NPC first", "reveal", entry=off)
    top.send("reveal", character="Lurker")
    assert top.sheet("Lurker", top.ann)["off_stage"]
    top.refused(Illegal, "depends on it", "undo", entry=off)


@pytest.fixture
def dog(top):
    top.send("shoes.npc", line="Dog: bite 3")
    top.send("stage", character="Dog", off=True)
    top.send("counter", character="Dog", name="hp", set=2, max=6, players=True)


@pytest.mark.usefixtures("dog")
def test_exports_and_character_files_carry_it_all(top):
    top.send("copy", character="Dog")
    again = bring(top.library, exported(top.table).encode(), "Again").table
    assert sheets(again) == sheets(top.table)
    assert as_json(again)["log"][1:] == as_json(top.table)["log"][1:]
    view = top.table.view()
    file = character_file.export(top.table, view, view.find("Dog")).encode()
    (brought,) = sheets(bring(top.library, file, "Kennel").table)
    assert brought | {"id": 0} == top.sheet("Dog") | {"id": 0}
    assert brought["counters"] == [
        {"name": "hp", "value": 2, "hidden": False, "max": 6, "players": True}
    ]


@pytest.mark.usefixtures("dog")
@pytest.mark.parametrize(
    ("entry", "change", "why"),
    [
        (-1, lambda event: event["counter"].update(max=1), "outside its limits"),
        (-1, lambda event: event["counter"].update(max=0, value=0), "outside its limits"),
        (-2, lambda event: event["who"].update(id=4), "isn't an NPC"),
        (-2, lambda event: event["who"].update(id=99), "doesn't fit"),
        (-2, lambda event: event.update(audience="gm"), "wrong audience"),
    ],
)
def test_an_export_that_no_command_would_write_is_refused(top, entry, change, why):
    file = json.loads(exported(top.table))
    change(file["entries"][entry]["events"][0])
    with pytest.raises(Invalid, match=why):
        bring(top.library, file, "Edited")
