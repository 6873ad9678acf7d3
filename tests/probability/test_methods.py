"""Each quick method against listing every way that weighted dice can fall."""

from collections import Counter
from itertools import product
from math import prod
from random import Random

import pytest

from allsixes.probability import fair_dice, layers
from allsixes.probability.budget import Budget
from allsixes.probability.groups import ranked_members
from allsixes.probability.ranks import Kind
from allsixes.probability.sums import added, sum_of_copies
from allsixes.probability.weights import Chances


def weighted(rng, most=4):
    lowest, even = rng.randint(-5, 5), rng.random() < 0.4
    size = rng.randint(1, most)
    values = range(lowest, lowest + size) if even else rng.sample(range(lowest, lowest + 7), size)
    return {value: 2 if even else rng.randint(1, 3) for value in values}


def chances(weights):
    return Chances.of(weights, sum(weights.values()))


def every_way(dice, total):
    weights = Counter()
    for way in product(*(die.items() for die in dice)):
        weights[total(sorted(value for value, _ in way))] += prod(weight for _, weight in way)
    return weights


def assert_same(found, weights):
    whole = sum(weights.values())
    assert {value: weight * whole for value, weight in found.items()} == {
        value: weight * found.denominator for value, weight in weights.items()
    }


def test_sums_of_copies():
    for rng in map(Random, range(150)):
        count = rng.randint(1, 6)
        dice = [(weighted(rng, 3), rng.randint(1, 6 // count)) for _ in range(count)]
        found = sum_of_copies([(chances(die), copies) for die, copies in dice], Budget())
        assert_same(found, every_way([die for die, n in dice for _ in range(n)], sum))


def test_adding_by_one_multiplication():
    for rng in map(Random, range(20)):
        dice = [{v: rng.randint(1, 9) ** 9 for v in rng.sample(range(-9, 70), 60)} for _ in "ab"]
        assert_same(added(*map(chances, dice), Budget()), every_way(dice, sum))


def test_keeping_any_slice_of_any_kinds_by_any_score():
    scores = (int, lambda v: int(v > 1), lambda v: (v == 2) - (v < 0))
    for rng in map(Random, range(400)):
        count = rng.randint(1, 3)
        kinds = [Kind(weighted(rng), rng.randint(1, 6 // count)) for _ in range(count)]
        dice, score = [kind.weights for kind in kinds for _ in range(kind.size)], rng.choice(scores)
        kept = slice(*sorted(rng.randint(0, len(dice)) for _ in "ab"))
        (found,) = layers.kept([(kinds, kept.start, kept.stop)], score, Budget())
        assert_same(found, every_way(dice, lambda v, s=score, k=kept: sum(map(s, v[k]))))


def test_adding_and_keeping_one_end_of_fair_dice():
    for size, sides, highest in product(range(1, 6), range(1, 6), (False, True)):
        faces = range(-1, sides - 1)
        dice = [dict.fromkeys(faces, 1)] * size
        assert_same(fair_dice.total(size, faces, Budget()), every_way(dice, sum))
        for keep in range(1, size + 1):
            kept = slice(-keep, None) if highest else slice(keep)
            ways = every_way(dice, lambda v, k=kept: sum(v[k]))
            assert_same(fair_dice.kept(size, faces, keep, highest, Budget()), ways)


@pytest.mark.parametrize(
    ("size", "sides", "keep"), [(150, 2, 149), (120, 3, 80), (130, 6, 127), (140, 9, 120)]
)
def test_keeping_many_fair_dice_agrees_with_the_general_method(size, sides, keep):
    faces = range(1, sides + 1)
    pool = [Kind(dict.fromkeys(faces, 1), size)], size - keep, size
    (general,) = layers.kept([pool], int, Budget())
    assert fair_dice.kept(size, faces, keep, True, Budget()).items() == general.items()


def test_both_methods_for_fair_dice_agree_down_to_the_smallest():
    for size, sides in product(range(1, 8), repeat=2):
        for keep in range(1, size + 1):
            assert fair_dice._highest_many(size, sides, keep) == fair_dice._highest_few(
                size, sides, keep
            )


def test_keeping_among_subtotals_near_or_far_apart():
    for rng in map(Random, range(100)):
        scale = rng.choice([1, 10**30])
        dice = [{v * scale: w for v, w in weighted(rng).items()} for _ in "ab"] * rng.randint(1, 3)
        kept = slice(*sorted(rng.randint(0, len(dice)) for _ in "ab"))
        found = ranked_members([*map(chances, dice)], kept.start, kept.stop, Budget())
        assert_same(found, every_way(dice, lambda values, k=kept: sum(values[k])))
