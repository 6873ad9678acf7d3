"""A character who arrives with a past: from another campaign, or from another tool."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from allsixes.games.cast import Member
from allsixes.games.command import GameCommand
from allsixes.games.context import Context
from allsixes.games.event import Event
from allsixes.games.fields import Known, Text, at_most
from allsixes.games.shoes import events
from allsixes.games.shoes.fields import Pool
from allsixes.games.shoes.invariants import check_sheet
from allsixes.games.shoes.sheet import MAX_TRAITS, MAX_XP, Dices, Sheet, Trait
from allsixes.games.shoes.state import State
from allsixes.games.shoes.xp import Cause
from allsixes.messages import msg
from allsixes.names import fold


class BroughtTrait(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    name: Known
    level: Pool
    parent: Known | None = None


class BroughtDices(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    name: Known
    level: Pool
    note: Text = ""
    uses_up: bool = False
    hinders: bool = False


class Bring(GameCommand[State]):
    kind = "shoes.bring"
    about = msg("Make a character from a whole sheet.")
    in_terminal = False
    in_discord = False

    name: Known
    traits: Annotated[tuple[BroughtTrait, ...], at_most(MAX_TRAITS)]
    dices: Annotated[tuple[BroughtDices, ...], at_most(MAX_TRAITS)] = ()
    xp: Annotated[int, Field(ge=0, le=MAX_XP)] = 0
    adjective: Known | None = None
    profession: Known | None = None
    details: Text = ""
    npc: bool = False
    hidden: bool = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        ids = {fold(trait.name): id_ for id_, trait in enumerate(self.traits, 1)}
        traits = []
        for id_, each in enumerate(self.traits, 1):
            # A trait may have taken the name of the dices that earned it.
            parent = None if (found := ids.get(fold(each.parent or ""))) == id_ else found
            traits.append(
                Trait(id_, each.name, each.level, parent, None if parent else each.parent)
            )
        dices = tuple(
            Dices(id_, each.name, each.level, each.note, each.uses_up, each.hinders)
            for id_, each in enumerate(self.dices, len(traits) + 1)
        )
        sheet = Sheet(
            self.adjective, self.profession, tuple(traits), len(traits) + len(dices) + 1, dices
        )
        check_sheet(sheet, self.name)
        member = Member(ctx.number, self.name, self.details, self.npc or self.hidden, self.hidden)
        yield from ctx.admit(member)
        yield events.SheetWritten(member.audience, member.who, sheet)
        if self.xp:
            yield events.XpChanged(member.audience, member.who, self.xp, cause=Cause("arrival"))


def rebuild(sheet: Mapping[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    return [(Bring.kind, {key: value for key, value in sheet.items() if key in Bring.model_fields})]
