"""The adventures that come with the games, and the lists behind "Surprise me"."""

import json
import re
import zipfile
from contextlib import closing
from itertools import product

import pytest

from allsixes.campaign import reports
from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from allsixes.campaign.story.random_table import read_table
from allsixes.campaign.view import ONLOOKER
from allsixes.dice import SeededDice, TypedDice
from allsixes.games import cogs, shoes
from allsixes.languages import LANGUAGES
from allsixes.messages import speaking
from allsixes.service.files import adventure_file
from allsixes.service.files.importer import import_file, start_adventure
from allsixes.service.library import Library
from allsixes.service.translations import language_of
from tests.installation import ROOT, copy_of_source, wheel
from tests.random_play import EDITIONS

READY = {"population-412": "shoes", "the-weight-of-evidence": "cogs"}
PAGE_NAME = re.compile(r"(?<!\*)\*([^*\n]+)\*(?!\*)")
"""These adventures keep italics for the titles of pages."""


@pytest.fixture
def library(migrated):
    with closing(Library()) as library:
        yield library


@pytest.fixture(params=READY)
def key(request):
    return request.param


@pytest.fixture
def file(key):
    return json.loads(adventure_file.ready()[key].data)


@pytest.fixture
def table(library, key):
    return start_adventure(library, key)


def send(table, kind, seat=GM.id, /, **fields):
    entry, view = table.send(read_command(kind, fields), seat, dice=SeededDice(1))
    return reports.of_entry(view, entry)


def pages(file, kind):
    return [page for page in file["pages"] if page.get("kind", "note") == kind]


def player_characters(file):
    return [sheet for sheet in file["characters"] if not sheet.get("npc")]


