"""Splitting a line typed in `play`, and writing names so that they can be typed back."""

import re
import shlex
from collections.abc import Callable, Iterable
from itertools import islice

from allsixes.errors import Error
from allsixes.messages import Message, Words, msg
from allsixes.names import looks

MAX_LINE = 100_000
MAX_WORDS = 2_000
FAREWELLS = ("quit", "exit")
HELP = ("help", "--help", "-h", "?")

_QUOTES = '"\u201c\u201d\u201e'
_WORD = re.compile(rf"(?:[^\s{_QUOTES}]+|[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?)+")
_UNQUOTE = str.maketrans("", "", _QUOTES)


class Usage(Error):
    """The words aren't a command."""

    code = "usage"


def split(line: str) -> list[str]:
    """Double quotes group words. Apostrophes and backslashes are just letters."""
    if len(line) > MAX_LINE:
        raise Usage(msg("A line can have {most:,} characters.", most=MAX_LINE))
    if sum(line.count(quote) for quote in _QUOTES) % 2:
        raise Usage(msg("A double quote is never closed."))
    return few([_dashed(word) for word, _, _ in spans(line)])


def few(words: list[str]) -> list[str]:
    if len(words) > MAX_WORDS:
        raise Usage(
            msg(
                "A command can have {most:,} words. Double quotes make several one.", most=MAX_WORDS
            )
        )
    return words


def spans(line: str) -> list[tuple[str, int, int]]:
    """Each word with its start and end, in a line that may still be being typed."""
    words = islice(_WORD.finditer(line), MAX_WORDS + 1)
    return [(found[0].translate(_UNQUOTE), *found.span()) for found in words]


def before_dashes(words: list[str]) -> list[str]:
    """Those that can be options. A `--` ends them."""
    return words[: words.index("--")] if "--" in words else words


def join_names(
    words: list[str], names: Iterable[str], *, several: bool, stray: Callable[[str], bool]
) -> list[str]:
    """Make one word of the words that spell out a name: the first name, or all with `several`.

    The shortest name wins, unless the word after it would be `stray`.
    """
    known = {looks(name) for name in names} - {""}
    longest = max((name.count(" ") + 1 for name in known), default=1)
    seen = [looks(word) for word in words]
    joined: list[str] = []
    at = 0
    while at < len(words) and (several or not joined):
        sizes = range(1, min(longest, len(words) - at) + 1)
        whole = [n for n in sizes if " ".join(filter(None, seen[at : at + n])) in known] or [1]
        size = next((n for n in whole[:-1] if not stray(words[at + n])), whole[-1])
        joined.append(" ".join(words[at : at + size]))
        at += size
    return joined + words[at:]


def question(label: Words) -> Message:
    return msg("{label}: ", label=label)


def number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"\s*[-+]?\d{1,18}\s*", word) else None


def quote(name: str) -> str:
    # Names match whatever their kind of quote mark, so a double one can be typed as a single.
    plain = re.sub(f"[{_QUOTES}]", "'", name)
    return f'"{plain}"' if " " in plain else plain


def for_shell(name: str) -> str:
    """A hint may be pasted, so nothing in a name may mean anything to the shell."""
    if re.fullmatch(r"[\w.-]+", name):
        return name
    return f'"{name}"' if re.fullmatch(r"[\w .,'-]+", name) else shlex.quote(name)


def _dashed(word: str) -> str:
    """Phones and word processors turn the two hyphens of an option into a dash."""
    return f"--{word[1:]}" if re.fullmatch("[\u2013\u2014][a-z][a-z-]+(=.*)?", word) else word


def is_comment(line: str) -> bool:
    return line.strip()[:1] in ("", "#")


def is_farewell(line: str) -> bool:
    return line.strip().casefold() in FAREWELLS
