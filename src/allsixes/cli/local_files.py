"""The files that commands name: reading one within a limit, and saving one."""

import codecs
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from allsixes.cli.session import Reply, Session, one_line
from allsixes.cli.syntax import OneWord
from allsixes.cli.words import Usage
from allsixes.errors import OverLimit
from allsixes.games.inputs import Input
from allsixes.messages import Words, msg
from allsixes.names import MAX_PROSE
from allsixes.service.files.atomic_file import fill, new_file
from allsixes.service.files.json_input import BadFile

File = Annotated[OneWord, Input(positional=True)]
Force = Annotated[bool, Input(msg("Replace the file if it exists"))]

_MOST_TEXT = 12 * MAX_PROSE
"""In bytes. A letter can come in several parts, each of several bytes."""


def path_to(file: str) -> Path:
    if not file.strip() or "\0" in file:
        raise Usage(msg("Give the name of a file."))
    return Path(os.path.expanduser(file))  # noqa: PTH111 - Path's can raise


def read_bytes(session: Session, file: str, most: int, too_large: Words) -> bytes:
    """The file "-" is standard input."""
    if file != "-":
        data = _read(session, path_to(file), most, too_large)
    elif session.playing or not sys.stdin:
        raise Usage(msg("Standard input can't be read here. Give the name of a file."))
    else:
        data = sys.stdin.buffer.read(most + 1)
    if len(data) > most:
        raise OverLimit(too_large)
    return data


def _read(session: Session, path: Path, most: int, too_large: Words) -> bytes:
    # Closing it again would drop this program's locks on it.
    if session.library.is_open(str(path.absolute())):
        raise BadFile(msg("{path} is the database in use, or part of it.", path=path))
    try:
        with path.open("rb") as file:
            if path.stat().st_size > most:
                raise OverLimit(too_large)
            return file.read(most + 1)
    except OSError as error:
        raise BadFile(msg("Can't read {path}: {cause}.", path=path, cause=error.strerror)) from None


def read_text(session: Session, file: str) -> str:
    too_long = msg("Text can have {most:,} characters, and that file has more.", most=MAX_PROSE)
    data = read_bytes(session, file, _MOST_TEXT, too_long)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        raise BadFile(msg("The file isn't UTF-8 or UTF-16 text, or is cut off.")) from None
    if not text.strip():
        raise BadFile(msg("The file is empty."))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def save(file: str, force: bool, parts: Iterable[str | bytes]) -> Reply:
    path = path_to(file)
    with new_file(path, replace=force) as draft:
        fill(draft, parts)
    return saved(path)


def saved(path: Path) -> Reply:
    return one_line({"file": str(path.absolute())}, msg("Saved {file}.", file=path))
