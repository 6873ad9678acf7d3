"""Names that look the same, or look like nothing, are refused now. Version 0.1.0 stored them.

It made the files in fixtures/lookalikes, where each kind of name has a twin and a blank.
"""

import json
import shutil
from contextlib import closing

import pytest

import allsixes
from allsixes.errors import Illegal, Invalid
from allsixes.names import MAX_NAME, fold, looks, new_name, stand_ins
from allsixes.service.channels import Channels
from allsixes.service.integrity import check
from allsixes.service.library import Library
from tests.files.moves import FIXTURES, bring, left_behind, sheets

FOLDER = FIXTURES / "lookalikes"
BLANK, SELECTOR = "\u3164", "\ufe0f"


@pytest.fixture(params=["stored", "exported"])
def old(request, db):
    """The two campaigns, by game."""
    names = {"shoes": "Twins", "cogs": f"Twins{SELECTOR}"}
    if request.param == "stored":
        shutil.copy(FOLDER / "both.sqlite", db)
    else:
        with closing(Library(db)) as library:
            for game in names:
                names[game] = bring(
                    library, (FOLDER / f"{game}.json").read_bytes(), game
                ).table.name
    with (
        allsixes.open_campaign(names["shoes"]) as shoes,
        allsixes.open_campaign(names["cogs"]) as cogs,
    ):
        yield {"shoes": shoes, "cogs": cogs}
    with closing(Library(db)) as library:
        assert [each.fault for each in check(library)] == [None, None]


def test_each_twin_is_still_its_own(old):
    names = ["Ada", f"Ada{SELECTOR}", BLANK]
    for campaign in old.values():
        assert [campaign.sheet(name)["name"] for name in names] == names
        added = [campaign.send("counter", name=f"gold{end}", add=10) for end in ("", SELECTOR)]
        assert [each["value"] for each in added] == [11, 12]
        campaign.send("seat.remove", seat=f"GM{SELECTOR}")
        campaign.send("assign", character=BLANK, seat=BLANK)
        campaign.send("rename", character=BLANK, name="Seen")


def test_twins_and_blanks_still_roll(old):
    shoes, cogs = old.values()
    rolled = shoes.send("shoes.roll", character="Ada", trait=BLANK, dices=["\u2800"], vs=1)
    assert len(rolled["dice"]) == 3
    for attribute, total in (("wits", 3 + 1), (f"wits{SELECTOR}", 3 + 2 + 10)):
        rolled = cogs.send("cogs.roll", character="Ada", attribute=attribute, dr=7, dice="1 2")
        assert rolled["total"] == total


def arrive(db, game):
    """The sheet in the release's character file, the sheet that it became, and the report."""
    file = (FOLDER / f"{game}_character.json").read_bytes()
    with closing(Library(db)) as library:
        imported = bring(library, file, "New")
        return json.loads(file)["sheet"], *sheets(imported.table), left_behind(imported)


def lines(sheet, part):
    return [tuple(line.values()) for line in sheet[part]]


@pytest.mark.parametrize("game", ["shoes", "cogs"])
def test_a_character_file_keeps_every_counter(db, game):
    _, sheet, report = arrive(db, game)
    assert sheet["name"] == "Unnamed"
    assert [(each["name"], each["value"]) for each in sheet["counters"]] == [
        ("gold", 1),
        (f"gold{SELECTOR} (2)", 2),
        ("Unnamed", 3),
        ("Unnamed (2)", 4),
    ]
    assert len([line for line in report if "counters" in line]) == 3


def test_a_shoes_character_file_keeps_its_traits_and_dices(db):
    was, sheet, _ = arrive(db, "shoes")
    assert sheet["traits"] == was["traits"]
    assert sheet["dices"] == [{**each, "hinders": False} for each in was["dices"]]


