import pytest

from allsixes.notation import is_roll

ROLLS = (
    *("2d6", "d20", "２ｄ６", " 4dF+1", "d%", "3W6+2", "W20", "1к20", "2Д6", "(2d6+3)*2", "5+1d6"),
    *("/r 1d20", "/roll anything", "/R 2+2", "/r", "!r 1d20", "/gmroll 1d20", "[[3d6]]"),
    *("d20 stealth", "6 4d6kh3", "floor(1d6/2)", "1d20+5; 2d6", "{2d6,2d6}kh1", "0d6"),
    "2d{1,1,2,3}",
)
SLIPS = (
    *("1d20 plus 5", "2d6>=7", "2d6x2", "d20adv", "d6x2", "1d0", "2d6+", "(2d6", "6x 4d6kh3"),
    *("2d{1,1,2,x}", "999999d6", "1d20+5,1d8+3", "2d6 \ud800", "2d6\0", "1d20 " + "x" * 100_000),
)
SPEECH = (
    *("42", "2 goblins attack", "do it", "d'oh", "w00t", "d00d", "w8ing", "5-3", "I roll 2d6"),
    *("(laughs)", "", " ", "d", "3d printer", "2 goblins do 1d6", "dfw", "2 dfs", "w/e", "1/0"),
    *("/rant", "/r/rpg is down", "!really", "[[ooc]]", "[sighs]", "к 5 вечера", "w 20 minut"),
    *(
        "d(-_-)b",
        "max(1,2)",
        "1.5",
        "\ud800",
        "(" * 100_000,
        "9" * 100_000,
        "a" + "\u0301" * 65_000,
    ),
)


@pytest.mark.parametrize("text", ROLLS + SLIPS, ids=lambda text: ascii(text[:20]))
def test_dice_are_rolled_even_with_a_slip(text):
    assert is_roll(text) is True


@pytest.mark.parametrize("text", SPEECH, ids=lambda text: ascii(text[:20]))
def test_speech_is_not(text):
    assert is_roll(text) is False
