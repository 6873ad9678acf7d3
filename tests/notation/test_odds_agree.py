"""The odds against every way that the real roller can go, and against icepool."""

from collections import Counter
from fractions import Fraction
from heapq import heappop, heappush
from math import floor
from random import Random

import icepool
import pytest

from allsixes import Error, odds
from allsixes.dice import Dice
from allsixes.notation import throw
from allsixes.probability.budget import TooCostly
from tests.notation.expressions import Pool, expression

TAIL = Fraction(1, 10**12)


class Fork(Exception):
    pass


class Scripted(Dice):
    def __init__(self, faces):
        self.faces = list(reversed(faces))

    def throw(self, count, sides):
        if count > len(self.faces):
            raise Fork(sides)
        return [self.faces.pop() for _ in range(count)]


def brute_force(text, rolls):
    """The chances found, likeliest throws first, and the chance of the throws not tried."""
    found, waiting = Counter(), [(1, ())]
    while waiting and (rolls := rolls - 1):
        one_in, faces = heappop(waiting)
        try:
            found[throw(text, Scripted(faces)).total, one_in] += 1
        except Fork as fork:
            for face in range(1, fork.args[0] + 1):
                heappush(waiting, (one_in * fork.args[0], (*faces, face)))
    chances = Counter()
    for (total, one_in), times in found.items():
        chances[total] += Fraction(times, one_in)
    return chances, 1 - sum(chances.values())


def sensible(seed, make):
    """Dice that can't end or can't match, and divisions by zero, are drawn again."""
    rng = Random(seed)
    while True:
        text, peer = make(rng)
        try:
            return text, odds(text), peer
        except Error as error:
            if isinstance(error, TooCostly) or not any(
                words in str(error) for words in ("for ever", "No die can", "by zero")
            ):
                raise


def one_pool(sizes, sides, explosions):
    def make(rng):
        pool = Pool(rng, rng.choice(sizes), rng.choice(sides), explosions)
        return pool.text, pool

    return make


def compound(sizes, sides, explosions):
    return lambda rng: expression(
        rng, 2, lambda: Pool(rng, rng.choice(sizes), rng.choice(sides), explosions)
    )


def assert_tail_rules(text, found):
    chances = found.chances()
    assert sum(chances.values()) + found.tail == 1, text
    assert 0 <= found.tail <= (TAIL if "!" in text else 0), text
    assert min(chances.values()) > 0, text
    if not found.tail:
        assert found.mean_exact, text
    listed = sum(total * chance for total, chance in chances.items())
    assert abs(found.mean - listed) <= (1e-6 if found.tail else 0), text


@pytest.mark.parametrize(
    ("make", "count"),
    [
        (one_pool([1, 2, 3, 4], [2, 3, 4, "F"], 0), 80),
        (one_pool([1, 2, 2, 3], [4, 5, "F"], 1), 40),
        (compound([1, 2], [2, 3, "F"], 0), 60),
        (compound([1], [3], 0.4), 20),
        (one_pool([1, 2, 3], ["listed"], 0), 60),
    ],
    ids=["pools", "exploding pools", "compound", "exploding compound", "listed faces"],
)
def test_odds_are_those_of_the_real_roller(make, count):
    unexplored = []
    for seed in range(count):
        text, found, _ = sensible(seed, make)
        assert_tail_rules(text, found)
        rolled, untried = brute_force(text, 1_000)
        chances = found.chances()
        # Each side leaves some chance out, and that is all by which the other may exceed it.
        assert sum(max(c - chances.get(t, 0), 0) for t, c in rolled.items()) <= found.tail, text
        assert sum(max(c - rolled[t], 0) for t, c in chances.items()) <= untried, text
        unexplored.append(untried)
    assert sorted(unexplored)[count // 2] < 0.01


def chances_of(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@pytest.mark.parametrize("sides", [[2, 4, 6, 7, "F"], ["listed"]], ids=str)
def test_pools_equal_icepool(sides):
    for seed in range(200):
        text, found, pool = sensible(seed, one_pool(range(1, 8), sides, 0))
        assert found.chances() == chances_of(pool.by_icepool()), text


@pytest.mark.parametrize("sides", [[2, 4, 6, "F"], [4, "listed"]], ids=str)
def test_compound_rolls_equal_icepool(sides):
    for seed in range(200):
        text, found, peer = sensible(seed, compound([0, 1, 2, 3], sides, 0))
        assert found.chances() == chances_of(peer().map(floor)), text


@pytest.mark.parametrize("sides", [[3, 4, 6, "F"], ["listed"]], ids=str)
def test_exploding_pools_equal_icepool_as_far_as_it_goes(sides):
    for seed in range(120):
        text, found, pool = sensible(seed, one_pool([1, 2, 2, 2, 3], sides, 1))
        assert_tail_rules(text, found)
        ours, theirs = found.chances(), chances_of(pool.by_icepool())
        assert sum(max(c - theirs.get(t, 0), 0) for t, c in ours.items()) <= pool.cut, text


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("100d6", lambda d: 100 @ d(6)),
        ("20d6+15d8-10d4", lambda d: 20 @ d(6) + 15 @ d(8) - 10 @ d(4)),
        ("100d20kh10", lambda d: d(20).highest(100, 10)),
        ("20d12dl5", lambda d: d(12).highest(20, 15)),
        ("30d10kl7", lambda d: d(10).lowest(30, 7)),
        ("15d8dl4dh3", lambda d: d(8).pool(15)[4:-3].sum()),
        ("{3d6,3d6,2d10,d20}kh2", lambda d: _two_highest(3 @ d(6), 3 @ d(6), 2 @ d(10), d(20))),
        ("{1d6*1000000,1d6,1d6}kh2", lambda d: _two_highest(d(6) * 10**6, d(6), d(6))),
        (
            "d4+2d6-d8+d10+6d12+d20min3",
            lambda d: d(4) + 2 @ d(6) - d(8) + d(10) + 6 @ d(12) + d(20).clip(3),
        ),
        ("40d{1,1,2,3}kh20", lambda d: icepool.Die([1, 1, 2, 3]).highest(40, 20)),
        ("30d{-1000000,0,1000000}", lambda d: 30 @ icepool.Die([-(10**6), 0, 10**6])),
        ("4d{0,1000,1000000}kh2", lambda d: icepool.Die([0, 1000, 10**6]).highest(4, 2)),
        ("(2d10)d6", lambda d: (2 @ d(10)) @ d(6)),
    ],
)
def test_large_rolls_equal_icepool(text, question):
    assert odds(text).chances() == chances_of(question(icepool.d))


def _two_highest(*dice):
    return icepool.highest(*dice, keep=2)
