"""What a pool's modifiers mean for one die. The roller and the odds both go by this."""

from collections.abc import Iterable, Sequence

from allsixes.errors import Invalid, OverLimit
from allsixes.messages import msg
from allsixes.notation.mistakes import (
    MAX_DICE,
    MAX_LIKELY_THROWS,
    MAX_SIDES,
    TOO_MANY_DICE,
    TOO_MANY_THROWS,
)
from allsixes.notation.syntax_tree import Keep, Listed, Modifiers, Test

Faces = Sequence[int]
"""Those of one die, from the lowest. A range has quicker methods."""

PLAIN = Modifiers()


def faces_of(sides: int | Listed) -> Faces:
    if not isinstance(sides, int):
        return sides.faces
    if sides < 1:
        raise Invalid(msg("A die needs at least 1 side, not {sides}.", sides=sides))
    if sides > MAX_SIDES:
        raise OverLimit(msg("A die can have {most:,} sides.", most=MAX_SIDES))
    return range(1, sides + 1)


def check_size(size: int) -> int:
    if size < 0:
        raise Invalid(msg("There can't be {number} dice.", number=size))
    if size > MAX_DICE:
        raise OverLimit(TOO_MANY_DICE)
    return size


def explosion_tests(modifiers: Modifiers, faces: Faces) -> tuple[Test, ...]:
    return tuple(test or Test("=", faces[-1]) for test in modifiers.explode_on)


def passes(tests: Iterable[Test], face: int) -> bool:
    return any(test.holds(face) for test in tests)


def likely_throws(size: int, faces: Faces, modifiers: Modifiers) -> float:
    """How many dice this pool throws on average. Refuses one that can't end, or hardly would."""
    until, once = modifiers.reroll_until, modifiers.reroll_once
    if not (until or once or modifiers.explosion):
        return size
    clear = len(faces) - _passing(until, faces)
    if not clear:
        raise Invalid(msg("Every face would be rerolled for ever. Reroll fewer faces, or use ro."))
    stopping = len(faces) - _passing(until + explosion_tests(modifiers, faces), faces)
    if not stopping:
        raise Invalid(msg("Every face would explode for ever. Explode on fewer faces."))
    rerolled, stops = 0.0, stopping / clear
    if once:
        rerolled = 1 - (len(faces) - _passing(until + once, faces)) / clear
        at_once = len(faces) - _passing(until + once + explosion_tests(modifiers, faces), faces)
        stops = at_once / clear + rerolled * stops
    throws = size * len(faces) / clear * (1 + rerolled) / stops
    if throws > MAX_LIKELY_THROWS:
        raise OverLimit(TOO_MANY_THROWS)
    return throws


def clamped(value: int, modifiers: Modifiers) -> int:
    for side, limit in modifiers.clamps:
        value = max(value, limit) if side == "min" else min(value, limit)
    return value


def score(value: int, modifiers: Modifiers) -> int:
    """What a kept die adds to the total."""
    if modifiers.success is None:
        return value
    failure = modifiers.failure
    return modifiers.success.holds(value) - (failure is not None and failure.holds(value))


def window(size: int, keeps: tuple[Keep, ...]) -> tuple[int, int]:
    """The slice that is kept of `size` values, sorted from the lowest."""
    start, stop = 0, size
    for how, number in keeps:
        if how == "kh":
            start = max(start, stop - number)
        elif how == "kl":
            stop = min(stop, start + number)
        elif how == "dl":
            start = min(stop, start + number)
        else:
            stop = max(start, stop - number)
    return start, stop


def _passing(tests: tuple[Test, ...], faces: Faces) -> int:
    if len(tests) < 2:
        return len(tests[0].among(faces)) if tests else 0
    if not isinstance(faces, range):
        return sum(passes(tests, face) for face in faces)
    total, reached = 0, faces.start
    for start, stop in sorted((span[0], span[-1] + 1) for t in tests if (span := t.among(faces))):
        total += max(stop - max(start, reached), 0)
        reached = max(reached, stop)
    return total
