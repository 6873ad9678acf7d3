"""Fumbling and ending a held roll in one entry, and the chance that it leaves."""

from fractions import Fraction

import pytest

from allsixes.errors import Illegal
from tests.games.shoes_moves import duel, give_xp, roll

ENDINGS = pytest.mark.parametrize("command", ["shoes.stand", "shoes.resolve"])


@ENDINGS
def test_s4_dice_are_fumbled_and_the_roll_ends_in_one_entry(shoes, command):
    give_xp(shoes, 3)
    held = roll(shoes, [6, 4, 2], [2], unwanted=True)
    result = shoes.send(command, character="Ana", positions=[1, 2])
    assert (result["entry"], result["fumbled"]) == (held["entry"] + 1, [1, 2])
    assert result["text"].startswith("Good news: Ana fails")
    assert [line["change"] for line in shoes.sheet("Ana")["recent_xp"]] == [3, -2, 1]
    shoes.send("undo")
    assert shoes.sheet("Ana")["xp"] == 3


@ENDINGS
def test_s4_too_little_xp_leaves_the_roll_held(shoes, sit, command):
    give_xp(shoes, 1)
    roll(shoes, [6, 4, 2], [2], unwanted=True)
    with pytest.raises(Illegal, match="fumbling 2 dice costs 2 XP, with 1 to spend"):
        shoes.send(command, character="Ana", positions=[1, 2])
    assert [each.thrown for each in sit().view.pending] == [True]


def test_s21_standing_first_in_a_duel_is_paid_back_on_a_cancel(shoes):
    give_xp(shoes, 1)
    shoes.send("shoes.look", character="Bo", always=True)
    duel(shoes, [6, 6, 2], [4, 2, 2], hold=True)
    stood = shoes.send("shoes.stand", character="Ana", positions=[1], dice=[4])
    assert (stood["state"], stood["fumbled"], shoes.sheet("Ana")["xp"]) == ("held", [1], 0)
    shoes.send("cancel", character="Ana")
    assert shoes.sheet("Ana")["xp"] == 1


@ENDINGS
@pytest.mark.parametrize("ties", ["fail", "twist"])
@pytest.mark.parametrize(
    ("positions", "chance"), [([], 1), ([2], Fraction(1, 2)), ([1], 0), ([1, 2, 3], 0)]
)
def test_the_forecast_is_for_those_very_dice(shoes, sit, command, ties, positions, chance):
    give_xp(shoes, 3)
    shoes.send("rules", rules={"ties": ties})
    roll(shoes, [6, 4, 2], [5], unwanted=True)
    (forecast,) = sit().forecast(command, character="Ana", positions=positions)
    assert (forecast.success, forecast.unwanted) == (chance, True)


def test_a_player_gets_no_forecast_against_a_hidden_pool(shoes, sit):
    give_xp(shoes, 1)
    roll(shoes, [6, 4, 2], [5], hold=True, hidden=True)
    assert sit("Ana").forecast("shoes.stand", character="Ana", positions=[1]) == []
