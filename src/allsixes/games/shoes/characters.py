"""The commands that make a character, name its new traits and set how it rolls."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from allsixes.errors import Illegal, Missing, OverLimit
from allsixes.games.cast import Member
from allsixes.games.command import GameCommand, Undo
from allsixes.games.context import Context
from allsixes.games.event import Event
from allsixes.games.fields import (
    Actor,
    Details,
    HiddenNpc,
    Name,
    NewName,
    Npc,
    Which,
)
from allsixes.games.inputs import Input
from allsixes.games.shoes import events
from allsixes.games.shoes.rules import check_pool
from allsixes.games.shoes.sheet import MAX_TRAITS, Sheet, Trait, TraitOffer
from allsixes.games.shoes.sides import Stage
from allsixes.games.shoes.state import State
from allsixes.games.shoes.xp import Cause
from allsixes.matching import named
from allsixes.messages import msg
from allsixes.names import MAX_NAME, clean_name


class Create(GameCommand[State]):
    """It takes an adjective and a profession, or in the classic edition only a name (S1, S2)."""

    kind = "shoes.create"
    about = msg("Make a character.")
    examples = ("Pip --adjective nosy --profession cook",)
    for_players = True
    gm_fields = ("npc", "hidden")

    name: Annotated[NewName | None, Input(msg("Their name. Optional, except in classic"))] = None
    adjective: Annotated[
        Name | None, Input(msg("An adjective, such as clumsy. Not in classic"), placeholder="WORD")
    ] = None
    profession: Annotated[
        Name | None, Input(msg("A profession, such as baker. Not in classic"), placeholder="WORD")
    ] = None
    details: Details = ""
    npc: Npc = False
    hidden: HiddenNpc = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        first = state.edition.first_traits(self.adjective, self.profession, state.rules)
        npc = self.npc or self.hidden
        member = Member(ctx.number, self.name or self._byname(), self.details, npc, self.hidden)
        traits = tuple(Trait(id_, *each) for id_, each in enumerate(first, 1))
        yield from ctx.admit(member)
        sheet = Sheet(self.adjective, self.profession, traits, next_id=len(traits) + 1)
        yield events.SheetWritten(member.audience, member.who, sheet)

    def _byname(self) -> str:
        if self.adjective is None:
            raise Missing(msg("The name is missing."), fields=["name"])
        both = msg("{adjective} {profession}", adjective=self.adjective, profession=self.profession)
        words = str(both).split()
        return clean_name(" ".join(word[0].upper() + word[1:] for word in words)[:MAX_NAME])


class _OnOffer(GameCommand[State]):
    for_players = True
    undo = Undo.BY_SENDER

    character: Actor
    offer: Which = None

    def _offer(self, state: State, member: Member) -> TraitOffer:
        for offer in reversed(state.sheets[member.id].offers()):
            if self.offer in (None, offer.id):
                return offer
        if self.offer is None:
            raise Illegal(msg("{name} has no new trait on offer.", name=member.name))
        raise Illegal(msg("That trait is no longer on offer to {name}.", name=member.name))


class Learn(_OnOffer):
    """It takes the newest offer, unless `offer` names another (S11 to S15)."""

    kind = "shoes.learn"
    about = msg("Name the new trait on offer, and pay its price.")

    name: Annotated[
        Name,
        Input(
            msg("The new trait, named after what just happened"),
            positional=True,
            placeholder="NEW-TRAIT",
        ),
    ]

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.own(self.character)
        sheet, offer = state.sheets[member.id], self._offer(state, member)
        if offer.price > sheet.xp:
            raise Illegal(
                msg(
                    "Too little XP: this trait costs {price}, and {name} has {xp}.",
                    price=offer.price,
                    name=member.name,
                    xp=sheet.xp,
                )
            )
        require_no_dices(state, member, self.name)
        level = check_pool(offer.level)
        if known := sheet.trait_called(self.name):
            if known.level >= level:
                raise Illegal(
                    msg(
                        "{name} already has {trait} {level}, and the offer is for level "
                        "{offered}. Pick another name.",
                        name=member.name,
                        trait=known.label,
                        level=known.level,
                        offered=level,
                    )
                )
            trait = replace(known, level=level, roll=offer.roll)
        else:
            source = offer.earned_with
            grows = not source.is_dices and any(each.id == source.id for each in sheet.traits)
            trait = Trait(
                new_id(sheet),
                self.name,
                level,
                parent=source.id if grows else None,
                from_dices=source.name if source.is_dices else None,
                roll=offer.roll,
            )
        yield events.TraitSet(member.audience, member.who, trait, known, offer)
        yield events.OfferClosed(member.audience, member.who, offer.id, "taken")
        if offer.price:
            cause = Cause("purchase", trait.name, level)
            yield events.XpChanged(member.audience, member.who, -offer.price, cause=cause)


class Decline(_OnOffer):
    kind = "shoes.decline"
    about = msg("Turn down the new trait on offer.")

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.own(self.character)
        offer = self._offer(state, member)
        yield events.OfferClosed(member.audience, member.who, offer.id, "declined")


class LookFirst(GameCommand[State]):
    """The choice lasts until it is sent again with `always` false (S20)."""

    kind = "shoes.look"
    about = msg("Hold every roll of a character, so that its player can fumble.")
    for_players = True
    undo = Undo.BY_SENDER

    character: Actor
    always: Annotated[bool, Input(msg("Hold each roll"), opposite="never")]

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.own(self.character)
        state.edition.require_fumbles()
        yield events.LookingChosen(member.audience, member.who, self.always)


def new_id(sheet: Sheet) -> int:
    if len(sheet.rollable) >= MAX_TRAITS:
        raise OverLimit(msg("A sheet can hold {most} traits and dices.", most=MAX_TRAITS))
    return sheet.next_id


def require_no_dices(state: State, member: Member, name: str) -> None:
    # Dices that a held roll used up come back if it is cancelled, so their names stay taken.
    held = state.waiting(member.id, Stage.HELD)
    in_play = tuple(each for roll in held for each in roll.seen_by(member.id)[0].used_up)
    if dices := named(name, state.sheets[member.id].dices + in_play):
        raise Illegal(
            msg(
                "{name} has dices called {dices}. Pick another name.",
                name=member.name,
                dices=dices.name,
            )
        )
