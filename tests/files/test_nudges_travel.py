"""Nudges in exports and in recaps."""

import json

import pytest

from allsixes import Error
from allsixes.campaign.registry import read_command
from allsixes.service.files.recap import recap
from allsixes.service.waiting import moves_for_the_gm
from tests.files.moves import as_json, bring, exported, send

GRUB, OGRE, NUDGE, ANSWER = 3, 5, 6, 7


@pytest.fixture
def table(library):
    """Grub's player has answered a nudge, and Mab has yet to."""
    table = library.create("Cliffs", "cogs", {})
    ann = send(table, "seat.add", name="Ann").number
    table.send(read_command("cogs.create", {"name": "Grub"}), ann)
    send(table, "cogs.create", name="Mab")
    send(table, "cogs.create", name="Ogre", npc=True)
    send(table, "nudge", characters=["Grub", "Mab"], say="The rope frays.")
    table.send(read_command("post", {"text": "I jump."}), ann)
    return table


def told(table):
    view = table.view()
    return recap(view, table.history(view))


def test_what_waits_and_what_was_answered_travel(library, table):
    copy = bring(library, exported(table).encode(), "Copy").table
    assert [each["character"] for each in as_json(copy)["waiting"]] == ["Mab"]
    assert [each.number for each in moves_for_the_gm(copy, copy.view())] == [ANSWER]
    send(copy, "undo")
    assert [each["character"] for each in as_json(copy)["waiting"]] == ["Grub", "Mab"]


@pytest.mark.parametrize(
    ("entry", "change", "cause"),
    [
        (NUDGE, {"audience": "gm"}, "whole table"),
        (NUDGE, {"characters": []}, "one or more player characters"),
        (NUDGE, {"characters": [{"id": OGRE, "name": "Ogre"}]}, "player characters"),
        (NUDGE, {"characters": [{"id": 99, "name": "Nobody"}]}, "player characters"),
        (NUDGE, {"say": "x" * 3_000}, "2,000"),
        (ANSWER, {"audience": "players"}, "whole table"),
        (ANSWER, {"characters": [GRUB, GRUB]}, "each once"),
    ],
)
def test_one_that_no_command_would_make_is_refused(library, table, entry, change, cause):
    file = json.loads(exported(table))
    file["entries"][entry - 1]["events"][-1].update(change)
    with pytest.raises(Error, match=f"Entry {entry} .*{cause}"):
        bring(library, file, "Copy")


def test_a_recap_has_only_those_with_words(table):
    send(table, "nudge")
    send(table, "cancel", character="Grub")
    send(table, "nudge", withdraw=True)
    assert told(table).endswith(
        '- "The rope frays." Over to you, Grub and Mab.\n\n> **Grub:**\n> \n> I jump.\n'
    )


def test_a_note_that_is_revealed_after_an_answer_is_still_told_once(table):
    note = send(table, "note", text="The ogre cut it", private=True)
    send(table, "reveal", entry=note.number)
    assert moves_for_the_gm(table, table.view()) == []
    assert told(table).count("The ogre cut it") == 1
