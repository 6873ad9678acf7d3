"""Sides that have no sheet: the GM's dice, a fixed number, and a roller who is only a pool."""

from collections.abc import Sequence
from dataclasses import replace

from allsixes.dice import Dice, throwing
from allsixes.errors import Invalid, Missing
from allsixes.games.shoes.editions import edition_of
from allsixes.games.shoes.house_rules import HouseRules
from allsixes.games.shoes.rules import (
    check_pool,
    check_target,
    check_xp,
    explode,
    first_throw,
    judge,
)
from allsixes.games.shoes.sides import Side
from allsixes.games.shoes.throws import Throw
from allsixes.messages import Words, msg


def gm_side(vs: int | None, target: int | None, rules: HouseRules) -> Side | None:
    """The GM's dice, or a fixed number; None if neither is given."""
    if target is None:
        return None if vs is None else Side(pool=check_pool(vs))
    edition_of(rules).require_targets()
    if vs is not None:
        raise Invalid(msg("A roll is against dice or against a fixed number, not both."))
    return Side(pool=0, target=check_target(target))


def opposed(side: Side | None, *others: str) -> Side:
    """`others` are the fields, besides `vs`, that could have given it."""
    if side is None:
        why = msg("Nothing opposes this roll. Give a number of dice or a character.")
        raise Missing(why, fields=["vs", *others])
    return side


def throw_sides(
    pool: int,
    opposing: Side,
    xp: int,
    dice: Sequence[int] | None,
    vs_dice: Sequence[int] | None,
    otherwise: Dice,
    rules: HouseRules,
) -> tuple[Side, Side]:
    check_pool(pool, least=1)
    check_xp(xp)

    def thrown(side: Side, typed: Sequence[int] | None, field: str, whose: Words) -> Throw:
        with throwing(typed, otherwise, field, whose) as hand:
            throw = first_throw(side.pool or 0, hand, side.target)
            explodes = edition_of(rules).explodes(rules, character=side is not opposing)
            return explode(throw, hand) if explodes else throw

    mine = thrown(Side(pool=pool), dice, "dice", msg("the roller"))
    theirs = thrown(opposing, vs_dice, "vs_dice", msg("the opposition"))
    verdict = judge(mine, theirs, xp, rules)
    return Side(pool=pool, throw=mine, verdict=verdict), replace(opposing, throw=theirs)
