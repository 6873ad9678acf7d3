"""Running one command, and printing its answer or its refusal."""

import json
from collections.abc import Callable
from typing import TextIO

from allsixes import __version__
from allsixes.cli import manual
from allsixes.cli.router import VALUED, Route, require, require_game, route, value_in
from allsixes.cli.screen import BAD, Screen, styled
from allsixes.cli.session import Reply, Session, one_line
from allsixes.cli.syntax import Misshapen, needs_value
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.word_groups import whole_names, whole_values
from allsixes.cli.words import HELP, Usage, before_dashes, few
from allsixes.errors import Error
from allsixes.messages import joined, msg, speaking
from allsixes.notation import Mistake

DONE, REFUSED, BAD_USAGE, INTERRUPTED = 0, 1, 2, 130
_CONTEXT = 35


class Shell:
    def __init__(self, session: Session, out: TextIO, errors: TextIO) -> None:
        self.session = session
        self.screen = Screen(out)
        self._out = out
        self._errors = Screen(errors)

    def answer(self, read: Callable[[], list[str]]) -> int:
        """`read` gives the command's words, or refuses them. Returns the exit status."""
        session, command = self.session, None
        try:
            words = read()
            # Bad usage is answered in JSON too, though parsing never reached the option.
            session.choose(as_json="--json" in before_dashes(words))
            found = locate(session, few(words))
            if (reply := _about_us(session, found)) is None:
                command = parse(session, found)
                reply = command.run(session)
            if not session.chosen.json:
                reply.draw(self.screen)
            elif reply.data is not None:
                self.print_json(reply.data)
            return DONE
        except Error as error:
            with speaking(fields=command.field_names(error) if command is not None else None):
                return self.refuse(error)
        finally:
            session.chosen = session.usual
            self.screen.flush()

    def refuse(self, error: Error) -> int:
        place = error if isinstance(error, Mistake) else None
        if self.session.chosen.json:
            position = {"position": place.position + 1} if place else {}
            self.print_json({"error": str(error), "code": error.code, **position})
        else:
            if place:
                before = place.text[max(place.position - _CONTEXT, 0) : place.position]
                shown = before + place.text[place.position : place.position + _CONTEXT]
                self._errors.line(shown.replace("\n", " "), indent=2)
                self._errors.line(" " * styled(before).cell_len, ("^", BAD), indent=2)
            self._errors.line((str(error), "red"))
            self._errors.flush()
        return BAD_USAGE if isinstance(error, Usage) else REFUSED

    def print_json(self, data: object) -> None:
        self._out.write(json.dumps(data, default=str) + "\n")
        self._out.flush()


def locate(session: Session, words: list[str]) -> Route:
    # Which game is meant, and whose names, can hang on options that are yet to be parsed.
    if session.playing and (campaign := value_in(words, "--campaign")):
        session.choose(campaign=campaign)
    return route(session, words)


def parse(session: Session, found: Route) -> TerminalCommand:
    """The common options go to the session."""
    words = found.arguments
    if found.command is None and not found.path[1:] and (words or session.playing):
        if not session.playing:
            session.choose(db=value_in(words, "--db"), campaign=value_in(words, "--campaign"))
        require_game(session, found.path[0])
    command = require(session, found.path)
    syntax = command.syntax()
    if session.playing:
        words = whole_values(syntax, whole_names(session, syntax, words), command.runs_on)
    try:
        fields, common = syntax.read(words)
    except Usage as error:
        advice = session.see(" ".join(("help", *found.path)))
        if isinstance(error, Misshapen) and command.examples:
            example = f"{session.typed(found.path)} {manual.examples(command)[0]}"
            advice = msg("For example: {example}", example=example)
        raise Usage(joined([error.message, advice])) from None
    session.choose(**common)
    return command.model_construct(**fields)


def _about_us(session: Session, found: Route) -> Reply | None:
    """The help or the version, if that is what the words ask for."""
    if found.path == ("--version",):
        return one_line({"version": __version__}, f"allsixes {__version__}")
    if found.path and found.path[0] in HELP and not found.path[1:]:
        return manual.help_on(session, route(session, found.arguments).path)
    if not found.path and found.arguments and found.arguments[-1] in VALUED:
        raise needs_value(found.arguments[-1])
    if "--help" in before_dashes(found.arguments) or found.arguments == ["-h"] or not found.path:
        return manual.help_on(session, found.path)
    return None
