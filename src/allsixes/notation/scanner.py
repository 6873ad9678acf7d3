"""The text with look-alike characters mapped, and the way back to what was typed."""

import re
from collections.abc import Callable
from functools import cache

from allsixes.errors import Invalid, OverLimit
from allsixes.messages import Words, msg, shown
from allsixes.notation.mistakes import MAX_DIGITS, MAX_LENGTH, LimitMistake, Mistake

_SPACES = "\t\n\r\v\f\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
# An explicit map: NFKC misses the minus sign, and would turn d6² into d62.
_PLAIN = {
    **{chr(code + 0xFEE0): chr(code).lower() for code in range(0x21, 0x7F)},
    **{letter: letter.lower() for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **dict.fromkeys(_SPACES, " "),
    **dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
    "\u00d7": "*",
    "\u00f7": "/",
    "\u2265": ">=",
    "\u2264": "<=",
    "\u041a": "\u043a",
    "\u0414": "\u0434",
}
UNREADABLE = "[\0\ud800-\udfff]"
OTHER_D = "[w\u043a\u0434]"
"""The letter for a die in German and in Russian."""
END = "\0"
"""Follows the text, so that looking at the next character needs no check."""

compiled: Callable[[str], re.Pattern[str]] = cache(re.compile)
"""Most patterns are compiled on first use, since few rolls need them and start-up counts."""

Edit = tuple[int, int, str]
"""A span of the text, and what to put there."""


class Scanner:
    __slots__ = ("_places", "at", "dice", "roll_at", "text", "typed")

    roll_at: int
    """Where the roll that is being read began."""

    def __init__(self, typed: str) -> None:
        if not isinstance(typed, str):
            raise Invalid(
                msg('Dice are written as text, such as "2d6", not {value}.', value=shown(typed))
            )
        if len(typed) > MAX_LENGTH:
            raise OverLimit(
                msg(
                    "A roll can have {most:,} characters, not {size:,}.",
                    most=MAX_LENGTH,
                    size=len(typed),
                )
            )
        self.typed, self.at = typed, 0
        self.dice: tuple[tuple[re.Match[str], int], ...] = ()
        """Each NdS that was read so far, and where its modifiers end."""
        self._places: list[int] | None = None
        if typed.isascii() and typed.isprintable():
            self.text = typed.lower() + END
            return
        if bad := re.search(UNREADABLE, typed):
            mended = re.sub(UNREADABLE, "\ufffd", typed)
            raise Mistake(msg("That isn't a character that can be read."), mended, bad.start())
        letters = [_PLAIN.get(letter, letter) for letter in typed]
        self.text = "".join(letters) + END
        self._places = [at for at, plain in enumerate(letters) for _ in plain] + [len(typed)]

    def next(self) -> str:
        """Skips spaces, and gives the character after them without taking it."""
        text = self.text
        while (letter := text[self.at]) == " ":
            self.at += 1
        return letter

    def match(self, pattern: str, at: int) -> re.Match[str] | None:
        return compiled(pattern).match(self.text, at)

    def as_typed(self, start: int, stop: int) -> str:
        return " ".join(self.typed[self._place(start) : self._place(stop)].split())

    def number(self, digits: str, at: int) -> int:
        if len(digits) > MAX_DIGITS and len(digits.lstrip("-")) > MAX_DIGITS:
            raise self.over_limit(msg("A number can have {most} digits.", most=MAX_DIGITS), at)
        return int(digits)

    def dice_of_roll(self) -> list[tuple[re.Match[str], int]]:
        return [each for each in self.dice if each[0].start() >= self.roll_at]

    def edited(self, *edits: Edit) -> str:
        """The line as it was typed, but for these changes, which come in order."""
        line = self.typed
        for start, stop, new in reversed(edits):
            line = line[: self._place(start)] + new + line[self._place(stop) :]
        return line.strip()

    def mistake(self, problem: Words, at: int | None = None, *guesses: str | None) -> Mistake:
        mistake = Mistake(problem, self.typed, self._place(self.at if at is None else at))
        mistake.guesses = guesses
        return mistake

    def over_limit(self, problem: Words, at: int) -> Mistake:
        return LimitMistake(problem, self.typed, self._place(at))

    def _place(self, at: int) -> int:
        return at if self._places is None else self._places[at]
