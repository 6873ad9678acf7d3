"""A game's events hold facts and people's own words. Older ones hold English, and still show it."""

import json
import re
from contextlib import closing

import pytest

from allsixes.campaign import reports
from allsixes.errors import Invalid
from allsixes.games.shoes.editions import CLASSIC_TRAIT, FALLBACK_TRAIT
from allsixes.service.library import Library
from tests.files.moves import bring, exported, send
from tests.random_play import EDITIONS, RandomPlay

CODES = {"type", "audience", "stage", "step", "outcome", "how", "kind", "edge", "training"}
CODES |= {"ties", "edition", "origins", "tie_break_origin", "warning"}
SHEET_DATA = (FALLBACK_TRAIT, CLASSIC_TRAIT)
WARNING = "Advantage hurts. The house rule forced_swap=false stops that."


@pytest.fixture
def library(closers):
    return closers.enter_context(closing(Library()))


def texts(value, key=""):
    """Every string in it, with the key that it comes under."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from texts(each, name)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from texts(each, key)


def words(text):
    return set(re.findall(r"\w+", text.casefold()))


@pytest.mark.parametrize("edition", EDITIONS)
def test_random_play_stores_no_english_of_ours(library, edition):
    table = library.create("Random", *EDITIONS[edition])
    play, typed = RandomPlay(table, 0), set()
    for _ in range(600):
        if (step := play.step()).entry:
            typed = typed.union(*(words(text) for _, text in texts(step.fields)))
            typed |= words(str(step.fields.get("attributes", "")))
            if step.kind == "surprise":
                typed = typed.union(*map(words, map(str, step.gm.campaign.game.surprises.values())))
            if step.kind == "copy":
                name = step.gm.campaign.cast[step.entry.number].name
                typed |= set(re.findall(r"\d+$", name))
    entries = json.loads(exported(table))["entries"]
    events = [event for entry in entries for event in entry["events"] if "." in event["type"]]
    assert len(events) > 100
    for key, text in texts(events):
        if key in CODES:
            assert re.fullmatch("[a-z_.]+", text), key
        elif text not in SHEET_DATA:
            # A hidden NPC that gives up its name is numbered.
            assert words(re.sub(r" \(NPC \d+\)", "", text)) <= typed, (key, text)


def edited(library, table, edit):
    """The newest entry's report, once its first event has been changed in an export."""
    file = json.loads(exported(table))
    edit(file["entries"][-1]["events"][0])
    copy = bring(library, file, "Copy").table
    view = copy.view()
    return reports.of_entry(view, max(copy.log(view, 10), key=lambda entry: entry.number)), view


@pytest.fixture
def backwards(library):
    table = library.create("Cliffs", "cogs", {})
    send(table, "cogs.throw", dr=8, bonus=1, advantage=True, dice=[2, 3], wild=9)
    return table


@pytest.fixture
def corrected(library):
    table = library.create("Pies", "shoes", {})
    send(table, "shoes.create", name="Ana", adjective="Clumsy", profession="Baker")
    send(table, "shoes.xp", character="Ana", add=2)
    return table


def test_a_new_roll_is_worded_from_its_facts(library, backwards):
    report, _ = edited(library, backwards, lambda event: None)
    effect = "advantage lowers the chance of success from 58.3% to 52.3%."
    assert report["text"].startswith("The roller succeeds. 9 + 1 bonus = 10 makes DR 8.")
    assert report["text"].endswith(f"{effect} The GM can stop that with a house rule.")
    assert report["warning"].endswith(f"{effect} The house rule forced_swap=false stops that.")
    assert report["character"] == "The roller"


def test_an_older_roll_shows_the_english_that_it_holds(library, backwards):
    def age(event):
        roll = event["roll"]
        del roll["chances"]
        roll["warning"] = WARNING
        roll["attempt"]["who"]["name"] = "A roller"
        roll["attempt"]["bonuses"][0]["name"] = "extra"

    report, _ = edited(library, backwards, age)
    assert report["text"].startswith("A roller succeeds. 9 + 1 extra = 10")
    assert report["text"].endswith(" Advantage hurts. The GM can stop that with a house rule.")
    assert report["warning"] == WARNING


@pytest.mark.parametrize(
    ("stored", "why"), [({}, "from the GM"), ({"reason": "a gift", "cause": None}, "a gift")]
)
def test_xp_is_explained_by_its_cause_or_its_stored_reason(library, corrected, stored, why):
    report, view = edited(library, corrected, lambda event: event.update(stored))
    assert report["text"] == f"Ana gains 2 XP. ({why})"
    assert reports.of_sheet(view, view.find("Ana"))["recent_xp"] == [{"change": 2, "reason": why}]


@pytest.mark.parametrize("chances", [[[1, 0], [1, 2]], [[1, 2]], "even", [[1.5, 2], [1, 2]]])
def test_a_file_with_impossible_chances_is_refused(library, backwards, chances):
    with pytest.raises(Invalid):
        edited(library, backwards, lambda event: event["roll"].update(chances=chances))


@pytest.mark.parametrize("cause", [{"kind": "luck"}, {}, "gm", {"kind": "failure", "trait": 1}])
def test_a_file_with_an_unknown_cause_is_refused(library, corrected, cause):
    with pytest.raises(Invalid):
        edited(library, corrected, lambda event: event.update(cause=cause))
