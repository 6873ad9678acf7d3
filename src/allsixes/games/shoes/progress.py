"""How a character grows over an evening of rolls, played in one plain way.

Each roll takes its chances from the exact odds, and what it earns from the rules that settle real
rolls. Every way that the evening can go is weighed if there are few enough, and otherwise a sample.
"""

from bisect import bisect, bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from math import sqrt
from operator import mul
from typing import Literal, NamedTuple

from allsixes.dice import Dice
from allsixes.errors import Invalid, OverLimit
from allsixes.games.shoes.chances import Matchup, by_missing_sixes
from allsixes.games.shoes.editions import edition_of
from allsixes.games.shoes.house_rules import MAX_POOL, HouseRules
from allsixes.games.shoes.rules import Outcome, check_xp, reward
from allsixes.games.shoes.sheet import MAX_TRAITS, MAX_XP
from allsixes.games.shoes.sides import Side
from allsixes.messages import msg, quoted
from allsixes.probability.budget import Budget, TooCostly

MAX_ROLLS = 500
SEED = 1
"""The usual one, so that a link shows everyone the same figures."""

_EXACT_SECONDS, _ODDS_SECONDS = 0.4, 1.0
_SIMULATED_ROLLS, _MOST_EVENINGS = 300_000, 10_000
_NEGLIGIBLE = 1e-17
"""A way that is less likely is dropped. Together they stay far under the places that are given."""
_PLACES = 9
_FINE = 1 << 52
"""The sides of the die that picks a trait and its roll."""
_ERRORS = 1.96
"""Standard errors on each side, which hold the true mean 19 times in 20."""

Using = Literal["best", "any", "lowest"] | int
Levels = tuple[int, ...]
"""Those of a sheet's traits, from the lowest."""
Purses = Mapping[int, float]
"""The weight of each amount of XP in hand."""


@dataclass(frozen=True)
class Point:
    """Where one figure stands after some rolls."""

    mean: float
    spread: float
    """The standard deviation."""
    low: int
    high: int
    """At most one evening in ten ends below `low`, and one in ten above this."""
    error: float
    """Of the mean, 19 times in 20. It is 0 unless the evening was simulated."""


@dataclass(frozen=True)
class Evening:
    """Each curve has a point before the first roll, and one after every roll."""

    xp: tuple[Point, ...]
    traits: tuple[Point, ...]
    best_level: tuple[Point, ...]
    simulated: int
    """How many evenings were. 0 if the figures are exact."""


@dataclass(frozen=True)
class Plan:
    rolls: int
    opposing: Side
    levels: Sequence[int] | None = None
    """None for a new character's."""
    xp: int = 0
    using: Using = "best"
    """The trait to roll: the highest, one at random, the lowest, or always one of this level."""
    buy: int | None = None
    """The most to pay for a trait. None for whatever can be paid."""

    def first_levels(self, rules: HouseRules) -> Levels:
        if self.levels is None:
            return tuple(sorted(edition_of(rules).first_levels(rules)))
        if not 1 <= len(self.levels) <= MAX_TRAITS:
            raise OverLimit(msg("An evening starts with 1 to {most} traits.", most=MAX_TRAITS))
        return tuple(sorted(map(read_level, self.levels)))


def read_level(typed: str | int) -> int:
    word = str(typed).lstrip("0")
    if word not in map(str, range(1, MAX_POOL + 1)):
        raise Invalid(
            msg("A level is from 1 to {most}, not {word}.", most=MAX_POOL, word=quoted(str(typed)))
        )
    return int(word)


def read_using(typed: str | int) -> Using:
    word = str(typed).strip().casefold()
    if word in ("best", "any", "lowest"):
        return word  # type: ignore[return-value]
    if word.isdecimal():
        return read_level(word)
    raise Invalid(
        msg("The trait to roll is best, any, lowest or a level, not {word}.", word=quoted(word))
    )


