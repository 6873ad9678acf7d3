import csv
import io
from fractions import Fraction

import pytest

from allsixes import Error, odds
from allsixes.notation import compare, summary
from allsixes.probability.budget import STEPS_A_SECOND, Budget, TooCostly


def test_the_figures_of_two_dice():
    found = odds("2d6 vs 8 # Climb")
    assert (found.chance(7), found.chance(13)) == (Fraction(1, 6), 0)
    assert (found.at_least(2), found.at_least(10), found.at_least(13)) == (1, Fraction(1, 6), 0)
    assert (found.mean, found.median, found.tail, found.success) == (7, 7, 0, Fraction(5, 12))
    assert found.spread == pytest.approx((35 / 6) ** 0.5)
    assert (found.reading, found.label) == ("2d6 vs 8", "Climb")


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("10d6!", "42"),
        ("1d6!!", "21/5"),
        ("1d6!p", "4"),
        ("1d6!>=5", "21/4"),
        ("30d10>=8!", "10"),
        ("3d6>=4f1!", "6/5"),
        ("1dF!=-1", "0"),
        ("1d6!!cs>=8", "5/36"),
        ("1d6!!min3", "47/10"),
        ("1d6!!max7", "11/3"),
        ("2*1d6!-1d4!+1", "91/15"),
        ("1d6!+1d6!-1d6!", "21/5"),
        ("(1d4!)d6", "35/3"),
        ("{1d6!,1d6!}", "42/5"),
    ],
)
def test_sums_and_counts_of_exploding_dice_have_exact_means(text, mean):
    found = odds(text)
    assert (found.mean, found.mean_exact) == (Fraction(mean), True)
    assert sum(found.chances().values()) + found.tail == 1
    assert found.tail <= Fraction(1, 10**12)


@pytest.mark.parametrize("text", ["2d6!kh1", "2d6!!kh1", "1d6!/2", "max(1d6!,3)"])
def test_other_means_say_that_they_are_not_exact(text):
    found = odds(text)
    assert not found.mean_exact
    assert str(summary.figures(found)).startswith("mean about ")


def test_each_listed_chance_of_an_exploding_die_is_the_true_one():
    chances = odds("1d6!").chances()
    assert chances == {t: Fraction(1, 6 ** (t // 6 + 1)) for t in range(max(chances) + 1) if t % 6}


@pytest.mark.parametrize(
    "text",
    [
        *("6d6ro1!kh3", "20d6!kh10", "8d10!pkh4", "40d10!kh20", "10d10!!kh5", "12d6!dl2dh2"),
        *("1000d6", "100d100", "500d6+500d8", "(1d100)d6", "1d100000/7", "{4d6kh3,3d6,2d10}kh2"),
        "+".join(["1d6!"] * 150),
        "+".join(f"d{sides}" for sides in range(2, 100)),
    ],
    ids=lambda text: text[:20],
)
def test_reasonable_rolls_fit_even_half_a_second(text):
    (found,) = compare(text, Budget(seconds=0.5, megabytes=40), 1)
    assert found.at_least(found.median) >= Fraction(1, 2)


@pytest.mark.parametrize(
    "text",
    [
        *("10000d1000000", "10000d1000", "(1d1000)d6", "(1d100)d(1d100)", "10000d6dl1"),
        *("1d1000!>1", "1001d6dl500dh500", "1000d6!pkh500", "1d2000/1d2000+1", "1d9999*1d9999"),
    ],
)
def test_a_hopeless_question_is_refused_before_the_work(text):
    budget = Budget()
    before = budget.left
    with pytest.raises(TooCostly):
        compare(text, budget, 1)
    assert before - budget.left < STEPS_A_SECOND / 10


def test_compared_rolls_share_one_allowance_of_memory():
    assert len(compare("d500000", Budget(megabytes=30), 2)) == 1
    with pytest.raises(TooCostly, match="memory"):
        compare("d500000; d500001", Budget(megabytes=30), 2)


def test_decimals_are_exact_in_odds():
    assert odds("1d4*1.5").chances() == dict.fromkeys([1, 3, 4, 6], Fraction(1, 4))
    assert odds("3d6*0.1*10").chances() == odds("3d6").chances()


def test_odds_are_for_one_roll():
    assert odds("6 4d6kh3").reading == "4d6kh3"
    with pytest.raises(Error, match="one roll at a time"):
        odds("d6; d8")


@pytest.mark.parametrize("text", ["2d6", "100d6", "3d6!; -1d4", "1d6*1000; 4dF", "d1000000", "5"])
def test_a_histogram_has_the_chances_of_its_spans(text):
    found = compare(text, Budget(), 6)
    rows = summary.histogram(found, 20)
    assert len(rows) <= 20
    for index, each in enumerate(found):
        assert sum(row.chances[index] for row in rows) > Fraction(997, 1_000)
        for row in rows:
            start, stop = each.at_least(row.totals.start), each.at_least(row.totals.stop)
            assert abs(row.at_least[index] - start) <= 1e-12
            assert abs(row.chances[index] - (start - stop)) <= 1e-12


def test_a_histogram_keeps_single_totals_gaps_and_strides():
    def rows(text):
        return summary.histogram([odds(text)], 40)

    assert [row.label for row in rows("3d6!")][:3] == ["3", "4", "5"]
    assert [row.chances[0] > 0 for row in rows("1d6!")][4:7] == [True, False, True]
    assert [row.label for row in rows("1d3*100")] == ["100", "200", "300"]
    assert len({row.chances for row in rows("1d120*7")}) == 1


@pytest.mark.parametrize("text", ["4d6kh3", "2d6!", "7"])
def test_json_and_csv_have_every_total(text):
    found = odds(text)
    written = summary.report([found], Budget())["distribution"]
    assert written == {str(total): str(chance) for total, chance in found.chances().items()}
    rows = csv.DictReader(io.StringIO(summary.as_csv([found], Budget())))
    assert [(int(r["total"]), float(r["chance"]), float(r["at_least"])) for r in rows] == [
        (total, float(chance), float(found.at_least(total)))
        for total, chance in found.chances().items()
    ]


def test_fractions_may_pass_pythons_limit_on_digits():
    lowest = summary.report([odds("5000d10kh1")], Budget())["distribution"]["1"]
    assert lowest == "1/1" + "0" * 5_000


@pytest.mark.parametrize("write", [summary.report, summary.as_csv])
def test_writing_is_refused_for_its_own_cost(write):
    with pytest.raises(TooCostly):
        write([odds("d1000000")], Budget(seconds=0.5))


def test_csv_counts_the_tag_that_every_row_repeats():
    with pytest.raises(TooCostly):
        summary.as_csv([odds(f"d500000[{'x' * 900}]")], Budget())
