"""Completing commands, options and names at the prompt."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from allsixes.campaign.story.shelf import KINDS
from allsixes.cli import menu
from allsixes.cli.manual import QUIT, describe
from allsixes.cli.router import is_game, route
from allsixes.cli.screen import safe
from allsixes.cli.session import Session
from allsixes.cli.syntax import Syntax, flags, is_character, placeholder
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.word_groups import whole_names
from allsixes.cli.words import quote, spans
from allsixes.errors import Error
from allsixes.games.catalog import games
from allsixes.games.inputs import Choice, Input, Parameter
from allsixes.games.switches import spell
from allsixes.messages import msg
from allsixes.names import fold
from allsixes.service.files.adventure_file import ready

_MOST_VALUES = 6


class CommandCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        words = spans(line)
        typed, start, _ = words.pop() if words and words[-1][2] == len(line) else ("", len(line), 0)
        try:
            choices = {c.name: c.detail for c in self._choices([w for w, _, _ in words], typed)}
        except Error:
            return
        for text, about in choices.items():
            if fold(text).startswith(fold(typed)) and (text != typed or event.completion_requested):
                yield Completion(quote(text), start - len(line), safe(text), safe(about))

    def _choices(self, before: list[str], typed: str) -> Iterable[Choice]:
        game = self._session.game_name()
        if before in ([], ["help"]):
            extra = [Choice("help", msg("List the commands.")), Choice("quit", QUIT)]
            ours = {word: each for word, each in menu.ours().items() if menu.suits(each, game)}
            return _named({**ours, **menu.of_game(game)}) + extra
        found = route(self._session, before)
        if len(found.path) == 1 and is_game(found.path[0]):
            return _named(menu.of_game(found.path[0]))
        # A bare `roll` may yet become the game's.
        if game and found.path in (("roll",), ("odds",)) and found.path[0] in menu.of_game(game):
            found = replace(found, path=(game, *found.path))
        if (command := found.command) is None:
            return []
        # The word being typed counts as one, so that a name before it is seen to be whole.
        given = whole_names(self._session, command.syntax(), [*found.arguments, "..."])[:-1]
        return self._next(command, given, typed, ours=found.path[:-1] in ((), (game,)))

    def _next(
        self, command: type[TerminalCommand], given: list[str], typed: str, *, ours: bool
    ) -> Iterable[Choice]:
        syntax = command.syntax()
        filled, values, wanted = _so_far(syntax, given)
        repeated = [each for each in syntax.places[-1:] if each.many]
        if wanted is None and not typed.startswith("-"):
            wanted = next(iter(syntax.places[len(filled) :] or repeated), None)
        if wanted is None:
            unused = ((name, each) for each in syntax.options for name in flags(each))
            return [Choice(n, describe(each)) for n, each in unused if each.many or n not in given]
        if wanted.options or not ours:
            return map(Choice, wanted.options)
        choices = self._values(command, wanted, values, typed)
        return [each for each in choices if not (wanted in repeated and each.name in filled)]

    def _values(
        self,
        command: type[TerminalCommand],
        wanted: Parameter,
        given: Mapping[str, str],
        typed: str,
    ) -> Iterable[Choice]:
        if placeholder(wanted) == "GAME":
            return [Choice(game.name, game.title) for game in games().values()]
        if placeholder(wanted) == "CAMPAIGN":
            return [Choice(each.name, each.game) for each in self._session.library.campaigns()]
        if placeholder(wanted) == "ADVENTURE":
            return [Choice(each.name, each.game.title) for each in ready().values()]
        view = self._session.view()
        if placeholder(wanted) == "PAGE" and not wanted.input.choices:
            return [Choice(p.title, KINDS[p.kind]) for p in view.campaign.story.pages.values()]
        if placeholder(wanted) == "KEY=VALUE":
            return [
                Choice(f"{switch.name}={spell(value)}")
                for switch in view.campaign.game.switches
                for value in switch.choices[:_MOST_VALUES]
            ]
        name, *terms = typed.split(":")
        if ":" in placeholder(wanted) and 0 < len(terms) <= len(command.after_colons):
            term = replace(wanted, input=Input(choices=command.after_colons[len(terms) - 1]))
            found = view.choices(command.base, term, view.find(name))
            return [Choice(f"{typed.rpartition(':')[0]}:{c.name}", c.detail) for c in found]
        characters = (each for each in command.parameters().values() if is_character(each))
        about = next((each.name for each in characters if not each.many), "")
        whose = None if is_character(wanted) else given.get(wanted.input.of or about)
        return view.choices(command.base, wanted, view.find(whose) if whose else None)


def _named(commands: menu.Commands) -> list[Choice]:
    return [Choice(word, each.about) for word, each in commands.items() if not each.takes_over]


def _so_far(syntax: Syntax, words: list[str]) -> tuple[list[str], dict[str, str], Parameter | None]:
    """The words with no flag, each field's word, and the option that still wants its value."""
    filled, values, wanted = [], {}, None
    for word in words:
        if wanted:
            values[wanted.name], wanted = word, None
        elif not word.startswith("--"):
            filled.append(word)
        elif word in syntax.flags and syntax.flags[word].type is not bool:
            wanted = syntax.flags[word]
    placed = {place.name: word for place, word in zip(syntax.places, filled, strict=False)}
    return filled, placed | values, wanted