def strings(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings(each)
    elif isinstance(value, str):
        yield value


def all_known_to(table, seat):
    view = table.view(seat)
    sheets = [reports.of_sheet(view, member) for member in view.campaign.cast]
    log = [reports.of_entry(view, entry) for entry in table.history(view)]
    return "\n".join(strings([reports.of_story(view), sheets, log]))


def require_starting_sheet(sheet):
    if "proficiencies" in sheet:
        assert sum(each["value"] for each in sheet["attributes"]) == 2
        assert sorted(each["expert"] for each in sheet["proficiencies"]) == [False, False, True]
        return
    traits = {each["name"]: each["level"] for each in sheet["traits"]}
    house = {sheet["adjective"]: 3, sheet["profession"]: 3, "do nearly anything": 1}
    assert (traits, sheet["xp"]) == (house if sheet["adjective"] else {"Do Anything": 1}, 0)


def surprise_with_every_line(table, lists):
    """Gives the sheets. Each is undone, so that every name stays free."""
    lines = {field: read_table(str(text)).lines for field, text in lists.items()}
    for number in range(max(map(len, lines.values()))):
        faces = [number % len(each) + 1 for each in lines.values()]
        _, view = table.send(read_command("surprise", {}), dice=TypedDice(faces))
        drawn = {f: each[number % len(each)].result for f, each in lines.items()}
        sheet = reports.of_sheet(view, view.find(drawn["name"]))
        words = {word for line in drawn.values() for word in re.findall("[A-Za-z]+", line)}
        assert words <= set(re.findall("[A-Za-z]+", " ".join(strings(sheet))))
        yield sheet
        send(table, "undo")


def test_each_game_offers_one_with_a_pitch():
    offered = adventure_file.ready()
    assert {key: offered[key].game.name for key in READY} == READY
    assert all(offered[key].pitch.endswith(".") for key in READY)


def test_it_opens_whole_with_nothing_shown(library, key, file):
    imported = import_file(library, adventure_file.ready()[key].data, None, None)
    assert not imported.left_behind
    gm, onlooker = imported.table.view(), imported.table.view(ONLOOKER.id)
    written = [(page["title"], "\n".join(page["text"])) for page in file["pages"]]
    assert [(page.title, page.text) for page in gm.campaign.story.pages.values()] == written
    assert written[0][0] == "Start here"
    assert not onlooker.campaign.story.pages
    assert [m.name for m in onlooker.campaign.cast] == [s["name"] for s in player_characters(file)]
    (clock,) = reports.of_counters(onlooker, None)
    assert clock["value"] < clock["max"]
    assert f"**{clock['name']}**" in written[0][1]


def test_the_ready_made_characters_are_starting_ones(table, file):
    view = table.view()
    assert len(player_characters(file)) == 4
    for each in player_characters(file):
        sheet = reports.of_sheet(view, view.find(each["name"]))
        require_starting_sheet(sheet)
        assert sheet["details"]
        assert sheet["secret"]


def test_the_scenes_come_in_order_and_bring_their_npcs(table, file):
    for scene in pages(file, "scene"):
        assert table.view().campaign.story.next_scene.title == scene["title"]
        send(table, "show", page=scene["title"])
        seen = table.view(ONLOOKER.id).campaign
        assert seen.story.scene.title == scene["title"]
        assert {each.name for each in seen.cast.on_stage if each.npc} == set(scene["npcs"])
    assert table.view().campaign.story.next_scene is None
    assert len(list(table.view(ONLOOKER.id).campaign.cast)) == len(file["characters"])


def test_every_line_of_every_table_can_be_drawn(table, file):
    sizes = {page["title"]: len(page["text"]) for page in pages(file, "table")}
    assert sizes["Complications"] >= 12
    assert sizes["Oracle"] == 6
    for page in pages(file, "table"):
        for face, line in enumerate(page["text"], 1):
            drawn = send(table, "draw", page=page["title"], dice=[face])["result"]
            parts = re.split(r"\[\[.*?\]\]", line.removeprefix(f"{face}. "))
            assert re.fullmatch(r"\W\d+d\d+ = \d+\W".join(map(re.escape, parts)), drawn)


def test_every_line_of_its_surprises_makes_a_starting_character(table, file):
    own = {p["fills"]: "\n".join(p["text"]) for p in file["pages"] if "fills" in p}
    lists = {field: own[field] for field in table.view().campaign.game.surprises}
    for sheet in surprise_with_every_line(table, lists):
        require_starting_sheet(sheet)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_line_of_a_games_own_surprises_makes_a_starting_character(library, edition):
    table = library.create("Unprepared", *EDITIONS[edition])
    for sheet in surprise_with_every_line(table, table.view().campaign.game.surprises):
        require_starting_sheet(sheet)


def test_no_two_surprises_can_clash_on_a_sheet(table, file):
    """A name that starts another would be read as that one. A game's lists fill in for a GM's."""
    usual = table.view().campaign.game.surprises
    own = {p["fills"]: "\n".join(p["text"]) for p in file["pages"] if "fills" in p}
    fields = ("adjective", "profession") if "adjective" in own else ("proficiencies", "expertises")
    for lists, tag in product((own, usual), LANGUAGES):
        with speaking(language_of(tag)):
            first, second = (re.split(", |\n", str(lists[field]).strip()) for field in fields)
        assert not [(a, b) for a, b in product(first, second) if a.startswith(b)]


def test_players_learn_only_what_is_theirs(table, file):
    secrets = {}
    for sheet in player_characters(file):
        seat = send(table, "seat.add", name=f"Player {len(secrets)}")["entry"]
        send(table, "claim", seat, character=sheet["name"])
        secrets[seat] = sheet["secret"]
    (letter,) = (p for p in pages(file, "handout") if "Only you have seen this" in p["text"][0])
    send(table, "show", page=letter["title"], seats=["Player 0"])
    for page in (*pages(file, "handout"), *pages(file, "scene")):
        if page is not letter:
            send(table, "show", page=page["title"])

    kept = [each.get("gm_notes", []) for each in (*file["pages"], *file["characters"])]
    kept += [page["text"] for page in pages(file, "note")]
    lines = [line for line in strings(kept) if len(line) > 20]
    gm_knows = all_known_to(table, GM.id)
    assert all(line in gm_knows for line in lines)
    for seat in (*secrets, ONLOOKER.id):
        known = all_known_to(table, seat)
        assert [line for line in lines if line in known] == []
        assert [s for s, secret in secrets.items() if secret in known] == ([seat] if seat else [])
        assert ("\n".join(letter["text"]) in known) == (seat == min(secrets))


def test_the_notes_name_real_pages_and_leave_none_unused(file):
    named = set(PAGE_NAME.findall("\n".join(strings([file["pages"], file["characters"]]))))
    assert named <= {page["title"] for page in file["pages"]}
    reached = [*file["pages"][:1], *pages(file, "scene")]
    others = {p["title"] for p in file["pages"] if p not in reached and "fills" not in p}
    assert others <= named


def test_the_odds_that_the_notes_quote_are_right():
    def quoted(key, pattern):
        found = re.findall(pattern, adventure_file.ready()[key].data.decode())
        assert found
        return [tuple(map(int, each)) for each in found]

    def percent(odds):
        return round(100 * sum(chance for name, chance in odds.items() if "success" in name))

    for against, said in quoted("population-412", r"against \*\*(\d)\*\* \((\d+)%"):
        assert percent(shoes.odds(3, vs=against)) == said
    pattern = r"At Weight (\d), someone with \+(\d) and a proficiency \D+(\d+)%\D+(\d+)%"
    for weight, bonus, able, unable in quoted("the-weight-of-evidence", pattern):
        assert percent(cogs.odds(7 + weight, training="proficient", bonus=bonus)) == able
        assert percent(cogs.odds(7 + weight)) == unable


def test_it_can_be_saved_after_play_and_opened_afresh(library, table, file):
    fresh = json.loads(adventure_file.export(table))
    for scene in pages(file, "scene"):
        send(table, "show", page=scene["title"])
    again = import_file(library, adventure_file.export(table).encode(), "Again", None).table
    assert json.loads(adventure_file.export(again)) == {**fresh, "name": "Again"}


def test_a_wheel_holds_them(tmp_path):
    with zipfile.ZipFile(wheel(copy_of_source(tmp_path))) as built:
        for key, game in READY.items():
            packed = built.read(f"allsixes/games/{game}/adventures/{key}.json")
            assert packed == adventure_file.ready()[key].data


def test_the_manuals_example_opens(library):
    manual = (ROOT / "docs" / "adventures.md").read_text("utf-8")
    (example,) = re.findall("```json\n(.*?)```", manual, re.DOTALL)
    table = import_file(library, example.encode(), None, None).table
    send(table, "show", page="The Jetty")
    assert [each.name for each in table.view(ONLOOKER.id).campaign.cast.on_stage] == ["Ferryman"]
    assert send(table, "draw", page="In the mud", dice=[1])["result"] == "An oar"
