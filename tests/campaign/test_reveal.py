import pytest

from allsixes.errors import Forbidden, Illegal, Invalid, NotFound


def test_a_secret_roll_pays_once_and_only_when_it_is_revealed(top):
    roll = top.fail("Grub", secret=True)
    assert roll not in top.log(top.ann)
    assert (top.log()[roll]["secret"], top.sheet("Grub")["xp"]) == (True, 0)
    reveal = top.send("reveal", entry=roll)
    assert top.log(top.ann)[reveal]["dice"] == [2, 2, 3]
    assert (top.log()[roll]["secret"], top.sheet("Grub", top.ann)["xp"]) == (False, 1)
    top.refused(Illegal, "already knows", "reveal", entry=roll)


def test_a_hidden_pool_is_told_when_its_roll_is_revealed(top):
    roll = top.fail("Grub", hidden=True)
    assert top.log()[roll]["opposing"]["dice"] == [5]
    assert not (top.log(top.ann)[roll]["opposing"] or {}).get("dice")
    reveal = top.send("reveal", entry=roll)
    assert top.log(top.ann)[reveal]["opposing"]["dice"] == [5]
    assert top.sheet("Grub")["xp"] == 1


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("note", {"text": "a trapdoor", "private": True}),
        ("roll", {"expression": "d6 # trapdoor", "secret": True}),
        ("counter", {"name": "trapdoor", "set": 3, "hidden": True}),
        (
            "shoes.create",
            {"name": "trapdoor", "adjective": "a", "profession": "b", "hidden": True},
        ),
    ],
)
def test_an_entry_is_the_gms_alone_until_it_is_revealed(top, kind, fields):
    entry = top.send(kind, **fields)
    assert "trapdoor" not in str(top.log(top.ann))
    top.refused(Forbidden, "Only the GM", "reveal", top.ann, entry=entry)
    reveal = top.send("reveal", entry=entry)
    assert "trapdoor" in top.log(top.ann)[reveal]["text"]


def test_an_npc_is_revealed_as_it_stands_without_its_old_name(top):
    top.create("The Traitor", hidden=True)
    top.send("shoes.xp", character="The Traitor", add=4)
    top.send("rename", character="The Traitor", name="Butler")
    top.send("reveal", character="Butler")
    assert top.sheet("Butler", top.ann) | {"gm_notes": ""} == top.sheet("Butler")
    assert "Traitor" not in str(top.log(top.ann))


def test_a_hidden_npcs_roll_waits_for_the_npc(top):
    top.create("Lurker", hidden=True)
    roll = top.fail("Lurker")
    top.refused(Illegal, "Reveal the NPC first", "reveal", entry=roll)


def test_a_player_cannot_find_a_hidden_npc_by_guessing(top):
    missing = top.refused(NotFound, "no character", "claim", top.ann, character="Lurker")
    lurker = top.create("Lurker", hidden=True)
    assert top.refused(NotFound, "no character", "claim", top.ann, character="Lurker") == missing
    top.refused(NotFound, "no character", "claim", top.ann, character=lurker)
    made = top.create("Lurker", top.ann)
    assert top.sheet("Lurker")["id"] == made
    assert top.sheet(lurker)["name"] == "Lurker (NPC 1)"
    assert "NPC" not in top.log(top.ann)[made]["text"]


def test_what_cannot_be_revealed(top):
    note = top.send("note", text="a trap", private=True)
    top.send("undo")
    top.refused(Illegal, "was undone", "reveal", entry=note)
    top.refused(Illegal, "already knows", "reveal", entry=top.grub)
    top.refused(Illegal, "isn't hidden", "reveal", character="Grub")
    top.refused(NotFound, "no entry 99", "reveal", entry=99)
    top.refused(Invalid, "either", "reveal")
    top.refused(Invalid, "either", "reveal", entry=note, character="Grub")
    standing = top.send("shoes.standing", vs=3, hidden=True)
    top.send("shoes.standing", vs=4, hidden=True)
    top.refused(Illegal, "no longer stands", "reveal", entry=standing)
