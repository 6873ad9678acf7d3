"""Roll for Shoes for people with paper sheets: a roll and its odds, with no campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from allsixes.games.arguments import faces, numbers, seeded, switches, whole, word
from allsixes.games.shoes import chances, progress
from allsixes.games.shoes.editions import edition_of
from allsixes.games.shoes.house_rules import HouseRules
from allsixes.games.shoes.rules import (
    check_pool,
)
from allsixes.games.shoes.sheetless import gm_side, opposed, throw_sides
from allsixes.games.shoes.sides import Side


@dataclass(frozen=True)
class Result:
    dice: tuple[int, ...]
    extra: tuple[int, ...]
    successes: int
    outcome: str
    xp_gained: int
    trait_price: int | None
    opposing_dice: tuple[int, ...]
    opposing_extra: tuple[int, ...]
    opposing_successes: int
    """In the classic edition, this and `successes` are sums."""


def roll(
    pool: int,
    vs: int | None = None,
    *,
    target: int | None = None,
    xp: int = 0,
    dice: Sequence[int] | None = None,
    vs_dice: Sequence[int] | None = None,
    seed: int | None = None,
    rules: Mapping[str, object] | None = None,
) -> Result:
    """Roll `pool` dice against the GM's `vs`. `xp` decides whether a trait can be bought."""
    house = HouseRules().changed(switches(rules))
    mine, theirs = throw_sides(
        whole(pool, "pool"),
        _opposition(vs, target, house),
        whole(xp, "xp"),
        faces(dice, "dice"),
        faces(vs_dice, "vs_dice"),
        seeded(seed),
        house,
    )
    assert mine.throw
    assert mine.verdict
    assert theirs.throw
    return Result(
        mine.throw.dice,
        mine.throw.extra,
        mine.verdict.successes,
        mine.verdict.outcome.value,
        mine.verdict.xp_gained,
        mine.verdict.trait_price,
        theirs.throw.dice,
        theirs.throw.extra,
        edition_of(house).score(theirs.throw),
    )


def odds(
    pool: int,
    vs: int | None = None,
    *,
    target: int | None = None,
    rules: Mapping[str, object] | None = None,
    hindering: int = 0,
) -> dict[str, Fraction]:
    """The exact chance of each outcome for `pool` dice against the GM's `vs` and `hindering`."""
    house = HouseRules().changed(switches(rules))
    return chances.outcomes(_matchup(pool, vs, target, hindering, house), house)


def rewards(
    pool: int,
    vs: int | None = None,
    *,
    target: int | None = None,
    rules: Mapping[str, object] | None = None,
    hindering: int = 0,
    helping: int = 0,
    xp: int = 0,
) -> chances.Rewards:
    """What that roll may earn with `xp` in hand. `helping` of its dice are those of dices."""
    house = HouseRules().changed(switches(rules))
    matchup = _matchup(pool, vs, target, hindering, house)
    return chances.rewards(matchup, house, whole(xp, "xp"), whole(helping, "helping"))


def evening(
    rolls: int,
    vs: int | None = None,
    *,
    target: int | None = None,
    levels: Sequence[int] | None = None,
    xp: int = 0,
    using: str | int = "best",
    buy: int | None = None,
    seed: int = progress.SEED,
    rules: Mapping[str, object] | None = None,
) -> progress.Evening:
    """How a new character, or one with traits of these `levels`, grows over so many rolls.

    `using` is "best", "any", "lowest" or a level, and `buy` the most to pay for a trait.
    """
    house = HouseRules().changed(switches(rules))
    plan = progress.Plan(
        whole(rolls, "rolls"),
        _opposition(vs, target, house),
        None if levels is None else numbers(levels, "levels"),
        whole(xp, "xp"),
        progress.read_using(whole(using, "using") if type(using) is int else word(using, "using")),
        None if buy is None else whole(buy, "buy"),
    )
    return progress.forecast(plan, house, seeded(whole(seed, "seed")))


def _matchup(
    pool: object, vs: object, target: object, hindering: object, rules: HouseRules
) -> chances.Matchup:
    side = _opposition(vs, target, rules)
    pool, hindering = whole(pool, "pool"), whole(hindering, "hindering")
    return chances.Matchup(pool, side.pool or 0, target=side.target, hindering=hindering)


def _opposition(vs: object, target: object, rules: HouseRules) -> Side:
    if target is None:
        return Side(pool=check_pool(whole(vs, "vs")))
    return opposed(gm_side(None if vs is None else whole(vs, "vs"), whole(target, "target"), rules))
