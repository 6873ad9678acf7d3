"""Sending a command to the current campaign, and showing what came of it."""

from collections.abc import Mapping
from typing import Any

from allsixes.campaign import reports
from allsixes.campaign.entry import Entry
from allsixes.campaign.story.nudge import Nudge
from allsixes.campaign.undo import UndoEntry
from allsixes.campaign.view import View
from allsixes.cli.card_art import draw_card
from allsixes.cli.entries import cards_of, draw_pause, draw_pending, remarks
from allsixes.cli.screen import Screen
from allsixes.cli.session import Reply, Session
from allsixes.games.command import Command
from allsixes.games.pending import Pending
from allsixes.messages import msg


def send(session: Session, command: type[Command], fields: Mapping[str, Any]) -> Reply:
    table = session.table()
    # An undo names nobody, yet can bring back something that waits.
    before = table.view().pending if command is UndoEntry else None
    entry, view = session.throwing(
        lambda given, dice: table.send(command.read(given), dice=dice), dict(fields)
    )
    return answer(session, entry, view, before)


def answer(
    session: Session, entry: Entry, view: View, before: list[Pending] | None = None
) -> Reply:
    """With `before`, it shows what waits now and didn't then."""
    session.sent.add(entry.number)

    def draw(screen: Screen) -> None:
        if before is None:
            waiting = _following(view, entry)
        else:
            waiting = [each for each in view.pending if not each.quiet and each not in before]
        cards = cards_of(view, entry)
        for card in cards:
            draw_card(screen, card, tail=f"  #{entry.number}{remarks(view, entry)}")
        if entry.subject != entry.number:
            reveal = f"{session.prefix}reveal {entry.subject}"
            screen.line((msg("To show what is still hidden: {command}", command=reveal), "dim"))
        told = [str(card.sentence) for card in cards]
        if entry.command == Nudge.kind:
            told = [str(each.text) for each in waiting]
        draw_pending(screen, session, view, waiting, told=told)
        draw_pause(screen, session, view)

    return Reply(reports.of_entry(view, entry), draw)


def _following(view: View, entry: Entry) -> list[Pending]:
    """What now waits on the characters of this entry: the first of each kind."""
    if entry.command == Nudge.kind:
        return [each for each in view.pending if each.id == entry.number]
    touched = entry.touches()
    first: dict[tuple[str, int], Pending] = {}
    for pending in view.pending:
        concerned = view.campaign.cast[pending.character].who.key in touched
        if concerned and (pending.id == entry.number or not pending.quiet):
            first.setdefault((pending.kind, pending.character), pending)
    return list(first.values())
