"""Finding what someone meant by a name: whole, by its start, or as a near miss."""

import difflib
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise
from typing import Generic, Protocol, TypeVar

from allsixes.errors import Ambiguous, NotFound
from allsixes.messages import Message, Words, either, joined, msg, plural, quoted
from allsixes.names import LONGEST_SPELLING, MAX_NAME, WHOLE, fold, looks

_MOST_COMPARED = 10_000
"""Pairs of letters, in looking for a near miss."""
_MOST_LISTED = 8
_LAST = "\U0010ffff" * MAX_NAME


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)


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
        for spelling in WHOLE:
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


def _unaccented(name: str) -> str:
    seen = looks(name)
    if seen.isascii() or len(name) > LONGEST_SPELLING:
        return seen
    letters = unicodedata.normalize("NFD", seen)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
