"""Cards, sheets, odds and long texts as the blocks of a message."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from allsixes.bot.markdown import MAX_BLOCK, clipped, escaped, escaped_whole, length, parts, prose
from allsixes.bot.replies import Block
from allsixes.games.card import Card, Die, Hand, Mark, Tone
from allsixes.games.cast import Member
from allsixes.games.sections import Row, Section
from allsixes.messages import Words, joined, language, listed, msg, percent

_STRUCK = (Mark.FUMBLED, Mark.REPLACED, Mark.DROPPED, Mark.REROLLED)
_WORDS = (Mark.FUMBLED, Mark.BOUGHT, Mark.WILD, Mark.EYES, Mark.FAILED)
_LEFT_OUT = msg("Some detail is left out. The log has it all.")
_BAR = 12
_MOST_FOOTER = 300
_MOST_SPOKEN = 3_000
"""It leaves room in a block for a post's dice, or a scene's NPCs."""


def long_blocks(lines: Iterable[str], footer: Words = "", picture: bytes = b"") -> list[Block]:
    """With nothing left out, in as many as it takes."""
    *first, last = (each for each in parts("\n".join(filter(None, lines))) if each.strip())
    return [*map(Block, first), Block(last, footer=clipped(footer, _MOST_FOOTER), picture=picture)]


def noted_blocks(title: Words, text: str) -> list[Block]:
    return long_blocks([f"__{escaped(title)}__", prose(text)]) if text else []


def whole_lines(cards: Iterable[Card]) -> list[str]:
    return [line for card in cards for line in _lines(card, dice=True)]


def fitted(lines: Iterable[str], most: int = MAX_BLOCK) -> str:
    kept: list[str] = []
    room = most - length(_left_out())
    for line in lines:
        room -= length(line) + 1
        if room < 0:
            return "\n".join([*kept, _left_out()])
        kept.append(line)
    return "\n".join(kept)


def cards_block(cards: Sequence[Card], footer: Words = "", more: Words = _LEFT_OUT) -> Block:
    """What is too long loses its dice first, then its notes, and never its result.

    Long speech loses its end, and `more` says where to read it.
    """

    def lines(*, dice: bool) -> Iterator[str]:
        for card in cards:
            if card.speech:
                start, *rest = parts(_speech(card), _MOST_SPOKEN)
                yield f"{start} …\n\n*{escaped(more)}*" if rest else start
            else:
                yield from _lines(card, dice=dice)

    tone = next((card.tone for card in cards if card.tone is not Tone.PLAIN), Tone.PLAIN)
    text = "\n".join(lines(dice=True))
    if length(text) > MAX_BLOCK:
        text = fitted([*lines(dice=False), _left_out()])
    return Block(text, tone, clipped(footer, _MOST_FOOTER))


def chances_block(
    title: Words, chances: Iterable[tuple[Words, Fraction]], after: Words = ""
) -> Block:
    rows = [(clipped(label, 40).replace("`", "'"), chance) for label, chance in chances]
    width, top = max(len(label) for label, _ in rows), max(chance for _, chance in rows)
    figures = max(len(str(percent(c))) for _, c in rows)
    # Without this mark, a label that runs leftwards would change places with its figure.
    mark = "\N{LEFT-TO-RIGHT MARK}" * (language().direction == "rtl")
    bars = (
        f"`{label:>{width}}{mark} {percent(c):>{figures}} {'█' * round(c / top * _BAR):<{_BAR}}`"
        for label, c in rows
    )
    return Block(
        fitted([f"**{escaped(title, 700)}**", *([escaped(after, 500)] if after else []), *bars])
    )


def sheet_block(member: Member, sections: Iterable[Section]) -> Block:
    states = {msg("hidden"): member.hidden, msg("off stage"): member.off_stage}
    tags = "".join(f" · {escaped(tag)}" for tag, on in states.items() if on)
    lines = [f"**{escaped(member.name)}**{tags}", escaped(member.details, 500)]
    for section in sections:
        if section.rows or section.value or section.note:
            lines += [f"__{escaped(section.title, 100)}__ {escaped(section.value, 100)}".rstrip()]
            lines += [escaped(section.note, 300), *map(_row, section.rows)]
    return Block(fitted(filter(None, lines)))


def _row(row: Row) -> str:
    branch = "\u2003" * min(row.depth - 1, 6) + "└ " if row.depth else "• "
    return branch + escaped(joined([row.name, row.value, row.note and f"({row.note})"]), 300)


def _left_out() -> str:
    return f"*{escaped(_LEFT_OUT)}*"


def _speech(card: Card) -> str:
    said = "\n".join(map(escaped_whole, card.said.split("\n")))
    # The blank line ends a list or a quotation, before the cards that follow.
    body = f"\n{prose(card.body)}\n" if card.body else ""
    return f"**{escaped(card.sentence, 300)}** {said}".rstrip() + body


def _lines(card: Card, *, dice: bool) -> list[str]:
    if card.speech:
        return [_speech(card)]
    lines = [f"**{escaped(_with_its_end(str(card.headline)), 1_200)}**{_stamp(card.fanfare)}"]
    lines += [escaped(card.reason, 500)] if card.reason else []
    lines += [f"*“{escaped(card.said, 1_500 if dice else 300)}”*"] if card.said else []
    lines += [_hand(hand) for hand in card.hands] if dice else []
    return lines + [escaped(note, 400) for note in card.notes]


def _with_its_end(headline: str) -> str:
    """A free roll's total comes last, so a long headline loses its middle."""
    return (
        headline if length(headline) <= 1_200 else f"{clipped(headline, 150)} {headline[-1_000:]}"
    )


def _hand(hand: Hand) -> str:
    dice = "  |  ".join(" ".join(map(_die, cluster)) for cluster in hand.clusters)
    origins = "".join(f" ({escaped(each)})" for each in hand.sources)
    thrown = " → ".join(filter(None, (dice, escaped(hand.score))))
    return f"🎲 {escaped(hand.label, 200)}: {thrown}{origins}{_stamp(hand.fanfare)}"


def _stamp(fanfare: Words) -> str:
    return f" ✨ {escaped(fanfare, 100)}!" if fanfare else ""


def _die(die: Die) -> str:
    face = f"`{die.face}`"
    if any(mark in die.marks for mark in _STRUCK):
        face = f"~~{face}~~"
    words = [mark.label for mark in die.marks if mark in _WORDS]
    words += [] if die.worth is None else [msg("as {worth}", worth=die.worth)]
    signs = "✓" * (Mark.SCORED in die.marks) + "💥" * (Mark.EXPLODED in die.marks)
    return face + signs + (f" ({escaped(listed(words))})" if words else "")
