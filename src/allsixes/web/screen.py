"""The big screen. It shows what players know, even when it is the GM's laptop that drives it."""

from typing import Any

from allsixes.campaign.view import ONLOOKER, View
from allsixes.web.pages import at_table
from allsixes.web.parts import Painter, Part, Shown
from allsixes.web.site import Visit
from allsixes.web.updates import Update, changed_parts

_LATELY = 5
_LOOKED_THROUGH = 30


def page(visit: Visit) -> dict[str, Any]:
    view = visit.table.view(ONLOOKER.id)
    board = Painter(visit.table, view.campaign.game).whole(*_layout(visit, view))
    return {**at_table(visit, view), "host": False, "board": board}


def news(visit: Visit, after: int, shown: Shown | None) -> Update:
    view = visit.table.view(ONLOOKER.id)
    message, shown = changed_parts(visit, view, _layout, after, shown)
    rolls = (view.cards(entry) for entry in visit.table.log(view, 1, after=after))
    return message | {"said": [str(c.text) for cards in rolls for c in cards if c.hands]}, shown


def _layout(visit: Visit, view: View) -> list[Part]:
    entries = [entry for entry in visit.table.log(view, _LOOKED_THROUGH) if not entry.undone]
    cards = [(entry, card) for entry in reversed(entries) for card in view.cards(entry)]
    newest = next(((entry, card) for entry, card in cards if card.hands), None)
    lately = [card for entry, card in cards if (entry, card) != newest][:_LATELY]
    values = {**at_table(visit, view), "newest": newest, "lately": lately}
    return [Part("board", "screen_board.html", values, from_log=False)]
