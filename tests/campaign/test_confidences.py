"""Whispers, a character's secret, the GM's notes and the pause: who gets to know."""

import json

import pytest

from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Error, Forbidden, Illegal, Invalid, Missing, NotFound
from allsixes.service.files import character_file
from allsixes.service.files.recap import recap
from allsixes.service.files.rolls_csv import rolls_csv
from tests.files.moves import bring, exported, sheets


def who_knows(top, word):
    seats = top.table.view().campaign.seats.values()
    return {seat.name for seat in (*seats, ONLOOKER) if word in top.known(seat.id)}


def test_whispers_go_both_ways_and_the_gm_sees_them_all(top):
    top.send("seat.add", name="Cy")
    down = top.send("whisper", text="smoke", seats=["Grub"])
    up = top.send("whisper", top.ben, text="purse")
    across = top.send("whisper", top.ann, text="treason", seats=["Ben", "Mott", top.ann])
    assert who_knows(top, "smoke") == {"GM", "Ann"}
    assert who_knows(top, "purse") == {"GM", "Ben"}
    assert who_knows(top, "treason") == {"GM", "Ann", "Ben"}
    assert [top.log()[each]["text"] for each in (down, up, across)] == [
        'GM whispers to Ann: "smoke"',
        'Ben whispers to GM: "purse"',
        'Ann whispers to Ben: "treason"',
    ]
    assert top.privacy(across, top.ben) == "the GM sees whispers"


def test_whispers_that_are_refused(top):
    top.create("Spare")
    top.refused(Missing, "who else", "whisper", text="psst")
    top.refused(Missing, "who else", "whisper", top.ann, text="psst", seats=["Grub"])
    top.refused(Invalid, "no text", "whisper", top.ann, text=" ")
    top.refused(Illegal, "Nobody plays Spare", "whisper", text="psst", seats=["Spare"])
    missing = top.refused(NotFound, "no seat", "whisper", top.ann, text="psst", seats=["Lurker"])
    top.create("Lurker", hidden=True)
    assert top.refused(Error, ".", "whisper", top.ann, text="psst", seats=["Lurker"]) == missing


def test_a_whisper_is_never_revealed_or_undone(top):
    whisper = top.send("whisper", text="smoke", seats=["Ann"])
    top.refused(Illegal, "is private", "reveal", entry=whisper)
    top.refused(Illegal, "always stand", "undo", entry=whisper)
    top.refused(NotFound, "no entry", "undo", top.ben, entry=whisper)


def test_a_seat_gets_no_whisper_of_one_whose_id_holds_its_own(top):
    while top.send("chat", text="hm") < 20 + top.ann - 1:
        pass
    late = top.send("seat.add", name="Cy")
    assert str(top.ann) in str(late)
    top.send("whisper", text="smoke", seats=[late])
    with top.table.reading() as log:
        assert log.page(1, seat=top.table.view(top.ann).seat)[0].number == late


def test_a_secret_follows_its_character_and_whispers_stay_with_the_seat(top):
    top.send("describe", top.ann, character="Grub", secret="heir")
    top.send("whisper", text="smoke", seats=["Grub"])
    assert who_knows(top, "heir") == {"GM", "Ann"}
    top.send("assign", character="Grub", seat="Ben")
    assert (who_knows(top, "heir"), who_knows(top, "smoke")) == ({"GM", "Ben"}, {"GM", "Ann"})
    top.send("seat.remove", seat="Ben")
    assert who_knows(top, "heir") == {"GM"}
    newcomer = top.send("seat.add", name="Ben")
    assert who_knows(top, "heir") == {"GM"}
    top.send("claim", newcomer, character="Grub")
    assert top.sheet("Grub", newcomer)["secret"] == "heir"
    assert (who_knows(top, "heir"), who_knows(top, "smoke")) == ({"GM", "Ben"}, {"GM", "Ann"})


def test_undoing_a_secret_brings_back_the_one_before_for_whoever_plays_them_now(top):
    top.send("describe", character="Grub", secret="heir")
    second = top.send("describe", character="Grub", details="Tall", secret="impostor")
    top.send("assign", character="Grub", seat="Ben")
    top.send("undo", entry=second)
    assert (who_knows(top, "heir"), who_knows(top, "impostor")) == ({"GM", "Ben"}, {"GM"})


def test_a_player_writes_and_undoes_only_their_own_secret(top):
    top.refused(Forbidden, "Grub's player", "describe", top.ben, character="Grub", secret="x")
    top.refused(Forbidden, "gm_notes", "describe", top.ann, character="Grub", gm_notes="")
    entry = top.send("describe", top.ann, character="Grub", secret="heir")
    top.send("describe", character="Grub", gm_notes="No, he isn't")
    undo = top.send("undo", top.ann, entry=entry)
    assert (top.sheet("Grub")["secret"], top.sheet("Grub")["gm_notes"]) == ("", "No, he isn't")
    assert not {entry, undo} & top.log(top.ben).keys()


