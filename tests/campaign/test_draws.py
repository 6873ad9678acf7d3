"""Drawing from a table, and making a character from some."""

import pytest

from allsixes.campaign.registry import read_command
from allsixes.campaign.view import ONLOOKER
from allsixes.dice import SeededDice
from allsixes.errors import Forbidden, Illegal, Invalid, NotFound
from tests.random_play import EDITIONS


@pytest.fixture(autouse=True)
def weather(top):
    top.send("page", title="Weather", kind="table", text="2-6 Rain\n7 Fog\n8-12 [[1d1]] frog")


def test_typed_dice_pick_their_line(top):
    draws = [top.send("draw", page="Weather", dice=faces) for faces in ([3, 3], "3,4", [6, 6])]
    reports = [top.log(top.ann)[each] for each in draws]
    assert [each["result"] for each in reports] == ["Rain", "Fog", "⟦1d1 = 1⟧ frog"]
    assert (reports[1]["dice"], reports[1]["dice_from"]) == ([3, 4], ["typed"])
    for faces, words in (([3], "the draw"), ([3, 3, 3], "Too many"), ([7, 1], "can't show 7")):
        top.refused(Invalid, words, "draw", page="Weather", dice=faces)


def test_a_draw_tells_its_line_and_nothing_else_of_an_unshown_table(top):
    top.send("draw", page="Weather", dice=[3, 4])
    top.send("undo")
    assert [word in top.known(top.ann) for word in ("Fog", "Weather", "Rain")] == [
        True,
        False,
        False,
    ]


def test_a_player_draws_from_a_table_that_they_have(top):
    top.refused(NotFound, "no page", "draw", top.ann, page="Weather")
    top.send("show", page="Weather", seats=["Ann"])
    top.refused(Forbidden, "real dice", "draw", top.ann, page="Weather", dice=[1, 1])
    top.refused(Forbidden, "secret", "draw", top.ann, page="Weather", secret=True)
    assert top.send("draw", top.ann, page="Weather") in top.log(top.ben)
    assert "Weather" not in top.known(top.ben)


@pytest.mark.parametrize("by_switch", [False, True])
def test_a_secret_draw_waits_to_be_revealed(top, by_switch):
    top.send("secrecy", secret=by_switch)
    draw = top.send("draw", page="Weather", dice=[3, 4], say="Tonight?", secret=not by_switch)
    assert "Fog" not in top.known(top.ann)
    reveal = top.send("reveal", entry=draw)
    assert top.log(top.ann)[reveal]["text"] == 'Fog. "Tonight?"'
    assert "Weather" not in top.known(ONLOOKER.id)


def test_what_cannot_be_drawn_from(top):
    top.send("page", title="Letter", text="Run")
    top.send("page", title="Blank", kind="table", text="# Nothing yet")
    top.refused(Illegal, "Letter isn't a table", "draw", page="Letter")
    top.refused(Illegal, "no lines", "draw", page="Blank")


def test_the_largest_tables_can_be_drawn_from(top):
    for text in ("999x a\n" * 2_857, "1-9999 a", "a\n" * 10_000):
        top.send("page", page="Weather", text=text)
        draw = top.send("draw", page="Weather")
        assert top.log()[draw]["result"] == "a"


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_surprise_seats_its_player_with_a_character_of_a_free_name(top, edition):
    table, surprise = top.library.create(edition, *EDITIONS[edition]), read_command("surprise", {})
    seats = [table.seat_newcomer("", surprise, None) for _ in range(2)]
    campaign = table.view().campaign
    assert [campaign.seats[seat].name for seat in seats] == [each.name for each in campaign.cast]
    assert list(campaign.cast.seats.values()) == seats


def surprised(top, **fields):
    sheet = top.sheet(top.send("surprise", top.ann, **fields))
    return sheet["name"], sheet["adjective"], sheet["profession"]


def test_the_gms_tables_come_before_the_games_own(top):
    top.create("Lurker", hidden=True)
    for field, text in {
        "name": "Grub\nLurker",
        "adjective": "- soggy",
        "profession": "1. eel",
    }.items():
        top.send("page", title=field, kind="table", text=text, fills=field)
    assert surprised(top) == ("Lurker", "soggy", "eel")
    assert surprised(top, name="Zed") == ("Zed", "soggy", "eel")
    assert surprised(top)[0] in str(top.table.game.surprises["name"])


def test_a_surprise_heeds_a_tables_weights(top):
    top.send("page", title="Jobs", kind="table", text="king\n999x eel", fills="profession")
    for seed in range(12):
        top.table.send(read_command("surprise", {"name": f"N{seed}"}), dice=SeededDice(seed))
    assert {top.sheet(f"N{seed}")["profession"] for seed in range(12)} == {"eel"}


@pytest.mark.parametrize("text", ["", "1-2 eel\n4-6 cod", "eel " * 30])
def test_a_table_that_is_of_no_use_keeps_no_player_from_a_character(top, text):
    top.send("page", title="Jobs", kind="table", text=text, fills="profession")
    assert surprised(top)[2] in str(top.table.game.surprises["profession"])
