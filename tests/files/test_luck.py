from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

from allsixes.campaign import luck as judging
from allsixes.campaign.luck import Luck, luck
from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER
from tests.files.moves import send

TARGETS = [1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 3]


@pytest.fixture
def table(library):
    table = library.create("Heist", "shoes", {"edition": "classic"})
    send(table, "shoes.create", name="Ana")
    return table


def roll(table, face, **terms):
    return send(table, "shoes.roll", character="Ana", trait="Do", dice=[face], **terms)


def report(table, seat=GM.id):
    view = table.view(seat)
    return {each.player: each for each in luck(view, table.history(view))}


@pytest.mark.parametrize(
    ("face", "words"),
    [
        (1, "unusually unlucky"),
        (3, "nothing unusual"),
        (4, "nothing unusual"),
        (6, "usually lucky"),
    ],
)
def test_the_figures_agree_with_every_way_it_could_have_gone(table, face, words):
    for target in TARGETS:
        roll(table, face, target=target)
    chances, spread = [Fraction(6 - target, 6) for target in TARGETS], Counter()
    for wins in product((0, 1), repeat=len(chances)):
        spread[sum(wins)] += prod(p if won else 1 - p for p, won in zip(chances, wins, strict=True))
    ana, won = report(table)["Ana"], sum(face > target for target in TARGETS)
    assert (ana.rolls, ana.successes, ana.faces[face - 1]) == (11, won, 11)
    assert ana.expected == sum(wins * chance for wins, chance in spread.items())
    tails = [sum(p for wins, p in spread.items() if side * (wins - won) >= 0) for side in (1, -1)]
    assert ana.as_extreme == pytest.approx(float(min(tails)))
    assert words in str(ana.verdict)


@pytest.mark.parametrize(("sixths", "successes"), [(3, 560), (1, 160), (5, 950), (1, 110), (1, 40)])
def test_a_long_campaigns_figure_is_as_good_as_a_short_ones(sixths, successes):
    ways = sum(comb(1200, k) * sixths**k * (6 - sixths) ** (1200 - k) for k in range(successes + 1))
    found = judging._at_most(successes, [sixths / 6] * 1200)
    assert found == pytest.approx(ways / 6**1200, rel=0.01, abs=0)


def test_any_number_of_certain_rolls_is_ordinary():
    assert judging._at_most(1200, [1.0] * 1200) == judging._at_most(0, [0.0] * 1200) == 1


def test_fair_dice_are_called_uneven_about_1_time_in_20():
    def splits(dice, faces):
        if faces == 1:
            yield (dice,), 1
            return
        for some in range(dice + 1):
            for rest, ways in splits(dice - some, faces - 1):
                yield (some, *rest), ways * comb(dice, some)

    shapes = Counter()
    for faces, ways in splits(30, 6):
        shapes[tuple(sorted(faces))] += ways
    uneven = sum(
        ways
        for faces, ways in shapes.items()
        if "unusually" in str(Luck("Ana", faces, 0, 0, Fraction(0), 1).faces_verdict)
    )
    assert 0.04 < uneven / 6**30 <= 0.05


def test_a_few_rolls_prove_nothing(table):
    roll(table, 1, target=1)
    ana = report(table)["Ana"]
    assert "too few" in str(ana.verdict)
    assert "too few" in str(ana.faces_verdict)


def test_whose_dice_count_and_for_what(table):
    send(table, "seat.add", name="Ada")
    send(table, "assign", character="Ana", seat="Ada")
    roll(table, 2, vs=2, vs_dice=[5, 5])
    roll(table, 3, target=1, hidden=True)
    roll(table, 4, target=1)
    send(table, "undo")
    found = report(table, ONLOOKER.id)
    assert (found["Ada"].faces, found["Ada"].rolls) == ((0, 1, 1, 0, 0, 0), 1)
    assert (found["GM"].faces, found["GM"].rolls) == ((0, 0, 0, 0, 2, 0), 0)
    assert report(table)["Ada"].rolls == 2


def test_cogs_rolls_are_judged_by_their_own_odds(library):
    table = library.create("Cliffs", "cogs", {})
    send(table, "cogs.create", name="Wren")
    send(table, "cogs.roll", character="Wren", dr=10, dice=[5, 6])
    wren = report(table)["Wren"]
    assert (wren.successes, wren.expected, wren.faces) == (1, Fraction(1, 6), (0, 0, 0, 0, 1, 1))
