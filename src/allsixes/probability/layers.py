"""Keeping by rank among several kinds of dice, of which some can never outrank others.

Those form layers. The places that a layer fills are known before any throw, so each layer is a
smaller question of its own, and many pools share it.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import prod

from allsixes.probability import ranks
from allsixes.probability.budget import Budget, multiplying
from allsixes.probability.ranks import Kind, Score
from allsixes.probability.sums import added, sum_of_copies
from allsixes.probability.weights import Chances, mapped

Pool = tuple[Sequence[Kind], int, int]
"""Dice, and the slice of them that is kept, sorted from the lowest."""
_Key = tuple[tuple[tuple[int, int], ...], int, int]


def kept(pools: Sequence[Pool], score: Score, budget: Budget) -> list[Chances]:
    """The total of each pool. Its denominator is the sum of its weights."""
    budget.spend(sum(600 + sum(len(kind.weights) for kind in pool[0]) for pool in pools))
    split = [list(_layers(*pool)) for pool in pools]
    distinct = {_key(*layer): layer for layers in split for layer in layers}
    budget.afford(_cost(distinct.values(), score))
    totals = {key: _total(*layer, score, budget) for key, layer in distinct.items()}
    return [
        reduce(lambda a, b: added(a, b, budget), (totals[_key(*layer)] for layer in layers))
        for layers in split
    ]


def _layers(kinds: Sequence[Kind], start: int, stop: int) -> Iterator[Pool]:
    layers: list[list[Kind]] = []
    top = 0
    spans = [(min(kind.weights), max(kind.weights), kind) for kind in kinds if kind.size]
    for least, most, kind in sorted(spans, key=lambda span: span[:2]):
        # Equal values score alike, so it doesn't matter which of them is kept.
        if not layers or least >= top:
            layers.append([])
            top = most
        layers[-1].append(kind)
        top = max(top, most)
    for layer in layers:
        size = sum(kind.size for kind in layer)
        first, last = min(max(start, 0), size), min(max(stop, 0), size)
        yield (layer, first, last) if first < last else (layer, 0, 0)
        start, stop = start - size, stop - size


def _key(kinds: Sequence[Kind], start: int, stop: int) -> _Key:
    return tuple((id(kind.weights), kind.size) for kind in kinds), start, stop


def _cost(layers: Iterable[Pool], score: Score) -> float:
    steps = 0.0
    for kinds, start, stop in layers:
        if not _needs_no_ranking(kinds, start, stop) and steps < ranks.HOPELESS:
            steps += ranks.cost(kinds, start, stop, score)
    return steps


def _needs_no_ranking(kinds: Sequence[Kind], start: int, stop: int) -> bool:
    alike = len(kinds) == 1 and len(kinds[0].weights) == 1
    return alike or stop - start in (0, sum(kind.size for kind in kinds))


def _total(kinds: Sequence[Kind], start: int, stop: int, score: Score, budget: Budget) -> Chances:
    budget.spend(multiplying(ranks.bits_of(kinds), ranks.bits_of(kinds)))
    ways = prod(sum(kind.weights.values()) ** kind.size for kind in kinds)
    if not _needs_no_ranking(kinds, start, stop):
        return Chances.of(ranks.kept_totals(kinds, start, stop, score, budget), ways)
    if stop - start < sum(kind.size for kind in kinds):
        return Chances.of({score(min(kinds[0].weights)) * (stop - start): ways}, ways)
    dice = [(Chances.of(kind.weights, sum(kind.weights.values())), kind.size) for kind in kinds]
    scored = [(mapped(die, lambda v: score(int(v)), budget), size) for die, size in dice]
    return sum_of_copies(scored, budget)
