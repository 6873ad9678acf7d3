import pytest

from allsixes.campaign import reports
from allsixes.campaign.counters import MAX_COUNT
from allsixes.errors import Forbidden, Illegal, Invalid, NotFound, OverLimit


def counters(top, seat, character=None):
    return {c["name"]: c["value"] for c in reports.of_counters(top.table.view(seat), character)}


def test_a_counter_is_set_changed_and_removed_under_its_first_spelling(top):
    top.send("counter", character="Grub", name="Hit Points", set=5)
    hurt = top.send("counter", character="Grub", name="hit points", take=7)
    top.send("counter", name="hit points", add=2)
    assert top.log(top.ann)[hurt]["text"] == "Grub's Hit Points: -2 (-7)."
    assert counters(top, top.ben, top.grub) == {"Hit Points": -2}
    top.send("counter", character="Grub", name="HIT POINTS", set=0)
    assert counters(top, top.ben, top.grub) == {"Hit Points": 0}
    top.send("counter", character="Grub", name="hit points", remove=True)
    assert counters(top, top.ben, top.grub) == {}
    assert counters(top, top.ben) == {"hit points": 2}


def test_a_counter_that_comes_out_of_hiding_does_not_tell_what_it_was(top):
    top.send("counter", name="doom", set=1)
    top.send("counter", name="doom", hidden=True)
    top.send("counter", name="doom", add=40)
    assert counters(top, top.ann) == {}
    shown = top.send("counter", name="doom", add=2, hidden=False)
    assert top.log(top.ann)[shown]["text"] == "doom: 43."


def test_removing_a_hidden_counter_tells_players_nothing(top):
    top.send("counter", name="doom", set=41, hidden=True)
    assert top.send("counter", name="doom", remove=True, hidden=False) not in top.log(top.ann)


def test_a_hidden_npcs_counters_are_hidden(top):
    top.create("Lurker", hidden=True)
    assert top.send("counter", character="Lurker", name="hp", set=9) not in top.log(top.ann)
    top.refused(Illegal, "still hidden", "counter", character="Lurker", name="hp", hidden=False)


def test_bad_changes_to_a_counter(top):
    top.send("counter", name="coins", set=MAX_COUNT)
    top.refused(OverLimit, "can reach", "counter", name="coins", add=1)
    top.refused(NotFound, "Did you mean coins", "counter", name="coin", take=1)
    top.refused(Invalid, "exactly one", "counter", name="coins")
    top.refused(Invalid, "exactly one", "counter", name="coins", set=0, add=1)
    top.refused(Forbidden, "Only the GM", "counter", top.ann, name="coins", take=1)


def test_notes_narration_and_chat_say_who_spoke(top):
    said = [
        top.send("note", text=" [b]one[/b]\r\ntwo "),
        top.send("narrate", text="Rain."),
        top.send("chat", top.ann, text="Hi"),
    ]
    texts = [top.log(top.ben)[number]["text"] for number in said]
    assert texts == ['Note: "[b]one[/b]\ntwo"', 'GM narrates: "Rain."', 'Ann: "Hi"']


@pytest.mark.parametrize("kind", ["note", "narrate", "chat"])
def test_text_has_limits(top, kind):
    longest = top.send(kind, text="x" * 2000)
    assert "x" * 2000 in top.log()[longest]["text"]
    top.refused(OverLimit, "2,000 characters", kind, text="x" * 2001)
    top.refused(Invalid, "no text", kind, text=" \n")


def test_a_clock_stays_within_its_limits(top):
    def told(**fields):
        entry = top.send("counter", name="alarm", **fields)
        return top.log()[entry]["text"]

    assert told(max=6) == "alarm: 0/6."
    assert told(add=9) == "alarm: 6/6 (+6)."
    assert told(max=4) == "alarm: 4/4 (-2)."
    assert told(take=5) == "alarm: 0/4 (-4)."
    assert str(top.table.view(top.ann).counters(None).rows[0].value) == "0/4"
    top.refused(OverLimit, "runs from 0 to 4, so it can't be 5", "counter", name="alarm", set=5)
    top.refused(OverLimit, "at least 0", "counter", name="alarm", max=-1)
    top.refused(NotFound, "no counter", "counter", name="other", max=0)
    assert told(max=0, take=2) == "alarm: -2 (-2)."


def test_a_player_changes_only_the_value_of_a_counter_that_is_opened_to_them(top):
    hp = {"character": "Grub", "name": "hp"}
    opened = top.send("counter", **hp, set=5, players=True)
    assert top.log(top.ben)[opened]["text"] == "Grub's hp: 5. Grub's player can change it."
    top.send("counter", top.ann, **hp, take=2)
    mine = top.send("counter", top.ann, name="hp", add=1)
    assert counters(top, top.ben, top.grub) == {"hp": 4}
    top.refused(Forbidden, "Only Grub's player", "counter", top.ben, **hp, take=1)
    top.refused(Forbidden, "only their own", "undo", top.ben, entry=mine)
    top.refused(Forbidden, "only their own", "undo", top.ann, entry=opened)
    for field, value in {"remove": True, "hidden": False, "max": 0, "players": False}.items():
        top.refused(Forbidden, f'set "{field}"', "counter", top.ann, **hp, **{field: value})
    top.refused(NotFound, "no counter", "counter", top.ann, character="Grub", name="gold", set=9)
    top.send("undo", top.ann)
    assert counters(top, top.ben, top.grub) == {"hp": 3}
    top.send("counter", **hp, players=False)
    top.refused(Forbidden, "Only the GM can change hp", "counter", top.ann, **hp, add=1)
    top.refused(Illegal, "nothing that can be undone", "undo", top.ann)


def test_any_player_changes_an_open_counter_of_the_table(top):
    top.send("counter", name="torches", set=6, players=True)
    top.send("counter", top.ann, name="torches", take=1)
    top.send("counter", top.ben, name="torches", take=1)
    assert counters(top, top.ann) == {"torches": 4}


@pytest.mark.parametrize("owner", [{}, {"character": "Grub"}])
def test_to_a_player_a_hidden_counter_is_a_missing_one(top, owner):
    def refusals():
        return [
            top.refused(NotFound, "no counter", "counter", top.ann, name=name, **whose, **{how: 1})
            for name in ("doom", "dooms")
            for how in ("set", "add", "take")
            for whose in ({}, owner)
        ]

    missing = refusals()
    top.send("counter", name="doom", set=1, hidden=True, players=True, **owner)
    assert refusals() == missing
