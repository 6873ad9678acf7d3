"""What a roll is made against: the GM's dice, the standing opposition, or a character."""

from dataclasses import replace

from allsixes.errors import Illegal
from allsixes.games.cast import Member
from allsixes.games.context import Context
from allsixes.games.shoes.paper import gm_side
from allsixes.games.shoes.sides import Side
from allsixes.games.shoes.state import State
from allsixes.messages import msg


def set_by_gm(
    state: State, vs: int | None, target: int | None, hidden: bool, ctx: Context
) -> Side | None:
    """Every opposition that the GM sets comes through here, so that the switch holds for all."""
    side = gm_side(vs, target, state.rules)
    return _hidden(side, ctx) if side and (hidden or ctx.secrecy.hidden) else side


def set_or_standing(
    state: State, vs: int | None, target: int | None, hidden: bool, ctx: Context
) -> Side | None:
    side = set_by_gm(state, vs, target, hidden, ctx) or state.standing
    return _hidden(side, ctx) if side and hidden and not side.hidden else side


def rival(member: Member, ref: int | str, ctx: Context) -> Member:
    other = ctx.find(ref)
    if other == member:
        raise Illegal(msg("{name} can't be on both sides of a roll.", name=member.name))
    return other


def _hidden(side: Side, ctx: Context) -> Side:
    return replace(side, hidden=True, set_by=ctx.number)