def test_a_cogs_character_file_keeps_every_line_and_what_it_goes_with(db):
    _, sheet, _ = arrive(db, "cogs")
    wits, locks, charm = (f"{name}{SELECTOR} (2)" for name in ("wits", "locks", "charm"))
    assert lines(sheet, "attributes") == [
        ("wits", 1),
        (wits, 2),
        ("Unnamed", 3),
        ("Unnamed (2)", 0),
    ]
    assert lines(sheet, "proficiencies") == [("locks", False), (locks, True), ("Unnamed", True)]
    assert lines(sheet, "modifiers") == [
        ("charm", 1, "wits"),
        (charm, 2, wits),
        ("Unnamed", 3, "Unnamed"),
        ("Unnamed (2)", 4, "Unnamed (2)"),
    ]


def test_a_stand_in_fits_and_takes_nobody_elses_name():
    long = "a" * (MAX_NAME - 1)
    fit = ["gold", "gold (2)", "unnamed", long, BLANK * (MAX_NAME - 2) + "b"]
    unfit = [f"gold{SELECTOR}", BLANK, long + SELECTOR, long + BLANK, fit[-1] + SELECTOR]
    new = stand_ins([fit[0], unfit[0], *fit[1:], *unfit[1:], "GOLD"])
    assert list(new) == [fold(name) for name in unfit]
    assert len({looks(new_name(name)) for name in (*fit, *new.values())}) == len(fit + unfit)


def test_no_new_twin_or_blank_is_made():
    with allsixes.open_campaign("New", game="cogs") as campaign:
        campaign.send("cogs.create", name="Ada")
        for kind, taken in (("seat.add", "GM"), ("cogs.create", "Ada")):
            with pytest.raises(Illegal, match="already"):
                campaign.send(kind, name=taken + SELECTOR)
            for blank in (BLANK, "\u2800"):
                with pytest.raises(Invalid, match="can be seen"):
                    campaign.send(kind, name=blank)
        with pytest.raises(Invalid, match="can be seen"):
            campaign.send("counter", name=BLANK, set=1)


def test_a_stored_blank_line_can_be_used_and_removed(old):
    shoes, cogs = old.values()
    rolled = cogs.send(
        "cogs.roll", character="Ada", attribute=BLANK, using=BLANK, dr=7, dice="1212"
    )
    assert rolled["total"] == 3 + 3
    cogs.send("cogs.attribute", character="Ada", name=BLANK, remove=True)
    cogs.send("counter", name=BLANK, remove=True)
    shoes.send("shoes.trait", character="Ada", name=BLANK, rename="seen")
    shoes.send("shoes.dices", character="Ada", name="\u2800", take=1)
    with pytest.raises(Invalid, match="can be seen"):
        shoes.send("shoes.trait", character="Ada", name=BLANK, level=1)


def test_a_campaign_and_a_discord_seat_need_names_of_their_own(db):
    with closing(Library(db)) as library:
        table = library.create("Heist", "shoes", {})
        with pytest.raises(Illegal, match="already"):
            library.create(f"Heist{SELECTOR}", "shoes", {})
        with pytest.raises(Invalid, match="can be seen"):
            library.create(BLANK, "shoes", {})
        seat = Channels(library).seat_newcomer(table, "1", BLANK).seat
        assert table.view(seat).seat.name == "Player"


def test_an_undo_makes_no_twin():
    with allsixes.open_campaign("New", game="cogs") as campaign:
        campaign.send("cogs.create", name="Ada")
        renamed = campaign.send("rename", character="Ada", name="Bo")
        campaign.send("cogs.create", name=f"Ada{SELECTOR}")
        with pytest.raises(Illegal):
            campaign.send("undo", entry=renamed["entry"])


@pytest.mark.parametrize("name", ["G\u041c", "G\u039c", "\u050c\u041c\ufe0f"], ids=ascii)
def test_no_seat_passes_for_the_gm_in_another_alphabet(name):
    with allsixes.open_campaign("New", game="cogs") as campaign:
        with pytest.raises(Illegal, match="GM is already at this table"):
            campaign.send("seat.add", name=name)
        campaign.send("seat.add", name=f"{name}2")
