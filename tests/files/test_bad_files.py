"""A bad file is refused with its cause, and one that gets in can be played.

MUTATIONS=2000 edits each file that many times, to hunt for faults.
"""

import json
import os
import random
import sys
from collections import Counter
from copy import deepcopy

import pytest

from allsixes import Error
from allsixes.campaign import reports
from allsixes.campaign.luck import luck
from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import StorageError
from allsixes.service.files import character_file, json_input
from allsixes.service.files.recap import recap
from allsixes.service.files.rolls_csv import rolls_csv
from allsixes.web.printout import printable
from tests.files.moves import bring, exported, played, sample, send
from tests.files.open_rolls import endings, leave_things_waiting
from tests.random_play import EDITIONS, RandomPlay

MUTATIONS = int(os.environ.get("MUTATIONS", "60"))
JUNK = [None, "", "x", "gm", "table", "done", "held", -1, 0, 1, 3, 7, 999, 10**30, 1.5, True, False]
JUNK += [[], {}, [0], [[]], "\n", "x" * 3000, "#1", "\ud800", "\0"]
CHARACTER = b'{"format": "allsixes-character", "version": 1, '


@pytest.fixture
def export(library):
    table = library.create("Heist", "shoes", {})
    send(table, "shoes.create", name="Zoë", adjective="sly", profession="cook")
    send(table, "shoes.roll", character="Zoë", trait="cook", vs=0, dice=[2, 2, 3])
    send(table, "undo")
    text = exported(table)
    library.delete(table.id)
    return text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "is empty"),
        (b"name,xp\nZoe,3", "isn't JSON"),
        (b"\x89PNG\r\n\x1a\n" + b"\xff" * 20, "isn't UTF-8"),
        (b"SQLite format 3\0", "a database"),
        (b'{"name": "left-pad"}', "not from All Sixes"),
        (b"[]", "not from All Sixes"),
        (b'{"a": 1,, "b": 2}', "line 1, column 9"),
        (b'{"a": 1,}', "broken at line 1"),
        (b'{"a": {"n": "Bo", "s": [], "xp": 1, "xp": 2}}', "twice"),
        (b'{"a": NaN}', "NaN"),
        (b'{"format": "allsixes-character", "a": "\\ud800"}', "broken character"),
        (b'{"format": "allsixes-campaign", "\\u0000": 1}', "broken character"),
        (b'{"a": {"n": "Bo", "s": [], "\\ud800": 1, "\\ud800": 1}}', "twice"),
        (b'{"a": {"n": "Bo", "s": [], "xp": "\\ud800"}}', "whole number"),
        (b"[" + b"9" * 5000 + b"]", "far too long"),
        (b'{"a": {"n": "Bo", "s": []}, "b": ' + b"[" * 32 + b"]" * 32 + b"}", "32 levels"),
        (b"[" * 200_000, "32 levels"),
        (b'{"schemaVersion": 2, "skills": []}', "schemaVersion 2"),
        (b'{"format": "allsixes-character", "version": 2}', "newer All Sixes"),
        (b'{"format": "allsixes-character", "version": 1}', "inconsistent"),
        (CHARACTER + b'"game": "cogs", "sheet": {"name": null}}', "has no name"),
        (CHARACTER + b'"game": null, "sheet": {}}', "names no game"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_foreign_or_broken_file(library, data, cause):
    with pytest.raises(Error, match=cause) as refusal:
        bring(library, data)
    assert str(refusal.value).encode()
    assert library.campaigns() == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer All Sixes"),
        ('"game": "shoes"', '"game": "chess"', "chess.* newer All Sixes"),
        ('"game": "shoes"', '"game": "cogs"', "inconsistent"),
        ('"type":"undone"', '"type":"redone"', "Entry 4 needs a newer"),
        ('"last_entry": 4', '"last_entry": 5', "should have 5 entries, and has 4"),
        ('"number":3', '"number":4', "Entry 3 is missing"),
        ('"entry":3', '"entry":4', "Entry 4 undoes"),
        ('"entry":3', '"entry":2', "inconsistent"),
        ('"name":"Zoë"', '"name":"Zo\\në"', "line break"),
        ('"seat":1', '"seat":9', "Entry 1 doesn't fit"),
        ('"dice":[2,2,3]', '"dice":[2,2,7]', "impossible face"),
        ('"name":"Zoë"', '"name":"Zo\\u0000ë"', "broken character"),
        ('"number":3', '"number":3,"number":3', "twice"),
        ('"last_entry": 4', '"last_entry": 4, "last_entry": 4', "twice"),
        ('"last_entry": 4', '"last_entry": 4, "more": {"a": 1, "a": 1}', "twice"),
        ("\n]}", '], "entries": []}', "has no entries"),
        ('"entries": [', f'"entries": ["{"a" * 50}"], "entries": [', "twice"),
        ('"number":3', '"number":NaN', "NaN"),
        ('"number":3', f'"number":{"9" * 5000}', "far too long"),
        ('"retracted":{"type":"shoes.', '"retracted":{"type":"shoes.un', "Entry 4 needs a newer"),
        ('"retracted":{"type":', '"retracted":{"kind":', "entry 4. One of its events has no type"),
        ('"retracted":{', '"retracted":7,"more":{', "inconsistent at entry 4"),
    ],
    ids=lambda value: value[:40],
)
def test_a_newer_or_inconsistent_export(library, export, old, new, cause):
    assert old in export
    with pytest.raises(Error, match=cause):
        bring(library, export.replace(old, new).encode())
    assert library.campaigns() == []


