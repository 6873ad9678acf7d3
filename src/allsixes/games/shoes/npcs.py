"""NPCs made in a line, or copied from another character."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from allsixes.errors import Invalid
from allsixes.games.cast import Member
from allsixes.games.command import GameCommand
from allsixes.games.context import Context
from allsixes.games.event import Event
from allsixes.games.fields import HiddenNpc, NpcLine
from allsixes.games.inputs import Input
from allsixes.games.npc_line import Item, read_npc
from allsixes.games.shoes import events
from allsixes.games.shoes.house_rules import MAX_POOL
from allsixes.games.shoes.sheet import Sheet, Trait
from allsixes.games.shoes.state import State
from allsixes.games.shoes.trait_names import CLASSIC_TRAIT, FALLBACK_TRAIT, as_stored
from allsixes.matching import named
from allsixes.messages import msg

USUAL_LEVEL = 2
"""For a trait that is given none: the least that is better than having no trait."""


class MakeNpc(GameCommand[State]):
    """It also gets the trait that every character starts with, so it can always roll."""

    kind = "shoes.npc"
    about = msg("Make an NPC from one line: a name and any traits.")
    examples = ("Guard dog: bite 3, sniff 2", "Guard")

    line: Annotated[
        NpcLine, Input(msg("A name and any traits, such as Guard dog: bite 3, sniff 2"))
    ]
    hidden: HiddenNpc = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        name, items = read_npc(self.line)
        traits: list[Trait] = []
        for item in items:
            if named(trait := as_stored(item.name), traits):
                raise Invalid(msg("{name} is listed twice.", name=item.name))
            traits.append(Trait(len(traits) + 1, trait, _level(item)))
        fallback = FALLBACK_TRAIT if state.edition.descriptions else CLASSIC_TRAIT
        if not named(fallback, traits):
            traits.append(Trait(len(traits) + 1, fallback, 1))
        member = Member(ctx.number, name, npc=True, hidden=self.hidden)
        yield from ctx.admit(member)
        sheet = Sheet(None, None, tuple(traits), next_id=len(traits) + 1)
        yield events.SheetWritten(member.audience, member.who, sheet)


def copy(state: State, original: int, member: Member) -> Iterator[Event]:
    """Its traits and dices, with nothing that the original's rolls earned or its player chose."""
    sheet = state.sheets[original].for_rolling()
    traits = tuple(replace(trait, roll=None) for trait in sheet.traits)
    yield events.SheetWritten(
        member.audience, member.who, replace(sheet, traits=traits, looks_first=False)
    )


def _level(item: Item) -> int:
    level = USUAL_LEVEL if item.number is None else item.number
    if not 1 <= level <= MAX_POOL:
        raise Invalid(
            msg(
                "The level of {trait} must be from 1 to {most}, not {level:,}.",
                trait=item.name,
                most=MAX_POOL,
                level=level,
            )
        )
    return level
