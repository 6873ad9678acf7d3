"""Contests and the turn order (C11, C13)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict

from allsixes.dice import Dice
from allsixes.errors import Illegal, Invalid
from allsixes.games.cast import Member
from allsixes.games.cogs import events
from allsixes.games.cogs.attempts import Attempt, Contest, TurnOrder
from allsixes.games.cogs.fields import Amount, Bones, Wild
from allsixes.games.cogs.resolution import BONES, WILD_DIE, WILD_HINT, Typed, choose, thrown
from allsixes.games.cogs.rules import Edge
from allsixes.games.cogs.state import State
from allsixes.games.cogs.tie_breaks import rank
from allsixes.games.command import GameCommand
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event, Who, tell, versions
from allsixes.games.fields import (
    MAX_LISTED,
    Known,
    Ref,
    Say,
    SecretRoll,
    Which,
    at_most,
)
from allsixes.games.inputs import Input
from allsixes.games.pending import require_room
from allsixes.messages import msg


class Entrant(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    character: Ref
    attribute: Known | None = None
    using: Known | None = None
    bonus: Amount = 0
    advantage: bool = False
    disadvantage: bool = False


class StartContest(GameCommand[State]):
    kind = "cogs.contest"
    about = msg("Rank some characters by a roll each.")

    entrants: Annotated[tuple[Entrant, ...], at_most(MAX_LISTED), Input(msg("Who takes part"))]
    turn_order: Annotated[bool, Input(msg("Keep the result as the turn order"), flag="order")] = (
        False
    )
    wait: Annotated[bool, Input(msg("Have each player throw their own"))] = False
    say: Say = ""
    dice: Bones = None
    wild: Annotated[Wild, Input(msg("Real wild dice, then tie-breaks"))] = None
    secret: SecretRoll = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        attempts = [_attempt(state, entrant, ctx) for entrant in self.entrants]
        if len({each.who for each in attempts}) < max(len(attempts), 2):
            raise Illegal(msg("A contest needs two or more characters, each named once."))
        # Players know nothing of a contest among hidden NPCs, so the switch has nothing to add.
        seen = not all(ctx.cast.hides(each.who) for each in attempts)
        secret = self.secret or (ctx.secrecy.secret and seen)
        if secret and (self.wait or self.turn_order):
            raise Invalid(
                msg(
                    "A secret contest can't wait for players or set the turn order. "
                    "Make it an open one, with secret rolls turned off."
                )
            )
        if self.wait:
            require_room(state.waiting(ctx))
        hint = msg("Players' dice come with their answers.") if self.wait else ""
        with (
            ctx.throwing(self.dice, "dice", BONES, hint) as bones,
            ctx.throwing(self.wild, "wild", msg("the wild dice"), WILD_HINT) as wild,
        ):
            # NPCs have no player to wait for.
            entrants = tuple(
                each
                if self.wait and each.who and not ctx.cast[each.who.id].npc
                else thrown(each, bones, wild, state.rules)
                for each in attempts
            )
            contest = Contest(ctx.number, entrants, for_turn_order=self.turn_order, say=self.say)
            contest = _ranked(state, replace(contest, secret=secret), wild)
        return _publish(state, contest, None, ctx)


class CallOff(GameCommand[State]):
    kind = "cogs.call_off"
    about = msg("Drop a waiting contest, with no winner.")

    roll: Annotated[
        Which, Input(msg("The contest's number. Otherwise the newest"), option="entry")
    ] = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        contest = state.contests.get(self.roll or max(state.contests, default=0))
        if contest is None:
            raise Illegal(msg("No such contest is waiting."))
        return tell(events.ContestClosed, contest, contest.veiled(ctx.cast))


class NextTurn(GameCommand[State]):
    kind = "cogs.next"
    about = msg("Step to the next character in the turn order.")

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        order = _order(state)
        assert order.current
        ids = [who.id for who in order.characters]
        at = ids.index(order.current.id)
        steps = range(at + 1, at + 1 + len(ids))
        step = next((n for n in steps if not ctx.cast[ids[n % len(ids)]].retired), None)
        if step is None:
            raise Illegal(msg("Everyone in the turn order has retired."))
        member, round_ = ctx.cast[ids[step % len(ids)]], order.round + step // len(ids)
        yield events.TurnPassed(member.audience, member.who, round_)
        seen = replace(order, current=member.who, round=round_).veiled(ctx.cast)
        if seen.characters and not seen.current:
            yield events.TurnPassed(Audience.PLAYERS, None, round_)


class EndOrder(GameCommand[State]):
    kind = "cogs.end_order"
    about = msg("Put the turn order away.")
    in_terminal = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        _order(state)
        return post_order(state, TurnOrder(), ctx)


def enter(
    state: State, contest: Contest, attempt: Attempt, dice: Typed, wild: Typed, ctx: Context
) -> Iterator[Event]:
    assert attempt.who
    with (
        ctx.throwing(dice, "dice", BONES) as bones,
        ctx.throwing(wild, "wild", WILD_DIE, WILD_HINT) as wild_die,
    ):
        mine = thrown(attempt, bones, wild_die, state.rules)
    entrants = (mine if each.belongs_to(attempt.who.id) else each for each in contest.entrants)
    contest = _ranked(state, replace(contest, entrants=tuple(entrants)), ctx.dice)
    return _publish(state, contest, attempt.who, ctx)


def withdraw(state: State, contest: Contest, member: Member, ctx: Context) -> Iterator[Event]:
    left = tuple(each for each in contest.entrants if not each.belongs_to(member.id))
    veiled = contest.veiled(ctx.cast)
    # NPCs throw as it opens, so with every player gone there was never a contest to win.
    if len(left) < 2 or all(each.who and ctx.cast[each.who.id].npc for each in left):
        yield from tell(events.ContestClosed, contest, veiled)
        return
    # A hidden NPC's leaving is as secret as it was.
    for audience, told in versions(contest, None if member.hidden else veiled):
        yield events.ContestClosed(audience, told, member.who)
    rest = _ranked(state, replace(contest, entrants=left), ctx.dice)
    if rest.veiled(ctx.cast) == veiled:
        yield events.ContestPosted(Audience.GM, rest)
    else:
        yield from _publish(state, rest, None, ctx)


def post(
    contest: Contest, by: Who | None, ctx: Context, *, revealed: bool = False
) -> Iterator[Event]:
    for audience, told in versions(contest, contest.veiled(ctx.cast)):
        yield events.ContestPosted(audience, told, ctx.cast.shown(by, audience), revealed)


def post_order(state: State, order: TurnOrder, ctx: Context) -> Iterator[Event]:
    """Players hear nothing of an order among hidden NPCs, except that it ends their own."""
    veiled = order.veiled(ctx.cast)
    news = veiled.characters or _order_is_seen(state, ctx)
    return tell(events.OrderSet, order, veiled if news else None)


def _order_is_seen(state: State, ctx: Context) -> bool:
    return bool(state.order and state.order.veiled(ctx.cast).characters)


def _publish(state: State, contest: Contest, by: Who | None, ctx: Context) -> Iterator[Event]:
    yield from post(contest, by, ctx)
    if contest.done and contest.for_turn_order:
        characters = tuple(contest.characters)
        yield from post_order(state, TurnOrder(characters, characters[0]), ctx)


def _attempt(state: State, entrant: Entrant, ctx: Context) -> Attempt:
    terms = Attempt(one_off=entrant.bonus, edge=Edge.of(entrant.advantage, entrant.disadvantage))
    return choose(state, ctx.find(entrant.character), entrant.attribute, entrant.using, terms)


def _ranked(state: State, contest: Contest, wild_die: Dice) -> Contest:
    if not all(each.throw for each in contest.entrants):
        return contest
    contest = replace(contest, eyes_decide=state.rules.eyes_decide)
    places = rank([contest.score(each) for each in contest.entrants], wild_die)
    entrants = tuple(replace(contest.entrants[at], tie_breaks=breaks) for at, breaks in places)
    return replace(contest, entrants=entrants, done=True, tie_break_origin=wild_die.origin)


def _order(state: State) -> TurnOrder:
    if state.order is None:
        raise Illegal(msg("There is no turn order. Roll one first."))
    return state.order
