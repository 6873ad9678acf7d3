"""Cards in the terminal. Each mark has a sign or a word, so that nothing rests on colour."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style, StyleType

from allsixes.cli.prose import draw_prose
from allsixes.cli.screen import BAD, FANFARE, GOOD, NOTABLE, WAITING, Part, Screen
from allsixes.games.card import Card, Die, Hand, Mark, Tone
from allsixes.messages import Words, joined, listed, msg, plural

Block = list[list[Part]]
"""Rows of equal width."""

_TONES: dict[Tone, StyleType] = {
    Tone.PLAIN: "bold",
    Tone.GOOD: GOOD,
    Tone.BAD: BAD,
    Tone.MIXED: NOTABLE,
    Tone.WAITING: WAITING,
}
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
# The first of these that a die has is written under it. With a sign, each fits in six cells.
_CAPTIONS: dict[Mark, tuple[Words, StyleType]] = {
    Mark.FUMBLED: (msg("now 1"), "red"),
    Mark.BOUGHT: (msg("paid"), "yellow"),
    Mark.EYES: (msg("eye"), NOTABLE),
    Mark.REPLACED: (msg("out"), "dim"),
    Mark.WILD: (msg("wild"), "magenta"),
    Mark.DROPPED: (msg("drop"), "dim"),
    Mark.REROLLED: (msg("redo"), "dim"),
    Mark.FAILED: ("-1", "red"),
    Mark.EXPLODED: (msg("+die"), NOTABLE),
    Mark.SCORED: ("", "green"),
}
_MOST_DRAWN = 24
_MOST_TIERS = 2
_MOST_LISTED = 200
_GAP = 4


def draw_card(screen: Screen, card: Card, *, tail: str = "") -> None:
    if card.hands and screen.fancy:
        _draw_hands(screen, card.hands)
    if card.fanfare and screen.fancy:
        screen.line((f" ★ {str(card.fanfare).upper()} ★ ", FANFARE))
    write_card(screen, card, tail=tail, hands=not screen.fancy)


def write_card(
    screen: Screen,
    card: Card,
    *,
    lead: str = "",
    tail: str = "",
    hands: bool = True,
    style: Style | None = None,
) -> None:
    """The card in a few lines of text, as in the log."""
    speech, plain = card.speech, style or ""
    screen.line(
        (lead, "dim"),
        (card.sentence, style or _TONES[card.tone]),
        (f" {card.said if speech else card.reason}".rstrip(), plain),
        (tail, "dim"),
    )
    if card.said and not speech:
        screen.line((msg('"{text}"', text=card.said), style or "italic"), indent=2)
    draw_prose(screen, card.body, style=style)
    for hand in card.hands if hands else ():
        screen.line((_written(hand), plain), indent=2)
    for note in card.notes:
        screen.line((note, plain), indent=2)


def _written(hand: Hand) -> str:
    clusters = [" ".join(map(_written_die, each[:_MOST_LISTED])) for each in hand.clusters]
    more = sum(max(len(each) - _MOST_LISTED, 0) for each in hand.clusters)
    dice: Words = " | ".join(clusters)
    if more:
        dice = plural("{dice} and {count:,} more", "{dice} and {count:,} more", more, dice=dice)
    return f"{hand.label}: {joined([dice, _footer(hand)], ' = ' if hand.score else ' ')}"


def _written_die(die: Die) -> str:
    signs = "*" * (Mark.SCORED in die.marks) + "!" * (Mark.EXPLODED in die.marks)
    words = [
        mark.label for mark in die.marks if mark not in (Mark.SCORED, Mark.EXPLODED, Mark.EXTRA)
    ]
    words += [] if die.worth is None else [msg("as {worth}", worth=die.worth)]
    return f"[{joined([f'{die.face}{signs}', *words])}]"


def _footer(hand: Hand) -> str:
    origins = listed(hand.sources)
    score = f"{hand.score}, {str(hand.fanfare).upper()}" if hand.fanfare else str(hand.score)
    return f"{score} ({origins})".strip() if origins else score


def _draw_hands(screen: Screen, hands: Sequence[Hand]) -> None:
    """Side by side while they fit. A hand that needs over two rows of dice is written out."""
    shelf: Block = []
    for hand in hands:
        footer = _footer(hand)
        title: list[Part] = [(hand.label, "bold"), (f": {footer}" if footer else "", "dim")]
        drawable = 0 < sum(map(len, hand.clusters)) <= _MOST_DRAWN
        tiers = _tiers(hand, screen.width) if drawable else []
        block = _padded([title, *tiers[0]]) if len(tiers) == 1 else []
        fits = bool(block) and _width(block) <= screen.width
        if shelf and not (fits and _width(shelf) + _GAP + _width(block) <= screen.width):
            _draw_block(screen, shelf)
            shelf = []
        if fits:
            shelf = _beside(shelf, [[" " * _GAP]] * len(block), block) if shelf else block
        elif 0 < len(tiers) <= _MOST_TIERS:
            _draw_block(screen, [title, *(row for tier in tiers for row in tier)])
        else:
            screen.line(_written(hand))
    _draw_block(screen, shelf)


def _tiers(hand: Hand, room: int) -> list[Block]:
    """Its dice in rows no wider than `room`. A cluster is broken only if it can't be helped."""
    tiers: list[Block] = []
    for index, cluster in enumerate(hand.clusters):
        dice = [
            [[part] for part in _die_rows(die, f"#{position}" if hand.numbered else "")]
            for position, die in enumerate(cluster, 1)
        ]
        if index and dice:
            sign = " + " if Mark.EXTRA in cluster[0].marks else "   "
            joint: Block = [[(sign if row == 2 else "   ", "dim")] for row in range(len(dice[0]))]
            dice[0] = _beside(joint, dice[0])
        for piece in [_beside(*dice)] if 0 < sum(map(_width, dice)) <= room else dice:
            if tiers and _width(tiers[-1]) + _width(piece) <= room:
                tiers[-1] = _beside(tiers[-1], piece)
            else:
                tiers.append(piece)
    return tiers


