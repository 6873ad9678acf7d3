"""The chances of one pool of known size, by whichever method suits its modifiers."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from math import comb

from allsixes.notation.die_chances import Die
from allsixes.notation.faces import Faces, score, window
from allsixes.notation.syntax_tree import Modifiers
from allsixes.probability import fair_dice, layers, ranks
from allsixes.probability.budget import Budget, multiplying
from allsixes.probability.explosions import exploded, most_explosions
from allsixes.probability.groups import ranked_members
from allsixes.probability.sums import added, sum_of_copies
from allsixes.probability.weights import Chances, mapped, mixture

_FAR_APART = 30
"""The mean gap between faces above which few of the totals in between can come up."""


def scoring_die(faces: Faces, modifiers: Modifiers, budget: Budget) -> Chances:
    """What one die adds, in a pool with no explosions."""
    if isinstance(faces, range) and not any(modifiers[:-1]):
        return Chances.even(faces, budget)
    die = Die(faces, modifiers, budget)
    return Chances.of(die.scored(die.stopping), die.denominator)


def pool_chances(
    size: int, faces: Faces, modifiers: Modifiers, tail: Fraction, budget: Budget
) -> Chances:
    if not size:
        return Chances.certain(0)
    if size > 1 and isinstance(faces, range) and not any(modifiers[:-1]):
        return fair_dice.total(size, faces, budget)
    if not (modifiers.explosion or modifiers.keeps):
        return _sum(scoring_die(faces, modifiers, budget), size, budget)
    start, stop = window(size, modifiers.keeps)
    only_keeps = modifiers == Modifiers(keeps=modifiers.keeps, order=modifiers.order)
    one_end = start < stop and (start == 0) != (stop == size)
    if only_keeps and one_end and isinstance(faces, range):
        return fair_dice.kept(size, faces, stop - start, stop == size, budget)
    die = Die(faces, modifiers, budget)
    if die.exploding and modifiers.explosion != "!!" and modifiers.keeps:
        return _growing_and_kept(size, die, tail, budget)
    whole_dice = modifiers.explosion == "!!" and (
        modifiers.keeps or modifiers.clamps or modifiers.success
    )
    if die.exploding and not whole_dice:
        return exploded(die.chain(), size, tail, budget)
    value = die.standing(tail / size)
    if (start, stop) == (0, size):
        counts = modifiers.success is not None
        scores = mapped(value, lambda v: score(int(v), modifiers), budget) if counts else value
        return sum_of_copies([(scores, size)], budget)
    if _far_apart(value) and not (value.tail or modifiers.success):
        return ranked_members([value] * size, start, stop, budget)
    kind = ranks.Kind({int(v): weight for v, weight in value.items()}, size)
    (total,) = layers.kept([([kind], start, stop)], lambda v: score(v, modifiers), budget)
    return Chances(total.values, total.weights, value.denominator**size)


def _far_apart(die: Chances) -> bool:
    """The usual methods visit every whole number between the least total and the greatest."""
    return die.width >= len(die.weights) * _FAR_APART


def _sum(die: Chances, size: int, budget: Budget) -> Chances:
    if not _far_apart(die):
        return sum_of_copies([(die, size)], budget)
    # Each die is paired with every total so far, and adds at least this many totals.
    more = len(die.weights) - 1
    budget.afford(size**2 * more * (more + 1) * 5)
    return reduce(lambda so_far, one: added(so_far, one, budget), [die] * size)


def _growing_and_kept(size: int, die: Die, tail: Fraction, budget: Budget) -> Chances:
    """Given how many dice exploded, the pool is so many of each kind, independent of each other."""
    modifiers = die.modifiers
    chance = Fraction(sum(die.exploding.values()), die.denominator)
    most = most_explosions(size, chance, tail, budget)
    bits = (size + most) * die.denominator.bit_length()
    cases = most * (min(size, most) if modifiers.explosion == "!p" else 1)
    budget.afford(cases * (1_000 + len(die.stopping) + len(die.exploding)))
    budget.spend(cases * 8 * multiplying(bits, bits))
    shares, pools, denominators = [], [], []
    for ways, kinds in _make_ups(size, most, die):
        thrown = sum(kind.size for kind in kinds)
        shares.append(Fraction(ways))
        pools.append((kinds, *window(thrown, modifiers.keeps)))
        denominators.append(die.denominator**thrown)
    totals = layers.kept(pools, lambda v: score(v, modifiers), budget)
    parts = [
        (share, Chances(total.values, total.weights, denominator))
        for share, total, denominator in zip(shares, totals, denominators, strict=True)
    ]
    return mixture(parts, budget).with_mean(None)


def _make_ups(size: int, most: int, die: Die) -> Iterator[tuple[int, list[ranks.Kind]]]:
    """The kinds of dice that up to `most` explosions can leave, with the ways to deal them out."""
    stopping, exploding = die.valued(die.stopping), die.valued(die.exploding)
    later_stopping, later_exploding = die.valued(die.stopping, 1), die.valued(die.exploding, 1)
    for explosions in range(most + 1):
        if die.modifiers.explosion != "!p" or not explosions:
            kinds = [ranks.Kind(stopping, size), ranks.Kind(exploding, explosions)]
            yield comb(size + explosions - 1, explosions), kinds
            continue
        for first in range(1, min(size, explosions) + 1):
            kinds = [
                ranks.Kind(stopping, size - first),
                ranks.Kind(exploding, first),
                ranks.Kind(later_stopping, first),
                ranks.Kind(later_exploding, explosions - first),
            ]
            yield comb(size, first) * comb(explosions - 1, first - 1), kinds
