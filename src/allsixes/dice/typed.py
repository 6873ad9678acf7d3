"""Real dice, typed in."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from allsixes.dice.sources import Dice
from allsixes.errors import Invalid, OverLimit
from allsixes.messages import MOST_DIGITS, Words, joined, msg, plural, quoted, shown

MAX_FACES = 10_000
MAX_FACES_TEXT = 100_000

_SEPARATORS = str.maketrans(dict.fromkeys(",;\uff0c\u3001[]()", " ") | {"\u2212": "-"})
_FACE = re.compile(r"[-+]?\d{1,9}|\d{10,1000}")
_TOO_LARGE = 10**MOST_DIGITS
_THE_DICE = msg("the dice")


class _Run(int):
    """Digits typed with nothing between them: one face, or one for each of several small dice."""


class MoreFaces(Invalid):
    """Too few faces were typed. A front end can ask for the rest and try again."""

    code = "more_faces"

    def __init__(
        self, field: str, whose: Words, missing: int, die: str, reason: Words = ""
    ) -> None:
        self.field, self._whose, self._missing, self._die = field, whose, missing, die
        problem = plural(
            "Too few faces: the roll needs {count:,} more {die} face for {whose}.",
            "Too few faces: the roll needs {count:,} more {die} faces for {whose}.",
            missing,
            die=die,
            whose=whose,
        )
        super().__init__(joined([problem, reason]), fields=[field])

    @property
    def question(self) -> Words:
        """The prompt that asks for the rest."""
        return plural(
            "Type {count:,} more {die} face for {whose}: ",
            "Type {count:,} more {die} faces for {whose}: ",
            self._missing,
            die=self._die,
            whose=self._whose,
        )

    def because(self, reason: Words) -> "MoreFaces":
        return MoreFaces(self.field, self._whose, self._missing, self._die, reason)


class TypedDice(Dice):
    origin = "typed"

    def __init__(self, faces: Sequence[int], field: str = "dice", whose: Words = _THE_DICE) -> None:
        if isinstance(faces, str) or not isinstance(faces, Iterable):
            raise Invalid(
                msg("Give the faces as a list such as [6, 3], not {value}.", value=shown(faces))
            )
        self._faces = deque(islice(faces, MAX_FACES + 1))
        _require_few(len(self._faces))
        for face in self._faces:
            if type(face) is not _Run and not (type(face) is int and abs(face) < _TOO_LARGE):
                raise Invalid(
                    msg("A face is a small whole number, not {value}.", value=shown(face))
                )
        self._digits: deque[int] = deque()
        """What is left of the run that small dice are being read from."""
        self._run = self._least_run = _TOO_LARGE
        self._most_sides = 0
        self._used = 0
        self._field = field
        self._whose = whose

    def throw(self, count: int, sides: int) -> list[int]:
        return self._take(count, f"d{sides}", range(1, sides + 1))

    def throw_listed(self, count: int, faces: Sequence[int], name: str) -> list[int]:
        return self._take(count, name, faces)

    def _take(self, count: int, die: str, possible: Sequence[int]) -> list[int]:
        faces: list[int] = []
        while len(faces) < count and (self._digits or self._faces):
            faces.append(self._next(die, possible))
        if len(faces) < count:
            raise MoreFaces(self._field, self._whose, count - len(faces), die)
        self._used += count
        _require_few(self._used)
        return faces

    def _next(self, die: str, possible: Sequence[int]) -> int:
        sides = possible[-1]
        if sides < 10 and not self._digits and type(self._faces[0]) is _Run:
            self._run = self._faces.popleft()
            self._least_run = min(self._least_run, self._run)
            self._digits.extend(map(int, str(self._run)))
        self._most_sides = max(self._most_sides, sides)
        # Beside a d20, "12" may be its face typed out of turn, and "612" may end in 2 or in 12.
        if self._least_run <= self._most_sides or (self._digits and sides >= 10):
            unclear = self._least_run if self._least_run <= self._most_sides else self._run
            raise Invalid(
                msg(
                    "With a d{sides} in the roll, {digits} can be read in two ways. "
                    "Put a space or a comma after each face.",
                    sides=self._most_sides,
                    digits=int(unclear),
                )
            )
        if not self._digits:
            if (face := int(self._faces.popleft())) not in possible:
                raise Invalid(msg("A {die} can't show {face}.", die=die, face=face))
        elif (face := self._digits.popleft()) not in possible:
            raise Invalid(
                msg(
                    "A {die} can't show {digits}, nor the {face} in it.",
                    die=die,
                    digits=int(self._run),
                    face=face,
                )
            )
        return face

    def finish(self, hint: Words = "") -> None:
        if self._digits or self._faces:
            small = 0 < self._most_sides < 10
            left = (len(str(face)) if small and type(face) is _Run else 1 for face in self._faces)
            typed = self._used + len(self._digits) + sum(left)
            if self._used:
                problem = msg(
                    "Too many faces for {whose}: {typed} typed, and the roll takes {used}.",
                    whose=self._whose,
                    typed=typed,
                    used=self._used,
                )
            else:
                problem = msg(
                    "Too many faces for {whose}: {typed} typed, and the roll takes none.",
                    whose=self._whose,
                    typed=typed,
                )
            raise Invalid(joined([problem, hint]), fields=[self._field])


@contextmanager
def needed_because(reason: Words) -> Iterator[None]:
    """If the typed faces run out in this block, the refusal ends with this sentence."""
    try:
        yield
    except MoreFaces as short:
        raise short.because(reason) from None


@contextmanager
def throwing(
    typed: Sequence[int] | None,
    otherwise: Dice,
    field: str = "dice",
    whose: Words = _THE_DICE,
    hint: Words = "",
) -> Iterator[Dice]:
    """The typed faces if there are any, which must all be used by the end of the block."""
    if typed is None:
        yield otherwise
    else:
        dice = TypedDice(typed, field, whose)
        yield dice
        dice.finish(hint)


def read_faces(text: str) -> tuple[int, ...]:
    """Faces as people type them: `6,6,3`, `6 6 3`, `[6, 6, 3]`, `663`.

    Only `TypedDice` knows the sides, so it is there that 663 comes apart.
    """
    if len(text) > MAX_FACES_TEXT:
        raise OverLimit(msg("Typed faces can take up {most:,} characters.", most=MAX_FACES_TEXT))
    words = text.translate(_SEPARATORS).split()
    _require_few(len(words))
    faces = {word: _face(word) for word in dict.fromkeys(words)}
    return tuple(map(faces.__getitem__, words))


def _face(word: str) -> int:
    if not _FACE.fullmatch(word):
        raise Invalid(msg("{word} isn't a face. Type numbers such as 6,6,3.", word=quoted(word)))
    # With a sign or a leading zero, it is one number.
    return _Run(word) if len(word) > 1 and word.isdecimal() and int(word[0]) else int(word)


def _require_few(faces: int) -> None:
    if faces > MAX_FACES:
        raise OverLimit(msg("At most {most:,} faces can be typed in.", most=MAX_FACES))
