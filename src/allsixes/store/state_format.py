"""A campaign's state as bytes, for snapshots. Only the code that wrote them reads them.

It is pickle, which keeps what the two sides of a state share. A database may come from anyone, so
reading calls no class and imports nothing: it only fills in the records of games and campaigns.
"""

import io
import pickle
import sys
import zlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from allsixes.games import catalog
from allsixes.games.game import Game

_OURS = "allsixes"
_Kind = tuple[str, str] | None
"""A class's module and name, or None for the game itself."""


@cache
def code_of(game: Game[Any]) -> str:
    """A digest of all the source that could bear on this game's state."""
    digest = sha256(sys.version.encode())
    for module in dict.fromkeys((_OURS, catalog.top_module(game.name))):
        path = Path(sys.modules[module].__file__ or "")
        for file in sorted(path.parent.rglob("*.py")) if path.stem == "__init__" else [path]:
            digest.update(file.read_bytes())
    return digest.hexdigest()


def dumps(value: object, game: Game[Any]) -> bytes | None:
    """None if it holds more than plain values, dataclasses, named tuples and enums."""
    file = io.BytesIO()
    try:
        _Pickler(file, game).dump(value)
    except (pickle.PicklingError, RecursionError):
        return None
    return zlib.compress(file.getvalue(), 1)


def loads(data: bytes, game: Game[Any]) -> Any:
    """None if it is damaged, which the checksum of the compression shows."""
    try:
        return _Unpickler(io.BytesIO(zlib.decompress(data)), game).load()
    except Exception:
        return None


def _record(kind: _Kind, values: Any) -> None:
    """Stands, in what is written, for the only call that reading makes."""


@cache
def _maker(game: Game[Any], kind: _Kind) -> Callable[[Any], object]:
    if kind is None:
        return lambda edition: game.under({"edition": edition})
    found = _class(game.name, *kind)
    if issubclass(found, Enum):
        return lambda name: found[name]
    if issubclass(found, tuple):
        return partial(tuple.__new__, found)
    names, put = _names(found), object.__setattr__

    def make(values: Any) -> object:
        record: object = object.__new__(found)
        for at, name in enumerate(names):
            put(record, name, values[at])
        return record

    return make


@cache
def _class(game: str, module: str, name: str) -> Any:
    found: Any = sys.modules.get(module)
    for part in name.split("."):
        found = vars(found).get(part) if found else None
    ours = module.partition(".")[0] in (_OURS, catalog.top_module(game))
    if not (ours and isinstance(found, type) and found.__module__ == module):
        raise pickle.PicklingError(name)
    if not (is_dataclass(found) or issubclass(found, Enum) or hasattr(found, "_fields")):
        raise pickle.PicklingError(name)
    # Such a record may be more than its fields.
    if is_dataclass(found) and (hasattr(found, "__post_init__") or "__eq__" not in vars(found)):
        raise pickle.PicklingError(name)
    return found


@cache
def _names(kind: type) -> tuple[str, ...]:
    """Of its fields alone, since what it has cached beside them is no part of the state."""
    return tuple(each.name for each in fields(kind))


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, game: Game[Any]) -> None:
        super().__init__(file, protocol=5)
        self._game = game
        self._kinds: dict[type, tuple[str, str]] = {}

    def reducer_override(self, value: Any) -> Any:
        if value is _record:
            return NotImplemented
        if isinstance(value, Game):
            editions = (key for key, each in self._game.editions.items() if each is value)
            return _record, (None, next(editions, None))
        kind: type = type(value)
        named = self._kinds.setdefault(kind, (kind.__module__, kind.__qualname__))
        if _class(self._game.name, *named) is not kind:
            raise pickle.PicklingError(named)
        if isinstance(value, Enum):
            return _record, (named, value.name)
        if isinstance(value, tuple):
            return _record, (named, tuple(value))
        return _record, (named, tuple([getattr(value, name) for name in _names(kind)]))


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, game: Game[Any]) -> None:
        super().__init__(file)
        self._game = game

    def find_class(self, module: str, name: str) -> Callable[..., object]:
        """Whatever is asked for, this is all that can be called."""
        game = self._game
        return lambda kind, values: _maker(game, kind)(values)
