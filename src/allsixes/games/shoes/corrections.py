"""The GM's commands that change a sheet: its dices, its XP and its traits."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from allsixes.errors import Illegal, Invalid
from allsixes.games.cast import Member
from allsixes.games.command import GameCommand
from allsixes.games.context import Context
from allsixes.games.event import Event
from allsixes.games.fields import (
    Character,
    Internal,
    Known,
    Name,
    Ref,
    Remove,
    Text,
)
from allsixes.games.inputs import Input, rows_of
from allsixes.games.shoes import events
from allsixes.games.shoes.characters import new_id, require_no_dices
from allsixes.games.shoes.fields import Pool
from allsixes.games.shoes.rules import check_pool
from allsixes.games.shoes.sheet import Dices, Sheet, Trait
from allsixes.games.shoes.state import State
from allsixes.games.shoes.trait_names import as_stored
from allsixes.games.shoes.xp import Cause
from allsixes.matching import named, not_found
from allsixes.messages import field, msg, together
from allsixes.names import new_name

MAX_XP_CHANGE = 1_000_000

Xp = Annotated[int, Field(ge=1, le=MAX_XP_CHANGE)]


class ChangeDices(GameCommand[State]):
    """Give one of `set`, `add` and `take`, or change only the note or a mark (S17, S18)."""

    kind = "shoes.dices"
    about = msg("Give or take dices: passing conditions and resources.")
    examples = ("Grub flour --set 2 --uses-up", "Grub drunk --set 2 --hinders")

    character: Character
    name: Annotated[
        Known,
        Input(
            msg("A passing condition or resource"),
            positional=True,
            placeholder="DICES",
            choices=rows_of("dices"),
            may_be_new=True,
        ),
    ]
    set: Annotated[Pool | None, Input(msg("Its level. At 0 it is gone"), option="level")] = None
    add: Annotated[Pool | None, Input(msg("Add this many"))] = None
    take: Annotated[Pool | None, Input(msg("Take this many away"))] = None
    note: Annotated[Text | None, Input(msg("A special rule that goes with it"))] = None
    uses_up: Annotated[
        bool | None, Input(msg("It loses a level whenever it is thrown"), opposite="lasts")
    ] = None
    hinders: Annotated[
        bool | None, Input(msg("Its dice join the opposition where it applies"), opposite="helps")
    ] = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.find(self.character)
        sheet = state.sheets[member.id]
        if trait := sheet.trait_called(self.name):
            raise Illegal(
                msg(
                    "{trait} is one of {name}'s traits. Pick another name.",
                    trait=trait.label,
                    name=member.name,
                )
            )
        amounts = sum(amount is not None for amount in (self.set, self.add, self.take))
        if amounts > 1 or not (amounts or any(map(self.uses, ("note", "uses_up", "hinders")))):
            options = together(map(field, ("set", "add", "take")))
            raise Invalid(msg("Give exactly one of {options}.", options=options))
        held = named(self.name, sheet.dices)
        if held is None and not (self.set or self.add):
            missing = msg("{owner} has no dices called {name}.", owner=member.name)
            raise not_found(self.name, (each.name for each in sheet.dices), missing)
        was = held or Dices(new_id(sheet), new_name(self.name), 0)
        level = was.level + (self.add or 0) - (self.take or 0) if self.set is None else self.set
        if level < 0:
            raise Illegal(
                msg(
                    "{name} has only {level} of {dices} to take.",
                    name=member.name,
                    level=was.level,
                    dices=was.name,
                )
            )
        dices = replace(
            was,
            level=check_pool(level),
            note=was.note if self.note is None else self.note,
            uses_up=was.uses_up if self.uses_up is None else self.uses_up,
            hinders=was.hinders if self.hinders is None else self.hinders,
        )
        yield events.DicesSet(member.audience, member.who, dices, was.level)


class CorrectXp(GameCommand[State]):
    kind = "shoes.xp"
    about = msg("Correct a character's XP.")
    examples = ("Grub --add 1",)

    character: Character
    add: Annotated[Xp | None, Input(msg("Add this many"))] = None
    take: Annotated[Xp | None, Input(msg("Take this many away"))] = None
    reason: Annotated[Text, Input(msg("Why, as the log will show it"))] = ""

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.find(self.character)
        if (self.add is None) == (self.take is None):
            raise Invalid(msg("Give either {add} or {take}.", add=field("add"), take=field("take")))
        change, held = (self.add or 0) - (self.take or 0), state.sheets[member.id].xp
        if held + change < 0:
            raise Illegal(
                msg(
                    "Too little XP: {name} has {xp}, so {amount} can't be taken.",
                    name=member.name,
                    xp=held,
                    amount=-change,
                )
            )
        yield events.XpChanged(
            member.audience, member.who, change, self.reason, correction=True, cause=Cause("gm")
        )


class CorrectTrait(GameCommand[State]):
    kind = "shoes.trait"
    about = msg("Add, change, rename or remove a trait.")
    examples = ("Grub juggling --set 2",)

    character: Character
    name: Annotated[
        Known,
        Input(
            msg("The trait's whole name"),
            positional=True,
            placeholder="TRAIT",
            choices=rows_of("traits"),
            may_be_new=True,
        ),
    ]
    level: Annotated[Pool | None, Input(msg("Its level"), flag="set")] = None
    rename: Annotated[Name | None, Input(msg("Its new name"))] = None
    parent: Annotated[
        Ref | None,
        Input(
            msg("The trait that a new one grows from"),
            placeholder="TRAIT",
            choices=rows_of("traits"),
        ),
    ] = None
    remove: Remove = False
    new: Internal = False
    """It is meant as an addition, so it never lowers one that is there."""

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.find(self.character)
        sheet = state.sheets[member.id]
        if self.remove == (self.uses("level") or self.uses("rename")):
            raise Invalid(
                msg(
                    "Give {level} or {rename}, or else {remove}.",
                    level=field("level"),
                    rename=field("rename"),
                    remove=field("remove"),
                )
            )
        was = sheet.trait_called(self.name)
        if was is None and self.level is None:
            missing = msg("{owner} has no trait called {name}.", owner=member.name)
            raise not_found(self.name, (str(each.label) for each in sheet.traits), missing)
        if was and self.new and (self.level or 0) <= was.level:
            raise Illegal(
                msg(
                    "{name} already has {trait} {level}. Change that one.",
                    name=member.name,
                    trait=was.label,
                    level=was.level,
                )
            )
        if was and self.parent is not None:
            raise Illegal(msg("{trait} already has its place in the tree.", trait=was.label))
        if was and self.remove:
            yield events.TraitRemoved(member.audience, member.who, was)
            return
        trait = was or Trait(new_id(sheet), new_name(self.name), 1, self._parent(sheet, member))
        level = trait.level if self.level is None else check_pool(self.level, least=1)
        name = self.rename or trait.name
        trait = replace(
            trait, name=name if was and name == was.name else as_stored(name), level=level
        )
        if (other := named(trait.name, sheet.traits)) and other.id != trait.id:
            raise Illegal(
                msg(
                    "{name} already has a trait called {trait}.",
                    name=member.name,
                    trait=other.label,
                )
            )
        require_no_dices(state, member, trait.name)
        yield events.TraitSet(member.audience, member.who, trait, was)

    def _parent(self, sheet: Sheet, member: Member) -> int | None:
        if self.parent is None:
            return None
        parent = sheet.find(self.parent, member.name)
        if isinstance(parent, Dices):
            raise Illegal(
                msg("{dices} is dices, and has no place in the trait tree.", dices=parent.name)
            )
        return parent.id
