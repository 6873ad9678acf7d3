"""What a story has come to: its last roll, and the newest thing that matters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from allsixes.campaign.entry import Entry
from allsixes.campaign.free_rolls import FreeRoll
from allsixes.campaign.reveal import Reveal
from allsixes.campaign.story.draws import Draw
from allsixes.campaign.story.posts import Post
from allsixes.campaign.story.show import Show
from allsixes.campaign.talk import Narrate, Scene
from allsixes.campaign.undo import UndoEntry
from allsixes.campaign.view import View
from allsixes.games.card import Card
from allsixes.games.command import GameCommand
from allsixes.service.table import Table

_PAGE = 30
_MOST_PAGES = 20
"""Of the entries that might be what is looked for. Chat, notes and counters don't count."""


@dataclass(frozen=True)
class Moment:
    entry: Entry
    cards: Sequence[Card]

    @property
    def rolled(self) -> bool:
        return any(card.hands for card in self.cards)


@dataclass(frozen=True)
class Highlights:
    newest: Moment | None
    """A roll, or something told or shown."""
    roll: Moment | None
    since: Moment | None
    """The last of whatever else has happened after the newest."""


def highlights(table: Table, view: View) -> Highlights:
    recent = table.log(view, _PAGE)

    def back(*commands: str) -> Iterator[Moment]:
        """Newest first. The log is asked only once what is in memory has run out."""
        entries = chain(reversed(recent), _before(table, view, recent, commands))
        live = (each for each in entries if each.command in commands and _stands(view, each))
        return (Moment(each, view.cards(each)) for each in live)

    own = (kind for kind, command in view.commands.items() if issubclass(command, GameCommand))
    rolls = back(FreeRoll.kind, Draw.kind, Reveal.kind, *own)
    roll = next((each for each in rolls if each.rolled), None)
    told = next(back(Scene.kind, Narrate.kind, Show.kind, Post.kind), None)
    found = (each for each in (roll, told) if each)
    newest = max(found, key=lambda each: each.entry.number, default=None)
    after = newest.entry.number if newest else 0
    # An undo is seen by what it takes away, and its card names an entry's number.
    later = (e for e in reversed(recent) if e.number > after and not e.undone and not _is_undo(e))
    since = next((Moment(each, cards) for each in later if (cards := view.cards(each))), None)
    return Highlights(newest, roll, since)


def _stands(view: View, entry: Entry) -> bool:
    """A page that is put away leaves the screen."""
    return not entry.undone and (entry.command != Show.kind or view.page_in(entry) is not None)


def _is_undo(entry: Entry) -> bool:
    return entry.command == UndoEntry.kind


def _before(
    table: Table, view: View, page: Sequence[Entry], commands: Sequence[str]
) -> Iterator[Entry]:
    for _ in range(_MOST_PAGES):
        if len(page) < _PAGE:
            return
        page = table.log(view, _PAGE, before=page[0].number, commands=commands)
        yield from reversed(page)
