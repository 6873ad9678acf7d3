"""A JSON file to import, and the limits that it is held to."""

import json
import re
from itertools import chain
from pathlib import Path
from typing import Any, NoReturn

from allsixes.errors import Invalid, OverLimit, TooNew
from allsixes.messages import Words, msg, quoted
from allsixes.store import open_files

MAX_BYTES = 200 * 1024 * 1024
MAX_NESTING = 32
MAX_VALUES = 2_000_000
"""In a file of characters, or in one entry of an export. The largest free roll has 1,500,000."""
MAX_GROUPS = 250_000
"""How many of those may be lists or objects."""
SQLITE_HEADER = b"SQLite format 3\0"

_BROKEN = re.compile("[\0\ud800-\udfff]")


class BadFile(Invalid):
    code = "bad_file"


class NewerFile(BadFile):
    code = TooNew.code


def _not_a_number(word: str) -> NoReturn:
    raise BadFile(msg("The file has {word} where a number should be.", word=word))


DECODER = json.JSONDecoder(parse_constant=_not_a_number)


def read_file(path: Path) -> bytes:
    if open_files.database_of(path):
        raise BadFile(
            msg("{path} is the database in use, or part of it, not an export.", path=path)
        )
    try:
        with path.open("rb") as file:
            require_size(path.stat().st_size)
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadFile(msg("Can't read {path}: {cause}.", path=path, cause=error.strerror)) from None
    require_size(len(data))
    return data


def require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OverLimit(
            msg("A file to import can be at most {most} MB.", most=MAX_BYTES // 1024**2)
        )


def parse(data: bytes) -> Any:
    """Whoever recognises the file must `measure` each part of it before reading that part."""
    if data.startswith(SQLITE_HEADER):
        raise BadFile(msg("That is a database, not an export. Open it with --db."))
    try:
        return json.loads(data, parse_constant=_not_a_number)
    except UnicodeDecodeError:
        raise BadFile(msg("The file isn't UTF-8 or UTF-16 text, or is cut off.")) from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise BadFile(msg("The file is empty.")) from None
        raise broken_at(error.lineno, error.colno) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise BadFile(msg("The file has a number that is far too long.")) from None


def broken_at(line: int, column: int) -> BadFile:
    return BadFile(
        msg(
            "The file isn't JSON, or is cut off or broken at line {line}, column {column}.",
            line=line,
            column=column,
        )
    )


def measure(part: object) -> str:
    """Holds it to the limits, counting each level before going through it. Gives all its text."""
    level: list[Any] = [part]
    texts: list[str] = []
    values = groups = 0
    for _ in range(MAX_NESTING + 1):
        inner = [each for each in level if type(each) in (list, dict)]
        groups += len(inner)
        if groups > MAX_GROUPS or (values := values + sum(map(len, inner))) > MAX_VALUES:
            raise OverLimit(
                msg(
                    "A file of characters, or one entry of an export, can hold {values:,} values "
                    "in {groups:,} lists and objects.",
                    values=MAX_VALUES,
                    groups=MAX_GROUPS,
                )
            )
        texts += [each for each in level if type(each) is str]
        if not inner:
            return "".join(texts)
        level = list(chain(*inner, *(each.values() for each in inner if type(each) is dict)))
    raise _too_deep()


def require_sound(part: object) -> None:
    """For our own files, which never hold broken text."""
    if is_broken(measure(part)):
        raise BadFile(msg("The file has text with a null or broken character in it."))


def is_broken(text: str) -> bool:
    return _BROKEN.search(text) is not None


def unbroken(text: str) -> str:
    return _BROKEN.sub("\ufffd", text)


def require_no_repeats(data: bytes | str) -> None:
    """This reads the file again, and slowly, so it comes after every other check."""
    try:
        json.loads(data, object_pairs_hook=refuse_repeats)
    except RecursionError:
        raise _too_deep() from None


def whole(value: object, what: Words) -> int:
    """Spreadsheets and form fields turn 3 into "3" or 3.0."""
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,18}(\.0*)?\s*", value):
        return int(value.partition(".")[0])
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    if value is None:
        raise BadFile(msg("{what} is missing.", what=what))
    shown = value if isinstance(value, str) else json.dumps(value)
    raise BadFile(
        msg(
            "{what} should be a whole number, not {value}.",
            what=what,
            value=quoted(unbroken(shown)),
        )
    )


def refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    seen: set[str] = set()
    for key, _ in pairs:
        if key in seen:
            raise BadFile(
                msg("The file gives {key} twice in one place.", key=quoted(unbroken(key)))
            )
        seen.add(key)


def _too_deep() -> OverLimit:
    return OverLimit(msg("The file nests more than {most} levels deep.", most=MAX_NESTING))
