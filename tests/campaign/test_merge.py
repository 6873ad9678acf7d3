import random
import time
from collections import Counter

import pytest

from allsixes.campaign.story.merge import merged
from allsixes.names import MAX_PROSE


@pytest.fixture
def db():
    """No database is needed."""


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "expected"),
    [
        ("a b c", "A b c", "a b C", "A b C"),
        ("a b", "A b", "a B", "A B"),
        ("a b c", "a X c", "a Y c", "a X Y c"),
        ("a b c", "a X c", "a X c d", "a X c d"),
        ("a b c", "a c", "a B c", "a B c"),
        ("a b c", "b c", "a b", "b"),
        ("a", "a x", "a y", "a x y"),
        ("a", "a  x", "a  y", "a  x  y"),
        ("", "x", "y", "x y"),
        ("a b", "", "a b c", "c"),
        ("a b c", "c a b", "a b c d", "c a b d"),
        ("a b", "a B", "a b b", "a B b"),
    ],
)
def test_examples_with_a_word_for_each_line(base, theirs, mine, expected):
    texts = (each.replace(" ", "\n") for each in (base, theirs, mine))
    assert merged(*texts) == expected.replace(" ", "\n")


def edited(lines, who, dice):
    lines = list(lines)
    for n in range(dice.randint(0, 5)):
        at = dice.randint(0, len(lines))
        moved = lines[at : at + dice.randint(0, 2)]
        del lines[at : at + len(moved)]
        at = dice.choice([at, at, dice.randint(0, len(lines))])
        lines[at:at] = dice.choice([[], [f"{who}{n}"], [f"{who}{n}", "", "again"], moved])
    return lines


def test_nobodys_new_lines_are_lost_and_none_is_made_up():
    dice = random.Random(13)
    for _ in range(5_000):
        old = [dice.choice([f"old{n}", f"old{n}", "", "again"]) for n in range(dice.randint(0, 14))]
        one, other = edited(old, "theirs", dice), edited(old, "mine", dice)
        texts = ["\n".join(each) for each in (old, one, other)]
        lines = [line for line in merged(*texts).split("\n") if line]
        for who, side in (("theirs", one), ("mine", other)):
            assert [x for x in lines if who in x] == [x for x in side if who in x], texts
        assert (set(one) & set(other)) - {"", "again"} <= set(lines), texts
        assert Counter(lines) <= Counter(one + other), texts


def test_edits_all_over_a_long_page_stay_where_they_were_made():
    def page(*edits):
        changed = {n: f"{who} {n}" for who, places in edits for n in places}
        return "\n\n".join(changed.get(n, f"line {n}") for n in range(1_500))

    theirs, mine = ("theirs", range(0, 1_500, 7)), ("mine", range(3, 1_500, 7))
    assert merged(page(), page(theirs), page(mine)) == page(theirs, mine)


@pytest.mark.parametrize("kinds", [1, 2, 50, 3_000, 10_000])
def test_the_worst_pages_are_merged_quickly(kinds):
    dice, lines = random.Random(kinds), [chr(0x4E00 + n % kinds) for n in range(MAX_PROSE // 2)]
    shuffled = dice.sample(lines, len(lines))
    for edits in ((shuffled, lines[::-1]), (["x", *lines[::2], "y"], ["y", *lines[1:], "x"])):
        began = time.process_time()
        merged(*map("\n".join, (lines, *edits)))
        assert time.process_time() - began < 0.5
