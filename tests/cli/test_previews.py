"""What a house rule would do, asked in the terminal."""

import csv
import io
from fractions import Fraction

import pytest

from allsixes.games import cogs as paper_cogs
from allsixes.games import shoes as paper


def means(curve):
    return [point["mean"] if isinstance(point, dict) else point.mean for point in curve]


def test_a_rolls_odds_have_its_trait_and_xp(shoes):
    data = shoes.data("odds 3 --vs 2")
    assert (data["new_trait"], data["buyable_trait"], data["xp"]) == ("1/216", "0", "251341/518616")
    assert sum(map(Fraction, data["outcomes"].values())) == 1
    assert shoes.data("odds 3 --vs 2 --xp 1")["buyable_trait"] == "5/72"


def test_a_characters_odds_go_by_the_xp_in_hand_and_the_dices(shoes):
    shoes.text("xp Grub --add 1", "dices Grub flour --set 1", "rules dices_advance=false")
    data = shoes.data("odds Grub baker --with flour --vs 2")
    assert (data["xp_held"], data["new_trait"], data["buyable_trait"]) == (1, "1/216", "5/72")
    assert shoes.data("odds Grub baker --with flour --vs 2 --xp 0")["buyable_trait"] == "0"


def test_an_evening_follows_the_campaign_the_sheet_and_the_way_of_playing(shoes):
    shoes.text("rules failure_xp=2", "xp Grub --add 3", "trait Grub pies --set 5")
    rules, sheet = {"failure_xp": 2}, {"levels": [3, 3, 1, 5], "xp": 3}
    for line, terms in {
        "evening": {},
        "evening Grub": sheet,
        "evening Grub baker --buy 1": {**sheet, "using": 3, "buy": 1},
        "evening --using lowest --buy 0": {"using": "lowest", "buy": 0},
    }.items():
        data, expected = (
            shoes.data(f"{line} --rolls 8 --vs 3"),
            paper.evening(8, 3, rules=rules, **terms),
        )
        assert data["simulated"] == 0
        for curve in ("xp", "traits", "best_level"):
            assert means(data[curve]) == means(getattr(expected, curve)), line


def test_an_evening_needs_no_campaign_and_a_simulated_one_is_marked(shell, db):
    text = shell.text("shoes evening --rolls 30 --vs 2 --using any --seed 4")
    assert "Simulated: 10,000 evenings, from the seed 4." in text
    assert " ± 0.04 (11 to 17)" in text.splitlines()[-3]
    assert not db.exists()


def test_a_comparison_says_which_side_is_simulated(shell):
    text = shell.text("shoes evening --rolls 400 --vs 2 --buy 0 --compare failure_xp=0")
    assert [line[:14] for line in text.splitlines()[-3:]] == [
        "The usual rang",
        "Now: Simulated",
        "Changed: Exact",
    ]


def test_two_sets_of_rules_go_side_by_side_and_nothing_is_saved(shoes):
    line = "odds 3 --vs 2 --compare ties=twist"
    rows = [row.split() for row in shoes.text(line).splitlines()]
    assert rows[2:4] == [["success", "52.0%"], ["tie", "0%", "->", "24.9%"]]
    data = shoes.data(line)
    assert data["changed"].pop("rules") == {"ties": "twist"}
    assert data.pop("changed") == shoes.data("odds 3 --vs 2 --rule ties=twist")
    assert data == shoes.data("odds 3 --vs 2")
    assert shoes.data("rules")["rules"]["ties"] == "fail"


@pytest.mark.parametrize(
    ("line", "heading", "count"),
    [
        ("shoes odds --grid --size 2 --compare success_from=5", "rules,pool,vs,success", 12),
        ("shoes odds 3 --vs 2", "figure,value", 6),
        ("shoes evening --rolls 4 --vs 2", "figure,roll,mean,spread,low,high,error,simulated", 15),
        (
            "cogs odds --grid --compare forced_swap=false",
            "rules,dr,training,edge,backwards,success",
            234,
        ),
    ],
)
def test_csv_has_a_row_of_decimals_for_each_cell(shell, line, heading, count):
    first, *rows = csv.reader(io.StringIO(shell.text(f"{line} --csv")))
    assert (",".join(first), len(rows)) == (heading, count)
    assert min(float(row[-1]) for row in rows) >= 0


@pytest.mark.parametrize(("line", "key"), [("shoes odds 3", "vs"), ("cogs odds", "dr")])
def test_csv_names_the_opposition_that_was_picked(shell, line, key):
    rows = csv.DictReader(io.StringIO(shell.text(f"{line} --chance 60 --csv")))
    assert {int(row[key]) for row in rows} == {shell.data(f"{line} --chance 60")[key]}


def test_a_cogs_character_across_the_usual_drs(cogs):
    cogs.text("modifier Wren cursed --value -1")
    grid = cogs.data("odds Wren --attribute agility")["grid"]
    assert len(grid) == 11 * 3 * 3
    assert {
        cell["dr"]: Fraction(cell["success"])
        for cell in grid
        if (cell["training"], cell["edge"]) == ("proficient", "disadvantage")
    } == {
        dr: sum(c for key, c in odds.items() if key.endswith("success"))
        for dr in range(5, 16)
        for odds in [paper_cogs.odds(dr, training="proficient", bonus=1, disadvantage=True)]
    }


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("evening", 2, "Add --vs N"),
        ("evening Grub baker --vs 2 --using any", 2, "not both"),
        ("evening --vs 2 --rolls 501", 1, "1 to 500 rolls"),
        ("evening Nobody --vs 2", 1, "Nobody"),
        ("evening --vs 2 --csv --json", 2, "--csv or --json"),
        ("odds 3 --vs 2 --compare edition=classic", 1, "chosen when a campaign starts"),
        ("odds 3 --vs 2 --rule edition=classic --compare botch_xp=3", 1, "no house rule"),
        ("odds Grub baker --vs 2 --helping 1", 2, "use --with"),
        ("odds Grub --csv", 2, "neither --compare nor --csv"),
        ("odds 3 --vs 2 --compare failure=2", 1, "failure_xp"),
    ],
)
def test_a_bad_question_is_refused(shoes, line, status, words):
    said = shoes.say(line)
    assert (said.status, words in said.errors + said.out) == (status, True), said
