from contextlib import closing

import pytest

from allsixes.campaign import reports
from allsixes.campaign.state import GM
from allsixes.errors import Forbidden, Illegal, NotFound
from allsixes.service import replay
from allsixes.service.library import Library
from allsixes.store import snapshots
from allsixes.store.log import Log


def test_an_undone_roll_stays_in_the_log_and_its_xp_goes(top):
    roll = top.fail("Grub")
    assert top.sheet("Grub")["xp"] == 1
    undo = top.send("undo")
    assert top.sheet("Grub")["xp"] == 0
    log = top.log(top.ben)
    assert (log[roll]["undone"], log[roll]["dice"]) == (True, [2, 2, 3])
    assert log[undo]["target"] == roll
    assert log[undo]["text"] == f"Entry {roll} is undone. (Grub fails)"


def test_an_undo_holds_no_more_of_a_hidden_roll_than_players_saw(top):
    roll = top.fail("Grub", hidden=True)
    top.send("undo")
    theirs, undo = top.table.log(top.table.view(top.ann), 2)
    assert [event.retracted in theirs.events for event in undo.events] == [True]
    assert top.log()[undo.number] == top.log(top.ann)[undo.number]
    assert top.log()[undo.number]["text"] == f"Entry {roll} is undone. (Grub fails)"


def test_each_audience_is_reminded_of_its_own_headline(top):
    top.send("counter", name="torches", set=3)
    entry = top.send("counter", name="torches", set=9, hidden=True)
    undo = top.send("undo")
    assert [top.log(seat)[undo]["text"] for seat in (GM.id, top.ann)] == [
        f"Entry {entry} is undone. (torches: 9)",
        f"Entry {entry} is undone. (torches is no longer counted)",
    ]


def test_repeated_undo_walks_back_past_chat_and_stops_at_the_seats(top):
    roll = top.fail("Grub")
    top.send("chat", top.ann, text="oops")
    undos = [top.send("undo") for _ in range(3)]
    assert [top.log()[number]["target"] for number in undos] == [roll, top.mott, top.grub]
    top.refused(Illegal, "nothing that can be undone", "undo")


def test_other_characters_entries_are_not_in_the_way(top):
    roll = top.fail("Grub")
    top.fail("Mott")
    top.send("undo", entry=roll)
    assert (top.sheet("Grub")["xp"], top.sheet("Mott")["xp"]) == (0, 1)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("shoes.xp", {"character": "Grub", "take": 1}),
        ("counter", {"character": "Grub", "name": "hp", "set": 3}),
        ("shoes.call", {"vs": 2}),
    ],
)
def test_the_refusal_names_the_entry_in_the_way(top, kind, fields):
    roll = top.fail("Grub")
    later = top.send(kind, **fields)
    top.refused(Illegal, rf"because entry {later} \(.+\) depends", "undo", entry=roll)
    top.send("undo", entry=later)
    top.send("undo", entry=roll)
    assert top.sheet("Grub")["xp"] == 0


def test_a_change_of_rules_is_in_the_way_only_of_a_change_to_the_same_rule(top):
    narration, roll = top.send("narrate", text="It rains."), top.fail("Grub")
    ties, level = (
        top.send("rules", rules=each) for each in ({"ties": "twist"}, {"start_level": 2})
    )
    later = top.send("rules", rules={"ties": "fail"})
    top.refused(Illegal, f"because entry {later} ", "undo", entry=ties)
    for entry in (narration, roll, level):
        top.send("undo", entry=entry)
    assert (top.sheet("Grub")["xp"], top.table.view().campaign.rules["start_level"]) == (0, 3)


@pytest.mark.parametrize("guess", ["Dracula", "Renfield"])
def test_a_player_undoes_a_rename_whatever_a_hidden_npc_is_called(top, guess):
    npc = top.create("Dracula", hidden=True)
    rename = top.send("rename", top.ann, character="Grub", name=guess)
    top.send("shoes.xp", character=npc, add=1)
    heir = top.create("Grub", hidden=True)
    top.send("undo", top.ann, entry=rename)
    names = [top.sheet(each)["name"] for each in (top.grub, npc, heir)]
    assert names == ["Grub", "Dracula", "Grub (NPC 1)"]