def test_a_part_left_out_of_a_description_stays_as_it_is(top):
    def parts():
        return [top.sheet("Grub")[part] for part in ("details", "secret", "gm_notes")]

    top.send("describe", character="Grub", details="a", secret="b", gm_notes="c")
    top.send("describe", character="Grub", secret="B")
    assert parts() == ["a", "B", "c"]
    top.send("describe", character="Grub")
    assert parts() == ["", "B", "c"]


def test_the_gms_notes_are_never_revealed(top):
    made = top.create("Duke", hidden=True)
    both = top.send("describe", character="Duke", details="Kindly", gm_notes="poisoner")
    copied = top.send("copy", character="Duke")
    for entry in (made, copied):
        top.send("reveal", entry=entry)
    top.refused(Illegal, "has been shown", "reveal", entry=both)
    top.refused(
        Illegal,
        "private",
        "reveal",
        entry=top.send("describe", character="Grub", gm_notes="poisoner"),
    )
    top.send("assign", character="Duke", seat="Ann")
    top.fail("Duke")
    top.send("describe", character="Mott", details="Short", gm_notes="poisoner")
    top.send("undo")
    assert top.sheet("Duke 2")["gm_notes"] == "poisoner"
    assert who_knows(top, "poisoner") == {"GM"}
    for view in map(top.table.view, (top.ann, ONLOOKER.id)):
        files = [make(view, top.table.history(view)) for make in (recap, rolls_csv)]
        files += [character_file.export(top.table, view, each) for each in view.campaign.cast]
        assert "Kindly" in str(files)
        assert "poisoner" not in str(files)


def test_a_character_file_has_what_its_maker_knows_and_it_stays_as_private(top):
    top.send("describe", character="Grub", secret="heir", gm_notes="liar")
    brought = {}
    for view in map(top.table.view, (GM.id, top.ann, top.ben)):
        file = character_file.export(top.table, view, view.find("Grub")).encode()
        table = bring(top.library, file, view.seat.name).table
        (sheet,) = sheets(table)
        brought[view.seat.name] = sheet["secret"], sheet["gm_notes"]
        public = table.view(ONLOOKER.id)
        assert "heir" not in repr([public.campaign.story, *table.history(public)])
    assert brought == {"GM": ("heir", "liar"), "Ann": ("heir", ""), "Ben": ("", "")}


def test_nothing_that_is_kept_tells_who_paused(top):
    acted = dict(top.table.acted)
    pause = read_command("pause", {})
    first, second = (top.table.send(pause, seat, request="tap")[0] for seat in (top.ann, top.ben))
    assert top.table.send(pause, top.ann, request="tap")[0].number == first.number != second.number
    assert {seat: at for seat, at in top.table.acted.items() if seat} == acted
    report = top.log()[first.number]
    assert (report["by"], report["paused"], top.story(ONLOOKER.id)["paused"]) == ("", True, True)
    assert not top.table.view(top.ann).takes_part(first)
    lines = json.loads(exported(top.table))["entries"][-2:]
    assert lines[0] | {"number": 0, "at": 0} == lines[1] | {"number": 0, "at": 0}
    with top.library.database.reading() as connection:
        rows = connection.exec_driver_sql("SELECT * FROM entries WHERE command = 'pause'").all()
    assert [(row.seat, row.seats, "tap" in row.request) for row in rows] == [(0, None, False)] * 2


def test_a_pause_stops_no_command_and_only_the_gm_ends_it(top):
    top.refused(Illegal, "isn't paused", "resume")
    pause = top.send("pause", top.ann)
    top.fail("Grub")
    top.refused(Illegal, "always stand", "undo", entry=pause)
    top.refused(Forbidden, "Only the GM", "resume", top.ann)
    assert (
        bring(top.library, exported(top.table).encode(), "Copy").table.view().campaign.story.paused
    )
    top.send("resume")
    assert not top.story(top.ann)["paused"]
    top.send("seat.remove", seat="Ann")
    top.refused(Forbidden, "no seat", "pause", top.ann)


@pytest.mark.parametrize(
    ("back", "change", "words"),
    [
        (1, {"seat": 0}, "a seat that it can't"),
        (2, {"seat": 2}, "a seat that it can't"),
        (1, {"seats": [99]}, "addressed to a seat"),
        (1, {"seats": [0]}, "addressed to a seat"),
        (1, {"audience": "table"}, "addressed to a seat"),
        (3, {"audience": "table"}, "wrong audience"),
    ],
)
def test_an_export_that_was_edited_to_tell_the_wrong_seats_is_refused(top, back, change, words):
    top.send("describe", character="Grub", gm_notes="liar")
    top.send("pause")
    top.send("whisper", text="smoke", seats=["Ann"])
    file = json.loads(exported(top.table))
    entry = file["entries"][-back]
    (entry if "seat" in change else entry["events"][0]).update(change)
    with pytest.raises(Invalid, match=words):
        bring(top.library, file, "Copy")
