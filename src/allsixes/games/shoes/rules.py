"""One throw of the dice, from the first faces to the verdict (S3 to S13)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from allsixes.dice import Dice, needed_because
from allsixes.errors import Illegal, Invalid, OverLimit
from allsixes.games.shoes.editions import edition_of
from allsixes.games.shoes.house_rules import MAX_POOL, HouseRules
from allsixes.games.shoes.throws import Throw
from allsixes.messages import dice_count, msg

MAX_TARGET = 6 * MAX_POOL


class Outcome(StrEnum):
    SUCCESS = "success"
    TIE = "tie"
    FAILURE = "failure"
    DOUBLE_BOTCH = "double_botch"


@dataclass(frozen=True)
class Verdict:
    successes: int
    """Of its own dice alone. In the classic edition, their sum."""
    outcome: Outcome
    xp_gained: int
    trait_price: int | None


def check_pool(size: int, *, least: int = 0) -> int:
    if size > MAX_POOL:
        raise OverLimit(
            msg("A pool can have {most} dice, and this one has {size:,}.", most=MAX_POOL, size=size)
        )
    if size < 0:
        raise Invalid(msg("A pool can't have fewer than 0 dice, so not {size}.", size=size))
    if size < least:
        raise Invalid(
            msg("This pool needs at least {dice}, not {size}.", dice=dice_count(least), size=size)
        )
    return size


def check_target(target: int) -> int:
    if not 0 <= target <= MAX_TARGET:
        raise OverLimit(
            msg(
                "A fixed number runs from 0 to {most}, so it can't be {target:,}.",
                most=MAX_TARGET,
                target=target,
            )
        )
    return target


def first_throw(size: int, dice: Dice, target: int | None = None) -> Throw:
    if target is not None:
        return Throw((), (), target=target)
    return Throw(tuple(dice.throw(check_pool(size), 6)), (dice.origin,))


def fumble(throw: Throw, positions: Sequence[int], xp: int) -> Throw:
    """S4: each position costs 1 XP."""
    for position in positions:
        if not 1 <= position <= len(throw.dice):
            raise Invalid(
                msg(
                    "There is no die {position}. Name dice by position, 1 to {last}.",
                    position=position,
                    last=len(throw.dice),
                )
            )
        if throw.showing[position - 1] == 1:
            raise Illegal(msg("Die {position} already shows a one.", position=position))
        throw = replace(throw, fumbled=tuple(sorted((*throw.fumbled, position))))
    if len(positions) > xp:
        raise Illegal(
            msg(
                "Too little XP: fumbling {dice} costs {cost} XP, with {xp} to spend.",
                dice=dice_count(len(positions)),
                cost=len(positions),
                xp=xp,
            )
        )
    return throw


def explode(throw: Throw, dice: Dice) -> Throw:
    """S7: one more die for each six, the new ones included."""
    extra: list[int] = []
    sixes = throw.showing.count(6)
    while sixes:
        with needed_because(msg("Each six needs another throw.")):
            faces = dice.throw(sixes, 6)
        extra += faces
        sixes = faces.count(6)
    if not extra:
        return throw
    origins = tuple(dict.fromkeys((*throw.origins, dice.origin)))
    return replace(throw, extra=tuple(extra), origins=origins)


def check_xp(xp: int) -> int:
    if xp < 0:
        raise Invalid(msg("XP can't be negative."))
    return xp


def judge(throw: Throw, opposing: Throw, xp: int, rules: HouseRules, helping: int = 0) -> Verdict:
    """`xp` is what the character holds before this roll pays any.

    The last `helping` dice of the throw are those of dices.
    """
    outcome = _outcome(throw, opposing, rules)
    counted = throw.showing[: advancing(len(throw.dice), helping, rules)]
    missing = len(counted) - counted.count(6)
    earned = reward(outcome, missing, xp, rules, fumbled=bool(throw.fumbled))
    return Verdict(edition_of(rules).score(throw), outcome, *earned)


def advancing(pool: int, helping: int, rules: HouseRules) -> int:
    """How many of a throw's dice, from the first, count towards a new trait (S18)."""
    return pool if rules.dices_advance else pool - helping


def reward(
    outcome: Outcome, missing: int, xp: int, rules: HouseRules, *, fumbled: bool = False
) -> tuple[int, int | None]:
    """For a throw that is `missing` sixes short: its XP, and the price of a trait if offered."""
    if outcome is Outcome.DOUBLE_BOTCH:
        gained = 0 if fumbled else rules.botch_xp
    else:
        gained = rules.failure_xp if outcome is Outcome.FAILURE else 0
    to_spend = 0 if fumbled else xp + gained if rules.fresh_xp else xp
    return gained, missing if missing <= to_spend else None


def _outcome(throw: Throw, opposing: Throw, rules: HouseRules) -> Outcome:
    edition = edition_of(rules)
    lead = edition.total(throw, opposing) - edition.total(opposing, throw)
    if edition.botched(throw):
        return Outcome.DOUBLE_BOTCH
    if lead > 0:
        return Outcome.SUCCESS
    if lead == 0 and rules.ties == "twist":
        return Outcome.TIE
    return Outcome.FAILURE
