"""What a roll is made against: the GM's dice, the standing opposition, or a character."""

from dataclasses import replace

from allsixes.errors import Illegal, Invalid, Missing
from allsixes.games.cast import Cast, Member
from allsixes.games.context import Context
from allsixes.games.shoes.resolution import pick
from allsixes.games.shoes.sheetless import gm_side
from allsixes.games.shoes.sides import Side
from allsixes.games.shoes.state import State
from allsixes.messages import msg

NOT_BOTH = msg("A roll is against the GM's dice or against a character, not both.")
WHOSE_TRAIT = msg("Name the character whose trait opposes the roll.")


def standing(state: State, cast: Cast) -> Side | None:
    """The standing opposition as it is today. An NPC's ends while it is retired.

    A hidden one goes on, or being sent to ask would tell of it.
    """
    side = state.standing
    if not (side and side.who):
        return side
    member = cast[side.who.id]
    if member.retired and not side.hidden:
        return None
    return side if side.who.name == member.name else replace(side, who=member.who)


def set_by_gm(
    state: State, vs: int | None, target: int | None, hidden: bool, ctx: Context
) -> Side | None:
    """All dice that the GM sets come through here, so that the switch holds for them all."""
    side = gm_side(vs, target, state.rules)
    return hide(side, ctx) if side and (hidden or ctx.secrecy.hidden) else side


def set_or_standing(
    state: State, vs: int | None, target: int | None, hidden: bool, ctx: Context
) -> Side | None:
    side = set_by_gm(state, vs, target, hidden, ctx) or standing(state, ctx.cast)
    if side and side.who:
        _require_as_hidden(ctx.cast[side.who.id], hidden)
        # In a roll, an NPC is hidden for just as long as the cast hides it.
        return replace(side, hidden=False, set_by=None)
    return hide(side, ctx) if side and hidden and not side.hidden else side


def stand_in(
    state: State,
    against: int | str | None,
    trait: int | str | None,
    ctx: Context,
    *,
    with_dice: bool,
    hidden: bool,
) -> Side | None:
    """The NPC that the GM puts in place of dice, if one is named."""
    if against is None:
        if trait is not None:
            raise Missing(WHOSE_TRAIT, fields=["against"])
        return None
    if with_dice:
        raise Invalid(NOT_BOTH)
    member = ctx.find(against)
    if not member.npc:
        raise Illegal(
            msg("{name} is a player character. Only an NPC can oppose everyone.", name=member.name)
        )
    _require_as_hidden(member, hidden)
    if trait is None:
        if (highest := state.sheets[member.id].highest) is None:
            raise Illegal(msg("{name} has no trait to oppose with.", name=member.name))
        trait = highest.id
    return pick(state, member, trait, (), Side(stands_in=True))


def rival(member: Member, ref: int | str, ctx: Context) -> Member:
    other = ctx.find(ref)
    require_apart(member, Side(other.who))
    return other


def require_apart(member: Member, opposing: Side) -> None:
    if opposing.belongs_to(member.id):
        raise Illegal(msg("{name} can't be on both sides of a roll.", name=member.name))


def hide(side: Side, ctx: Context) -> Side:
    return replace(side, hidden=True, set_by=ctx.number)


def _require_as_hidden(npc: Member, hidden: bool) -> None:
    """Its XP would give it away, on a sheet that everyone can read."""
    if hidden and not npc.hidden:
        raise Illegal(
            msg(
                "Players can see {name}'s sheet, so that opposition can't be hidden. "
                "Use the GM's dice, or a hidden NPC.",
                name=npc.name,
            )
        )
