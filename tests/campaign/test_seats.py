from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from allsixes.campaign.registry import all_commands, read_command
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Forbidden, Illegal, NotFound
from allsixes.service.library import Library


def test_the_commands_open_to_players_are_these():
    assert {kind for kind, command in all_commands().items() if command.for_players} == {
        *("chat", "roll", "rename", "describe", "cancel", "claim", "undo", "counter"),
        *("page", "show", "move_page", "put_away", "draw", "surprise", "picture"),
        *("post", "mend", "whisper", "pause"),
        "cogs.attribute",
        *(f"{game}.{v}" for game in ("shoes", "cogs") for v in ("create", "roll", "ask", "answer")),
        *(f"shoes.{verb}" for verb in ("learn", "decline", "look", "fumble", "stand")),
    }


@pytest.mark.parametrize(
    ("field", "value"), [("vs", 0), ("secret", True), ("hidden", True), ("vs_dice", [1])]
)
def test_a_player_cannot_set_the_gms_side_of_a_roll(top, field, value):
    fields = {"character": "Grub", "trait": "cook", field: value}
    top.refused(Forbidden, f'Only the GM can set "{field}"', "shoes.roll", top.ann, **fields)


def test_a_player_acts_only_for_their_own_character(top):
    top.refused(Forbidden, "Grub's player", "rename", top.ben, character="Grub", name="Fool")
    top.send("rename", top.ann, character="Grub", name="Grubb")
    assert top.sheet(top.grub)["name"] == "Grubb"


def test_real_dice_need_the_gms_leave(top):
    top.refused(Forbidden, "real dice", "roll", top.ann, expression="d6", dice=[6])
    top.send("real_dice", allowed=True)
    roll = top.send("roll", top.ann, expression="d6", dice=[6])
    assert (top.log()[roll]["total"], top.log()[roll]["dice_from"]) == (6, ["typed"])


def test_a_removed_seat_cannot_act_and_its_character_can_be_claimed(top):
    top.refused(Forbidden, "Ann already plays", "claim", top.ben, character="Grub")
    top.send("seat.remove", seat="ann")
    top.refused(Forbidden, "no seat", "chat", top.ann, text="hello?")
    top.send("claim", top.ben, character="Grub")
    assert top.sheet("Grub")["player"] == "Ben"
    assert top.log()[top.grub]["by"] == "Ann"


def test_the_gm_hands_characters_over(top):
    top.send("assign", character="Grub", seat="Ben")
    top.refused(Forbidden, "Grub's player", "describe", top.ann, character="Grub", details="x")
    top.send("assign", character="Grub")
    assert top.sheet("Grub")["player"] is None


def test_bad_seating(top):
    top.create("Ogre", npc=True)
    top.refused(Forbidden, "an NPC", "claim", top.ann, character="Ogre")
    top.refused(Illegal, "Ann is already at", "seat.add", name="ANN")
    top.refused(Illegal, "GM's seat", "seat.remove", seat="GM")
    top.refused(NotFound, "no longer", "assign", character="Grub", seat=99)
    top.refused(Forbidden, "no seat", "chat", ONLOOKER.id, text="hello")


def test_a_player_withdraws_their_own_request_but_not_the_gms_call(top):
    top.send("shoes.ask", top.ann, character="Grub", trait="cook")
    top.send("shoes.call", characters=["Grub"], vs=2)
    top.send("cancel", top.ann, character="Grub")
    assert [offer.kind for offer in top.table.view().pending] == ["shoes.answer"]
    top.refused(Forbidden, "Only the GM", "cancel", top.ann, character="Grub")


def test_retiring_waits_for_the_roll_and_keeps_the_sheet(top):
    top.fail("Grub")
    top.send("shoes.call", characters=["Grub"], vs=2)
    top.refused(Illegal, "A roll is waiting", "retire", character="Grub")
    top.send("cancel", character="Grub")
    top.send("retire", character="Grub")
    top.refused(Illegal, "has retired", "shoes.xp", character="Grub", add=1)
    top.send("retire", character="Grub", back=True)
    assert (top.sheet("Grub")["retired"], top.sheet("Grub")["xp"]) == (False, 1)


def test_a_repeated_request_gets_its_first_answer_even_after_a_restart(top, db):
    roll = read_command("roll", {"expression": "20d100"})
    with ThreadPoolExecutor(4) as pool:
        taps = pool.map(lambda _: top.table.send(roll, top.ann, request="tap")[0], range(8))
        (first,) = set(taps)
    with closing(Library(db)) as library:
        entry, view = library.open("Cellar").send(roll, top.ann, request="tap")
    assert (entry, view.number) == (first, first.number)
    assert top.table.send(roll, top.ben, request="tap")[0].number == first.number + 1


def test_a_refusal_does_not_use_up_a_request_id(top):
    claim = read_command("claim", {"character": "Pip"})
    with pytest.raises(NotFound):
        top.table.send(claim, top.ann, request="tap")
    top.create("Pip")
    top.table.send(claim, top.ann, request="tap")
    assert top.sheet("Pip")["player"] == "Ann"


def test_a_repeated_request_keeps_the_gms_half_back(top):
    top.send("shoes.standing", vs=3, hidden=True)
    roll = read_command("shoes.roll", {"character": "Grub", "trait": "cook"})
    first, again = (top.table.send(roll, top.ann, request="tap")[0] for _ in range(2))
    assert again == first
    assert not again.secret
    assert top.log()[first.number]["secret"]


def test_an_empty_request_id_is_no_request_id(db):
    with closing(Library(db)) as library:
        table, note = library.create("Empty", "cogs", {}), read_command("note", {"text": "a"})
        assert [table.send(note, request="")[0].number for _ in range(2)] == [2, 3]
