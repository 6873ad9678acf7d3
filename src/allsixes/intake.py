"""What all input passes before any work is done on it, whichever way it came in.

These bounds leave room for the fullest sheet in one command. They only make it safe to look at a
value: its text can be stored, its numbers printed and its lists gone through.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import Any

from allsixes.errors import Invalid, OverLimit
from allsixes.messages import MOST_DIGITS, field, msg

MOST_CHARACTERS = 2_000_000
MOST_ITEMS = 25_000
MOST_KEYS = 5_000
DEEPEST = 4

_TOO_LARGE = 10**MOST_DIGITS


def take(value: object, name: str) -> Any:
    """The value as plain dictionaries and lists, since an iterator can be read only once."""
    return _Intake().take(value, name, DEEPEST)


def take_fields(fields: Mapping[str, object]) -> dict[str, Any]:
    """The same for a command or a form. A refusal names the field at fault."""
    return _Intake().take_keys(fields, None, DEEPEST)


def require_readable(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Invalid(
            msg("That text isn't valid UTF-8. Check the encoding it was sent in.")
        ) from None
    if "\0" in text:
        raise Invalid(msg("Text can't hold a null character."))


class _Intake:
    def __init__(self) -> None:
        self._characters, self._items, self._keys = MOST_CHARACTERS, MOST_ITEMS, MOST_KEYS

    def take(self, value: object, name: str, depth: int) -> object:
        if isinstance(value, int):
            if not -_TOO_LARGE < value < _TOO_LARGE:
                raise OverLimit(
                    msg(
                        "{field} can have at most {most} digits.",
                        field=field(name),
                        most=MOST_DIGITS,
                    )
                )
        elif isinstance(value, (str, bytes, bytearray)):
            self._characters -= len(value)
            if self._characters < 0:
                raise OverLimit(msg("{field} holds far too much text.", field=field(name)))
            require_readable(value if isinstance(value, str) else value.decode(errors="replace"))
        elif isinstance(value, (Collection, Iterator)):
            if not depth:
                raise OverLimit(msg("{field} has too many lists inside lists.", field=field(name)))
            if isinstance(value, Mapping):
                return self.take_keys(value, name, depth - 1)
            items = list(islice(value, self._items + 1))
            self._items -= len(items)
            if self._items < 0:
                raise OverLimit(msg("{field} lists far too many.", field=field(name)))
            return [self.take(item, name, depth - 1) for item in items]
        return value

    def take_keys(self, values: Mapping[Any, Any], name: str | None, depth: int) -> dict[str, Any]:
        self._keys -= len(values)
        if self._keys < 0:
            if name is None:
                raise OverLimit(msg("A command has far too many fields."))
            raise OverLimit(msg("{field} has far too many fields.", field=field(name)))
        for key in values:
            if not isinstance(key, str):
                raise _not_a_name(name, type(key).__name__)
            self.take(key, name or key, depth)
        return {key: self.take(value, name or key, depth) for key, value in values.items()}


def _not_a_name(name: str | None, kind: str) -> Invalid:
    if name is None:
        return Invalid(
            msg("A command takes names as its keys, not a value of type {type}.", type=kind)
        )
    return Invalid(
        msg(
            "{field} takes names as its keys, not a value of type {type}.",
            field=field(name),
            type=kind,
        )
    )
