"""An NPC as a GM types it in one line: a name, then words that may each have a number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from allsixes.errors import Invalid, OverLimit
from allsixes.games.fields import MAX_LISTED
from allsixes.messages import MOST_DIGITS, language, msg, quoted
from allsixes.names import new_name

MINUSES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\uff0d", "-"))
"""Phones and word processors turn a typed minus into one of these."""

# Each is one letter for one, so a place in the plain text is the same place in what was typed.
_PLAIN = MINUSES | str.maketrans("\uff1a\uff0c\uff1b\uff0b\uff1d\u3001", ":,;+=,")
_BETWEEN = re.compile("[,;\n]")
_AFTER_NAME = (
    # In "Rat, bite: 3" the colon is the number's.
    re.compile(r"(?s)(?P<name>[^,;\n]*?):(?P<rest>.*)"),
    re.compile(r"(?s)(?P<name>.*?):(?! *[-+]? *\d+ *(?:[,;\n]|$))(?P<rest>.*)"),
    re.compile(r"(?s)(?P<name>[^,;\n]*?) -+ (?!\d+ *(?:[,;\n]|$))(?P<rest>.*)"),
    re.compile(r"(?P<name>[^,;(]*)\((?=.*[\d,])(?P<rest>.*[^\W\d].*)\)\.?"),
)
_NUMBER = re.compile(
    r"(?:^| ?[=:(] ?| |(?=\+)|(?=-\d+$))(?P<sign>[-+]?) ?"
    r"[x\u00d7]?(?P<digits>\d+)(?:d6?)?\)?(?= |$)"
)
_RUN_ON = re.compile(r"(?<=[^\W\d]{2})(?P<sign>)(?P<digits>\d)$")
_FRACTION = re.compile(r"\d[./]\d+$")


@dataclass(frozen=True)
class Item:
    name: str
    number: int | None = None


def read_npc(line: str) -> tuple[str, list[Item]]:
    name, listed = _name_and_rest("\n".join(" ".join(each.split()) for each in line.split("\n")))
    if not name.strip():
        raise Invalid(msg("The line needs to start with the NPC's name."), fields=["line"])
    items = [item for part in listed for item in _items(part)]
    if len(items) > MAX_LISTED:
        raise OverLimit(msg("An NPC's line can list {most} things.", most=MAX_LISTED))
    return new_name(name), items


def _name_and_rest(line: str) -> tuple[str, list[str]]:
    for pattern in _AFTER_NAME:
        if found := pattern.fullmatch(line.translate(_PLAIN)):
            return line[: found.end("name")], _parts(line[slice(*found.span("rest"))])
    first, *rest = _parts(line) or [""]
    number = _NUMBER.search(first.translate(_PLAIN))
    name, _, word = first[: number.start() if number else 0].rpartition(" ")
    if not (number and word):
        return first, rest
    bare, after = number[0].strip().isdecimal(), first[number.end() :]
    # "Wolf bite 3" has a number for its last word, but "Town Guard 2" is only a name.
    titled = word[:1].isupper() and not any(part[:2].istitle() for part in rest)
    if bare and after and not after[-1].isdecimal():
        end = number.start()  # "Wolf 3 bite"
    elif (bare and titled) or not name:
        end = number.end()
    else:
        end = len(name)
    return first[:end], [*_parts(first[end:]), *rest]


def _parts(text: str) -> list[str]:
    cuts = [-1, *(found.start() for found in _BETWEEN.finditer(text.translate(_PLAIN))), len(text)]
    return [part for start, end in pairwise(cuts) if (part := text[start + 1 : end].strip())]


def _items(part: str) -> Iterator[Item]:
    """Numbers stand in for missing commas: "bite 3 sniff 2", or "3 bite 2 sniff"."""
    part = part.strip(" .")
    plain = part.translate(_PLAIN)
    numbers = list(_NUMBER.finditer(plain)) or list(_RUN_ON.finditer(plain))
    edges = [0, *(edge for number in numbers for edge in number.span()), len(part)]
    words = [part[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    spare = words.pop(-1 if words[0] else 0)
    for name, number in zip(words, numbers, strict=True):
        if not name:
            raise Invalid(
                msg("In {part}, a number has no word to go with.", part=quoted(part)),
                fields=["line"],
            )
        if len(number["digits"]) > MOST_DIGITS:
            raise OverLimit(msg("The number for {name} has too many digits.", name=quoted(name)))
        yield Item(_tidied(name), int(number["sign"] + number["digits"]))
    if _FRACTION.search(spare):
        raise Invalid(msg("{part} needs a whole number.", part=quoted(spare)), fields=["line"])
    if spare:
        yield Item(_tidied(spare))


def _tidied(name: str) -> str:
    readers_and = re.escape(language().series(("", ""), "and").strip())
    return new_name(re.sub(f"^(and|&|{readers_and}) ", "", name).strip(" :=") or name)