def test_undoing_a_rename_cannot_make_two_characters_share_a_name(top):
    rename = top.send("rename", character="Grub", name="Grubb")
    heir = top.create("grub")
    top.refused(Illegal, f"entry {heir}", "undo", entry=rename)


def test_what_is_outside_undo(top):
    chat = top.send("chat", text="hello")
    note = top.send("note", text="a trap", private=True)
    reveal = top.send("reveal", entry=note)
    roll = top.fail("Grub")
    undo = top.send("undo")
    for entry in (1, top.ann, chat, reveal, undo):
        top.refused(Illegal, "always stand", "undo", entry=entry)
    top.refused(Illegal, f"entry {reveal}", "undo", entry=note)
    top.refused(Illegal, "already undone", "undo", entry=roll)
    top.refused(NotFound, "no entry 99", "undo", entry=99)


def test_undoing_a_claimed_character_leaves_no_claim_behind(top):
    seats = top.table.view().campaign.cast.seats
    made = top.create("Pip")
    top.send("claim", top.ann, character="Pip")
    top.send("undo", entry=made)
    assert top.table.view().campaign.cast.seats == seats


def test_a_player_undoes_their_own_new_trait_but_not_the_throw(top):
    top.send("real_dice", allowed=True)
    top.send("shoes.standing", vs=0)
    roll = top.send("shoes.roll", top.ann, character="Grub", trait="do", dice=[6, 1])
    before = top.sheet("Grub")
    learned = top.send("shoes.learn", top.ann, character="Grub", name="clmbing")
    top.refused(Forbidden, "only their own", "undo", top.ben, entry=learned)
    top.send("undo", top.ann)
    assert top.sheet("Grub") == before
    top.refused(Forbidden, "only their own", "undo", top.ann, entry=roll)
    top.refused(Illegal, "nothing that can be undone", "undo", top.ann)


def test_a_players_undo_says_nothing_of_a_secret_entry(top):
    edit = top.send("describe", top.ann, character="Grub", details="tall")
    secret = top.fail("Grub", secret=True)
    top.refused(NotFound, f"^There is no entry {secret}.$", "undo", top.ann, entry=secret)
    top.send("undo", top.ann, entry=edit)
    undo = top.send("undo", entry=secret)
    assert not {secret, undo} & set(top.log(top.ann))


def test_undo_beyond_the_kept_states_is_seen_by_every_reader(top, db):
    first, second = top.fail("Grub"), top.fail("Mott")
    top.send("undo", entry=second)
    for _ in range(replay.RECENT + 5):
        top.send("counter", name="turns", add=1)
    with closing(Library(db)) as other, closing(Library(db)) as later:
        beside = other.open("Cellar")
        top.send("undo", entry=first)
        assert beside.view() == later.open("Cellar").view() == top.table.view()
    assert (top.sheet("Grub")["xp"], top.sheet("Mott")["xp"]) == (0, 0)
    assert reports.of_counters(top.table.view(), None)[0]["value"] == replay.RECENT + 5


def test_an_old_undo_folds_from_the_snapshot_before_it(top, monkeypatch):
    monkeypatch.setattr(replay, "RECENT", 3)
    monkeypatch.setattr(snapshots, "EVERY", 10)
    while top.send("chat", text="hm") < 24:
        pass
    roll = top.fail("Grub")
    while top.send("chat", text="hm") < 38:
        pass
    starts, between = [], Log.between
    monkeypatch.setattr(Log, "between", lambda log, n, m: starts.append(n) or between(log, n, m))
    top.send("undo", entry=roll)
    assert min(starts) == 20
    assert top.sheet("Grub")["xp"] == 0


def test_a_bare_undo_looks_back_only_so_far_and_a_named_one_further(top, monkeypatch):
    monkeypatch.setattr("allsixes.campaign.undo.LOOK_BACK", 4)
    older, newer = top.fail("Grub"), top.fail("Mott")
    for _ in range(3):
        top.send("chat", text="hm")
    undo = top.send("undo")
    assert top.log()[undo]["target"] == newer
    for seat in (top.ann, GM.id):
        top.refused(Illegal, "None of the last 4 entries", "undo", seat)
    top.send("undo", entry=older)
    assert top.sheet("Grub")["xp"] == 0
