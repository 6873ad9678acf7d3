"""The log holds facts and people's own text, so that it can be read in any language."""

import json
import re

from allsixes.campaign.registry import SHARED
from allsixes.campaign.state import GM
from allsixes.languages import Language
from allsixes.messages import speaking
from tests.files.moves import FIXTURES, as_json, bring, exported, send

# All that people type here is Greek, and our keys and kinds are single lower-case words.
NOT_ENGLISH = re.compile(rf"[\W\dα-ω]*|[a-z_.]+|[\dd+ ]+(vs \d+)?|{GM.name}")
SCRIPT = [
    ("seat.add", {"name": "αννα"}),
    ("cogs.create", {"name": "γρυβ"}),
    ("claim", {"character": "γρυβ"}),
    ("assign", {"character": "γρυβ", "seat": 2}),
    ("assign", {"character": "γρυβ"}),
    ("seat.remove", {"seat": 2}),
    ("chat", {"text": "γεια"}),
    ("note", {"text": "παγιδα", "private": True}),
    ("reveal", {"entry": 9}),
    ("cogs.call", {"dr": 7}),
    ("cancel", {"character": "γρυβ"}),
    ("secrecy", {"hidden": True}),
    ("copy", {"character": "γρυβ"}),
    ("seat.add", {"name": "βεν"}),
    ("whisper", {"text": "ψιτ", "seats": ["βεν"]}),
    ("page", {"title": "καιρος", "kind": "table", "text": "ηλιος"}),
    ("nudge", {"say": "λοιπον"}),
    ("nudge", {"withdraw": True}),
    ("post", {"text": "τρεχω"}),
    ("mend", {"text": "πεφτω"}),
    ("pause", {}),
    ("resume", {}),
]
UNDONE = [
    ("narrate", {"text": "βροχη"}),
    ("scene", {"title": "κελαρι"}),
    ("roll", {"expression": "2d6+1 vs 7 # ζημια"}),
    ("counter", {"name": "χρυσος", "character": "γρυβ", "set": 3}),
    ("rename", {"character": "γρυβ", "name": "μοτ"}),
    ("describe", {"character": "γρυβ", "details": "ψηλος"}),
    ("retire", {"character": "γρυβ"}),
    ("stage", {"character": "γρυβ 2", "off": True}),
    ("real_dice", {"allowed": True}),
    ("language", {"language": "de"}),
    ("describe", {"character": "γρυβ", "secret": "κλεφτης", "gm_notes": "ψευτης"}),
    ("show", {"page": "καιρος"}),
    ("draw", {"page": "καιρος"}),
    ("move_page", {"page": "καιρος"}),
    ("picture", {"page": "καιρος", "remove": True}),
    ("put_away", {"page": "καιρος"}),
]


class Capitals(Language):
    def gettext(self, message):
        return re.sub(r"\{.*?\}|(.)", lambda found: (found[1] or "").upper() or found[0], message)


def texts(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts(each)
    elif isinstance(value, str):
        yield value


def test_new_events_hold_none_of_our_words(top):
    table = top.library.create("ληστεια", "cogs", {})
    switch = table.game.switches[0]
    undone = [*UNDONE, ("rules", {"rules": {switch.name: switch.default}})]
    for kind, fields in [*SCRIPT, *(step for each in undone for step in (each, ("undo", {})))]:
        send(table, kind, **fields)
    entries = json.loads(exported(table))["entries"]
    # A surprise is made of a table's words, which are a sheet's from then on.
    assert {entry["command"] for entry in entries} >= set(SHARED) - {"surprise"}
    stored = texts([entry["events"] for entry in entries])
    assert [text for text in stored if not NOT_ENGLISH.fullmatch(text)] == []
    assert as_json(table)["log"][5]["text"] == "Nobody now plays γρυβ."


def test_an_undo_is_worded_when_it_is_read(top):
    entry = top.send("retire", character="Grub")
    undo = top.send("undo")
    with speaking(Capitals()):
        assert top.log()[undo]["text"] == f"ENTRY {entry} IS UNDONE. (Grub RETIRES)"


def test_an_old_undo_shows_the_english_that_it_stored(top):
    table = bring(top.library, (FIXTURES / "exports" / "classic_1.json").read_bytes()).table
    with speaking(Capitals()):
        assert as_json(table)["log"][4]["text"] == "ENTRY 4 IS UNDONE. (Di joins the story)"
