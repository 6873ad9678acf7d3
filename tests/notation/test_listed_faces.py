from collections import Counter
from fractions import Fraction

import pytest

from allsixes import Error, odds, roll


@pytest.mark.parametrize(
    ("text", "dice", "reading", "total"),
    [
        ("4d{1,1,2,3}kh2", [1, 3, 1, 2], "4d{1,1,2,3}kh2", 5),
        ("D{ 3, -1 ,+2 }", [-1], "1d{-1,2,3}", -1),
        ("2d{0,5}! + 1", [5, 0, 5, 0], "2d{0,5}!+1", 11),
        ("2d{2,4,8}r", [2, 4, 8], "2d{2,4,8}ro2", 12),
        ("3d{0,0,1,2}>=1", [0, 2, 1], "3d{0,0,1,2}cs>=1", 2),
        ("(1d2)d{10,20} # gold", [2, 10, 20], "(1d2)d{10,20}", 30),
        ("{1d{7},1d6}kh1", [7, 3], "{1d{7},1d6}kh1", 7),
    ],
)
def test_they_are_read_and_rolled(text, dice, reading, total):
    result = roll(text, dice=dice)
    assert (result.reading, result.total, roll(reading, dice=dice).total) == (reading, total, total)


def test_a_face_that_is_listed_twice_comes_up_twice_as_often():
    assert odds("d{1,1,2,3}").chances() == {1: Fraction(1, 2), 2: Fraction(1, 4), 3: Fraction(1, 4)}
    (term,) = roll("4000d{1,1,2,3}", seed=1).terms
    seen = Counter(die.face for die in term.dice)
    assert [round(seen[face], -3) for face in sorted(seen)] == [2_000, 1_000, 1_000]
    assert term.sides is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d{}", "Faces are whole numbers"),
        ("d{1,,2}", "Faces are whole numbers"),
        ("d{heads,tails}", "Faces are whole numbers"),
        ("d{1..6}", "Faces are whole numbers"),
        ("d{1.5,2}", "Faces are whole numbers"),
        ("2d{1,2", r'never closed. Try "2d\{1,2\}"'),
        ("d{1,1000001}", "from -1,000,000 to 1,000,000"),
        ("d{3,3}!", "explode for ever"),
        ("2d{1,6}cs=4", "No die can be =4"),
        ("2d{1,6}r3", "none would be rerolled"),
        ("2d{1,1,5}cs", r'Try "2d\{1,1,5\}cs=5"'),
    ],
)
def test_a_slip_is_named(text, words):
    with pytest.raises(Error, match=words):
        roll(text)


def test_a_real_die_cant_show_a_face_that_it_lacks():
    with pytest.raises(Error, match=r"A d\{1,1,5\} can't show 2"):
        roll("d{1,1,5}", dice=[2])
