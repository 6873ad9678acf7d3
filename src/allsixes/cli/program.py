"""One run: a single command, or after `play` many, from a person or from a pipe."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from allsixes.cli.screen import safe
from allsixes.cli.session import Session
from allsixes.cli.shell import DONE, Shell
from allsixes.cli.words import MAX_LINE, is_comment, is_farewell, split
from allsixes.errors import Error
from allsixes.messages import Words


def run(words: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a file or a pipe would get the code page, which lacks most letters.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    attended = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
    with closing(Session(ask=_ask if attended else None)) as session:
        shell = Shell(session, sys.stdout, sys.stderr)
        status = shell.answer(lambda: words)
        if not session.playing:
            return status
        if not attended or session.usual.json:
            session.ask = None
            return _play_piped(shell)
        # Only a person needs prompt_toolkit, which is slow to import.
        from allsixes.cli.prompt import converse

        try:
            converse(Shell(session, sys.stdout, sys.stdout))
        except Error as error:
            return shell.refuse(error)
        return DONE


def _ask(question: Words) -> str:
    try:
        return input(safe(question))
    except EOFError:
        return ""


def _play_piped(shell: Shell) -> int:
    for line in _lines():
        if is_farewell(line):
            if shell.session.usual.json:
                shell.print_json({"quit": True})
            break
        if not is_comment(line):
            shell.answer(partial(split, line))
    return DONE


def _lines() -> Iterator[str]:
    """Standard input as editors save it: UTF-8 or UTF-16, with any line ending."""
    stream = sys.stdin.buffer if sys.stdin else None
    if not isinstance(stream, io.BufferedReader):
        return
    wide = stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    # A bad byte survives as far as the check on names and text, which refuses its line alone.
    encoding, errors = ("utf-16", "replace") if wide else ("utf-8-sig", "surrogateescape")
    text = io.TextIOWrapper(stream, encoding, errors)
    while line := text.readline(MAX_LINE + 1):
        rest = line
        # Of a line that is too long, only enough is kept to tell that it is, and isn't blank.
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE)
            line += rest.strip() if line.isspace() else ""
        yield line
