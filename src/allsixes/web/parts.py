"""A live page as parts. Each is drawn from a small immutable value, and sent when that changes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from weakref import WeakKeyDictionary

from markupsafe import Markup

from allsixes.games.game import Game
from allsixes.messages import language
from allsixes.service.table import Table
from allsixes.web.direction import in_order
from allsixes.web.environment import template

_VERSIONS = 3
"""Of one part that are cached: the GM's, the players', and one more."""
_MOST_CACHED = 500


@dataclass(slots=True)
class Part:
    """Its template draws one element, with this id.

    It is given only `id`, `base`, `game` and the values, so what it drew is never out of date.
    """

    id: str
    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    inside: Mapping[str, Sequence["Part"]] = field(default_factory=dict)
    """Other parts, which the template places with `{{ inside.name }}`."""
    from_log: bool = True
    """False if it can change with no new entry, as who is here does."""

    def draws_as(self, other: "Part") -> bool:
        return self.values == other.values and self.template == other.template

    def is_as(self, other: "Part | None") -> bool:
        """Whether a page that has the other needs nothing, but for changes inside the children."""
        if other is None or not self.draws_as(other):
            return False
        return not self.inside or _ids(self) == _ids(other)


Shown = Mapping[str, Part]
"""The parts that a page has, by id."""
NOTHING: Shown = MappingProxyType({})

# They leave memory with their table.
_drawn: WeakKeyDictionary[Table, dict[object, list[tuple[Part, str]]]] = WeakKeyDictionary()


def by_id(parts: Iterable[Part]) -> dict[str, Part]:
    found: dict[str, Part] = {}
    for part in parts:
        found[part.id] = part
        for children in part.inside.values():
            found |= by_id(children)
    return found


@dataclass(frozen=True)
class Painter:
    table: Table
    game: Game[object]

    def whole(self, *parts: Part) -> Markup:
        return Markup(self.changes(parts, NOTHING))

    def changes(self, parts: Iterable[Part], shown: Shown) -> str:
        """Elements to replace those of their ids. What is unchanged inside them is left a stub."""
        changed: list[str] = []

        def within(part: Part) -> str:
            """Its markup, or none if the page can keep it."""
            if part.is_as(shown.get(part.id)):
                for children in part.inside.values():
                    send(children)
                return ""
            html = self._html(part)
            for name, children in part.inside.items():
                html = html.replace(_slot(name), "".join(within(c) or _stub(c) for c in children))
            return html

        def send(some: Iterable[Part]) -> None:
            changed.extend([within(part) for part in some])

        send(parts)
        return "".join(changed)

    def _html(self, part: Part) -> str:
        cache, key = _drawn.setdefault(self.table, {}), (language(), part.id)
        versions = cache.get(key, [])
        for earlier, html in versions:
            if part.draws_as(earlier):
                return html
        slots = {name: Markup(_slot(name)) for name in part.inside}
        given = {"id": part.id, "base": f"/t/{self.table.id}", "game": self.game, "inside": slots}
        html = in_order(template(part.template).render({**given, **part.values})).strip()
        if len(cache) >= _MOST_CACHED:
            cache.clear()
        cache[key] = [(part, html), *versions[: _VERSIONS - 1]]
        return html


def _ids(part: Part) -> list[list[str]]:
    return [[each.id for each in children] for children in part.inside.values()]


def _slot(name: str) -> str:
    """People's text is escaped, so it can't pass for a comment."""
    return f"<!--{name}-->"


def _stub(part: Part) -> str:
    return f'<template id="{part.id}" data-same></template>'  # untranslated: markup
