"""Undo: a retraction is appended, and the log is folded again without its target."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from allsixes.campaign import events
from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.descriptions import card
from allsixes.campaign.entry import Entry, History
from allsixes.campaign.state import Campaign
from allsixes.errors import Forbidden, Illegal, NotFound
from allsixes.games.command import Command, Undo
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import EntryNumber
from allsixes.games.game import Game
from allsixes.games.inputs import Input
from allsixes.messages import Words, msg

LOOK_BACK = 1_000
"""How many entries an undo with no number looks through, so that it is always quick."""


class UndoEntry(CampaignCommand):
    kind = "undo"
    about = msg("Take back the newest entry, or the one with this number.")
    bookkeeping = True
    for_players = True
    undo = Undo.NEVER

    entry: Annotated[
        EntryNumber | None,
        Input(
            msg("Its number. Otherwise the newest that can be undone"),
            positional=True,
            placeholder="ENTRY",
        ),
    ] = None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        if self.entry is None:
            target = _newest(ctx, history)
        else:
            target = _named(self.entry, campaign, ctx, history)
        return _retractions(campaign.game, target)


def may_undo(entry: Entry, commands: Mapping[str, type[Command]], seat: int, *, gm: bool) -> bool:
    """Whether it is this seat's to undo, as long as nothing later depends on it."""
    command = commands.get(entry.command)
    if entry.undone or command is None or command.undo is Undo.NEVER:
        return False
    return gm or (command.undo is Undo.BY_SENDER and entry.seat == seat)


def _retractions(game: Game[Any], target: Entry) -> Iterator[Event]:
    """The table shares the players' copy, since the GM's can hold more than its headline tells."""
    if target.seats and not target.public:
        yield events.Undone(Audience.SEATS, target.number, seats=tuple(target.seats))
        return
    whole, gms_headline = _headline(game, target.seen(gm=True))
    veiled, players_headline = _headline(game, target.seen(gm=False))
    if target.public and gms_headline == players_headline:
        yield events.Undone(Audience.TABLE, target.number, retracted=veiled)
        return
    yield events.Undone(Audience.GM, target.number, retracted=whole)
    if target.public:
        yield events.Undone(Audience.PLAYERS, target.number, retracted=veiled)


def _headline(game: Game[Any], entry: Entry) -> tuple[Event | None, Words]:
    """That of its first card, and the event that it comes from."""
    for event in entry.events:
        if drawn := card(game, event):
            return event, drawn.headline
    return None, ""


def _stakes(entry: Entry, ctx: Context) -> frozenset[str]:
    """No secret is ever in a player's way, or being refused would tell of it.

    None needs to be: a secret roll changes no sheet, and a hidden NPC gives up its name.
    """
    return entry.seen_by(_seat(ctx)).touches()


def _seat(ctx: Context) -> events.Seat:
    return events.Seat(ctx.seat, "", ctx.gm)


def _newest(ctx: Context, history: History) -> Entry:
    later: set[str] = set()
    for entry in history.newest_first():
        if ctx.number - entry.number > LOOK_BACK:
            raise Illegal(
                msg(
                    "None of the last {most:,} entries can be undone. Name an older one.",
                    most=LOOK_BACK,
                )
            )
        if entry.undone:
            continue
        stakes = _stakes(entry, ctx)
        if may_undo(entry, ctx.commands, ctx.seat, gm=ctx.gm) and not later & stakes:
            return entry
        later |= stakes
    raise Illegal(msg("There is nothing that can be undone."))


def _named(number: int, campaign: Campaign, ctx: Context, history: History) -> Entry:
    target = history.entry(number)
    if target is None or not target.reaches(_seat(ctx)):
        raise NotFound(msg("There is no entry {entry}.", entry=number))
    if target.undone:
        raise Illegal(msg("Entry {entry} is already undone.", entry=number))
    if not may_undo(target, ctx.commands, ctx.seat, gm=True):
        raise Illegal(
            msg(
                "Entry {entry} can't be undone. A campaign's start, chat, whispers, seats, "
                "reveals, mends, pauses, undos and the secrecy switches always stand.",
                entry=number,
            )
        )
    if not may_undo(target, ctx.commands, ctx.seat, gm=ctx.gm):
        raise Forbidden(msg("Players can undo only their own changes to their sheets."))
    stakes = _stakes(target, ctx)
    for entry in history.unexamined(after=number):
        if entry.undone or not stakes & _stakes(entry, ctx):
            continue
        _, headline = _headline(campaign.game, entry.seen_by(_seat(ctx)))
        if entry.target:
            headline = msg("revealing entry {entry}", entry=entry.target)
        raise Illegal(
            msg(
                "Entry {entry} can't be undone, because entry {later} ({headline}) "
                "depends on it. Undo that first, or have the GM make a correction.",
                entry=number,
                later=entry.number,
                headline=headline or entry.command,
            )
        )
    return target
