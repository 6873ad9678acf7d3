"""What is worked out once and used again, since a roll changes little and everyone asks at once.

Each is a pure function's answer, given again only while all that it read is the same. So it is
never out of date, and no seat is given what was made from more than it knows.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache
from operator import is_
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from allsixes.messages import Words, language
from allsixes.service.table import Table

T = TypeVar("T")

_SHORT = 200
_VERSIONS = 3
"""Under one key: the GM's, the players', and that of the player whom it is about."""


class Shared:
    """The latest drawings of the whole server, so that a table that is quiet keeps no markup."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._recent: OrderedDict[Hashable, tuple[tuple[object, Any], ...]] = OrderedDict()

    def __call__(self, key: Hashable, draw: Callable[..., T], *given: object) -> T:
        """`draw(*given)`, or what that gave a moment ago under this key, in this language."""
        key = language(), draw, key
        versions = self._recent.get(key, ())
        drawn: T
        for earlier, drawn in versions:
            if earlier == given:
                return drawn
        drawn = draw(*given)
        self._recent[key] = ((given, drawn), *versions[: _VERSIONS - 1])
        if len(self._recent) > self._most:
            self._recent.popitem(last=False)
        return drawn


class Kept:
    """The last answers of the functions that list a table's parts. They put nothing into words."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[tuple[object, ...], Any]] = {}

    def __call__(
        self, key: Hashable, read: tuple[object, ...], make: Callable[..., T], *given: object
    ) -> T:
        """`make(*given)`, which depends on nothing but the key and what is listed in `read`.

        Those have to be the very objects that they were, since equal states can have their pages
        or counters in another order.
        """
        was, made = self._last.get((make, key), ((), None))
        if len(was) != len(read) or not all(map(is_, was, read)):
            # The old one stays if it will do, so that what is made from it is kept too.
            if (fresh := make(*given)) != made:
                made = fresh
            self._last[make, key] = read, made
        return cast(T, made)


# They leave memory with their table.
_kept: WeakKeyDictionary[Table, Kept] = WeakKeyDictionary()


def kept_for(table: Table) -> Kept:
    return _kept.get(table) or _kept.setdefault(table, Kept())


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
