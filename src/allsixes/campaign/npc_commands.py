"""The GM's commands for a crowd of NPCs: copying one, and moving one on or off stage."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Annotated, Any

from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.counters import require_room
from allsixes.campaign.entry import History
from allsixes.campaign.events import CounterSet
from allsixes.campaign.state import Campaign
from allsixes.campaign.story.events import CharacterNoted
from allsixes.errors import Illegal
from allsixes.games.cast import Member, Staged
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import Character, Name
from allsixes.games.game import Game
from allsixes.games.inputs import Choice, Input, Lookup, anyone
from allsixes.matching import Index
from allsixes.messages import msg
from allsixes.names import MAX_NAME

_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")


def any_npc(lookup: Lookup[Campaign]) -> Iterator[Choice]:
    return (each for each in anyone(lookup) if each.id and lookup.ctx.cast[each.id].npc)


class Copy(CampaignCommand):
    kind = "copy"
    about = msg("Make a new NPC with the same sheet as a character.")
    examples = ("Guard", "Guard --name Sergeant")

    character: Character
    name: Annotated[
        Name | None,
        Input(msg("The copy's name. Otherwise the same, with a number"), placeholder="NEW-NAME"),
    ] = None

    @classmethod
    def suits(cls, game: Game[Any]) -> bool:
        return game.copy is not None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        assert campaign.game.copy
        original = ctx.find(self.character, retired_too=True)
        counters = campaign.counters_of(original.id)
        require_room(campaign, len(counters))
        if not (self.name or original.hidden):
            # A gap in the numbers would tell of a hidden NPC, so that one gives up its name.
            shown = {each.id: each for each in ctx.cast if not each.hidden}
            ctx = replace(ctx, cast=replace(ctx.cast, members=shown))
        name = self.name or _numbered(original.name, ctx.cast)
        member = replace(original, id=ctx.number, name=name, npc=True, retired=False)
        yield from ctx.admit(member)
        yield from campaign.game.copy(campaign.play, original.id, member)
        for counter in counters:
            yield CounterSet(counter.audience, replace(counter, owner=member.who))
        if notes := campaign.story.gm_notes.get(original.id):
            yield CharacterNoted(Audience.SEATS, member.who, "gm_notes", notes)


class Stage(CampaignCommand):
    kind = "stage"
    about = msg("Bring an NPC into the present scene, or take one out of it.")
    examples = ("Guard --off",)
    bookkeeping = True

    character: Annotated[Character, Input(msg("Which NPC"), choices=any_npc)]
    off: Annotated[bool, Input(msg("Take them off stage. They can still be named"))] = False

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        member = ctx.find(self.character)
        if not member.npc:
            raise Illegal(
                msg("{name} is a player character, and only NPCs go off stage.", name=member.name)
            )
        if member.off_stage and self.off:
            raise Illegal(msg("{name} is already off stage.", name=member.name))
        if not (member.off_stage or self.off):
            raise Illegal(msg("{name} is already on stage.", name=member.name))
        yield Staged(member.audience, member.who, self.off)


def _numbered(name: str, cast: Iterable[Member]) -> str:
    """The first that is free of "Guard 2", "Guard 3" and so on, counting on from its own."""
    found, taken = _NUMBERED.fullmatch(name), Index(cast)
    stem, last = (found[1], int(found[2])) if found else (name, 1)
    names = (f"{stem[: MAX_NAME - len(str(n)) - 1].rstrip()} {n}" for n in count(last + 1))
    return next(each for each in names if not taken.named(each))
