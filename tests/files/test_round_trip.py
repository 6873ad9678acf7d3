import json
from contextlib import closing

import pytest

from allsixes import Error
from allsixes.campaign import reports
from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER
from allsixes.service.credentials import Credentials, Kind
from allsixes.service.files import character_file
from allsixes.service.library import Library
from tests.files.moves import as_json, bring, exported, played, sample, send, sheets
from tests.random_play import EDITIONS, RandomPlay


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("edition", EDITIONS)
def test_random_play_comes_back_with_the_same_state_and_log(library, tmp_path, edition, seed):
    table = played(library, edition, seed, 300)
    with closing(Library(tmp_path / "elsewhere.db")) as elsewhere:
        copy = bring(elsewhere, exported(table).encode()).table
        assert exported(copy) == exported(table)
        for seat in (ONLOOKER.id, *table.view().campaign.seats):
            assert copy.view(seat) == table.view(seat)
        for seat in (GM.id, ONLOOKER.id):
            assert list(copy.history(copy.view(seat))) == list(table.history(table.view(seat)))
        here, there = RandomPlay(table, 99), RandomPlay(copy, 99)
        for _ in range(25):
            assert here.step().gm == there.step().gm


def _numbers_as(spell, value):
    if isinstance(value, dict):
        return {key: _numbers_as(spell, each) for key, each in value.items()}
    if isinstance(value, list):
        return [_numbers_as(spell, each) for each in value]
    return spell(value) if type(value) is int else value


def _saved_again(file):
    text = json.dumps(file, ensure_ascii=False, indent="\t", sort_keys=True).replace("\n", "\r\n")
    yield from (text.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32"))
    yield from (json.dumps(_numbers_as(spell, file)).encode() for spell in (str, float))


@pytest.mark.parametrize("edition", EDITIONS)
def test_an_export_as_people_save_it(library, edition):
    table = played(library, edition, 5, 150)
    expected, file = as_json(table), json.loads(exported(table))
    for data in _saved_again(file):
        library.delete(table.id)
        table = bring(library, data).table
        assert as_json(table) == expected


@pytest.mark.parametrize("tool", ["owlbear", "owlbear_short", "wlindley", "foundry"])
def test_another_tools_file_as_people_save_it(library, tool):
    first = bring(library, sample(tool))
    for number, data in enumerate(_saved_again(sample(tool))):
        again = bring(library, data, f"Copy {number}")
        assert (sheets(again.table), again.left_behind) == (sheets(first.table), first.left_behind)


def _portable(sheet):
    """Without what belongs to the campaign that it was in."""
    local = {"id", "player", "retired", "offers", "roll_id", "looks_first"}
    local |= {"recent_xp", "earlier_xp"}
    if isinstance(sheet, list):
        return [_portable(each) for each in sheet]
    if isinstance(sheet, dict):
        return {key: _portable(value) for key, value in sheet.items() if key not in local}
    return sheet


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_character_of_random_play_can_move(library, edition):
    view = played(library, edition, 7, 500).view()
    table = library.create("Next", *EDITIONS[edition])
    assert len(view.campaign.cast.members) > 5
    for member in view.campaign.cast:
        file = json.loads(character_file.export(table, view, member))
        bring(library, _numbers_as(str, file) if member.id % 2 else file, into=table)
        assert _portable(sheets(table)[-1]) == _portable(reports.of_sheet(view, member))


def _size(value):
    inside = value.values() if isinstance(value, dict) else value
    return 1 + sum(map(_size, inside)) if isinstance(value, dict | list) else 1


@pytest.mark.parametrize("edition", EDITIONS)
def test_an_undo_is_hardly_larger_than_its_entry_so_it_fits_the_limits_too(library, edition):
    table = played(library, edition, 3, 200)
    send(table, "roll", expression="10000d6")
    send(table, "undo")
    entries = json.loads(exported(table))["entries"]
    for undo in (entry for entry in entries if entry["command"] == "undo"):
        assert _size(undo) <= _size(entries[undo["events"][0]["entry"] - 1]) + 20


def test_an_undone_change_of_rules_as_people_save_it(library):
    table = library.create("Heist", "shoes", {})
    send(table, "rules", rules={"start_level": 2})
    send(table, "undo")
    copy = bring(library, _numbers_as(str, json.loads(exported(table))), "Copy").table
    assert as_json(copy)["log"][1:] == as_json(table)["log"][1:]


def test_an_export_has_no_credentials(library):
    table, credentials = library.create("Heist", "shoes", {}), Credentials(library)
    seat = table.seat_newcomer("Ada", None, "a-request-id")
    tokens = {kind: credentials.issue(kind, table.id, seat) for kind in (Kind.DEVICE, Kind.SCRIPT)}
    text = exported(table)
    with library.database.reading() as connection:
        rows = connection.exec_driver_sql("SELECT * FROM tokens").all()
    stored = [cell for row in rows for cell in row if isinstance(cell, str) and len(cell) > 10]
    assert stored
    assert [each for each in (*tokens.values(), *stored, "a-request-id") if each in text] == []


def test_an_import_never_overwrites(library):
    table = library.create("Heist", "cogs", {})
    file = exported(table).encode()
    send(table, "note", text="Written since")
    with pytest.raises(Error, match="already a campaign called Heist"):
        bring(library, file, "HEIST")
    assert bring(library, file, "Heist again").table.view().number == 1
    assert bring(library, {**json.loads(file), "name": "Retitled"}).table.name == "Retitled"
    assert table.view().number == 2


def moved(library, table):
    """The sheet of a table's only character, after a move to a new campaign."""
    view = table.view()
    (member,) = view.campaign.cast
    (sheet,) = sheets(
        bring(library, character_file.export(table, view, member).encode(), "New").table
    )
    return sheet


def test_a_trait_named_after_the_dices_that_earned_it_can_move(library):
    table = library.create("Old", "shoes", {})
    send(table, "shoes.create", name="Grub", adjective="sly", profession="cook")
    send(table, "shoes.dices", character="Grub", name="Rage", set=1, uses_up=True)
    send(table, "shoes.roll", character="Grub", trait="Rage", vs=0, dice=[6, 1])
    send(table, "shoes.learn", character="Grub", name="Rage")
    rage = moved(library, table)["traits"][-1]
    assert (rage["name"], rage["level"], rage["parent"]) == ("Rage", 2, "Rage")


def test_a_modifier_whose_attribute_was_removed_can_move(library):
    table = library.create("Old", "cogs", {})
    send(table, "cogs.create", name="Wren", attributes={"wits": 2})
    send(table, "cogs.modifier", character="Wren", name="Hat", value=1, on="wits")
    send(table, "cogs.attribute", character="Wren", name="wits", remove=True)
    sheet = moved(library, table)
    assert sheet["modifiers"] == [{"name": "Hat", "value": 1, "on": "wits"}]
    assert sheet["attributes"] == [{"name": "wits", "value": 0}]
