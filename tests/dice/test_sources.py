import random
from itertools import repeat

import pytest

from allsixes.dice import MoreFaces, SeededDice, TypedDice, read_faces, source, throwing
from allsixes.dice.sources import RewindableDice
from allsixes.errors import Invalid, OverLimit


def test_a_seed_repeats_and_leaves_the_global_generator_alone():
    before = random.getstate()
    assert source(0).throw(30, 6) == source(0).throw(30, 6) != source(1).throw(30, 6)
    assert random.getstate() == before


def test_each_source_names_itself():
    origins = [dice.origin for dice in (source(), source(0), TypedDice([]))]
    assert origins == ["system", "seed", "typed"]


@pytest.mark.parametrize("seed", ["7", 1.5, [7]])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(Invalid, match="A seed is a whole number"):
        source(seed)


def test_a_second_try_gets_the_same_luck():
    dice = RewindableDice(SeededDice(3))
    first, wild = dice.throw(20, 6), dice.throw(5, 12)
    dice.rewind()
    assert (dice.throw(5, 12), dice.throw(25, 6)[:20]) == (wild, first)


@pytest.mark.parametrize("faces", [[6, 2, 12], (6, 2, 12), iter([6, 2, 12])])
def test_typed_faces_are_used_in_order(faces):
    with throwing(faces, source()) as dice:
        assert (dice.throw(2, 6), dice.throw(1, 12)) == ([6, 2], [12])


@pytest.mark.parametrize(
    ("faces", "error", "words"),
    [
        ([1], MoreFaces, "needs 1 more d6 face"),
        ([], MoreFaces, "needs 2 more d6 faces"),
        ([1, 2, 3], Invalid, "3 typed, and the roll takes 2"),
        ([7], Invalid, "A d6 can't show 7"),
        ([1, 0], Invalid, "A d6 can't show 0"),
        ([1, True], Invalid, "whole number"),
        ([1, 2.0], Invalid, "whole number"),
        ("1,2", Invalid, "as a list"),
        (6, Invalid, "as a list"),
        (repeat(6), OverLimit, "10,000"),
    ],
)
def test_faces_that_do_not_fit_are_refused(faces, error, words):
    with pytest.raises(error, match=words), throwing(faces, source()) as dice:
        dice.throw(2, 6)


@pytest.mark.parametrize("text", ["6,6,3", "6 6 3", "[6, 6, 3]", "6;6;3,", "６，６、３"])
def test_faces_are_read_as_people_type_them(text):
    assert read_faces(text) == (6, 6, 3)


@pytest.mark.parametrize("text", ["six", "6.5", "²", "9" * 5000, "1," * 10_001], ids=range(5))
def test_what_is_not_a_face_is_refused(text):
    with pytest.raises(Invalid, match="face"):
        read_faces(text)
