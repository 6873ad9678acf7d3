"""Over to you: what a nudge waits for, in each game, and what the GM hears of it."""

import pytest

from allsixes.campaign import reports
from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Forbidden, Illegal, Invalid
from allsixes.service.waiting import answers_a_nudge, moves_for_the_gm


def answered(top, seat=GM.id):
    moves = moves_for_the_gm(top.table, top.table.view(seat))
    return [each.number for each in moves if answers_a_nudge(each)]


def nudged(top, seat=GM.id):
    view = top.table.view(seat)
    return [view.campaign.cast[each.character].name for each in view.pending if each.kind == "post"]


def stored(top, number):
    entries = top.table.history(top.table.view(), whole=True)
    return [event.stored_as for each in entries if each.number == number for event in each.events]


@pytest.fixture
def cogs(top):
    top.table = top.library.create("Cliffs", "cogs", {})
    top.ann, top.ben = (top.send("seat.add", name=name) for name in ("Ann", "Ben"))
    top.grub = top.send("cogs.create", top.ann, name="Grub")
    top.mott = top.send("cogs.create", top.ben, name="Mott")
    return top


def test_it_is_public_and_waits_after_the_games_own(top):
    entry = top.send("nudge", characters=["Grub", "Mott"], say="Well?")
    top.send("shoes.call", characters=["Mott"], vs=2)
    for seat in (GM.id, top.ann, ONLOOKER.id):
        assert top.log(seat)[entry]["text"] == 'Over to you, Grub and Mott. "Well?"'
        call, grub, mott = reports.of_waiting(top.table.view(seat))
        assert (call["command"], mott["character"]) == ("shoes.answer", "Mott")
        assert grub == {
            "id": entry,
            "command": "post",
            "character": "Grub",
            "for_gm": False,
            "optional": False,
            "text": 'Over to you, Grub: "Well?"',
        }
    view = top.table.view(top.ann)
    assert [view.answers(each) for each in view.pending] == [False, True, False]


def test_with_no_names_it_is_for_those_who_have_a_player_if_any_has(top):
    top.create("Spare")
    top.create("Ogre", npc=True)
    top.send("nudge")
    assert nudged(top) == ["Grub", "Mott"]
    for name in ("Grub", "Mott"):
        top.send("assign", character=name)
    top.send("nudge")
    assert nudged(top) == ["Grub", "Mott", "Spare"]


def test_refusals(top):
    top.create("Ogre", npc=True)
    top.send("retire", character="Mott")
    top.refused(Forbidden, "Only the GM", "nudge", top.ann)
    top.refused(Illegal, "Ogre is an NPC", "nudge", characters=["Grub", "Ogre"])
    top.refused(Illegal, "Mott has retired", "nudge", characters=["Mott"])
    top.refused(Illegal, "No nudge is waiting", "nudge", withdraw=True)
    top.refused(Illegal, "waiting for Grub", "nudge", characters=["Grub"], withdraw=True)
    top.send("nudge")
    top.refused(Invalid, "takes no words", "nudge", say="Never mind", withdraw=True)
    top.refused(Forbidden, "Only the GM can withdraw", "cancel", top.ann, character="Grub")


def test_a_new_one_replaces_the_last_and_undoing_it_brings_that_back(top):
    first = top.send("nudge", say="Well?")
    second = top.send("nudge", characters=["Grub"], say="Hurry.")

    def waiting():
        return {c: (n.entry, n.say) for c, n in top.table.view().campaign.story.nudges.items()}

    assert waiting() == {top.grub: (second, "Hurry."), top.mott: (first, "Well?")}
    top.send("undo")
    assert waiting() == {top.grub: (first, "Well?"), top.mott: (first, "Well?")}


def test_the_gm_withdraws_some_or_all_and_cancel_takes_a_roll_first(top):
    top.send("nudge")
    entry = top.send("nudge", characters=["Mott"], withdraw=True)
    assert top.log(top.ben)[entry]["text"] == "The GM no longer waits for Mott."
    assert top.log()[entry]["withdrawn"]
    top.send("shoes.call", characters=["Grub"], vs=2)
    top.send("cancel", character="Grub")
    assert nudged(top) == ["Grub"]
    top.send("cancel", character="Grub")
    assert top.table.view().pending == []
    top.send("nudge")
    top.send("nudge", withdraw=True)
    assert nudged(top) == []


ANSWERS = [
    ("post", {"text": "I run."}),
    ("roll", {"expression": "1d6"}),
    ("draw", {"page": "Oracle"}),
    ("shoes.ask", {"character": "Grub", "trait": "cook"}),
    ("shoes.roll", {"character": "Grub", "trait": "cook"}),
    ("shoes.roll", {"character": "Grub", "trait": "cook", "against": "Mott"}),
    ("shoes.answer", {"character": "Grub", "trait": "cook"}),
]


def test_a_players_post_or_roll_ends_it_until_that_is_undone(top):
    top.send("page", title="Oracle", kind="table", text="Yes\nNo")
    top.send("show", page="Oracle")
    top.send("shoes.standing", vs=2, hidden=True)
    top.send("nudge")
    top.send("shoes.call", vs=1)
    for kind, fields in ANSWERS:
        entry = top.send(kind, top.ann, **fields)
        assert nudged(top) == nudged(top, top.ben) == ["Mott"], kind
        assert answered(top) == [entry]
        top.send("undo", entry=entry)
        assert (nudged(top), answered(top)) == (["Grub", "Mott"], [])


