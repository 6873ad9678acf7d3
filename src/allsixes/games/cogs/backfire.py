"""The warning that a wild die works backwards: advantage that hurts, or the reverse (C6)."""

from dataclasses import dataclass, replace
from fractions import Fraction

from allsixes.games.cogs.attempts import Roll
from allsixes.games.cogs.chances import success, works_backwards
from allsixes.games.cogs.house_rules import HouseRules
from allsixes.games.cogs.rules import Edge, Training
from allsixes.messages import Words, joined, msg, percent

_CODE = "backwards"
# untranslated: older entries store a sentence that ends so.
_OLD_ENDING = " The house rule forced_swap=false stops that."
_ASK_THE_GM = msg("The GM can stop that with a house rule.")


@dataclass(frozen=True)
class Backfire:
    warning: Words
    caution: Words
    """For people at the table, who don't type house rules."""


def backfire(
    dr: int, bonus: int, training: Training, edge: Edge, rules: HouseRules
) -> Backfire | None:
    chances = _chances(dr, bonus, training, edge, rules)
    return chances and _worded(edge, *chances)


def warned(roll: Roll, rules: HouseRules) -> Roll:
    """With the warning that is due now, if any, in its stored form."""
    attempt, dr = roll.attempt, roll.difficulty.dr
    chances = None
    if dr is not None:
        chances = _chances(dr, attempt.bonus, attempt.training, attempt.edge, rules)
    if chances is None:
        return replace(roll, warning=None, chances=None)
    plain, wild = (chance.as_integer_ratio() for chance in chances)
    return replace(roll, warning=_CODE, chances=(plain, wild))


def backfire_of(roll: Roll) -> Backfire | None:
    if not roll.warning:
        return None
    if roll.chances is None:
        return Backfire(roll.warning, joined([roll.warning.removesuffix(_OLD_ENDING), _ASK_THE_GM]))
    return _worded(roll.attempt.edge, *(Fraction(*ratio) for ratio in roll.chances))


def _chances(
    dr: int, bonus: int, training: Training, edge: Edge, rules: HouseRules
) -> tuple[Fraction, Fraction] | None:
    if edge is Edge.NONE or not works_backwards(dr, bonus, training, edge, rules):
        return None
    return success(dr, bonus, training, Edge.NONE, rules), success(dr, bonus, training, edge, rules)


def _worded(edge: Edge, plain: Fraction, wild: Fraction) -> Backfire:
    chances = {"plain": percent(plain), "wild": percent(wild)}
    if edge is Edge.ADVANTAGE:
        effect = msg(
            "The wild die works backwards here: advantage lowers the chance of success from "
            "{plain} to {wild}.",
            **chances,
        )
    else:
        effect = msg(
            "The wild die works backwards here: disadvantage raises the chance of success from "
            "{plain} to {wild}.",
            **chances,
        )
    remedy = msg("The house rule forced_swap=false stops that.")
    return Backfire(joined([effect, remedy]), joined([effect, _ASK_THE_GM]))
