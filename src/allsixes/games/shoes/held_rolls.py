"""The commands for a held roll: fumble, stand, resolve (S4, S20)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from allsixes.errors import Illegal
from allsixes.games.cast import Member
from allsixes.games.command import GameCommand
from allsixes.games.context import Context
from allsixes.games.event import Event
from allsixes.games.fields import Actor, Faces, Which, at_most
from allsixes.games.inputs import Choice, Input, Lookup
from allsixes.games.odds import Forecast
from allsixes.games.shoes import events
from allsixes.games.shoes.chances import held_success
from allsixes.games.shoes.fields import VsFaces
from allsixes.games.shoes.forecasts import forecast_for
from allsixes.games.shoes.house_rules import MAX_POOL
from allsixes.games.shoes.resolution import ONLY_EXPLOSIONS, post, resolve
from allsixes.games.shoes.rules import explode, fumble
from allsixes.games.shoes.sides import Roll, Stage
from allsixes.games.shoes.state import State
from allsixes.games.shoes.xp import Cause
from allsixes.messages import msg


def _positions(lookup: Lookup[State]) -> Iterator[Choice]:
    """The highest first, since those help most."""
    roll = lookup.state.held(lookup.member.id) if lookup.member else None
    throw = roll.seen_by(lookup.member.id)[0].throw if roll and lookup.member else None
    for position, face in sorted(
        enumerate(throw.showing if throw else (), 1), key=lambda die: -die[1]
    ):
        label = msg("Die {position}, showing {face}", position=position, face=face)
        yield Choice(str(position), msg("showing {face}", face=face), label=label)


Positions = Annotated[
    tuple[int, ...],
    at_most(MAX_POOL),
    Input(
        msg("Dice to fumble first, counted from 1"),
        positional=True,
        placeholder="POSITION",
        choices=_positions,
    ),
]


class _OnHeldRoll(GameCommand[State]):
    character: Actor
    roll: Which = None
    """Guards a button that was drawn for an earlier roll."""

    def _held(self, state: State, ctx: Context) -> tuple[Member, Roll]:
        member = ctx.own(self.character)
        held = state.waiting(member.id, Stage.HELD)
        if not held:
            raise Illegal(msg("{name} has no held roll.", name=member.name))
        # An NPC who stands in can be in several. Its own comes first.
        held.sort(key=lambda each: each.seen_by(member.id)[0].stands_in)
        roll = next((each for each in held if self.roll in (None, each.id)), None)
        if roll is None:
            raise Illegal(msg("That roll of {name}'s is over.", name=member.name))
        if not (ctx.gm or roll.seen_by(member.id)[0].looking):
            raise Illegal(msg("{name}'s dice already stand.", name=member.name))
        return member, roll


class Fumble(_OnHeldRoll):
    kind = "shoes.fumble"
    about = msg("Turn dice of a held roll into ones, at 1 XP each.")
    for_players = True

    positions: Annotated[Positions, Field(min_length=1), Input(msg("Which dice, counted from 1"))]

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member, roll = self._held(state, ctx)
        yield from post(_fumbled(state, roll, member, self.positions), "fumbled", member.who, ctx)
        yield from _cost(member, self.positions)


class _Ending(_OnHeldRoll):
    """It may fumble some dice first, in the same entry."""

    dice: Faces | None = None
    positions: Positions = ()

    def forecast(self, state: State, ctx: Context) -> list[Forecast]:
        """A rival who is still looking is taken to stand."""
        member, roll = self._held(state, ctx)
        mine, theirs = _fumbled(state, roll, member, self.positions).seen_by(member.id)
        if not (mine.throw and theirs.throw):
            return []
        rules = roll.rules or state.rules
        chance = held_success(mine.throw, theirs.throw, rules, duel=theirs.who is not None)
        return forecast_for(replace(mine, who=member.who), chance)


class Stand(_Ending):
    """The roll is resolved when the last side has stood."""

    kind = "shoes.stand"
    about = msg("Fumble no more, and leave the other side to decide.")
    for_players = True

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member, roll = self._held(state, ctx)
        roll = _fumbled(state, roll, member, self.positions)
        yield from _cost(member, self.positions)
        mine, theirs = roll.seen_by(member.id)
        if not theirs.looking:
            yield from resolve(state, roll, member.who, self.dice, None, ctx)
            return
        if not mine.looking:
            raise Illegal(msg("{name}'s dice already stand.", name=member.name))
        if self.dice is not None:
            assert mine.throw
            with ctx.throwing(self.dice, "dice", member.name, ONLY_EXPLOSIONS) as dice:
                mine = replace(mine, typed=explode(mine.throw, dice).extra)
        roll = roll.with_sides(member.id, replace(mine, looking=False), theirs)
        yield from post(roll, "stood", member.who, ctx)


class Resolve(_Ending):
    kind = "shoes.resolve"
    about = msg("Explode the sixes of a held roll, and settle it.")

    vs_dice: VsFaces = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member, roll = self._held(state, ctx)
        roll = _fumbled(state, roll, member, self.positions)
        yield from _cost(member, self.positions)
        yield from resolve(state, roll, member.who, self.dice, self.vs_dice, ctx)


def _fumbled(state: State, roll: Roll, member: Member, positions: tuple[int, ...]) -> Roll:
    mine, theirs = roll.seen_by(member.id)
    assert mine.throw
    thrown = fumble(mine.throw, positions, state.sheets[member.id].xp)
    return roll.with_sides(member.id, replace(mine, throw=thrown), theirs)


def _cost(member: Member, positions: tuple[int, ...]) -> Iterator[Event]:
    if positions:
        yield events.XpChanged(member.audience, member.who, -len(positions), cause=Cause("fumble"))
