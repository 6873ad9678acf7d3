"""One reveal lifts one secret. It is a new public event, and is outside undo."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from allsixes.campaign import events
from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import Entry, History
from allsixes.campaign.state import Campaign
from allsixes.campaign.story.events import Drawn
from allsixes.errors import Illegal, Invalid, NotFound
from allsixes.games.cast import Member, MemberSet, Staged
from allsixes.games.command import Undo
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import EntryNumber, Someone
from allsixes.games.inputs import Input
from allsixes.games.secret import Secret
from allsixes.messages import msg


class Reveal(CampaignCommand):
    """A roll that is both secret and against something hidden takes two reveals."""

    kind = "reveal"
    about = msg("Show players one secret of an entry, or a hidden NPC.")
    undo = Undo.NEVER

    entry: Annotated[
        EntryNumber | None, Input(msg("The number of an entry with a secret"), placeholder="ENTRY")
    ] = None
    character: Annotated[Someone | None, Input(msg("Or a hidden NPC"))] = None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        if self.character is not None and self.entry is None:
            return introduce(campaign, ctx.find(self.character), ctx)
        if self.entry is None or self.character is not None:
            raise Invalid(
                msg("Name either an entry or a hidden NPC."), fields=("entry", "character")
            )
        entry = history.entry(self.entry)
        if entry is None:
            raise NotFound(msg("There is no entry {entry}.", entry=self.entry))
        return _reveal(campaign, entry, ctx)


def secret_of(campaign: Campaign, entry: Entry, ctx: Context) -> Secret | None:
    """What the entry still keeps back, of the things that stand."""
    if entry.undone or entry.command == "undo" or not campaign.keeps_back(entry):
        return None
    seen = entry.public or entry.revealed
    for event in entry.events:
        if event.audience is Audience.GM and (secret := _secret(campaign, event, seen, ctx)):
            return secret
    touched = entry.touches()
    hidden = [member.who for member in ctx.cast if member.hidden and member.who.key in touched]
    return Secret(hidden[0].name, obstacle=ctx.in_hiding(hidden)) if hidden else None


def _reveal(campaign: Campaign, entry: Entry, ctx: Context) -> Iterator[Event]:
    secret = secret_of(campaign, entry, ctx)
    if entry.undone:
        raise Illegal(msg("Entry {entry} was undone.", entry=entry.number))
    if entry.private and not campaign.keeps_back(entry):
        raise Illegal(
            msg(
                "Entry {entry} is private, and can't be revealed. A page can be shown instead.",
                entry=entry.number,
            )
        )
    if not campaign.keeps_back(entry):
        raise Illegal(msg("The table already knows all of entry {entry}.", entry=entry.number))
    if secret is None:
        raise Illegal(
            msg(
                "What entry {entry} kept back has been shown, or no longer stands.",
                entry=entry.number,
            )
        )
    if secret.obstacle:
        raise Illegal(secret.obstacle)
    yield events.Revealed(Audience.TABLE, entry.subject, secret.more)
    yield from secret.tell()


def introduce(campaign: Campaign, member: Member, ctx: Context) -> Iterator[Event]:
    if not member.hidden:
        raise Illegal(msg("{name} isn't hidden.", name=member.name))
    member = replace(member, hidden=False)
    yield MemberSet(Audience.TABLE, member, "revealed")
    known = replace(ctx, cast=ctx.cast.with_member(member))
    yield from campaign.game.introduce(campaign.play, member, known)


def _secret(campaign: Campaign, event: Event, seen: bool, ctx: Context) -> Secret | None:
    match event:
        case events.Said() | events.FreeRolled():
            name = msg("the note") if isinstance(event, events.Said) else msg("the roll")
            return Secret(name, lambda: [replace(event, audience=Audience.TABLE)])
        case Drawn():
            told = replace(event, audience=Audience.TABLE, title="")
            return Secret(msg("the draw"), lambda: [told])
        case MemberSet(member=member, change="joined") if ctx.cast.hides(member.who):
            npc = ctx.cast[member.id]
            retired = msg("{name} has retired.", name=npc.name) if npc.retired else ""
            name = msg("{name}'s sheet", name=npc.name)
            return Secret(name, lambda: introduce(campaign, npc, ctx), retired)
        case Staged(who=who):
            obstacle = ctx.in_hiding([who])
            return Secret(ctx.cast[who.id].name, obstacle=obstacle) if obstacle else None
        case events.CounterSet(counter=then, removed=False):
            now = campaign.counters.get(then.key)
            if not (now and now.hidden):
                return None
            shown = replace(now, owner=ctx.cast.renamed(now.owner), hidden=False)
            return Secret(
                msg("{counter}, now {value}", counter=now.name, value=now.reading),
                lambda: [events.CounterSet(Audience.TABLE, shown)],
                ctx.in_hiding([now.owner] if now.owner else []),
            )
    return campaign.game.secret(campaign.play, event, seen, ctx) if campaign.game.secret else None
