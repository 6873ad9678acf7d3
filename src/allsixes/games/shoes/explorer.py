"""The charts of Roll for Shoes, and the questions in the browser that ask for them."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from fractions import Fraction
from typing import Annotated

from allsixes.dice import SeededDice
from allsixes.games.charts import Cell, Chart, odds_charts, success_cell
from allsixes.games.command import Exploration
from allsixes.games.fields import between
from allsixes.games.shoes import progress
from allsixes.games.shoes.chances import Matchup, opposition_for, success
from allsixes.games.shoes.fields import Pool, Target
from allsixes.games.shoes.house_rules import MAX_POOL, HouseRules
from allsixes.games.shoes.odds_question import PoolOdds
from allsixes.games.shoes.sheetless import gm_side, opposed
from allsixes.games.shoes.state import State
from allsixes.messages import Words, decimal, dice_count, msg, percent, plural

_CHARTED = 9
_POOLS, _OPPOSITIONS = range(1, 9), range(6)
"""Of the grid. More columns wouldn't fit a phone."""
_USUAL = msg("The usual range holds at least 8 evenings in 10.")
_CURVES = {"xp": msg("XP in hand"), "traits": msg("Traits"), "best_level": msg("Best level")}


class RollExplorer(Exploration[State]):
    pool: Pool = 3
    vs: Pool = 2
    hindering: Pool = 0
    helping: Pool = 0
    xp: int = 0
    target: Target = None
    duel: bool = False
    chance: Annotated[int, between(0, 100)] = 60

    def explore(self, state: State) -> list[Chart]:
        fields = self.model_dump(exclude={"chance"} if self.target is None else {"chance", "vs"})
        question = PoolOdds.read(fields)
        matchup = replace(question.matchup(state), target=None)
        return [
            *odds_charts(question.answer(state)),
            self._by_opposition(matchup, state.rules),
            grid(matchup, _POOLS, _OPPOSITIONS, state.rules),
        ]

    def _by_opposition(self, matchup: Matchup, rules: HouseRules) -> Chart:
        def cell(vs: int) -> Cell:
            chance = success(replace(matchup, vs=vs), rules)
            return replace(success_cell(str(vs), "", chance, vs=vs), chosen=vs == self.vs)

        first = max(min(self.vs - _CHARTED // 2, MAX_POOL + 1 - _CHARTED), 0)
        fitting = opposition_for(matchup, Fraction(self.chance, 100), rules)
        return Chart(
            "oppositions",
            "columns",
            msg("Success with {dice}, in %", dice=dice_count(self.pool)),
            [cell(vs) for vs in range(first, first + _CHARTED)],
            msg("Opposing dice"),
            msg(
                "Nearest to your aim: {dice} of opposition, for {chance}.",
                dice=dice_count(fitting),
                chance=percent(success(replace(matchup, vs=fitting), rules)),
            ),
        )


class EveningExplorer(Exploration[State]):
    rolls: int = 30
    vs: Pool = 2
    target: Target = None
    levels: str = ""
    xp: int = 0
    using: str = "best"
    buy: int | None = None
    seed: int = progress.SEED

    def explore(self, state: State) -> list[Chart]:
        vs = self.vs if self.target is None else None
        opposing = opposed(gm_side(vs, self.target, state.rules))
        levels = [
            progress.read_level(word) for word in self.levels.replace(",", " ").split()
        ] or None
        using = progress.read_using(self.using)
        plan = progress.Plan(self.rolls, opposing, levels, self.xp, using, self.buy)
        evening = progress.forecast(plan, state.rules, SeededDice(self.seed))
        return list(curves(evening, self.seed))


def grid(like: Matchup, pools: range, oppositions: range, rules: HouseRules) -> Chart:
    """Of pools against pools, with the same kind of opposition and hindrance."""
    cells = [
        success_cell(
            dice_count(pool),
            msg("vs {count}", count=vs),
            success(replace(like, pool=pool, vs=vs), rules),
            pool=pool,
            vs=vs,
        )
        for pool in pools
        for vs in oppositions
    ]
    return Chart("pools", "grid", msg("Chance of success"), cells)


def curves(evening: progress.Evening, seed: int) -> Iterator[Chart]:
    for key, title in _CURVES.items():
        points: tuple[progress.Point, ...] = getattr(evening, key)
        cells = [
            Cell(
                str(roll),
                msg("average (usual range)"),
                point.mean,
                msg("{mean} ({low} to {high})", mean=_mean(point), low=point.low, high=point.high),
                {"figure": key, "roll": roll, **asdict(point), "simulated": evening.simulated},
                is_chance=False,
                band=(point.low, point.high),
            )
            for roll, point in enumerate(points)
        ]
        summary = plural(
            "After {count} roll: {mean} on average, and usually {low} to {high}.",
            "After {count} rolls: {mean} on average, and usually {low} to {high}.",
            len(points) - 1,
            mean=_mean(points[-1]),
            low=points[-1].low,
            high=points[-1].high,
        )
        notes = _USUAL, _method(evening, seed)
        yield Chart(key, "curve", title, cells, msg("Rolls"), summary, notes)


def _mean(point: progress.Point) -> Words:
    if not point.error:
        return decimal(point.mean)
    # An error is never shown as none.
    return msg("{mean} ± {error}", mean=decimal(point.mean), error=decimal(max(point.error, 0.01)))


def _method(evening: progress.Evening, seed: int) -> Words:
    if not evening.simulated:
        return msg("Exact: every way that the evening can go is counted.")
    return msg(
        "Simulated: {evenings:,} evenings, from the seed {seed}. "
        "The true average is within the ± of this one 19 times in 20.",
        evenings=evening.simulated,
        seed=seed,
    )
