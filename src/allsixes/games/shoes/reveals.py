"""What the GM has kept back, and showing it to the table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from allsixes.games.cast import Member
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.secret import Secret, shared
from allsixes.games.shoes import events
from allsixes.games.shoes.opposition import standing
from allsixes.games.shoes.resolution import call, charge, pay, post
from allsixes.games.shoes.roll_cards import opposition
from allsixes.games.shoes.sides import Roll, Side, Stage
from allsixes.games.shoes.state import State
from allsixes.messages import Words, msg


def secret(state: State, event: Event, seen: bool, ctx: Context) -> Secret | None:
    match event:
        case events.RollPosted(roll=roll) if roll.stage is Stage.DONE:
            return _of_result(state, roll.renamed(ctx.cast), seen, ctx)
        case events.RollPosted(roll=roll):
            return _of_waiting(state, [roll], ctx)
        case events.RollsCalled(rolls=rolls):
            return _of_waiting(state, rolls, ctx)
        case events.StandingSet(opposition=side):
            return _of_standing(state, side, ctx)
    return None


def introduce(state: State, member: Member, ctx: Context) -> Iterator[Event]:
    # The reasons for its XP would tell of rolls that stay hidden.
    sheet = replace(state.sheets[member.id], recent_xp=())
    yield events.SheetWritten(Audience.TABLE, member.who, sheet)
    for roll in state.waiting(member.id, *Stage):
        yield from post(roll.renamed(ctx.cast), "revealed", None, ctx)
    if (side := standing(state, ctx.cast)) and side.belongs_to(member.id):
        yield events.StandingSet(Audience.TABLE, _shown(side))


def _of_standing(state: State, was: Side, ctx: Context) -> Secret | None:
    side = standing(state, ctx.cast)
    # An NPC's has followed its sheet since.
    if side is None or not (side.set_by == was.set_by if was.who else side == was):
        return None
    name = msg("the standing opposition ({opposition})", opposition=opposition(_shown(side)))
    obstacle = ctx.in_hiding([side.who] if side.who else [])
    return Secret(name, lambda: _tell_standing(state, side, ctx), obstacle)


def _tell_standing(state: State, side: Side, ctx: Context) -> Iterator[Event]:
    """With the calls that wait on it, which would otherwise still claim to be hidden."""
    yield events.StandingSet(Audience.TABLE, _shown(side))
    called = (r for r in state.rolls.values() if r.opposing == side and r.veiled(ctx.cast))
    for _, rolls in groupby(called, key=lambda roll: roll.id):
        yield from call(tuple(_opened(roll.renamed(ctx.cast)) for roll in rolls), ctx)


def _of_result(state: State, roll: Roll, seen: bool, ctx: Context) -> Secret:
    hidden = roll.opposing.hidden
    if seen and hidden:
        return _in_use(state, roll, ctx) or Secret(
            _name(roll), lambda: post(_opened(roll), "revealed", None, ctx)
        )

    def tell() -> Iterator[Event]:
        yield from post(replace(roll, secret=False), "revealed", None, ctx)
        if roll.secret:
            yield from charge(state, roll, ctx)
            yield from pay(state, roll, ctx)

    unseen = msg("the roll, but not its opposition") if hidden else msg("the roll")
    name = msg("both sides") if seen else unseen
    return Secret(name, tell, ctx.in_hiding(roll.characters), more=hidden)


def _of_waiting(state: State, posted: Sequence[Roll], ctx: Context) -> Secret | None:
    waiting = (state.rolls[roll.key] for roll in posted if roll.key in state.rolls)
    rolls = [roll.renamed(ctx.cast) for roll in waiting if roll.opposing.hidden]
    if not any(roll.veiled(ctx.cast) for roll in rolls):
        return None
    first = rolls[0]
    if first.stage is not Stage.CALLED:
        return _in_use(state, first, ctx) or Secret(
            _name(first), lambda: post(_opened(first), "revealed", None, ctx)
        )
    if first.opposing == state.standing:
        return shared(_name(first), first.opposing.set_by)
    return Secret(_name(first), lambda: call(tuple(map(_opened, rolls)), ctx))


def _in_use(state: State, roll: Roll, ctx: Context) -> Secret | None:
    """An opposition that stands, or that a call still waits on, goes with the entry that set it."""
    side = replace(roll.opposing, throw=None)
    if side == state.standing:
        return shared(_name(roll), side.set_by)
    for waiting in state.rolls.values():
        same = replace(waiting.opposing, throw=None) == side and waiting.key != roll.key
        if same and waiting.veiled(ctx.cast):
            return shared(_name(roll), waiting.id)
    return None


def _name(roll: Roll) -> Words:
    return msg("the opposition ({opposition})", opposition=opposition(_shown(roll.opposing)))


def _shown(side: Side) -> Side:
    return replace(side, hidden=False, set_by=None)


def _opened(roll: Roll) -> Roll:
    return replace(roll, opposing=_shown(roll.opposing), secret=False)
