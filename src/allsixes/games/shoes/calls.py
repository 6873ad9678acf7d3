"""The GM's calls for a roll, and answering whatever waits for a character's throw (S16, S19)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from allsixes.errors import Illegal, Missing
from allsixes.games.cast import Member
from allsixes.games.command import GameCommand
from allsixes.games.context import Context
from allsixes.games.event import Event
from allsixes.games.fields import Actor, Characters, Faces, Say, Which
from allsixes.games.inputs import Input
from allsixes.games.odds import Forecast
from allsixes.games.pending import require_room
from allsixes.games.shoes.fields import (
    Hidden,
    Hold,
    Rollable,
    Target,
    Unwanted,
    Vs,
    VsFaces,
    With,
)
from allsixes.games.shoes.opposition import set_or_standing
from allsixes.games.shoes.resolution import call, close, pick, post
from allsixes.games.shoes.roll_commands import chances, oldest, throw_or_challenge
from allsixes.games.shoes.sheet import Sheet
from allsixes.games.shoes.sides import Roll, Side, Stage
from allsixes.games.shoes.state import State
from allsixes.messages import Message, msg
from allsixes.names import named


class Call(GameCommand[State]):
    """Those who lack the trait pick one. With no opposition given, it is the standing one."""

    kind = "shoes.call"
    about = msg("Call for a roll, for each player to answer.")
    examples = ("Grub Mab --vs 2",)

    characters: Characters = ()
    vs: Vs = None
    target: Target = None
    trait: Annotated[Rollable | None, Input(msg("A trait. Otherwise each player picks"))] = None
    unwanted: Unwanted = False
    hidden: Hidden = False
    say: Say = ""

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        members = ctx.several(self.characters)
        require_room(state.known_rolls(ctx), len(members))
        opposing, rollers = self._opposition(state, ctx), self._rollers(state, members, ctx)
        rolls = (Roll(ctx.number, Stage.CALLED, each, opposing, self.say) for each in rollers)
        return call(tuple(rolls), ctx)

    def forecast(self, state: State, ctx: Context) -> list[Forecast]:
        """With the trait left open, each character's highest."""
        members, forecasts = ctx.several(self.characters), []
        for member, side in zip(members, self._rollers(state, members, ctx), strict=True):
            traits = state.sheets[member.id].traits
            if side.trait is None and traits:
                side = pick(state, member, max(traits, key=lambda trait: trait.level).id, (), side)
            forecasts += chances(state, side, self._opposition(state, ctx))
        return forecasts

    def _opposition(self, state: State, ctx: Context) -> Side:
        if side := set_or_standing(state, self.vs, self.target, self.hidden, ctx):
            return side
        raise Missing(msg("A call needs the number of the GM's dice."), fields=["vs"])

    def _rollers(self, state: State, members: list[Member], ctx: Context) -> list[Side]:
        traits = [self.trait] * len(members)
        if isinstance(self.trait, str):
            sheets = state.sheets
            names = ctx.called_for(
                self.trait, members, _lacking(members), lambda id_: sheets[id_].rollable
            )
            found = (named(n, sheets[m.id].rollable) for n, m in zip(names, members, strict=True))
            traits = [each.id if each else None for each in found]
        sides = (Side(member.who, unwanted=self.unwanted) for member in members)
        return [
            side if trait is None else pick(state, member, trait, (), side)
            for member, side, trait in zip(members, sides, traits, strict=True)
        ]


class Answer(GameCommand[State]):
    """It answers the oldest, unless `roll` names another.

    It also picks another trait for a request or a challenge whose trait has left the sheet.
    """

    kind = "shoes.answer"
    about = msg("Throw for a call or a challenge.")
    for_players = True
    gm_fields = ("vs_dice",)

    character: Actor
    trait: Annotated[Rollable | None, Input(positional=True)] = None
    dices: With = ()
    hold: Hold = False
    roll: Which = None
    dice: Faces | None = None
    vs_dice: VsFaces = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member, roll, answered = self._answered(state, ctx)
        if roll.stage is Stage.ASKED:
            if self.dice is not None or self.vs_dice is not None:
                raise Illegal(
                    msg("The GM sets the opposition first. Pick a trait, and no faces yet.")
                )
            yield from post(answered, "opened", member.who, ctx)
            return
        if roll.stage is Stage.CALLED:
            yield from close(roll, ctx, cancelled=False)
            answered = replace(answered, id=ctx.number)
        yield from throw_or_challenge(state, answered, member.who, self.dice, self.vs_dice, ctx)

    def forecast(self, state: State, ctx: Context) -> list[Forecast]:
        member, _, answered = self._answered(state, ctx)
        return chances(state, *answered.seen_by(member.id))

    def _answered(self, state: State, ctx: Context) -> tuple[Member, Roll, Roll]:
        """The roll as it waits, and with this answer in it."""
        member = ctx.own(self.character)
        waiting = state.waiting(member.id, Stage.ASKED, Stage.CALLED, Stage.CHALLENGED)
        roll = oldest([each for each in waiting if _waits_for(each, member, ctx)], self.roll)
        if roll is None:
            raise Illegal(msg("No such call or challenge is waiting for {name}.", name=member.name))
        mine, theirs = roll.seen_by(member.id)
        if theirs.lost and not ctx.cast.hides(theirs.who):
            theirs = Side(theirs.who)
        return member, roll, roll.with_sides(member.id, self._side(state, member, mine), theirs)

    def _side(self, state: State, member: Member, called: Side) -> Side:
        fixed = None if called.lost else called.trait
        trait = fixed.id if self.trait is None and fixed else self.trait
        if trait is None:
            raise Missing(_which_trait(member, state.sheets[member.id]), fields=["trait"])
        dices = self.dices or [each.id for each in called.dices if fixed]
        stance = replace(called, looking=called.looking or self.hold)
        side = pick(state, member, trait, dices, stance)
        if fixed and side.trait and side.trait.id != fixed.id:
            raise Illegal(
                msg(
                    "The GM called for {called}, not {picked}.",
                    called=fixed.name,
                    picked=side.trait.name,
                )
            )
        return side


def _which_trait(member: Member, sheet: Sheet) -> Message:
    if not sheet.traits:
        return msg("Say which trait {name} rolls.", name=member.name)
    return msg(
        "Say which trait {name} rolls, such as {trait}.",
        name=member.name,
        trait=sheet.traits[0].name,
    )


def _lacking(members: list[Member]) -> Message:
    if len(members) == 1:
        return msg("{owner} has no trait or dices called {name}.", owner=members[0].name)
    return msg("None of them has the trait or dices called {name}.")


def _waits_for(roll: Roll, member: Member, ctx: Context) -> bool:
    if roll.stage is Stage.CALLED or roll.stuck(ctx.cast):
        return roll.roller.belongs_to(member.id)
    return roll.stage is Stage.CHALLENGED and roll.opposing.belongs_to(member.id)
