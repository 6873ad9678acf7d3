"""How a printed page is shared between a character's details, which are whole, and its lists.

A printed file runs no script, so this is reckoned, on the wide side, and not measured.
"""

from dataclasses import dataclass
from math import ceil

_LINE = 186
_SHARED = 130
_MOST_FOR_DETAILS = 76
"""All in millimetres."""
_POINT = 25.4 / 72
_LEADING = 1.3
_SETTINGS = ((9, True), (8, True), (9, False), (8, False), (7, False))
_SMALLEST = 6
_NARROW = frozenset(" .,;:!'|()-fijlrtI")
_WIDE = frozenset("MWmw@%&")


@dataclass(frozen=True)
class Room:
    points: int
    """The size of the details' type."""
    paragraphs: bool
    """Whether they keep their line breaks."""
    left: float

    def rows(self, height: float) -> int:
        """How many rows of this many millimetres the main list can have."""
        return max(int(self.left / height), 2)


def room_beside(details: str) -> Room:
    for points, paragraphs in _SETTINGS:
        em = points * _POINT
        texts = details.splitlines() if paragraphs else [details]
        height = sum(_lines(text, _LINE / em) for text in texts) * em * _LEADING
        if height <= _MOST_FOR_DETAILS:
            return Room(points, paragraphs, _SHARED - height)
    # The smallest type breaks lines anywhere, so that even the widest words fit.
    em = _SMALLEST * _POINT
    lines = ceil(sum(map(_width, details)) / (_LINE / em)) + 1
    return Room(_SMALLEST, False, _SHARED - lines * em * _LEADING)


def _lines(text: str, ems: float) -> int:
    lines, used = 1, 0.0
    for word in text.split():
        width = sum(map(_width, word))
        if used and used + width > ems:
            lines, used = lines + 1, 0.0
        broken = max(ceil(width / ems) - 1, 0)
        lines += broken
        used += width - broken * ems + _width(" ")
    return lines


def _width(letter: str) -> float:
    if letter in _NARROW:
        return 0.38
    if letter in _WIDE or letter > "\u024f":
        return 1.05
    return 0.8 if letter.isupper() else 0.63
