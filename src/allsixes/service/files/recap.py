"""The story so far in Markdown, split into the scenes that the GM marked."""

import re
from collections.abc import Iterable
from datetime import tzinfo
from itertools import pairwise

from allsixes.campaign.entry import Entry
from allsixes.campaign.evenings import Told, evenings
from allsixes.campaign.view import View
from allsixes.errors import NotFound
from allsixes.games.card import Card, Kind
from allsixes.messages import Words, language, msg, plural
from allsixes.names import UNPRINTABLE
from allsixes.service.markdown import rewritten

_SPECIAL = re.compile(r"[\\`*_{}\[\]<>#|~&!$@]|(?<=:)/|(?<=www)\.|^[-+=]")


def recap(
    view: View, entries: Iterable[Entry], evening: int | None = None, zone: tzinfo | None = None
) -> str:
    """`evening` counts from 1, or from -1 for the latest. With no `zone`, dates are local."""
    played = list(enumerate(evenings(view, entries), 1))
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
    for number, each in played:
        day = language().day(each.began.astimezone(zone).date())
        title = msg("Evening {number}: {day}", number=number, day=day)
        blocks += [f"## {title}", *map(_block, each.story)]
    gaps = ("\n" if this[:2] == after[:2] == "- " else "\n\n" for this, after in pairwise(blocks))
    return "".join(block + gap for block, gap in zip(blocks, (*gaps, "\n"), strict=True))


def escaped(text: Words, indent: str = "") -> str:
    """Users' text as Markdown that shows it and does nothing."""
    lines = (UNPRINTABLE.sub("", line).strip() for line in str(text).split("\n"))
    return f"\\\n{indent}".join(_escaped_line(line) for line in lines if line)


def _escaped_line(line: str) -> str:
    line = _SPECIAL.sub(lambda found: "\\" + found[0], line)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)


def _block(told: Told) -> str:
    card, secret = told.card, " *" + str(msg("(secret)")) + "*" if told.secret else ""
    body = card.body and rewritten(card.body, escaped, top=4)
    if card.kind is Kind.SCENE:
        return f"### {escaped(card.said)}\n\n{body}".strip()
    if card.kind is Kind.NARRATION:
        return escaped(card.said) + secret
    if not card.speech:
        return f"- {_line(card)}{secret}"
    mended = " *" + str(msg("(mended)")) + "*" if told.entry.mended else ""
    lead = f"> **{escaped(card.sentence)}** {escaped(card.said, '> ')}".strip() + secret + mended
    return f"{lead}\n\n{body}".strip().replace("\n", "\n> ") if body else lead


def _line(card: Card) -> str:
    headline = escaped(card.sentence)
    said = msg('"{text}"', text=escaped(card.said, "  ")) if card.said else ""
    using = msg("Rolling {dice}:", dice=escaped(card.using)) if card.using else ""
    if card.kind is Kind.DRAW:
        using = msg("{speaker}:", speaker=escaped(card.using))
    parts = (part + "." * part[-1:].isalnum() for part in map(str, (card.reason, *card.notes)))
    rest = escaped(" ".join(parts), "  ")
    verdict = f"**{headline}**" if card.hands else headline
    return " ".join(str(part) for part in (said, using, verdict, rest) if part)
