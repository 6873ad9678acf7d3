"""What the GM has kept back, and showing it to the table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from allsixes.games.cast import Member
from allsixes.games.cogs import contests, events
from allsixes.games.cogs.attempts import Contest, Difficulty, Roll, Stage
from allsixes.games.cogs.resolution import call, post
from allsixes.games.cogs.state import State
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.secret import Secret, shared
from allsixes.messages import msg


def secret(state: State, event: Event, seen: bool, ctx: Context) -> Secret | None:
    match event:
        case events.RollPosted(roll=roll) if roll.stage is Stage.DONE:
            return _of_result(state, replace(_renamed(roll, ctx), secret=False), seen, ctx)
        case events.RollPosted(roll=roll):
            return _of_call(state, [roll], ctx)
        case events.RollsCalled(rolls=rolls):
            return _of_call(state, rolls, ctx)
        case events.ContestPosted(contest=contest) if contest.done:
            whole = replace(_all_renamed(contest, ctx), secret=False)
            return Secret(
                msg("every throw"),
                lambda: contests.post(whole, None, ctx, revealed=True),
                ctx.in_hiding(contest.characters),
            )
        case events.StandingSet(difficulty=difficulty) if difficulty == state.standing:
            name = msg("the standing DR {dr}", dr=difficulty.dr)
            return Secret(name, lambda: _tell_standing(state, difficulty, ctx))
    return None


def introduce(state: State, member: Member, ctx: Context) -> Iterator[Event]:
    yield events.SheetWritten(Audience.TABLE, member.who, state.sheets[member.id])
    for roll in state.rolls.values():
        if roll.who.id == member.id:
            yield from post(_renamed(roll, ctx), ctx)
    for contest in state.contests.values():
        if any(who.id == member.id for who in contest.characters):
            yield from contests.post(_all_renamed(contest, ctx), None, ctx)
    if state.order and any(who.id == member.id for who in state.order.characters):
        characters = tuple(ctx.cast[who.id].who for who in state.order.characters)
        current = ctx.cast.renamed(state.order.current)
        order = replace(state.order, characters=characters, current=current)
        yield from contests.post_order(state, order, ctx)


def _tell_standing(state: State, standing: Difficulty, ctx: Context) -> Iterator[Event]:
    """With the calls that wait on it, which would otherwise still claim to be hidden."""
    yield events.StandingSet(Audience.TABLE, Difficulty(standing.dr))
    called = (r for r in state.rolls.values() if r.difficulty == standing and r.veiled(ctx.cast))
    for _, rolls in groupby(called, key=lambda roll: roll.id):
        yield from call(state, [_opened(_renamed(roll, ctx)) for roll in rolls], ctx)


def _of_result(state: State, roll: Roll, seen: bool, ctx: Context) -> Secret:
    if not seen:
        hidden = roll.difficulty.hidden
        return Secret(
            msg("the roll, but not its DR") if hidden else msg("the roll"),
            lambda: post(roll, ctx, revealed=True),
            ctx.in_hiding([roll.who]),
            more=hidden,
        )
    difficulty, name = roll.difficulty, msg("DR {dr}", dr=roll.difficulty.dr)
    if difficulty == state.standing:
        return shared(name, difficulty.set_by)
    for waiting in state.rolls.values():
        if waiting.difficulty == difficulty and waiting.veiled(ctx.cast):
            return shared(name, waiting.id)
    return Secret(name, lambda: post(_opened(roll), ctx, revealed=True))


def _of_call(state: State, called: Sequence[Roll], ctx: Context) -> Secret | None:
    waiting = (state.rolls[roll.key] for roll in called if roll.key in state.rolls)
    rolls = [_renamed(roll, ctx) for roll in waiting if roll.difficulty.hidden]
    if not any(roll.veiled(ctx.cast) for roll in rolls):
        return None
    difficulty, name = rolls[0].difficulty, msg("DR {dr}", dr=rolls[0].difficulty.dr)
    if difficulty == state.standing:
        return shared(name, difficulty.set_by)
    return Secret(name, lambda: call(state, [_opened(roll) for roll in rolls], ctx))


def _opened(roll: Roll) -> Roll:
    return replace(roll, difficulty=Difficulty(roll.difficulty.dr))


def _renamed(roll: Roll, ctx: Context) -> Roll:
    return replace(roll, attempt=replace(roll.attempt, who=ctx.cast.renamed(roll.who)))


def _all_renamed(contest: Contest, ctx: Context) -> Contest:
    entrants = (replace(each, who=ctx.cast.renamed(each.who)) for each in contest.entrants)
    return replace(contest, entrants=tuple(entrants))
