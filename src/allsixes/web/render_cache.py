"""What is drawn once and kept, since everyone at a table asks for much the same after a roll."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from allsixes.campaign.entry import Entry
from allsixes.campaign.view import View
from allsixes.games.card import Card
from allsixes.messages import Words, language
from allsixes.service.table import Table

_SHORT = 200

# It leaves memory with its table.
_newest: WeakKeyDictionary[Table, tuple[Entry, list[Card]]] = WeakKeyDictionary()


def cached_macro(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro that depends on nothing but its arguments."""

    @lru_cache(maxsize=2_048, typed=True)
    def cached(_language: object, /, *given: Any, **named: Any) -> str:
        return macro(*given, **named)

    def call(*given: Any, **named: Any) -> str:
        # Anyone can fill in a field of the odds explorer, and mustn't fill memory by it.
        for value in (*given, *named.values()):
            if isinstance(value, Words) and len(str(value)) > _SHORT:
                return macro(*given, **named)
        return cached(language(), *given, **named)

    return call


def cached_cards(table: Table, view: View, entry: Entry) -> list[Card]:
    """Kept under what the seat sees of the entry, so that no seat is given another's."""
    seen, found = entry.seen_by(view.seat), _newest.get(table)
    if found is None or found[0] != seen:
        found = _newest[table] = seen, view.cards(seen)
    return found[1]
