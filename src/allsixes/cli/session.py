"""What a command can reach: the database, the current campaign, and the person at the keys."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER, View
from allsixes.cli.screen import Part, Screen
from allsixes.cli.words import Usage, for_shell, quote
from allsixes.dice import Dice, MoreFaces, SystemDice, read_faces, source
from allsixes.dice.sources import RewindableDice
from allsixes.errors import Error, GameMissing, NotFound
from allsixes.games import catalog
from allsixes.games.game import Game
from allsixes.messages import Message, Words, either, joined, msg
from allsixes.names import MAX_NAME, fold

if TYPE_CHECKING:
    from allsixes.service.library import Library
    from allsixes.service.table import Table

T = TypeVar("T")


class Ask(Protocol):
    def __call__(self, about: Words, read: Callable[[str], T], /) -> T:
        """Asks a person, and again for as long as `read` refuses the answer."""


@dataclass(frozen=True)
class Reply:
    """A command's answer, for programs and for people."""

    data: dict[str, Any] | None = None
    draw: Callable[[Screen], None] = lambda screen: None


def one_line(data: dict[str, Any], *parts: Part, bold: str = "") -> Reply:
    return Reply(data, lambda screen: screen.line(*parts, bold=bold))


@dataclass(frozen=True)
class Settings:
    """What the common options set."""

    db: str | None = None
    campaign: str | None = None
    json: bool = False
    seed: int | None = None


@dataclass
class Session:
    usual: Settings = field(default_factory=Settings)
    dice: Dice = field(default_factory=SystemDice)
    playing: bool = False
    ask: Callable[[Words], str] | None = None
    """Puts a question to a person. A script has nobody to ask."""
    sent: set[int] = field(default_factory=set)
    """The entries written from here since the prompt last looked for news."""
    current: str | None = None
    """The id of its own campaign, once it has one."""
    _library: "Library | None" = None

    def __post_init__(self) -> None:
        self.chosen = self.usual
        """For the command that is running."""

    def choose(self, *, as_json: bool = False, **given: Any) -> None:
        given = {name: value for name, value in given.items() if value is not None}
        if self.playing and given.get("db", self.usual.db) != self.usual.db:
            raise Usage(msg("play keeps to one database. Start another play for another."))
        self.chosen = replace(self.chosen, json=self.chosen.json or as_json, **given)

    def require_one_format(self, *, csv: bool) -> None:
        if csv and self.chosen.json:
            raise Usage(msg("Choose --csv or --json."))

    @property
    def library(self) -> "Library":
        if self._library is None:
            # The database libraries are slow to import, and a free roll needs none of them.
            from allsixes.service.library import Library

            self._library = Library(self.chosen.db)
        return self._library

    def has_database(self) -> bool:
        from allsixes.service.library import Library

        return self._library is not None or Library.exists(self.chosen.db)

    def close(self) -> None:
        if self._library:
            self._library.close()

    def table(self) -> "Table":
        if table := self.table_if_any():
            return table
        raise NotFound(joined([msg("There is no current campaign."), self.way_in()]))

    def use(self, table: "Table") -> None:
        """Make it the current campaign, here and for later runs."""
        self.library.make_current(table)
        self.current, self.chosen = table.id, replace(self.chosen, campaign=None)

    def way_in(self) -> Message:
        """How to come by a current campaign."""
        if self._library and (listed := self._library.campaigns()):
            names, use = either(each.name for each in listed), f"{self.prefix}use NAME"
            return msg("Choose {campaigns} with: {command}", campaigns=names, command=use)
        new = f"{self.prefix}new NAME --game {first_game()}"
        return msg("Start one with: {command}", command=new)

    def table_if_any(self) -> "Table | None":
        if self.chosen.campaign is not None:
            return self.library.open(self.chosen.campaign)
        if self.current is None and self.has_database():
            self.current = self.library.current()
        return self.library.table(self.current) if self.current else None

    def game_name(self) -> str | None:
        # The command itself will say what is wrong, if it needs the campaign.
        with suppress(Error):
            if table := self.table_if_any():
                return table.game.name
        return None

    def view(self) -> View:
        return self.table().view()

    def shown(self, *, secrets: bool) -> View:
        """The view behind something that may be handed to players."""
        return self.table().view(GM.id if secrets else ONLOOKER.id)

    def state_of(self, game: Game[T]) -> T:
        return self.view().campaign.state_of(game)

    def empty_table(self, game: Game[T], rules: Sequence[tuple[str, str]]) -> T:
        """Under the current campaign's house rules if it plays this game, with these on top."""
        return game.empty_under(self.house_rules(game), dict(rules))

    def house_rules(self, game: Game[Any]) -> Mapping[str, object]:
        with suppress(GameMissing):
            if (table := self.table_if_any()) and table.game.name == game.name:
                return table.view().campaign.rules
        return {}

    def names(self) -> list[str]:
        return [member.name for member in self.view().campaign.cast]

    def split_names(self, several: Sequence[str]) -> Iterator[list[str]]:
        """Each NAME:THING in its parts. A character's own name may have a colon in it."""
        colons = any(":" in typed for typed in several)
        names = {name for name in map(fold, self.names()) if ":" in name} if colons else set()
        sizes = sorted({name.count(":") + 1 for name in names}, reverse=True)
        for typed in several:
            parts = typed.split(":", MAX_NAME + 2)
            size = next((n for n in sizes if fold(":".join(parts[:n])) in names), 1)
            yield [":".join(parts[:size]), *parts[size:]]

    @property
    def prefix(self) -> str:
        """What starts a hint. One that is pasted must reach the campaign that it is about."""
        program = "" if self.playing else "allsixes "
        if self.chosen.campaign is None:
            return program
        return f"{program}--campaign {self.quoted(self.chosen.campaign)} "

    def quoted(self, name: str) -> str:
        return quote(name) if self.playing else for_shell(name)

    def typed(self, path: Sequence[str]) -> str:
        """What is typed for a command."""
        return self.prefix + (path[-1] if self.playing else " ".join(path))

    def see(self, words: str) -> Message:
        return msg("See: {command}", command=self.prefix + words)

    def throwing(self, attempt: Callable[[dict[str, Any], Dice], T], fields: dict[str, Any]) -> T:
        """Run something that throws dice, asking a person for the faces that they left out."""
        dice = RewindableDice(self.dice if self.chosen.seed is None else source(self.chosen.seed))
        while True:
            try:
                return attempt(fields, dice)
            except MoreFaces as short:
                more = self.ask(short.question) if self.ask and short.field in fields else ""
                if not read_faces(more):
                    raise
                fields = {**fields, short.field: f"{fields[short.field]},{more}"}
                dice.rewind()


def first_game() -> str:
    """For examples."""
    return next(iter(catalog.games()), "GAME")
