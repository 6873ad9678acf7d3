"""A JSON object with one very long list in it, whose items are parsed only as they are needed.

Parsed whole, an export takes ten times its size. Even as text it takes four, if it has one emoji.
"""

import codecs
import json
import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from allsixes.service.files.json_input import (
    DECODER,
    broken_at,
    refuse_repeats,
    require_no_repeats,
)

_PIECE = 2**16
_MOST_KEYS = 100
_SHORTEST_ITEM = 40
"""Millions of tiny keys or items would take far longer one by one than parsed whole."""
_SPACE = re.compile(r"[ \t\n\r]*")
_WITHIN_A_LETTER = bytes(range(0x80, 0xC0))


@dataclass(frozen=True)
class Parts:
    """JSON values that lie in some UTF-8."""

    data: bytes
    bounds: "array[int]"
    """Where each starts and ends."""

    def __len__(self) -> int:
        return len(self.bounds) // 2

    def __iter__(self) -> Iterator[Any]:
        return map(DECODER.decode, self.texts())

    def texts(self) -> Iterator[str]:
        data, bounds = memoryview(self.data), iter(self.bounds)
        for start, end in zip(bounds, bounds, strict=True):
            yield str(data[start:end], "utf-8", "surrogatepass")


@dataclass(frozen=True)
class Outline:
    keys: list[str]
    """Of the values, and then of the long list."""
    values: Parts
    items: Parts

    def parsed(self) -> dict[str, Any]:
        return dict(zip(self.keys, [*self.values, self.items], strict=True))

    def require_no_repeats(self) -> None:
        refuse_repeats([(key, None) for key in self.keys])
        for parts in (self.values, self.items):
            for text in parts.texts():
                require_no_repeats(text)


def outline(data: bytes, key: str) -> Outline | None:
    """None if it is no object with a long list under that key. Parsing it whole will tell more."""
    try:
        data = _in_utf8(data)
        return _Scan(data).outline(key) if f'"{key}"'.encode() in data else None
    except json.JSONDecodeError as error:
        line = data[data.rfind(b"\n", 0, error.pos) + 1 : error.pos]
        raise broken_at(error.lineno, len(line.translate(None, _WITHIN_A_LETTER)) + 1) from None
    except (ValueError, RecursionError):
        return None


def _in_utf8(data: bytes) -> bytes:
    encoding, copy = json.detect_encoding(data), BytesIO()
    pieces = (data[at : at + _PIECE] for at in range(0, len(data), _PIECE))
    for text in codecs.iterdecode(pieces, encoding, "surrogatepass"):
        if encoding != "utf-8":
            copy.write(text.encode("utf-8", "surrogatepass"))
    return copy.getvalue() or data


class _Scan:
    """It raises a plain ValueError at a shape that it isn't for."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        # JSON's own marks are all ASCII, so this has the same shape, at one byte a letter.
        self._text = data.decode("latin-1")
        self._at = 0

    def outline(self, long: str) -> Outline:
        keys: list[str] = []
        values, items = array("q"), array("q")
        for _ in self._each("{", "}"):
            start, end = self._value()
            key = json.loads(self._data[start:end])
            if not (isinstance(key, str) and self._takes(":") and len(keys) < _MOST_KEYS):
                raise ValueError
            if key == long:
                if items:
                    raise ValueError
                for _ in self._each("[", "]"):
                    items.extend(self._value())
                    if items[-1] - items[-2] < _SHORTEST_ITEM:
                        raise ValueError
            else:
                keys.append(key)
                values.extend(self._value())
        if not items or self._past_space() < len(self._text):
            raise ValueError
        return Outline([*keys, long], Parts(self._data, values), Parts(self._data, items))

    def _each(self, opening: str, closing: str) -> Iterator[None]:
        if not self._takes(opening) or self._takes(closing):
            raise ValueError
        yield
        while self._takes(","):
            yield
        if not self._takes(closing):
            raise json.JSONDecodeError("", self._text, self._at)

    def _value(self) -> tuple[int, int]:
        start = self._past_space()
        _, self._at = DECODER.raw_decode(self._text, start)
        return start, self._at

    def _takes(self, mark: str) -> bool:
        found = self._text.startswith(mark, self._past_space())
        self._at += found
        return found

    def _past_space(self) -> int:
        space = _SPACE.match(self._text, self._at)
        assert space
        self._at = space.end()
        return self._at
