"""Entries as messages, with buttons for whatever they leave waiting."""

from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from allsixes.bot import pings
from allsixes.bot.blocks import cards_block, fitted, long_blocks, whole_lines
from allsixes.bot.markdown import clipped, escaped, length
from allsixes.bot.replies import Block, Button, Press, Reply
from allsixes.campaign.entry import Entry
from allsixes.campaign.state import GM
from allsixes.campaign.story.nudge import Nudge
from allsixes.campaign.story.picture import SetPicture, picture_in
from allsixes.campaign.story.show import Show
from allsixes.campaign.view import View
from allsixes.errors import NotFound
from allsixes.games.card import Tone
from allsixes.games.pending import Pending
from allsixes.messages import Words, joined, msg
from allsixes.service.channels import Account
from allsixes.service.pictures import picture_for
from allsixes.service.table import Table

MAX_BUTTONS = 25
_MOST_BLOCKS = 9
_MOST_TEXT = 4_800
_WAITING_TEXT = 1_200
"""With the entries' text above, this makes a message's 6,000 characters."""


def fitting(view: View, entries: Sequence[Entry]) -> list[Entry]:
    """As many from the start as go in one message, so that catching up takes few."""
    size = 0
    for count, entry in enumerate(entries):
        drawn = block(view, entry)
        size += length(drawn.text + drawn.footer)
        # One picture to a message keeps it under any server's limit on uploads.
        full = count == _MOST_BLOCKS or size > _MOST_TEXT or _digest(view, entries[count - 1])
        if count and full:
            return list(entries[:count])
    return list(entries)


def told(
    table: Table, view: View, entries: Sequence[Entry], accounts: Iterable[Account] = ()
) -> Reply:
    blocks = [
        replace(drawn, picture=picture(table, view, _digest(view, entry)))
        for entry in entries
        if (drawn := block(view, entry)).text
    ]
    numbers = {entry.number for entry in entries}
    touched = set[str]().union(*(entry.seen(gm=view.seat.gm).touches() for entry in entries))
    cast, listening = view.campaign.cast, [account for account in accounts if account.pings]
    begun = list(pings.begun(table, view, entries)) if listening else []
    seats = {seat for seat, _ in begun}
    if listening and pings.answers_a_nudge(table, entries):
        seats.add(GM.id)
    pinged = [account for account in listening if account.seat in seats]
    reasons = [pending for seat, pending in begun if any(a.seat == seat for a in pinged)]
    # What an entry leaves is shown once. A roll, or what has no entry of its own, is shown again
    # with any news of its character, and a ping comes with what it is for.
    shown = [
        each
        for each in view.pending
        if each.id in numbers
        or each in reasons
        or ((each.rollers or each.id == each.character) and cast[each.character].who.key in touched)
    ]
    nudges = {entry.number for entry in entries if entry.command == Nudge.kind}
    rest = waiting(table.id, shown, worded=nudges)
    return Reply(blocks + rest.blocks, rest.buttons, pings=[account.id for account in pinged])


def in_full(table: Table, view: View, entry: Entry) -> list[Block]:
    """For one reader, however many messages it takes."""
    lines, shown = whole_lines(view.cards(entry)), picture(table, view, _digest(view, entry))
    return long_blocks(lines, _footer(view, entry), shown) if lines else []


def picture(table: Table, view: View, digest: str) -> bytes:
    """There is none once it has been replaced, or its page put away."""
    with suppress(NotFound):
        return picture_for(table, view, digest).data
    return b""


def waiting(campaign: str, shown: Sequence[Pending], worded: Container[int] = ()) -> Reply:
    """Those whose ids are `worded` have a card that says it all, and get only their buttons."""
    buttons: dict[object, Button] = {}
    for pending in shown:
        for index, action in enumerate(pending.actions[: 1 if pending.quiet else None]):
            press = Press(campaign, action.command, pending.id, pending.character)
            button = Button(press, action.label, main=not (index or pending.quiet))
            # The GM's button is for the whole roll, however many characters are in it.
            shared = action.for_gm and pending.rollers
            buttons.setdefault((action.command, pending.id) if shared else press, button)
    loud = (each for each in shown if not each.quiet and each.id not in worded)
    lines = [escaped(line, 400) for each in loud for line in (each.text, *each.details)]
    lines += [f"-# {escaped(each.text, 400)}" for each in shown if each.quiet]
    if len(buttons) > MAX_BUTTONS:
        lines.insert(0, escaped(msg("There are more than fit here. /waiting shows your own.")))
    blocks = [Block(fitted(lines, _WAITING_TEXT), Tone.WAITING)] if lines else []
    return Reply(blocks, list(buttons.values())[:MAX_BUTTONS])


def _digest(view: View, entry: Entry) -> str:
    """That of the picture which it shows."""
    if entry.command not in (Show.kind, SetPicture.kind):
        return ""
    page = view.page_in(entry)
    return page.picture if page else picture_in(entry.events[0])


def block(view: View, entry: Entry) -> Block:
    more = msg("It goes on. To read all of it, use /read {entry}.", entry=entry.number)
    return cards_block(view.cards(entry), _footer(view, entry), more)


def _footer(view: View, entry: Entry) -> Words:
    undone = msg("undone") if entry.undone else None
    secret = msg("players don't see all of this") if view.keeps_back(entry) else None
    privacy = clipped(view.privacy(entry), 100)
    return joined([f"#{entry.number}", undone, secret, privacy], " · ")
