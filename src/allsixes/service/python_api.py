"""A campaign from Python, acting as the GM. This is public: see docs/python.md."""

import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, Self

from allsixes.campaign import reports
from allsixes.campaign.registry import read_command
from allsixes.campaign.settings import start
from allsixes.dice import Dice, source
from allsixes.errors import Illegal, Invalid, NotFound
from allsixes.games.arguments import whole, word
from allsixes.games.catalog import find_game
from allsixes.games.command import Command
from allsixes.intake import MOST_KEYS, take
from allsixes.matching import named
from allsixes.messages import msg, quoted, shown
from allsixes.service.library import Library
from allsixes.service.pictures import add_picture, picture_for
from allsixes.service.search import search
from allsixes.service.table import Table
from allsixes.store.location import locate


class OpenCampaign:
    """Answers are the dictionaries that `--json` prints."""

    def __init__(self, library: Library, table: Table, dice: Dice) -> None:
        self._library = library
        self._table = table
        self._dice = dice

    def send(self, command: str, /, **fields: Any) -> dict[str, Any]:
        entry, view = self._table.send(_read(command, fields), dice=self._dice)
        return reports.of_entry(view, entry)

    def odds(self, command: str, /, **fields: Any) -> list[dict[str, Any]]:
        read = _read(command, fields)
        if not read.has_forecast():
            raise NotFound(msg("The command {name} has no odds.", name=quoted(command)))
        return reports.of_odds(self._table.view(), read)

    def sheet(self, character: str | int) -> dict[str, Any]:
        if not isinstance(character, str | int):
            raise Invalid(
                msg("A character is a name or an id, not {value}.", value=shown(character))
            )
        view = self._table.view()
        return reports.of_sheet(view, view.find(take(character, "character")))

    def sheets(self) -> list[dict[str, Any]]:
        view = self._table.view()
        return [reports.of_sheet(view, member) for member in view.campaign.cast]

    def waiting(self) -> list[dict[str, Any]]:
        return reports.of_waiting(self._table.view())

    def log(self, last: int | None = None) -> list[dict[str, Any]]:
        if not isinstance(last, int | None):
            raise Invalid(
                msg("A count of entries is a whole number, not {value}.", value=shown(last))
            )
        view = self._table.view()
        entries = self._table.log(view, view.number if last is None else max(last, 0))
        return [reports.of_entry(view, entry) for entry in entries]

    def story(self) -> dict[str, Any]:
        return reports.of_story(self._table.view())

    def search(self, words: str, before: int | None = None) -> dict[str, Any]:
        view, before = self._table.view(), None if before is None else whole(before, "before")
        return search(self._table, view, word(words, "words"), before).report(view)

    def add_picture(self, data: bytes, /, **fields: Any) -> dict[str, Any]:
        if not isinstance(data, bytes):
            raise Invalid(msg("A picture is a file's bytes, not {value}.", value=shown(data)))
        entry, view = add_picture(self._table, self._table.view(), data, fields)
        return reports.of_entry(view, entry)

    def picture(self, digest: str) -> bytes:
        return picture_for(self._table, self._table.view(), word(digest, "digest")).data

    def close(self) -> None:
        self._library.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_campaign(
    name: str | None = None,
    *,
    db: str | os.PathLike[str] | None = None,
    game: str | None = None,
    rules: Mapping[str, object] | None = None,
    seed: int | None = None,
) -> OpenCampaign:
    """Open a campaign by name, or the current one. With `game`, start it if it is new."""
    _check_types(name, game, rules)
    # Opening a database makes its file, so whatever can be refused is refused first.
    dice = source(seed)
    if name is not None and game is not None:
        start(name, find_game(game), rules or {})
    elif game is not None or rules:
        raise Invalid(msg("To start a campaign, give both its name and its game."))
    elif not Library.exists(db):
        raise NotFound(
            msg(
                "There is no database at {place}. To start a campaign, give its game.",
                place=locate(db),
            )
        )
    library = Library(db)
    try:
        return OpenCampaign(library, _table(library, name, game, rules or {}), dice)
    except BaseException:
        library.close()
        raise


def _table(
    library: Library, name: str | None, game: str | None, rules: Mapping[str, object]
) -> Table:
    if name is None:
        if current := library.current():
            return library.table(current)
        raise NotFound(msg("There is no current campaign. Give a name."))
    if game is None:
        return library.open(name)
    if not named(name, library.campaigns()):
        # Another process may start it first, and then this one opens it.
        with suppress(Illegal):
            return library.create(name, game, rules)
    table = library.open(name)
    if table.game is not find_game(game):
        raise Illegal(
            msg("{campaign} is a campaign of {game}.", campaign=table.name, game=table.game.title)
        )
    return table


def _read(command: object, fields: Mapping[str, Any]) -> Command:
    if not isinstance(command, str):
        raise Invalid(msg("A command's name is text, not {value}.", value=shown(command)))
    return read_command(command, fields)


def _check_types(name: object, game: object, rules: object) -> None:
    if not isinstance(name, str | None):
        raise Invalid(msg("A campaign's name is text, not {value}.", value=shown(name)))
    if not isinstance(game, str | None):
        raise Invalid(msg("A game's name is text, not {value}.", value=shown(game)))
    if not isinstance(rules, Mapping | None):
        raise Invalid(msg("A set of house rules is a dictionary, not {value}.", value=shown(rules)))
    for switch in islice(rules or (), MOST_KEYS):
        if not isinstance(switch, str):
            raise Invalid(msg("A house rule's name is text, not {value}.", value=shown(switch)))
