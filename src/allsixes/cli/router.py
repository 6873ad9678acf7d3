"""The way from a line's words to one command."""

import re
from dataclasses import dataclass

from allsixes.cli import menu
from allsixes.cli.menu import Path
from allsixes.cli.session import Session
from allsixes.cli.syntax import EVERYWHERE, Syntax, flag
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.words import FAREWELLS, HELP, Usage, before_dashes, number
from allsixes.errors import Ambiguous, Error, GameMissing
from allsixes.games import catalog
from allsixes.matching import suggest
from allsixes.messages import Words, joined, msg, quoted

VALUED = [flag(each) for each in EVERYWHERE if each.type is not bool]
_COMMON = [flag(each) for each in EVERYWHERE]
_DICE_COMMANDS = ("roll", "odds")


@dataclass(frozen=True)
class Route:
    path: Path
    arguments: list[str]

    @property
    def command(self) -> type[TerminalCommand] | None:
        return menu.find(self.path)


def route(session: Session, words: list[str]) -> Route:
    """The common options may come before the command. In `play`, the game may be left off."""
    leading, rest = _skip_common(words)
    if not rest:
        return Route((), leading)
    first = rest[0].casefold()
    between, later = _skip_common(rest[1:])
    second = later[0].casefold() if later and not later[0].startswith("-") else ""
    if is_game(first) and second in menu.of_game(first):
        return Route((first, second), leading + between + later[1:])
    if session.playing and (game := _implied_game(session, first, later)):
        return Route((game, first), leading + rest[1:])
    if is_game(first) and second:
        return Route((first, second), leading + between + later[1:])
    return Route((first,), leading + rest[1:])


def is_game(word: str) -> bool:
    """A game with the name of one of our commands is reached only in `play`, with no name."""
    return word not in (*menu.ours(), *HELP, *FAREWELLS) and catalog.installed(word) is not None


def require(session: Session, path: Path) -> type[TerminalCommand]:
    if command := menu.find(path):
        return command
    typed = " ".join(path)
    if path and path[0] in catalog.names():
        catalog.load(path[0])  # If it is broken, that is the thing to report.
    if is_game(typed):
        raise Usage(joined([msg("Say which command."), session.see(f"help {typed}")]))
    if session.playing and typed in FAREWELLS:
        raise Usage(msg("To leave, type {word} by itself.", word=typed))
    unknown = msg("There is no command {name}.", name=quoted(typed))
    raise Usage(joined([unknown, _hint(session, path), session.see("help")]))


def require_game(session: Session, word: str) -> None:
    """A word that we don't know may be for a campaign whose game has gone."""
    try:
        session.table_if_any()
    except GameMissing:
        if session.playing or any(each.game == word for each in session.library.campaigns()):
            raise
    except Error:
        pass  # The unknown word is the thing to report.


def value_in(words: list[str], option: str) -> str | None:
    words = before_dashes(words)
    for word, following in zip(words, [*words[1:], None], strict=False):
        name, equals, value = word.partition("=")
        if name == option:
            return value if equals else following
    return None


def _hint(session: Session, path: Path) -> Words:
    known = menu.commands()
    if not session.playing and (owner := next((p for p in known if p[1:] == path), None)):
        return msg("Did you mean {name}?", name=" ".join(owner))
    if re.match(r"\d*d\d", path[0]):
        return msg("To throw dice, put roll before them.")
    return suggest(path[-1], [p[-1] for p in known if session.playing or p[:-1] == path[:-1]])


def _skip_common(words: list[str]) -> tuple[list[str], list[str]]:
    """The common options that these words start with, and the rest."""
    size = 0
    while words[size:] and words[size].partition("=")[0] in _COMMON:
        size += 2 if words[size] in VALUED else 1
    return words[:size], words[size:]


def _implied_game(session: Session, word: str, arguments: list[str]) -> str | None:
    if word in (*HELP, *FAREWELLS):
        return None
    playing, own = session.game_name(), menu.ours().get(word)
    its = menu.of_game(playing).get(word)
    if own is None:
        return (
            playing if its else next((g for g in catalog.games() if word in menu.of_game(g)), None)
        )
    if its and not menu.suits(own, playing):
        return playing
    given = {each.partition("=")[0] for each in before_dashes(arguments) if each.startswith("--")}
    if foreign := given - own.syntax().flags.keys():
        for game in (playing, *catalog.games()):
            if (
                command := menu.of_game(game).get(word)
            ) and foreign & command.syntax().flags.keys():
                return game
    if its and word in _DICE_COMMANDS and not _is_notation(session, its.syntax(), arguments):
        return playing
    return None


def _is_notation(session: Session, games: Syntax, arguments: list[str]) -> bool:
    """Dice never start with a character's name, and aren't just the numbers that a game wants."""
    counts = all(each.type is int for each in games.places[:1]) and bool(games.places)
    if not arguments or (counts and all(number(a) is not None or a[:2] == "--" for a in arguments)):
        return False
    if not re.match(r"(?!d[\d%f(])[^\W\d]", arguments[0], re.IGNORECASE):
        return True
    try:
        session.view().find(arguments[0])
    except Error as error:
        # Several words and no number are a misspelt name, which the game can help with.
        misspelt = len(arguments) > 1 and not re.search(r"\d", "".join(arguments))
        return not (misspelt or isinstance(error, Ambiguous))
    return False
