"""The prompt that a person plays at."""

import asyncio
import os
import signal
import sys
import textwrap
from contextlib import suppress
from functools import partial
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from allsixes.cli import manual, welcome
from allsixes.cli.completer import CommandCompleter
from allsixes.cli.entries import pause_note, write_entry
from allsixes.cli.keys import bindings
from allsixes.cli.router import route
from allsixes.cli.screen import safe
from allsixes.cli.session import Session
from allsixes.cli.shell import INTERRUPTED, Shell, locate, parse
from allsixes.cli.words import is_comment, is_farewell, spans, split
from allsixes.errors import Error
from allsixes.games.command import Command
from allsixes.messages import Words, joined, msg, together

_MOST_NEWS = 20
_LOOK_EVERY = 0.5
_LONGEST_NAME = 24
_PLAIN = {"bottom-toolbar": "noreverse"}
# untranslated: styles
_FANCY = {**_PLAIN, "name": "bold ansicyan", "odds": "bold ansiyellow", "hint": "ansibrightblack"}


class Prompt:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._session = shell.session
        self._seen: tuple[str, int] | None = None
        self._status: Words = ""
        self._previewed = ("", "")
        self._keys: PromptSession[str] = PromptSession(
            history=_history(self._session),
            completer=CommandCompleter(self._session),
            key_bindings=bindings(),
            style=Style.from_dict(_FANCY if shell.screen.fancy else _PLAIN),
            color_depth=None if shell.screen.fancy else ColorDepth.DEPTH_1_BIT,
            bottom_toolbar=self._toolbar,
            reserve_space_for_menu=5,
        )

    def read(self) -> str:
        name = self._catch_up()
        self._previewed = ("", "")
        self._shell.screen.line()
        return self._keys.prompt([("class:name", f"{safe(name)}> ")], pre_run=self._start_watch)

    def _start_watch(self) -> None:
        self._keys.app.create_background_task(self._watch())

    async def _watch(self) -> None:
        """News goes above the line that is being typed. The next prompt reports any trouble."""
        with suppress(Error):
            while self._seen:
                await asyncio.sleep(_LOOK_EVERY)
                if self._session.view().number != self._seen[1]:
                    await run_in_terminal(self._catch_up)

    def answer(self, line: str) -> None:
        self._catch_up()
        self._shell.answer(partial(split, line))

    def _catch_up(self) -> str:
        """Show what others have written meanwhile. Returns the name for the prompt."""
        self._status = msg("Tab completes. help lists the commands, quit leaves.")
        try:
            table = self._session.table_if_any()
            if table is None:
                return "allsixes"
            view = table.view()
            if self._seen and self._seen[0] == table.id:
                for entry in table.log(view, _MOST_NEWS, after=self._seen[1]):
                    if entry.number not in self._session.sent:
                        write_entry(self._shell.screen, view, entry)
        except Error as error:
            self._status = str(error)
            return "allsixes"
        self._seen = table.id, view.number
        self._session.sent.clear()
        cast = view.campaign.cast
        if names := dict.fromkeys(cast[p.character].name for p in view.pending if not p.quiet):
            self._status = msg("Something waits for {names}. See: waiting", names=together(names))
        self._status = pause_note(self._session, view) or self._status
        name = table.name
        return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}..."

    def _toolbar(self) -> StyleAndTextTuples:
        line = self._keys.default_buffer.text
        if line != self._previewed[0]:
            self._previewed = line, preview(self._session, line)
        odds = self._previewed[1]
        rows = safe(odds or _example(self._session, line) or self._status).split("\n")
        width = max(self._shell.screen.width - 1, 1)
        text = "\n".join(textwrap.fill(row, width) for row in rows)
        return [("class:odds" if odds else "class:hint", text)]


def converse(shell: Shell) -> None:
    session = shell.session
    session.ask = welcome.ask
    # Here Ctrl-C only drops the line, so a request to stop can't pass for it.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(INTERRUPTED))
    with suppress(EOFError, KeyboardInterrupt):
        welcome.greet(shell)
    prompt = Prompt(shell)
    while True:
        try:
            for line in prompt.read().splitlines():
                if is_farewell(line):
                    raise EOFError
                if not is_comment(line):
                    prompt.answer(line)
        except KeyboardInterrupt:
            continue
        except EOFError:
            shell.screen.line((msg("Everything is saved. Until next time."), "dim"))
            return


def preview(session: Session, line: str) -> str:
    """The odds of the roll that is being typed."""
    try:
        found = locate(session, split(line))
        if not (found.command and found.command.base.has_forecast()):
            return ""
        typed = parse(session, found)
        command = typed.base.read(typed.fields(session))
        assert isinstance(command, Command)
        forecasts = session.view().forecast(command)
    except Error:
        return ""  # It is half typed.
    finally:
        session.chosen = session.usual
    chances = "   ".join(f"{each.name}: {each.text}" for each in forecasts)
    warning = next((each.warning for each in forecasts if each.warning), "")
    return str(joined([chances, warning], "\n"))


def _example(session: Session, line: str) -> Words:
    """How the command that is being typed goes on."""
    if " " not in line.lstrip():
        return ""
    found = route(session, [word for word, _, _ in spans(line)])
    if found.command is None:
        return ""
    if examples := manual.examples(found.command):
        return msg("For example: {example}", example=f"{found.path[-1]} {examples[0]}")
    return manual.synopsis(found.path[-1], found.command)


def _history(session: Session) -> History:
    if session.library.database.path is None:
        return InMemoryHistory()
    path = Path(f"{session.library.database.path}.history")
    writable = os.access(path if path.exists() else path.parent, os.W_OK)
    usable = writable and not session.library.is_open(str(path))
    return FileHistory(path) if usable else InMemoryHistory()