def forecast(plan: Plan, rules: HouseRules, dice: Dice) -> Evening:
    """`dice` are thrown only if it comes to a simulation."""
    if not 1 <= plan.rolls <= MAX_ROLLS:
        raise OverLimit(msg("An evening has 1 to {most} rolls.", most=MAX_ROLLS))
    if (plan.buy or 0) < 0:
        raise Invalid(msg("The most to pay for a trait can't be negative."))
    if check_xp(plan.xp) > MAX_XP:
        raise OverLimit(msg("An evening can start with at most {most:,} XP.", most=MAX_XP))
    player = _Player(plan, rules)
    if player.odds_steps() > Budget(_ODDS_SECONDS).left:
        raise TooCostly(
            msg("This evening would take too long to work out. Try fewer rolls or dice.")
        )
    points, evenings = _every_way(player, plan.rolls), 0
    if points is None:
        evenings = min(_SIMULATED_ROLLS // plan.rolls, _MOST_EVENINGS)
        points = _sample(player, plan.rolls, evenings, dice)
    xp, traits, best = zip(_points_of({player.levels: {player.xp: 1}}), *points, strict=True)
    return Evening(xp, traits, best, evenings)


class _Results(NamedTuple):
    """Of one roll."""

    steps: list[tuple[int, bool, float]]
    """The change in XP, whether a trait is learned, and the chance of that."""
    edges: list[float]
    """Where each step's share of the numbers from 0 to 1 ends, but for the last."""


class _Player:
    def __init__(self, plan: Plan, rules: HouseRules) -> None:
        self.levels, self.xp = plan.first_levels(rules), plan.xp
        self._plan, self._rules = plan, rules
        self._opposed = Matchup.of(Side(), plan.opposing)
        self._odds: dict[int, list[tuple[int, Outcome, float]]] = {}
        self._known: dict[tuple[int, int, bool], _Results] = {}

    def rolls_one_of(self, levels: Sequence[int]) -> Sequence[int]:
        using = self._plan.using
        if isinstance(using, int):
            return (using,)
        return levels if using == "any" else levels[-1:] if using == "best" else levels[:1]

    def odds_steps(self) -> int:
        """The most that the odds can cost: those of every level that might be rolled."""
        first = self.rolls_one_of(self.levels)
        climbs = self._plan.rolls - 1 if self._plan.using in ("best", "any") else 0
        levels = range(first[0], min(first[-1] + climbs, MAX_POOL) + 1)
        return sum(level * (level + self._opposed.vs + 40) * 28 for level in levels)

    def results(self, level: int, xp: int, traits: int) -> _Results:
        # No trait costs more than its dice, so more XP than that changes nothing.
        key = level, xp if xp < level else level, traits < MAX_TRAITS
        return self._known.get(key) or self._known.setdefault(key, self._results(*key))

    def _results(self, level: int, xp: int, has_room: bool) -> _Results:
        if level not in self._odds:
            table = by_missing_sixes(replace(self._opposed, pool=level), level, self._rules)
            cells = ((n, *cell) for n, chances in enumerate(table) for cell in chances.items())
            self._odds[level] = [(n, outcome, float(chance)) for n, outcome, chance in cells]
        learns, dearest = has_room and level < MAX_POOL, self._plan.buy
        steps: defaultdict[tuple[int, bool], float] = defaultdict(float)
        for missing, outcome, chance in self._odds[level]:
            gained, price = reward(outcome, missing, xp, self._rules)
            if learns and price is not None and (dearest is None or price <= dearest):
                steps[gained - price, True] += chance
            else:
                steps[gained, False] += chance
        return _Results([(*k, v) for k, v in steps.items()], [*accumulate(steps.values())][:-1])


def _every_way(player: _Player, rolls: int) -> list[list[Point]] | None:
    """None as soon as it is clear that there are too many."""
    sheets: Mapping[Levels, Purses] = {player.levels: {player.xp: 1.0}}
    points, left = [], Budget(_EXACT_SECONDS).left
    for to_come in range(rolls, 0, -1):
        sheets, steps = _after_a_roll(player, sheets)
        # The ways only multiply, so no later roll is cheaper than this one.
        if steps * to_come > left:
            return None
        left -= steps
        points.append(_points_of(sheets))
    return points


def _after_a_roll(
    player: _Player, sheets: Mapping[Levels, Purses]
) -> tuple[dict[Levels, Purses], int]:
    """With the steps that it took."""
    after: defaultdict[Levels, defaultdict[int, float]] = defaultdict(partial(defaultdict, float))
    work = 0
    for levels, purses in sheets.items():
        among, traits = player.rolls_one_of(levels), len(levels)
        for level in set(among):
            place, picked = bisect(levels, level), among.count(level) / len(among)
            same, grown = after[levels], after[(*levels[:place], level + 1, *levels[place:])]
            work += len(purses) * (level + 8) * 8 + traits
            for xp, chance in purses.items():
                share = chance * picked
                for change, learns, each in player.results(level, xp, traits).steps:
                    (grown if learns else same)[xp + change] += share * each
    return {
        levels: likely
        for levels, purses in after.items()
        if (likely := {xp: chance for xp, chance in purses.items() if chance > _NEGLIGIBLE})
    }, work


def _sample(player: _Player, rolls: int, evenings: int, dice: Dice) -> list[list[Point]]:
    seen: list[defaultdict[tuple[int, int], defaultdict[int, float]]] = [
        defaultdict(partial(defaultdict, int)) for _ in range(rolls)
    ]
    for _ in range(evenings):
        levels, xp = list(player.levels), player.xp
        among, size = player.rolls_one_of(levels), (len(levels), levels[-1])
        for face, weights in zip(dice.throw(rolls, _FINE), seen, strict=True):
            level = among[face % len(among)]
            steps, edges = player.results(level, xp, size[0])
            change, learns, _chance = steps[bisect(edges, face / _FINE)]
            xp += change
            if learns:
                insort(levels, level + 1)
                among, size = player.rolls_one_of(levels), (len(levels), levels[-1])
            weights[size][xp] += 1
    return [_points(each.items(), evenings) for each in seen]


def _points_of(sheets: Mapping[Levels, Purses]) -> list[Point]:
    return _points((((len(each), each[-1]), purses) for each, purses in sheets.items()), 0)


def _points(sheets: Iterable[tuple[tuple[int, int], Purses]], evenings: int) -> list[Point]:
    """Of XP, traits and best level, from each sheet's number of traits and best level."""
    curves: list[defaultdict[int, float]] = [defaultdict(float) for _ in range(3)]
    by_xp, by_traits, by_best = curves
    for (traits, best), purses in sheets:
        for xp, weight in purses.items():
            by_xp[xp] += weight
        by_traits[traits] += (whole := sum(purses.values()))
        by_best[best] += whole
    return [_point(weights, evenings) for weights in curves]


def _point(weighed: Mapping[int, float], evenings: int) -> Point:
    values, weights = zip(*sorted(weighed.items()), strict=True)
    so_far = list(accumulate(weights))
    mean = sum(map(mul, values, weights)) / so_far[-1]
    spread = sqrt(sum([(v - mean) ** 2 * weight for v, weight in weighed.items()]) / so_far[-1])
    low, high = (values[bisect_left(so_far, share * so_far[-1])] for share in (0.1, 0.9))
    error = _ERRORS * spread / sqrt(evenings) if evenings else 0.0
    return Point(round(mean, _PLACES), round(spread, _PLACES), low, high, round(error, _PLACES))
