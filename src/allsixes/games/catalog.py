"""The installed games, found by the entry point group `allsixes.games`. Each loads when needed."""

import logging
import re
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from allsixes.errors import GameMissing, NotFound
from allsixes.games.game import Game
from allsixes.games.switches import Value
from allsixes.messages import either, msg, quoted
from allsixes.names import looks

GROUP = "allsixes.games"

_NAME = re.compile("[a-z][a-z0-9]{0,15}")
_log = logging.getLogger("allsixes")


def names() -> list[str]:
    """Without loading any game, so broken ones are among them."""
    return sorted(_entry_points())


def load(name: str) -> Game[Any]:
    if name not in _entry_points():
        raise GameMissing(msg("The game {game} isn't installed.", game=quoted(name)))
    if isinstance(game := _loaded(name), BaseException):
        # Players may read this, so the error's text, which can name paths, is only logged.
        cause = type(game).__name__
        raise GameMissing(
            msg("The game {game} is installed, but broken ({cause}).", game=name, cause=cause)
        )
    return game


def installed(name: str) -> Game[Any] | None:
    game = _loaded(name) if name in _entry_points() else None
    return game if isinstance(game, Game) else None


@cache
def games() -> dict[str, Game[Any]]:
    """Those that load."""
    found = filter(None, map(installed, _entry_points()))
    return {game.name: game for game in sorted(found, key=lambda game: (game.rank, game.name))}


def choices() -> list[tuple[Game[Any], dict[str, Value]]]:
    """What a new campaign can play, each with the rules that pick it."""
    listed: list[tuple[Game[Any], dict[str, Value]]] = []
    for game in games().values():
        listed += [(game, {}), *((each, {"edition": key}) for key, each in game.editions.items())]
    return sorted(listed, key=lambda choice: choice[0].rank)


def find_game(typed: str) -> Game[Any]:
    """By its name or its title."""
    if (wanted := looks(typed)) in _entry_points():
        return load(wanted)
    for game in games().values():
        if wanted == looks(str(game.title)):
            return game
    raise NotFound(
        msg(
            "There is no game called {name}. Choose {games}.",
            name=quoted(typed),
            games=either(games()),
        )
    )


@cache
def part(name: str, module: str) -> ModuleType | None:
    """A front end's module in a game's package. Without it, that front end uses its defaults."""
    package = _package(name)
    try:
        if package and find_spec(f"{package}.{module}"):
            return import_module(f"{package}.{module}")
    except Exception as error:
        _log.warning("The game %s is played without its broken %s.py: %r", name, module, error)
    return None


def resources(name: str, folder: str) -> list[Traversable]:
    """The files in a folder of a game's package."""
    package = _package(name)
    place = files(package) / folder if package else None
    found = place.iterdir() if place and place.is_dir() else ()
    return sorted((each for each in found if each.is_file()), key=lambda each: each.name)


def top_module(name: str) -> str:
    """The package or the lone module that the game was installed as."""
    return _entry_points()[name].module.partition(".")[0]


def _package(name: str) -> str | None:
    """A game that is one module has none."""
    return import_module(_entry_points()[name].module).__package__ or None


@cache
def _entry_points() -> dict[str, EntryPoint]:
    # Ours come last, so that no other package can take over their campaigns.
    found = sorted(entry_points(group=GROUP), key=lambda each: each.module.startswith("allsixes."))
    return {each.name: each for each in found}


@cache
def _loaded(name: str) -> Game[Any] | BaseException:
    try:
        game = _entry_points()[name].load()
        if not (isinstance(game, Game) and game.name == name and _NAME.fullmatch(name)):
            raise TypeError(f"expected a Game named {name!r}, matching {_NAME.pattern}")
        for key in (*(c.kind for c in game.commands), *(e.stored_as for e in game.events)):
            if not re.fullmatch(rf"{name}\.[a-z][a-z0-9_]{{0,23}}", key):
                raise ValueError(f"expected {name}.<short_word>, got {key!r}")
    except (Exception, SystemExit) as error:
        _log.warning("The game %s is left out, because it fails to load: %r", name, error)
        return error
    return game
