"""The start of an evening: a first campaign and character, or where things were left."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from prompt_toolkit import prompt

from allsixes.campaign.view import View
from allsixes.cli.commands.campaigns import start, start_ready
from allsixes.cli.entries import draw_pause, draw_pending, what_to_type, write_entry
from allsixes.cli.game_part import hook
from allsixes.cli.screen import safe
from allsixes.cli.sender import send
from allsixes.cli.session import Ask, Reply, Session
from allsixes.cli.shell import Shell
from allsixes.cli.syntax import is_character, label, path_of, spelled, typeable
from allsixes.cli.words import question
from allsixes.errors import Error, GameMissing
from allsixes.games.cast import Member
from allsixes.games.catalog import choices, find_game
from allsixes.games.command import Command
from allsixes.games.game import Game
from allsixes.games.switches import Value
from allsixes.messages import Words, msg, together
from allsixes.service.files.adventure_file import Ready, ready

T = TypeVar("T")

_RECAP = 3
_MOST_TO_TRY = 3
_FIRST_NAME = msg("First Night")


def ask(words: Words) -> str:
    return prompt(safe(words)).strip()


def greet(shell: Shell) -> None:
    """Ctrl-C at any question skips to the prompt."""
    session, screen = shell.session, shell.screen
    screen.line(("⚅ ⚅ ⚅  " if screen.fancy else "", "yellow"), (msg("All Sixes"), "bold"))
    try:
        if session.table_if_any():
            _recap(shell)
        elif session.library.campaigns():
            screen.line(session.way_in())
        else:
            _first_use(shell)
    except GameMissing as error:
        shell.refuse(error)


def _recap(shell: Shell) -> None:
    screen, table = shell.screen, shell.session.table()
    view, name, game = table.view(), table.name, table.game.title
    if cast := together(member.name for member in view.campaign.cast.on_stage):
        screen.line(
            msg("{name} ({game}), with {cast}.", name=name, game=game, cast=cast), bold=name
        )
    else:
        screen.line(msg("{name} ({game}).", name=name, game=game), bold=name)
    screen.line()
    screen.line((msg("Where you left off"), "underline"))
    for entry in table.log(view, _RECAP):
        write_entry(screen, view, entry)
    draw_pending(screen, shell.session, view, [each for each in view.pending if not each.quiet])
    draw_pause(screen, shell.session, view)


def _first_use(shell: Shell) -> None:
    session, screen = shell.session, shell.screen
    screen.line(msg("Let's set up your first campaign. Everything is saved as you go."))
    screen.line()
    screen.columns((str(n), (g.title, "bold"), g.pitch) for n, (g, _) in enumerate(choices(), 1))
    adventures = {str(n): each for n, each in enumerate(ready().values(), len(choices()) + 1)}
    if adventures:
        screen.line(msg("Or an adventure that is ready to play:"))
        screen.columns((n, (a.name, "bold"), a.game.title) for n, a in adventures.items())
    chosen = _ask_for(shell, msg("Which game? [1] "), lambda n: adventures.get(n) or _game(n))
    if isinstance(chosen, Ready):
        start_ready(session, chosen.key).draw(screen)
        return
    game, rules = chosen
    _ask_for(
        shell,
        msg("Campaign name? [{name}] ", name=_FIRST_NAME),
        lambda name: start(session, name or str(_FIRST_NAME), game.name, rules),
    ).draw(screen)
    if create := game.create:
        screen.line()
        screen.line(msg("Now a character. An empty answer finishes."))
        while made := _until_right(shell, lambda: _character(shell, create)):
            made.draw(screen)
            screen.line()
            screen.line(msg("Another? An empty answer starts play."))
    screen.line()
    screen.line((msg("Things to try"), "bold"))
    screen.columns(((command, "cyan"), about) for command, about in _things_to_try(session))


def _until_right(shell: Shell, attempt: Callable[[], T]) -> T:
    while True:
        try:
            return attempt()
        except Error as error:
            shell.refuse(error)


def _ask_for(shell: Shell, words: Words, read: Callable[[str], T]) -> T:
    return _until_right(shell, lambda: read(ask(words)))


def _game(answer: str) -> tuple[Game[Any], dict[str, Value]]:
    by_number = {str(n): choice for n, choice in enumerate(choices(), 1)}
    return by_number.get(answer or "1") or (find_game(answer), {})


def _character(shell: Shell, create: type[Command]) -> Reply | None:
    view = shell.session.view()
    interview = hook(view, "interview", partial(_interview, create))
    fields = interview(view, lambda about, read: _ask_for(shell, question(about), read))
    return send(shell.session, create, fields) if fields else None


def _interview(create: type[Command], view: View, ask: Ask) -> dict[str, Any] | None:
    """For each field that is required or has no flag."""
    fields: dict[str, Any] = {}
    for each in filter(typeable, create.parameters().values()):
        if each.required or each.input.positional:
            if answer := ask(each.input.help or label(each), str):
                fields[each.name] = answer.split(",") if each.many else answer
            elif not fields:
                return None
    return fields


def _things_to_try(session: Session) -> list[tuple[str, Words]]:
    view = session.view()
    game, rows = view.campaign.game, []
    if first := next(iter(view.campaign.cast), None):
        rows = hook(view, "things_to_try", partial(_first_commands, session))(view, first)
        rows += [("sheet", msg("everyone's sheets")), ("undo", msg("take the last thing back"))]
    elif game.create:
        word = session.typed(path_of(game.create))
        rows = [(" ".join(("help", word)), msg("how to make a character"))]
    return [*rows, ("help", msg("every command"))]


def _first_commands(session: Session, view: View, member: Member) -> list[tuple[str, Words]]:
    """Those that a player sends for a character, and the game's odds."""
    game, rows = view.campaign.game, []
    for command in (each for each in game.commands if each.for_players and each.in_terminal):
        parameters = command.parameters().values()
        if any(map(is_character, parameters)):
            asks = [each.name for each in parameters if each.required and not is_character(each)]
            rows.append((what_to_type(session, command, member.name, asks), command.about))
    del rows[_MOST_TO_TRY:]
    if odds := game.odds:
        needed = (spelled(each) for each in odds.parameters().values() if each.required)
        rows.append((" ".join(("odds", *needed)), odds.about))
    return rows
