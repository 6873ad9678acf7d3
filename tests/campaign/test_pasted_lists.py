"""Lists as people paste them, read as random tables."""

import time
from itertools import product

import pytest

from allsixes.campaign.story.random_table import read_table
from allsixes.dice import TypedDice
from allsixes.errors import Illegal


@pytest.fixture
def db():
    """No database is needed."""


def results(text):
    """Its dice, and the result of each way that they can fall."""
    table = read_table(text)
    throws = product(range(1, table.sides + 1), repeat=table.count)
    return table.dice, [table.draw(TypedDice(faces))[1] for faces in throws]


@pytest.mark.parametrize(
    "text",
    [
        "Rain\nFog\nSun",
        "\n  Rain \n\n\tFog\n\nSun\t\t\n",
        "- Rain\n* Fog\n+ Sun\n-",
        "•Rain\n\uf0b7\tFog\n– Sun\n•",
        "1. Rain\n2. Fog\n3. Sun",
        "1.Rain\n2.Fog\n3.Sun",
        "1. Rain\n1. Fog\n1. Sun",
        "1. Rain\n3. Fog\n7. Sun",
        "1. Rain\n2. Fog\nSun",
        "1)\tRain\n2)\tFog\n3)\tSun",
        "1: Rain\n2: Fog\n3: Sun",
        "1 Rain\n2 Fog\n3 Sun",
        "1 – Rain\n2 – Fog\n3 – Sun",
        "1- Rain\n2- Fog\n3- Sun",
        "1\u00a0Rain\n2\u00a0Fog\n3\u00a0Sun",
        "d3\tWeather\n1\tRain\t\n2\tFog\t\n3\tSun\t",
        "Roll,Weather\n1,Rain\n2,Fog\n3,Sun",
        "# Weather\nRain\nFog\n\n---\n## Rare\nSun",
        "Weather\n=======\nRain\nFog\n---\nSun",
        "Weather\nRoll each morning:\n1. Rain\n2. Fog\n3. Sun",
        "| d3 | Weather |\n|---:|:--|\n| **1** | Rain |\n|2|Fog|\n| 3 | Sun |",
        "| Weather |\n| --- |\n| Rain |\n| Fog |\n| Sun |",
    ],
)
def test_three_lines_are_a_d3(text):
    assert results(text) == ("1d3", ["Rain", "Fog", "Sun"])


@pytest.mark.parametrize(
    "text",
    [
        "1-3 rain\n4 fog\n5-6 sun",
        "1–3: rain\n4: fog\n5—6: sun",
        "1 - 3 rain\n4 fog\n5 - 6 sun",
        "1 - 3 - rain\n4 - fog\n5 - 6 - sun",
        "- 1-3 rain\n- 4 fog\n- 5-6 sun",
        "1d6\tWeather\n1-3\train\n4\tfog\n5-6\tsun",
        "d6 | Weather\n---|---\n1–3 | rain\n4 | fog\n5–6 | sun",
        "3x rain\nfog\n2× sun",
        "1. 3x rain\n1. fog\n1. 2x sun",
    ],
)
def test_ranges_and_weights(text):
    assert results(text) == ("1d6", ["rain"] * 3 + ["fog"] + ["sun"] * 2)


@pytest.mark.parametrize(
    "lines",
    [
        ["3 goblins"],
        ["1 goat"],
        ["3 goblins", "2 orcs"],
        ["1 goat", "2 geese"],
        ["Nothing", "1 goat", "2 geese"],
        ["2 Geese", "3 Hens", "4 Doves"],
        ["10-foot pole", "50 feet of rope", "2x4 plank"],
        ["1.5 pints", "2.5 pies"],
        ["1,000 gold", "2,000 silver"],
        ["1:30 at night", "2:45 by day"],
        ["1d6 rats", "2d6 bats"],
        ["1-3 wolves", "A bear", "Nobody"],
        ["-1 to luck", "+1 to luck", "#1 fan", "*Sigh*"],
    ],
    ids=lambda lines: lines[-1],
)
def test_numbers_that_are_part_of_the_results_stay(lines):
    assert results("\n".join(lines))[1] == lines
    for mark in (". ", "\t", " - "):
        assert results("\n".join(f"{n}{mark}{x}" for n, x in enumerate(lines, 1)))[1] == lines


def test_a_spreadsheets_other_columns_stay_with_their_line():
    assert results("1\tPip\tbaker\n2\tGrub\tcook")[1] == ["Pip | baker", "Grub | cook"]


def test_the_numbers_choose_the_dice():
    dice, found = results("2-6 miss\n7-9 half\n10-12 hit")
    assert (dice, [found.count(each) for each in ("miss", "half", "hit")]) == ("2d6", [15, 15, 6])
    dice, found = results("\n".join(f"{n} n{n}" for n in range(3, 19)))
    assert (dice, found[0], found.count("n10")) == ("3d6", "n3", 27)
    d66 = [f"{tens}{units}" for tens, units in product(range(1, 7), repeat=2)]
    assert results("\n".join(f"{n} n{n}" for n in d66)) == ("d66", [f"n{n}" for n in d66])
    assert results("11-26 a\n31-66 b") == ("d66", ["a"] * 12 + ["b"] * 24)
    assert results("01-05 a\n06-99 b\n00 c") == ("1d100", ["a"] * 5 + ["b"] * 94 + ["c"])
    assert results("1-50 a\n51–100 b") == results("01-50 a\n51-00 b")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1-2 a\n4-6 b", "gap or an overlap at 4"),
        ("1-3 a\n3-6 b", "gap or an overlap at 3"),
        ("1-0 a", "gap or an overlap at 1"),
        ("1-2 a\n3-1 b", "gap or an overlap at 3"),
        ("1-3 wolves\n2-8 bandits", "part of the results"),
        ("1-3 rain\n4-6 sun\nFog", '"Fog" has none'),
        ("# Title\n---\n- ", "no lines"),
    ],
)
def test_a_table_whose_odds_would_be_a_guess_is_refused(text, words):
    with pytest.raises(Illegal, match=words):
        read_table(text)


@pytest.mark.parametrize("piece", [" ", "\t ", " \t", "-", "|", "*", "1", " - a", "1. a\n", "a\n"])
def test_the_worst_lists_are_read_quickly(piece):
    began = time.process_time()
    assert read_table("1 x\n2" + piece * (19_990 // len(piece)) + "x").lines
    assert time.process_time() - began < 0.5
