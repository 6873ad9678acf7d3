"""Checking what Python callers pass to a game's `roll` and `odds`.

Commands have pydantic for this. It is slow to import, and a paper roll shouldn't wait for it.
"""

from collections.abc import Mapping, Sequence

from allsixes.dice import Dice, read_faces, source
from allsixes.errors import Invalid
from allsixes.intake import take
from allsixes.messages import Words, field, msg

_NUMBERS = msg("a list of whole numbers")


def whole(value: object, name: str) -> int:
    return int(take(_integer(value, name), name))


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise _wrong(value, name, msg("True or False"))
    return value


def word(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise _wrong(value, name, msg("a word"))
    return str(take(value, name))


def faces(value: object, name: str) -> tuple[int, ...] | None:
    if value is None:
        return None
    if isinstance(value, str):
        return read_faces(value)
    return numbers(value, name, msg("a list of faces"))


def numbers(value: object, name: str, wanted: Words = _NUMBERS) -> tuple[int, ...]:
    if isinstance(value, str) or not isinstance(value, Sequence):
        raise _wrong(value, name, wanted)
    return tuple(_integer(each, name) for each in take(value, name))


def seeded(seed: object) -> Dice:
    return source(None if seed is None else _integer(seed, "seed"))


def switches(rules: object) -> Mapping[str, object]:
    if rules is None:
        return {}
    if not isinstance(rules, Mapping):
        raise _wrong(rules, "rules", msg("a dictionary of house rules"))
    return rules


def _integer(value: object, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise _wrong(value, name, msg("a whole number"))
    return int(value)


def _wrong(value: object, name: str, wanted: Words) -> Invalid:
    return Invalid(
        msg(
            "{field} takes {wanted}, not a value of type {type}.",
            field=field(name),
            wanted=wanted,
            type=type(value).__name__,
        )
    )
