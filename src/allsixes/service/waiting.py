"""All that waits on one seat, for its notices and its badge.

It is made from the seat's view, and so holds no secret of anyone else's.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from allsixes.campaign.entry import Entry
from allsixes.campaign.story.events import NudgeAnswered
from allsixes.campaign.story.posts import Post
from allsixes.campaign.view import View
from allsixes.games.command import Command
from allsixes.games.inputs import Role
from allsixes.games.pending import Pending
from allsixes.messages import Words, joined, msg
from allsixes.service.seat_requests import SeatRequest, known_as
from allsixes.service.table import Table

_LOOK_BACK = 100


class Waiting(NamedTuple):
    key: str
    """The same for as long as it waits."""
    text: Words


def waiting_on(table: Table, view: View, requests: Sequence[SeatRequest]) -> list[Waiting]:
    campaign = view.campaign
    # Asking again for one seat is no more news than asking once.
    first = {each.seat: each.digest for each in reversed(requests)}
    seats = [
        Waiting(f"seat:{digest}", msg("{name} asks to come back.", name=known_as(campaign, seat)))
        for seat, digest in first.items()
    ]
    pending = [
        Waiting(f"{each.kind}:{each.id}:{each.character}", _with_its_words(table, view, each))
        for each in view.pending
        if view.answers(each) and each.actions and not each.quiet
    ]
    newest = {entry.seat: entry.number for entry in moves_for_the_gm(table, view)}
    moves = [
        Waiting(f"move:{number}", msg("Back to you from {name}.", name=known_as(campaign, seat)))
        for seat, number in newest.items()
    ]
    return [*seats, *pending, *moves]


def moves_for_the_gm(table: Table, view: View, look_back: int = _LOOK_BACK) -> list[Entry]:
    """The entries by which players have handed the story back, since the GM last told some."""
    if not view.seat.gm:
        return []
    moves, commands = [], view.commands
    for entry in reversed(table.log(view, look_back, after=max(view.number - look_back, 0))):
        command = commands.get(entry.command)
        if entry.undone or not entry.public or command is None or command.bookkeeping:
            continue
        if entry.seat == view.seat.id:
            break
        if _hands_back(command) or answers_a_nudge(entry):
            moves.append(entry)
    return moves[::-1]


def answers_a_nudge(entry: Entry) -> bool:
    return NudgeAnswered in map(type, entry.events)


@cache
def _hands_back(command: type[Command]) -> bool:
    """A post, or the answer to something that waited."""
    roles = (each.input.role for each in command.parameters().values())
    return command is Post or Role.PENDING in roles


def _with_its_words(table: Table, view: View, pending: Pending) -> Words:
    """A roll makes little sense on a locked screen without what it is for."""
    opening = table.entry(view, pending.id) if pending.rollers else None
    said = next((card.said for card in view.cards(opening) if card.said), "") if opening else ""
    return joined([pending.text, said and msg('"{text}"', text=said)])