@pytest.mark.parametrize(
    ("edition", "old", "new", "cause"),
    [
        ("cogs", '"dr":9', '"dr":null', "call has no DR"),
        ("cogs", '"dr":8', '"dr":null', "standing DR has no number"),
        ("cogs", '"current":{"id":', '"current":{"id":9', "turn order names"),
        ("shoes", '"pool":2,"target":null', '"pool":2,"target":5', "Only the classic"),
        ("shoes", '"dice":[6,4,5]', '"dice":[6,4]', "wrong number of dice"),
        ("classic", '"pool":0,"target":5', '"pool":null,"target":5', "has no dice"),
        ("classic", '"rules":{"ties":"twist"}', '"rules":{"edition":"house"}', "can't change"),
    ],
)
def test_a_fault_that_only_an_undo_would_bring_back(library, edition, old, new, cause):
    table = library.create("Heist", *EDITIONS[edition])
    leave_things_waiting(table)
    for command, fields in endings(table.view().campaign):
        send(table, command, **fields)
    send(table, f"{table.game.name}.standing")
    if edition == "classic":
        send(table, "rules", rules={"ties": "twist"})
    with pytest.raises(Error, match=cause):
        bring(library, exported(table).replace(old, new).encode(), "Edited")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"text": "a pit"}, "Entry 3 misquotes"),
        ({"text": None}, 'entry 3. Its "said" event has a bad text'),
        ({"type": "undone", "entry": 2}, "Entry 3 misquotes"),
    ],
)
def test_an_undo_with_a_damaged_copy_of_its_entry(library, change, cause):
    table = library.create("Heist", "cogs", {})
    send(table, "note", text="a trap")
    send(table, "undo")
    file = json.loads(exported(table))
    file["entries"][-1]["events"][0]["retracted"] |= change
    with pytest.raises(Error, match=cause):
        bring(library, file, "Edited")


def test_an_undo_that_would_show_players_a_secret(library):
    table = library.create("Heist", "cogs", {})
    send(table, "counter", name="traps", set=3, hidden=True)
    send(table, "undo")
    file = json.loads(exported(table))
    file["entries"][-1]["events"][0]["audience"] = "table"
    with pytest.raises(Error, match="Entry 3 misquotes"):
        bring(library, file, "Edited")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_says_so(library, export, encoding):
    data = export.strip().encode(encoding)
    for end in range(4, len(data)):
        with pytest.raises(Error, match="cut off"):
            bring(library, data[:end])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("either_db", ["sqlite"], indirect=True)
def test_a_break_in_an_export_is_placed_by_its_letters(library, export, encoding, indent):
    file = json.loads(export) | {"name": "Dé 🎲", "more": ["é"]}
    text = json.dumps(file, ensure_ascii=False, indent=indent)
    for at in [place for place, letter in enumerate(text) if letter in ",:]}"]:
        broken = f"{text[:at]}é{text[at + 1 :]}"
        try:
            json.loads(broken)
        except json.JSONDecodeError as error:
            with pytest.raises(Error, match=rf"line {error.lineno}, column {error.colno}\."):
                bring(library, broken.encode(encoding))
    with pytest.raises(Error, match="broken at line"):
        bring(library, f"{text} {{}}".encode(encoding))


def test_an_export_is_given_no_name_that_cannot_be_seen(library, export):
    with pytest.raises(Error, match="can be seen"):
        bring(library, export.encode(), "\u3164")


def test_a_file_over_the_size_limit(tmp_path):
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.truncate(json_input.MAX_BYTES + 1)
    with pytest.raises(Error, match="at most 200 MB"):
        json_input.read_file(path)