def _beside(*blocks: Block) -> Block:
    return [[part for row in rows for part in row] for rows in zip(*blocks, strict=True)]


def _padded(rows: Block) -> Block:
    width = max(_width([row]) for row in rows)
    return [[*row, " " * (width - _width([row]))] for row in rows]


def _caption(die: Die) -> tuple[str, StyleType]:
    mark = next((each for each in _CAPTIONS if each in die.marks), None)
    words, style = _CAPTIONS[mark] if mark else ("", "")
    gone = mark in (Mark.DROPPED, Mark.REROLLED)
    if die.worth is not None and not gone:
        words = f"={die.worth}"
    crossed = gone or Mark.REPLACED in die.marks
    sign = "✓" if Mark.SCORED in die.marks else "✗" if crossed else ""
    return str(joined([sign, words])), style


def _die_rows(die: Die, title: str) -> list[Part]:
    (caption, style), scored = _caption(die), Mark.SCORED in die.marks
    if die.sides == 6 and die.face in _PIPS:
        inside = _PIPS[die.face]
    else:
        inside = (
            "     ",
            f"{die.face:^5}",
            f"{f'd{die.sides}':^5}" if 3 < die.sides < 1e4 else "     ",
        )
    width = max(len(inside[1]), len(caption) - 2)
    if Mark.WILD in die.marks:
        top, side, bottom = "╱─╲", "│", "╲─╱"
    else:
        top, side, bottom = ("┏━┓", "┃", "┗━┛") if scored else ("╭─╮", "│", "╰─╯")
    lines = [
        top[0] + title.center(width, top[1]) + top[2],
        *(f"{side}{row:^{width}}{side}" for row in inside),
        bottom[0] + bottom[1] * width + bottom[2],
        f"{caption:^{width + 2}}",
    ]
    return [(line, style) for line in lines]


def _text(part: Part) -> str:
    return str(part[0] if isinstance(part, tuple) else part)


def _width(block: Block) -> int:
    return sum(cell_len(_text(part)) for part in block[0])


def _draw_block(screen: Screen, block: Block) -> None:
    for row in block:
        if any(_text(part).strip() for part in row):
            screen.line(*row)
