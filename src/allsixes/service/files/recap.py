"""The story so far in Markdown, split into the scenes that the GM marked."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, tzinfo
from itertools import pairwise

from allsixes.campaign.entry import Entry
from allsixes.campaign.events import FreeRolled, Said
from allsixes.campaign.settings import START
from allsixes.campaign.view import View
from allsixes.errors import NotFound
from allsixes.games.card import Card, Kind, Tone
from allsixes.messages import Words, msg, plural
from allsixes.names import UNPRINTABLE

BREAK = timedelta(hours=6)
"""A pause this long ends an evening."""

_SPECIAL = re.compile(r"[\\`*_{}\[\]<>#|~&!$@]|(?<=:)/|(?<=www)\.|^[-+=]")


def recap(
    view: View, entries: Iterable[Entry], evening: int | None = None, zone: tzinfo | None = None
) -> str:
    """`evening` counts from 1, or from -1 for the latest. With no `zone`, dates are local."""
    played = list(enumerate(_evenings(view, list(entries)), 1))
    if evening is not None and (played or abs(evening) != 1):
        if not 0 < abs(evening) <= len(played):
            raise NotFound(
                plural(
                    "This campaign has had {count:,} evening.",
                    "This campaign has had {count:,} evenings.",
                    len(played),
                )
            )
        played = [played[evening - (evening > 0)]]
    campaign = view.campaign
    blocks = [
        f"# {escaped(campaign.name)}",
        str(msg("A campaign of {game}.", game=campaign.game.title)),
    ]
    if view.seat.gm:
        copy = msg("The GM's copy, with secrets.")
        blocks.append(f"**{copy}**")
    for number, (began, story) in played:
        day = began.astimezone(zone)
        title = msg(
            "Evening {number}: {day} {month} {year}",
            number=number,
            day=day.day,
            month=f"{day:%B}",
            year=day.year,
        )
        blocks += [f"## {title}", *story]
    gaps = ("\n" if this[:2] == after[:2] == "- " else "\n\n" for this, after in pairwise(blocks))
    return "".join(block + gap for block, gap in zip(blocks, (*gaps, "\n"), strict=True))


def escaped(text: Words, indent: str = "") -> str:
    """Users' text as Markdown that shows it and does nothing."""
    lines = (UNPRINTABLE.sub("", line).strip() for line in str(text).split("\n"))
    return f"\\\n{indent}".join(_escaped_line(line) for line in lines if line)


def _escaped_line(line: str) -> str:
    line = _SPECIAL.sub(lambda found: "\\" + found[0], line)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)


def _evenings(view: View, entries: list[Entry]) -> list[tuple[datetime, list[str]]]:
    """When each began, and what it tells. A day of nothing but chat is no evening."""
    told = _story(view, entries)
    sittings: list[list[Entry]] = []
    for entry in entries:
        if not sittings or entry.at - sittings[-1][-1].at >= BREAK:
            sittings.append([])
        sittings[-1].append(entry)
    played = ([entry for entry in sitting if told[entry.number]] for sitting in sittings)
    return [(its[0].at, [b for e in its for b in told[e.number]]) for its in played if its]


def _story(view: View, entries: list[Entry]) -> dict[int, list[str]]:
    """A roll or a note that is revealed is told once, whole, where this seat first met it."""
    told: dict[int, list[str]] = {}
    first_met: dict[int, int] = {}
    for entry in entries:
        blocks = told[entry.number] = list(_told(view, entry))
        if entry.target and blocks and _retells(view, entry):
            met = entry.target if told.get(entry.target) else entry.number
            met = first_met.setdefault(entry.target, met)
            if met != entry.number:
                told[met][0] = blocks.pop(0)
    return told


def _retells(view: View, entry: Entry) -> bool:
    again = isinstance(entry.events[-1], Said | FreeRolled)
    return again or any(
        card.retells and card.tone is not Tone.WAITING for card in view.cards(entry)
    )


def _told(view: View, entry: Entry) -> Iterator[str]:
    command = view.commands.get(entry.command)
    if entry.undone or entry.command == START or (command and command.bookkeeping):
        return
    secret = " *" + str(msg("(secret)")) + "*" if view.keeps_back(entry) else ""
    for card in view.cards(entry):
        if card.kind is Kind.SCENE:
            yield f"### {escaped(card.said)}"
        elif card.kind is Kind.NARRATION:
            yield escaped(card.said) + secret
        elif card.speech:
            yield f"> **{escaped(card.sentence)}** {escaped(card.said, '> ')}{secret}"
        # A roll that waited is told once, when it is done.
        elif card.tone is not Tone.WAITING:
            yield f"- {_line(card.retells or card)}{secret}"


def _line(card: Card) -> str:
    headline = escaped(card.sentence)
    said = msg('"{text}"', text=escaped(card.said, "  ")) if card.said else ""
    using = msg("Rolling {dice}:", dice=escaped(card.using)) if card.using else ""
    parts = (part + "." * part[-1:].isalnum() for part in map(str, (card.reason, *card.notes)))
    rest = escaped(" ".join(parts), "  ")
    verdict = f"**{headline}**" if card.hands else headline
    return " ".join(str(part) for part in (said, using, verdict, rest) if part)
