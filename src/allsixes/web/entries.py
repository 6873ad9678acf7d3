"""One entry of the log, drawn once for all the seats that see it alike."""

from typing import Any, NamedTuple

from markupsafe import Markup

from allsixes.campaign import descriptions
from allsixes.campaign.entry import Entry
from allsixes.campaign.view import View
from allsixes.games.card import Card
from allsixes.games.game import Game
from allsixes.games.secret import Secret
from allsixes.messages import Words
from allsixes.web.direction import in_order
from allsixes.web.entry_extras import Extras, extras
from allsixes.web.environment import drawn, template
from allsixes.web.render_cache import Shared

_MOST_READ_OUT = 2_500
_YOURS, _SENT = " data-yours>", " data-yours data-sent>"  # untranslated: markup

# Enough for a page of news, and no more, since one entry can hold thousands of dice.
_shared = Shared(most=64)


class _Told(NamedTuple):
    cards: list[tuple[Card, Markup]]
    read_out: list[str]


class _Seen(NamedTuple):
    """All that entry.html is given of the view."""

    gm: bool
    secret: Secret | None
    privacy: Words
    extras: Extras
    may_undo: bool


def entry_html(table: str, view: View, entry: Entry, prefix: str = "entry") -> str:
    """`prefix` starts its ids, for a panel that shows entries beside the feed."""
    seat = view.seat
    seen = _Seen(
        seat.gm,
        view.secret_of(entry),
        view.privacy(entry),
        extras(view, entry),
        view.may_undo(entry),
    )
    given = table, view.campaign.game, entry.seen_by(seat), prefix, seen
    html = _shared((table, entry.number), _drawn, *given)
    if view.takes_part(entry):
        # These are all that tells the roller's copy from the other players', so they share one.
        marks = _SENT if entry.seat == seat.id else _YOURS
        html = html.replace(">", marks, 1)
    return html


def read_out(table: str, view: View, entry: Entry) -> list[str]:
    """For a screen reader. The rest of a long post is in the feed."""
    seen = entry.seen_by(view.seat)
    return _shared((table, entry.number), _told, view.campaign.game, seen).read_out


def _told(game: Game[Any], entry: Entry) -> _Told:
    cards = descriptions.cards(game, entry)
    words = [str(card.text)[:_MOST_READ_OUT] for card in cards]
    return _Told([(card, drawn(card)) for card in cards], words)


def _drawn(table: str, game: Game[Any], entry: Entry, prefix: str, seen: _Seen) -> str:
    # A mend is seen in its post.
    if entry.command == "mend" and prefix == "entry":
        return ""
    cards = _shared((table, entry.number), _told, game, entry).cards
    macros: Any = template("entry.html").module
    return in_order(str(macros.entry(f"/t/{table}", prefix, entry, cards, *seen))) if cards else ""
