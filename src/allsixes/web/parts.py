"""A live page as parts. Each is drawn from a small immutable value, and sent when that changes."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from markupsafe import Markup

from allsixes.games.game import Game
from allsixes.web.direction import in_order
from allsixes.web.environment import template
from allsixes.web.render_cache import Shared

_shared, _patches = Shared(most=1_000), Shared(most=16)


class Part(NamedTuple):
    """Its template draws one element, with this id.

    It is given only `id`, `base`, `game` and the values, so what it drew is never out of date.
    As a tuple, it is compared with all that is inside it at little cost.
    """

    id: str
    template: str
    values: Mapping[str, object] = {}
    inside: Mapping[str, Sequence["Part"]] = {}
    """Other parts, which the template places with `{{ inside.name }}`."""
    from_log: bool = True
    """False if it can change with no new entry, as who is here does."""

    def as_logged(self) -> "Part":
        """What the log can't tell is left blank, and so is unlike any part that is listed."""
        if not self.from_log:
            return Part(self.id, "")
        inside = {name: [each.as_logged() for each in some] for name, some in self.inside.items()}
        return self._replace(inside=inside)


Shown = Mapping[str, Part]
"""The outermost parts that a page has, by id."""
NOTHING: Shown = MappingProxyType({})


def by_id(parts: Iterable[Part]) -> dict[str, Part]:
    return {part.id: part for part in parts}


class Painter(NamedTuple):
    table: str
    game: Game[object]

    def whole(self, *parts: Part) -> Markup:
        return Markup(self.changes(parts, NOTHING))

    def changes(self, parts: Iterable[Part], shown: Shown) -> str:
        """Elements to replace those of their ids. What is unchanged inside them is left a stub."""
        changed = []
        for part in parts:
            if part is not (was := shown.get(part.id)) and part != was:
                changed.append(_patches((self.table, part.id), Painter._patch, self, part, was))
        return "".join(changed)

    def _patch(self, part: Part, was: Part | None) -> str:
        changed: list[str] = []
        changed.append(self._anew(part, was, changed))
        return "".join(changed)

    def _anew(self, part: Part, was: Part | None, changed: list[str]) -> str:
        """Its markup. If the page can keep it, none, and what differs inside joins `changed`."""
        if was and (part.template, part.values, _ids(part)) == (
            was.template,
            was.values,
            _ids(was),
        ):
            for name, children in part.inside.items():
                for child, earlier in zip(children, was.inside[name], strict=True):
                    if child != earlier:
                        changed.append(self._anew(child, earlier, changed))
            return ""
        table, slots = self.table, tuple(part.inside)
        given = table, self.game, part.id, part.template, part.values, slots
        html = _shared((table, part.id), _drawn, *given)
        had = {each.id: each for some in was.inside.values() for each in some} if was else NOTHING
        for name, children in part.inside.items():
            drawn = (self._anew(c, had.get(c.id), changed) or _stub(c) for c in children)
            html = html.replace(_slot(name), "".join(drawn))
        return html


def _drawn(
    table: str,
    game: Game[object],
    id_: str,
    name: str,
    values: Mapping[str, object],
    slots: Iterable[str],
) -> str:
    inside = {each: Markup(_slot(each)) for each in slots}
    given = {"id": id_, "base": f"/t/{table}", "game": game, "inside": inside, **values}
    return in_order(template(name).render(given)).strip()


def _ids(part: Part) -> list[tuple[str, str]]:
    return [(name, each.id) for name, children in part.inside.items() for each in children]


def _slot(name: str) -> str:
    """People's text is escaped, so it can't pass for a comment."""
    return f"<!--{name}-->"


def _stub(part: Part) -> str:
    return f'<template id="{part.id}" data-same></template>'  # untranslated: markup
