"""What other tools allow and we don't, changed so that it can come in. Each change is reported."""

import math
import unicodedata
from collections import Counter
from operator import itemgetter
from typing import Any, NamedTuple

from allsixes.errors import Invalid, OverLimit
from allsixes.games.shoes.house_rules import MAX_POOL
from allsixes.matching import named
from allsixes.messages import Words, msg
from allsixes.names import ID, MAX_NAME, fold, new_name
from allsixes.service.files.json_input import unbroken, whole

MAX_STORY = 1_000_000
"""Characters in one biography, description or note."""
UNNAMED = msg("Unnamed")


class Skill(NamedTuple):
    name: object
    level: object
    id: object = None
    parent: object = None


class _Character(NamedTuple):
    name: str


class Cleaner:
    def __init__(self, report: list[Words]) -> None:
        self._report = report
        self._characters: list[_Character] = []
        self._twins: Counter[str] = Counter()

    def name(self, what: Words, typed: object) -> str:
        if isinstance(typed, bool | list | dict):
            raise TypeError
        words = "" if typed is None else " ".join(str(typed).split(maxsplit=MAX_NAME))
        # Cut first, since normalising a very long text is slow.
        given = " ".join(unicodedata.normalize("NFC", unbroken(words[: 4 * MAX_NAME])).split())
        name = " ".join("".join(c for c in given if unicodedata.category(c) != "Cc").split())
        if name != given:
            self._report.append(
                msg("{what} had control characters in its name, which are gone.", what=what)
            )
        if ID.fullmatch(name):
            old, name = name, str(msg("No. {number}", number=name[1:]))
            self._report.append(
                msg(
                    "{what} was called {old}, like an id, and is now {name}.",
                    what=what,
                    old=old,
                    name=name,
                )
            )
        if len(name) > MAX_NAME:
            name = f"{name[: MAX_NAME - 1]}…"
            self._report.append(
                msg("{what} had a long name, shortened to {name}", what=what, name=name)
            )
        try:
            return new_name(name)
        except Invalid:
            name = str(UNNAMED)
            self._report.append(
                msg(
                    "{what} had no name that can be shown, and is now {name}.", what=what, name=name
                )
            )
            return name

    def character(self, typed: object) -> str:
        """A name that no other from this file has."""
        name = first = self.name(msg("A character"), typed)
        while named(name, self._characters):
            self._twins[fold(first)] += 1
            name = f"{first[: MAX_NAME - 7].strip()} ({self._twins[fold(first)] + 1})"
        self._characters.append(_Character(name))
        if name != first:
            self._report.append(
                msg(
                    "{old}: two characters had this name, so one is now {name}.",
                    old=first,
                    name=name,
                )
            )
        return name

    def number(self, what: Words, given: object, least: int, most: int) -> int:
        """An emptied field is saved as null or "", and a browser's number can have a fraction."""
        if given is None or given == "":
            number = max(least, 0)
            self._report.append(
                msg("{what} was blank, and is now {number}.", what=what, number=number)
            )
            return number
        exact = given if type(given) is float and math.isfinite(given) else whole(given, what)
        number = min(max(int(exact), least), most)
        if number != exact:
            self._report.append(
                msg(
                    "{what} can't be {old:,} here, and is now {number:,}.",
                    what=what,
                    old=exact,
                    number=number,
                )
            )
        return number

    def traits(self, owner: str, skills: list[Skill]) -> list[dict[str, Any]]:
        names = [self.name(msg("{owner}: a skill", owner=owner), skill.name) for skill in skills]
        by_id = {str(s.id): name for s, name in zip(skills, names, strict=True) if s.id is not None}
        namesakes: dict[str, list[dict[str, Any]]] = {}
        for skill, name in zip(skills, names, strict=True):
            what = msg("{owner}: the level of {name}", owner=owner, name=name)
            level = self.number(what, skill.level, 1, MAX_POOL)
            parent = by_id.get(str(skill.parent))
            if skill.parent and parent is None:
                self._report.append(
                    msg(
                        "{owner}: {name} grew from a skill that isn't in the file.",
                        owner=owner,
                        name=name,
                    )
                )
            if same := namesakes.setdefault(fold(name), []):
                self._report.append(
                    msg(
                        "{owner}: {name} was there twice, and keeps its higher level.",
                        owner=owner,
                        name=name,
                    )
                )
            same.append({"name": name, "level": level, "parent": parent})
        # The higher may have grown from the lower, so the lower gives the place in the tree.
        traits = {
            key: {**min(same, key=itemgetter("level")), "level": max(s["level"] for s in same)}
            for key, same in namesakes.items()
        }
        self._open_circles(owner, traits)
        return list(traits.values())

    def _open_circles(self, owner: str, traits: dict[str, dict[str, Any]]) -> None:
        reached_from: dict[str, str] = {}
        for start in traits:
            key = start
            while key and key not in reached_from:
                reached_from[key] = start
                key = fold(traits[key]["parent"] or "")
            if key and reached_from[key] == start:
                traits[key]["parent"] = None
                self._report.append(
                    msg(
                        "{owner}: {name} grew from itself, and now stands alone.",
                        owner=owner,
                        name=traits[key]["name"],
                    )
                )


def text(typed: object) -> str:
    if typed is None:
        return ""
    if isinstance(typed, bool | list | dict):
        raise TypeError
    if len(written := str(typed)) > MAX_STORY:
        raise OverLimit(msg("A biography or a note can have {most:,} characters.", most=MAX_STORY))
    return unbroken(written)