def test_the_gm_can_answer_for_them_and_isnt_told_of_that(top):
    top.create("Ogre", npc=True)
    top.send("nudge")
    duel = {"character": "Ogre", "trait": "cook", "against": "Grub", "against_trait": "sly"}
    for kind, fields in (
        ("post", {"text": "I run.", "character": "Grub"}),
        ("shoes.roll", {"character": "Grub", "trait": "cook", "vs": 1}),
        ("shoes.roll", duel),
    ):
        top.send(kind, **fields)
        assert (nudged(top), answered(top)) == (["Mott"], []), fields
        top.send("undo")


def test_nothing_else_ends_it_or_is_stored_for_it(top):
    top.create("Ogre", npc=True)
    top.send("shoes.ask", top.ann, character="Grub", trait="cook")
    top.send("nudge")
    for seat, kind, fields in (
        (GM.id, "shoes.oppose", {"character": "Grub", "vs": 1}),
        (top.ann, "chat", {"text": "Thinking"}),
        (top.ann, "whisper", {"text": "Psst"}),
        (top.ann, "describe", {"character": "Grub", "details": "Tall"}),
        (top.ann, "rename", {"character": "Grub", "name": "GRUB"}),
        (top.ann, "shoes.look", {"character": "Grub", "always": False}),
        (GM.id, "shoes.xp", {"character": "Grub", "add": 1}),
        (GM.id, "shoes.roll", {"character": "Grub", "trait": "cook", "vs": 1, "secret": True}),
        (GM.id, "reveal", {}),
        (GM.id, "shoes.call", {"vs": 1}),
        (GM.id, "shoes.roll", {"character": "Ogre", "trait": "cook", "against": "Mott"}),
        (GM.id, "post", {"text": "Rain, for [[1d6]] days."}),
        (GM.id, "roll", {"expression": "1d6"}),
    ):
        last = {"entry": top.table.view().number} if kind == "reveal" else {}
        entry = top.send(kind, seat, **fields | last)
        assert "nudge_answered" not in stored(top, entry), kind
    assert nudged(top, top.ben) == ["GRUB", "Mott"]


def test_a_post_answers_for_one_of_a_players_characters_and_free_dice_for_all(top):
    top.create("Pip", top.ann)
    top.send("nudge")
    top.send("post", top.ann, text="I take [[1d6]] pies.", character="Pip")
    assert nudged(top) == ["Grub", "Mott"]
    top.send("nudge")
    top.send("roll", top.ann, expression="1d6")
    assert nudged(top) == ["Mott"]


def test_cogs_rolls_end_it(cogs):
    contest = {"entrants": [{"character": "Grub"}, {"character": "Mott"}]}
    cogs.send("nudge")
    cogs.send("cogs.attribute", cogs.ann, character="Grub", name="wits", value=1)
    cogs.send("cogs.contest", **contest, secret=True)
    cogs.send("cogs.contest", **contest, wait=True)
    assert nudged(cogs) == ["Grub", "Mott"]
    cogs.send("cogs.answer", cogs.ann, character="Grub")
    assert nudged(cogs) == ["Mott"]
    cogs.send("nudge")
    cogs.send("cogs.answer", character="Mott")
    assert nudged(cogs) == ["Grub"]
    cogs.send("cogs.ask", cogs.ann, character="Grub")
    assert nudged(cogs) == []
    cogs.send("nudge")
    cogs.send("cogs.contest", **contest)
    assert nudged(cogs) == []


def test_an_answer_reads_and_undoes_as_it_would_with_no_nudge(top):
    plain = top.fail("Grub")
    before = top.log()[plain]
    top.send("undo")
    nudge = top.send("nudge")
    answer = top.fail("Grub")
    assert stored(top, answer) == [*stored(top, plain), "nudge_answered"]
    after = top.log()[answer]
    assert {key for key in before | after if before[key] != after[key]} <= {
        "entry",
        "at",
        "roll_id",
    }
    top.send("undo", entry=nudge)
    assert (nudged(top), top.sheet("Grub")["xp"]) == ([], 1)


def test_it_never_waits_on_someone_who_is_out_of_play(top):
    top.send("nudge")
    top.send("retire", character="Grub")
    back = top.send("retire", character="Grub", back=True)
    assert nudged(top) == ["Mott"]
    spare = top.create("Spare")
    top.send("nudge", characters=["Grub", "Spare"])
    top.send("undo", entry=back)
    top.send("undo", entry=spare)
    assert nudged(top) == nudged(top, top.ann) == ["Mott"]


def test_the_gm_is_told_of_answers_until_playing_on_in_sight_of_the_table(top):
    top.send("nudge")
    answers = [
        top.send("post", top.ann, text="I run."),
        top.send("roll", top.ben, expression="1d6"),
    ]
    top.send("post", top.ann, text="And run.")
    top.send("chat", text="Reading it now")
    top.send("note", text="They ran", private=True)
    top.send("page", title="Next", kind="scene")
    assert answered(top) == answers
    assert top.table.view().pending == answered(top, top.ann) == []
    heard = top.send("narrate", text="The floor gives way.")
    assert answered(top) == []
    more = top.send("narrate", text="You fall.")
    assert stored(top, heard) == stored(top, more) == ["said"]
    top.send("undo", entry=heard)
    assert answered(top) == []
    top.send("undo", entry=more)
    assert answered(top) == answers
