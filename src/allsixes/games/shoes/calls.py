"""The GM's calls for a roll, and answering whatever waits for a character's throw (S16, S19)."""

from collections.abc import Callable, Iterator, Sequence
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
    AgainstNpc,
    Applied,
    Hidden,
    Hold,
    NpcTrait,
    Rollable,
    Target,
    Unwanted,
    Vs,
    VsFaces,
    With,
)
from allsixes.games.shoes.forecasts import chances
from allsixes.games.shoes.opposition import require_apart, set_or_standing, stand_in
from allsixes.games.shoes.resolution import call, close, pick, post, throw_or_challenge
from allsixes.games.shoes.sheet import AsRead, Dices, Sheet, Trait, as_read
from allsixes.games.shoes.sides import Roll, Side, Stage, oldest
from allsixes.games.shoes.state import State
from allsixes.games.shoes.trait_names import STARTING
from allsixes.matching import named
from allsixes.messages import Message, msg

_Lines = Callable[[Sheet], Sequence[Trait | Dices | AsRead]]


class Call(GameCommand[State]):
    """Those who lack the trait pick one, and `dices` apply to those who have them.

    With no opposition given, it is the standing one.
    """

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
    dices: Applied = ()
    against: AgainstNpc = None
    against_trait: NpcTrait = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        members = ctx.several(self.characters)
        require_room(state.known_rolls(ctx), len(members))
        opposing = self._opposition(state, members, ctx)
        rollers = self._rollers(state, members, ctx)
        rolls = (Roll(ctx.number, Stage.CALLED, each, opposing, self.say) for each in rollers)
        return call(tuple(rolls), ctx)

    def forecast(self, state: State, ctx: Context) -> list[Forecast]:
        """With the trait left open, each character's highest."""
        members, forecasts = ctx.several(self.characters), []
        rollers = self._rollers(state, members, ctx)
        opposing = self._opposition(state, members, ctx)
        for member, side in zip(members, rollers, strict=True):
            if side.trait is None and (highest := state.sheets[member.id].highest):
                side = pick(state, member, highest.id, (), side)
            forecasts += chances(state, side, opposing)
        return forecasts

    def _opposition(self, state: State, members: list[Member], ctx: Context) -> Side:
        dice = self.uses("vs") or self.uses("target")
        side = stand_in(
            state, self.against, self.against_trait, ctx, with_dice=dice, hidden=self.hidden
        ) or set_or_standing(state, self.vs, self.target, self.hidden, ctx)
        if side is None:
            raise Missing(msg("A call needs the number of the GM's dice."), fields=["vs"])
        for member in members:
            require_apart(member, side)
        return side

    def _rollers(self, state: State, members: list[Member], ctx: Context) -> list[Side]:
        def meant(ref: int | str | None, missing: Message, of: _Lines) -> dict[int, int]:
            """The id that it has on each sheet, for the members who have it."""
            if not isinstance(ref, str):
                return {} if ref is None else {member.id: ref for member in members}
            names = ctx.called_for(ref, members, missing, lambda id_: of(state.sheets[id_]))
            pairs = zip(members, names, strict=True)
            return {m.id: it.id for m, name in pairs if (it := named(name, of(state.sheets[m.id])))}

        trait = self._trait_as_read(state, members)
        traits = meant(trait, _lacking(members), lambda sheet: as_read(sheet.rollable))
        dices = [meant(ref, _lacking_dices(members), lambda s: s.dices) for ref in self.dices]
        sides = []
        for member in members:
            ids = tuple(dict.fromkeys(each[member.id] for each in dices if member.id in each))
            side = Side(unwanted=self.unwanted, applied=ids)
            sides.append(pick(state, member, traits.get(member.id), ids, side))
        return sides

    def _trait_as_read(self, state: State, members: list[Member]) -> int | str | None:
        """A starting trait answers to its stored name too."""
        if not isinstance(self.trait, str):
            return self.trait
        starting = (t for m in members for t in state.sheets[m.id].traits if t.name in STARTING)
        found = named(self.trait, starting)
        return str(found.label) if found else self.trait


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
        dices = self.dices or (called.added if fixed else ())
        stance = replace(called, looking=called.looking or self.hold)
        side = pick(state, member, trait, dices, stance)
        if fixed and side.trait and side.trait.id != fixed.id:
            raise Illegal(
                msg(
                    "The GM called for {called}, not {picked}.",
                    called=fixed.label,
                    picked=side.trait.label,
                )
            )
        return side


def _which_trait(member: Member, sheet: Sheet) -> Message:
    if not sheet.traits:
        return msg("Say which trait {name} rolls.", name=member.name)
    return msg(
        "Say which trait {name} rolls, such as {trait}.",
        name=member.name,
        trait=sheet.traits[0].label,
    )


def _lacking(members: list[Member]) -> Message:
    if len(members) == 1:
        return msg("{owner} has no trait or dices called {name}.", owner=members[0].name)
    return msg("None of them has the trait or dices called {name}.")


def _lacking_dices(members: list[Member]) -> Message:
    if len(members) == 1:
        return msg("{owner} has no dices called {name}.", owner=members[0].name)
    return msg("None of them has dices called {name}.")


def _waits_for(roll: Roll, member: Member, ctx: Context) -> bool:
    if roll.stage is Stage.CALLED or roll.stuck(ctx.cast):
        return roll.roller.belongs_to(member.id)
    return roll.stage is Stage.CHALLENGED and roll.opposing.belongs_to(member.id)
