"""Users' names and text: their limits, and matching them as people type them."""

import difflib
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from heapq import nlargest
from itertools import groupby, pairwise
from typing import Generic, Protocol, TypeVar

from allsixes.errors import Ambiguous, Invalid, NotFound, OverLimit
from allsixes.intake import require_readable
from allsixes.messages import Message, Words, either, joined, msg, plural, quoted

MAX_NAME = 80
MAX_TEXT = 2_000
MAX_PROSE = 20_000
"""A page's text, or a post."""

# How a form or a button points at something without using its name.
ID = re.compile(r"#([0-9]{1,15})")

UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters but tab and newline, line separators, direction marks and broken text."""

_LOOKALIKES = (
    dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys('\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb"', "'")
    | dict.fromkeys("\u2010\u2011\u2013\u2014", "-")
)
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")
# Unicode's Default_Ignorable_Code_Point, which `unicodedata` lacks.
_IGNORABLE = (
    "\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff"
)
# Fillers and blanks, which one font draws as a gap and another as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U00016fe4\U0001d159"
_BLANK = re.compile(f"[{_BLANKS}]")
_UNSEEN = re.compile(f"[{_IGNORABLE}{_BLANKS}]")

_MOST_PARTS = 4
"""The most code points that compose into one."""
_PIECE = 100
_LONGEST_TIDIED = 300_000
_LONGEST_SPELLING = 2 * _MOST_PARTS * MAX_NAME
_MOST_COMPARED = 10_000
"""Pairs of letters, in looking for a near miss."""
_MOST_LISTED = 8
_LAST = "\U0010ffff" * MAX_NAME


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)


def fold(name: str) -> str:
    """A name's key. Stored logs are replayed by it, so what it makes equal must never change."""
    if len(name) > _LONGEST_SPELLING:
        return name  # It is nobody's name, and normalising takes quadratic time.
    if name.isascii() and name.replace(" ", "").isalnum():
        return " ".join(name.lower().split())
    # Twice, since NFKC takes some marks apart, and turns full-width ones into marks that we list.
    plain = unicodedata.normalize("NFKC", _plain_marks(name))
    plain = _plain_marks(plain).casefold()
    if not plain.isprintable():
        plain = "".join(letter for letter in plain if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFC", plain).split())


def looks(name: str) -> str:
    """The form in which two names that look the same are equal. A blank one's is empty."""
    return _without_blanks(_BLANK.sub(" ", name[: _LONGEST_SPELLING + 1]))


def clean_name(name: str) -> str:
    """For a name that may be in use already. A stored one can be blank."""
    tidy = " ".join(name.split()) if len(name) <= _LONGEST_TIDIED else name
    name = _composed(tidy, MAX_NAME)
    if len(name) > MAX_NAME:
        raise OverLimit(
            msg(
                "A name can have {most} characters, and this one has {size:,}.",
                most=MAX_NAME,
                size=len(name),
            )
        )
    if re.search("[\0-\x1f\x7f-\x9f]", name):
        raise Invalid(msg("A name can't hold control characters."))
    require_readable(name)
    if not fold(name):
        raise Invalid(msg("A name can't be empty."))
    if ID.fullmatch(name):
        raise Invalid(
            msg("{name} would be read as an id. Put a word in the name.", name=quoted(name))
        )
    return name


def new_name(name: str) -> str:
    name = clean_name(name)
    if not looks(name):
        raise Invalid(msg("A name can't be empty, and nothing in this one can be seen."))
    return name


def stand_ins(names: Iterable[str]) -> dict[str, str]:
    """New names, by `fold`, for those that are blank or look like an earlier one."""
    seen: set[str] = set()
    new: dict[str, str] = {}
    for key, name in {fold(name): name for name in names if len(name) <= MAX_NAME}.items():
        if key and (not looks(name) or _appearances(name) & seen):
            start = name[: MAX_NAME - 8].strip()
            # Worded now, since from here on it is a stored name like any other.
            new[key] = start if looks(start) else str(msg("Unnamed"))
        seen |= _appearances(name)
    twins: Counter[str] = Counter()
    for key, start in new.items():
        while _appearances(new[key]) & seen:
            twins[looks(start)] += 1
            new[key] = f"{start} ({twins[looks(start)] + 1})"
        seen |= _appearances(new[key])
    return new


def spellings(name: str) -> set[str]:
    """Two names are the same only if they share one. They differ only if it has unseen letters."""
    return {spelling(name) for spelling in _WHOLE} if _UNSEEN.search(name) else {fold(name)}


def with_unseen_letters(lines: str) -> list[str]:
    """Of names, one to a line."""
    return list(filter(_UNSEEN.search, lines.split("\n")))


def id_or_name(typed: str) -> int | str:
    return int(found[1]) if (found := ID.fullmatch(typed)) else typed


def clean_text(text: str, most: int = MAX_TEXT) -> str:
    tidy = text.replace("\r\n", "\n").strip() if len(text) <= _LONGEST_TIDIED else text
    text = _composed(tidy, most)
    if len(text) > most:
        raise OverLimit(
            msg(
                "Text can have {most:,} characters, and this has {size:,}.",
                most=most,
                size=len(text),
            )
        )
    require_readable(text)
    return text


def clean_prose(text: str) -> str:
    return clean_text(text, MAX_PROSE)


class Index(Generic[T]):
    """Things to look up by name many times: a command can look for 200 among 1,000."""

    def __init__(self, among: Iterable[T]) -> None:
        self._choices = list(among)
        self._names = tuple([each.name for each in self._choices])
        self._spelt: dict[Callable[[str], str], list[tuple[str, int]]] = {}

    def named(self, name: str) -> T | None:
        places = next(filter(None, self._whole(name)), None) if self._choices else None
        return self._choices[places[0]] if places else None

    def find(self, name: str, missing: Message) -> T:
        for places in filter(None, self._whole_or_started(name)):
            if len(places) == 1:
                return self._choices[places[0]]
            listed, more = [self._names[at] for at in places], len(places) - _MOST_LISTED
            rest = [plural("{count:,} more", "{count:,} more", more)] if more > 0 else []
            options = either([*listed[:_MOST_LISTED], *rest])
            raise Ambiguous(
                msg(
                    "{name} could be {options}. Type more of it.",
                    name=quoted(name),
                    options=options,
                )
            )
        raise not_found(name, self._names, missing)

    def _whole(self, name: str) -> Iterator[list[int]]:
        """The places of the matches, closest first: a stored log can hold names that look alike."""
        for spelling in _WHOLE:
            if wanted := spelling(name):
                yield self._between(spelling, wanted, wanted)

    def _whole_or_started(self, name: str) -> Iterator[list[int]]:
        yield from self._whole(name)
        for spelling in (fold, looks, _unaccented):
            if wanted := spelling(name):
                yield self._between(spelling, wanted, wanted)
                yield self._between(spelling, wanted, wanted + _LAST)

    def _between(self, spelling: Callable[[str], str], first: str, last: str) -> list[int]:
        if spelling not in self._spelt:
            self._spelt[spelling] = _spelt(self._names, spelling)
        spelt = self._spelt[spelling]
        span = spelt[bisect_left(spelt, (first, 0)) : bisect_left(spelt, (last, len(spelt)))]
        return sorted(at for _, at in span)


def named(name: str, among: Iterable[T]) -> T | None:
    """The one with this whole name, for places where the name may be a new one."""
    return Index(among).named(name)


def find(name: str, among: Iterable[T], missing: Message) -> T:
    """The one with this name, or the only one that starts so.

    `missing` is the refusal, with {name} left open: "Grub has no counter called {name}."
    """
    return Index(among).find(name, missing)


def not_found(name: str, choices: Iterable[str], missing: Message) -> NotFound:
    return NotFound(joined([missing.filled(name=quoted(name)), suggest(name, list(choices))]))


def suggest(name: str, choices: list[str]) -> Words:
    """A sentence to follow a miss, or nothing if there is no help."""
    if near := nearest(name, choices):
        return msg("Did you mean {name}?", name=near)
    few = 0 < len(choices) <= _MOST_LISTED
    return msg("Choose {options}.", options=either(choices)) if few else ""


def nearest(name: str, choices: list[str]) -> str | None:
    spelt = sorted(_spelt(tuple(choices), _unaccented), key=lambda each: each[1])
    by_spelling = {spelling[:MAX_NAME]: choices[at] for spelling, at in spelt}
    wanted = _unaccented(name[:MAX_NAME])[:MAX_NAME]
    # difflib can take cubic time, so it sees only the likeliest.
    pairs, room = set(pairwise(wanted)), _MOST_COMPARED // (len(wanted) + 1) ** 2
    likeliest = nlargest(
        room, by_spelling, key=lambda each: 4 * len(pairs.intersection(pairwise(each))) - len(each)
    )
    near = difflib.get_close_matches(wanted, likeliest, n=1) or [
        spelling for spelling in by_spelling if wanted and wanted in spelling
    ]
    return by_spelling[near[0]] if near else None


@lru_cache(32)
def _spelt(names: tuple[str, ...], spelling: Callable[[str], str]) -> list[tuple[str, int]]:
    """In order, with their places. Kept, as the next command looks among the same names."""
    return sorted((_spell(name, spelling), at) for at, name in enumerate(names))


@lru_cache(8_192)
def _spell(name: str, spelling: Callable[[str], str]) -> str:
    return spelling(name)


def _plain_marks(name: str) -> str:
    return _LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], name)


def _without_blanks(name: str) -> str:
    return name if len(name) > _LONGEST_SPELLING else fold(_UNSEEN.sub("", name))


_WHOLE = (fold, looks, _without_blanks)


def _appearances(name: str) -> set[str]:
    return {looks(name), _without_blanks(name)}


def _unaccented(name: str) -> str:
    seen = looks(name)
    if seen.isascii() or len(name) > _LONGEST_SPELLING:
        return seen
    letters = unicodedata.normalize("NFD", seen)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _composed(text: str, limit: int) -> str:
    """In NFC, or as it is if that can't bring it within the limit."""
    if len(text) > _MOST_PARTS * limit or text.isascii():
        return text
    if len(text) > _PIECE:
        # `normalize` takes quadratic time to put a long run of accents in order.
        pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
        apart = "".join(unicodedata.normalize("NFD", piece) for piece in pieces)
        runs = groupby(apart, lambda letter: unicodedata.combining(letter) > 0)
        text = "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)
    return unicodedata.normalize("NFC", text)
