"""Faces typed with nothing between them."""

import pytest

import allsixes
from allsixes.dice import MoreFaces, TypedDice, needed_because, read_faces, source, throwing
from allsixes.errors import Error, Invalid, OverLimit
from allsixes.games import cogs, shoes
from allsixes.messages import field, msg, speaking


def faces(expression, typed):
    with allsixes.open_campaign("Dice", game="shoes") as campaign:
        terms = campaign.send("roll", expression=expression, dice=typed)["terms"]
    return [die["face"] for term in terms for die in term["dice"]]


@pytest.mark.parametrize(
    ("expression", "typed", "read"),
    [
        ("3d6", "666", [6, 6, 6]),
        ("3d6", "６６ ３", [6, 6, 3]),
        ("30d6", "123456" * 5, [1, 2, 3, 4, 5, 6] * 5),
        ("2d6!", "631", [6, 3, 1]),
        ("1d4+1d8", "48", [4, 8]),
        ("1d12", "12", [12]),
        ("1d20+2d6", "12 66", [12, 6, 6]),
        ("3d6+1d20", "123 12", [1, 2, 3, 12]),
        ("1d6", "06", [6]),
    ],
)
def test_small_dice_take_a_digit_each(expression, typed, read):
    assert faces(expression, typed) == read


@pytest.mark.parametrize(
    ("expression", "typed", "words"),
    [
        ("1d6+1d20", "612", "612 can be read in two ways"),
        ("1d6+1d10", "66", "66 can be read in two ways"),
        ("2d6+1d20", "12 3", "12 can be read in two ways"),
        ("1d20+2d6", "3 12", "12 can be read in two ways"),
        ("1d20+1d6", "126", "A d20 can't show 126"),
        ("2d20", "12", "needs 1 more d20 face"),
        ("2d10", "55", "A d10 can't show 55"),
        ("3d6", "667", "can't show 667, nor the 7 in it"),
        ("2d6!", "6312", "4 typed, and the roll takes 3"),
        ("2d6", "+12", "can't show 12"),
        ("2d6", [12], "can't show 12"),
        ("2d6", 12, "can't show 12"),
    ],
)
def test_nothing_is_guessed(expression, typed, words):
    with pytest.raises(Invalid, match=words):
        faces(expression, typed)


def test_the_games_read_runs_and_the_wild_die_reads_twelve():
    thrown = shoes.roll(3, 2, dice="666123", vs_dice="12")
    assert (thrown.dice, thrown.extra, thrown.opposing_dice) == ((6, 6, 6), (1, 2, 3), (1, 2))
    assert cogs.roll(7, training="proficient", dice="12 34").pairs == ((1, 2), (3, 4))
    with allsixes.open_campaign("Cliffs", game="cogs") as campaign:
        assert (
            campaign.send("cogs.throw", dr=7, advantage=True, dice="12", wild="12")["total"] == 12
        )


def test_runs_count_towards_the_limit():
    with pytest.raises(OverLimit, match="10,000 faces"):
        shoes.roll(1, 0, dice=("6" * 500 + " ") * 21 + "1")


def test_a_game_can_say_why_more_faces_are_needed():
    dice = TypedDice(read_faces("6"), whose="Ada")
    with pytest.raises(MoreFaces) as short, needed_because("Each six needs another throw."):
        dice.throw(2, 6)
    assert str(short.value).endswith("1 more d6 face for Ada. Each six needs another throw.")
    assert str(short.value.question) == "Type 1 more d6 face for Ada: "
    assert short.value.fields == ("dice",)


def test_a_refusal_is_worded_only_when_it_is_shown():
    hint = msg("Put the rest in {other}.", other=field("wild"))
    with pytest.raises(Error) as caught, throwing([1, 2], source(), "dice", "Ada", hint) as dice:
        dice.throw(1, 6)
    assert caught.value.fields == ("wild", "dice")
    with speaking(fields={"wild": "--wild"}):
        assert str(caught.value).endswith("the roll takes 1. Put the rest in --wild.")
