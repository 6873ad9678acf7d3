"""What the tools' files have in common: lists of characters, with skills, XP and statuses."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

from allsixes.campaign.counters import MAX_COUNT
from allsixes.games.cast import MAX_CAST
from allsixes.games.shoes.importers.cleaner import UNNAMED, Cleaner, Skill, text
from allsixes.games.shoes.sheet import MAX_TRAITS, MAX_XP
from allsixes.messages import Words, listed, msg, plural, together
from allsixes.service.files.import_plan import ImportPlan, character_count, require_few

Json = Mapping[str, Any]

CLASSIC = {"edition": "classic"}


def first_few(things: Iterable[object]) -> list[Json]:
    """Those that could be characters, among as many as a file may hold."""
    return [each for each in islice(things, MAX_CAST) if isinstance(each, dict)]


def read_list(things: Any, most: int, counted: Callable[[int], Words]) -> list[Json]:
    if not isinstance(things, list | None):
        raise TypeError
    require_few(things or (), most, counted)
    return things or []


def read_characters(characters: object) -> list[Json]:
    return read_list(characters, MAX_CAST, character_count)


def read_skills(skills: object, name: str, level: str, parent: str = "") -> list[Skill]:
    """The other arguments are the tool's keys."""
    return [
        Skill(each[name], each[level], each.get("id"), each.get(parent))
        for each in read_list(skills, MAX_TRAITS, _skill_count)
    ]


def add_character(
    plan: ImportPlan, clean: Cleaner, name: str, xp: object, skills: list[Skill], **more: object
) -> None:
    points = clean.number(msg("{name}: the XP", name=name), xp, 0, MAX_XP)
    sheet = {"name": name, "xp": points, "traits": clean.traits(name, skills), **more}
    plan.add(name, [("shoes.bring", sheet)])


def add_statuses(
    plan: ImportPlan, clean: Cleaner, name: str, statuses: object, amount: str, *, private: bool
) -> None:
    lines = []
    for each in read_list(statuses, MAX_TRAITS, _status_count):
        label = text(each["name"]) or UNNAMED
        size = clean.number(msg("{name}: a status", name=name), each[amount], -MAX_COUNT, MAX_COUNT)
        lines.append(f"{label} {size:+}" + (f" ({text(each['note'])})" if each.get("note") else ""))
    if lines:
        kept = listed(lines)
        plan.note(
            name, msg("{name}'s statuses: {statuses}.", name=name, statuses=kept), private=private
        )
        plan.left_behind.append(
            msg(
                "{name}: statuses add to a sum, which dices don't, so they are kept as a note in "
                "the log: {statuses}.",
                name=name,
                statuses=kept,
            )
        )


def report_lost(plan: ImportPlan, owner: Words, source: Json, parts: Mapping[str, Words]) -> None:
    """`parts` says what the tool keeps under each key that we don't read."""
    if lost := [words for key, words in parts.items() if source.get(key)]:
        plan.left_behind.append(
            msg("{owner}: {parts} didn't carry over.", owner=owner, parts=together(lost))
        )


def _skill_count(count: int) -> Words:
    return plural("{count:,} skill for one character", "{count:,} skills for one character", count)


def _status_count(count: int) -> Words:
    return plural(
        "{count:,} status for one character", "{count:,} statuses for one character", count
    )