@pytest.mark.parametrize(
    ("shape", "cause"),
    [
        ("[MANY]", "not from All Sixes"),
        ('{"a": [MANY]}', "not from All Sixes"),
        ('[{"system": {"skills": []}}, MANY]', "can hold 2,000,000 values"),
        ('{"a": {"n": "Bo", "s": [MANY]}}', "can hold 2,000,000 values"),
        ('{"schemaVersion": 1, "characters": [MANY]}', "can hold 2,000,000 values"),
        (CHARACTER.decode() + '"sheet": [MANY]}', "can hold 2,000,000 values"),
        ('{HEAD, "last_entry": 1, "entries": [MANY]}', "should have 1 entries"),
        ('{HEAD, "last_entry": 2000001, "entries": [MANY]}', "inconsistent at entry 1"),
        ('{HEAD, "last_entry": 1, "entries": [{"events": [MANY]}]}', "can hold 2,000,000 values"),
    ],
)
@pytest.mark.parametrize("either_db", ["sqlite"], indirect=True)
def test_a_huge_file_is_refused_without_going_through_it(library, shape, cause):
    head = '"format": "allsixes-campaign", "version": 1, "game": "cogs"'
    data = shape.replace("HEAD", head).replace("MANY", "{}," * 2_000_000 + "{}").encode()
    steps = 0

    def count(frame, event, argument):
        nonlocal steps
        steps += 1
        assert steps < 100_000
        return count

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        with pytest.raises(Error, match=cause):
            bring(library, data)
    finally:
        sys.settrace(tracer)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ({str(n): {"n": "Bo", "s": []} for n in range(1_001)}, "1,001 characters"),
        ({"a": {"n": "Bo", "s": [{}] * 501}}, "501 skills"),
        ({"a": {"n": "Bo", "s": [], "more": [{}] * 250_000}}, "250,000 lists and objects"),
        ({"name": "Bo", "system": {"skills": [], "biography": "a" * 1_000_001}}, "1,000,000"),
    ],
)
def test_too_much_of_one_thing(library, file, cause):
    with pytest.raises(Error, match=cause):
        bring(library, file)


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def _mutated(text, chance):
    file = json.loads(text)
    places = list(_places(file))
    parent, key = chance.choice(places)
    if (how := chance.random()) < 0.15:
        del parent[key]
    elif how < 0.45:
        namesakes = [other[name] for other, name in places if name == key]
        parent[key] = deepcopy(chance.choice(namesakes))
    else:
        parent[key] = chance.choice(JUNK)
    return json.dumps(file).encode(), f"{key}: {str(parent)[:300]}"


def _try(table, command, fields):
    try:
        send(table, command, **fields)
    except StorageError:
        raise
    except Error:
        pass  # The edit may have taken away what waited.


def _play_on(table, seed):
    for command, fields in endings(table.view().campaign):
        _try(table, command, fields)
    play = RandomPlay(table, seed)
    for _ in range(12):
        step = play.step()
        assert not isinstance(step.refusal, StorageError), step.refusal
    for view in (table.view(GM.id), table.view(ONLOOKER.id)):
        log = list(table.history(view))
        assert all(reports.of_entry(view, entry) for entry in log)
        assert recap(view, log)
        assert rolls_csv(view, log)
        assert all(str(each.verdict) and str(each.faces_verdict) for each in luck(view, log))
        assert len(reports.of_waiting(view)) == len(view.pending)
        assert all(printable(view.campaign, member) for member in view.campaign.cast)


def _file(library, source):
    edition, _, part = source.partition(" ")
    if edition not in EDITIONS:
        return json.dumps(sample(source))
    table = played(library, edition, 2, 40)
    leave_things_waiting(table)
    view = table.view()
    files = [character_file.export(table, view, member) for member in view.campaign.cast]
    return max(files, key=len) if part else exported(table)


@pytest.mark.parametrize(
    "source", [*EDITIONS, "shoes character", "cogs character", "owlbear", "wlindley", "foundry"]
)
def test_an_edited_file_is_refused_or_can_be_played(library, source):
    text, chance, ends = _file(library, source), random.Random(source), Counter()
    before = library.campaigns()
    for seed in range(MUTATIONS):
        data, edit = _mutated(text, chance)
        print(edit)
        try:
            table = bring(library, data, "Edited").table
        except StorageError:
            raise
        except Error as refusal:
            assert b'"None" can' not in str(refusal).encode()  # noqa: PT017 - it may be let in
            ends["refused"] += 1
        else:
            ends["played"] += 1
            _play_on(table, seed)
            library.delete(table.id)
        assert library.campaigns() == before
    assert set(ends) == {"refused", "played"}
