"""What a search matches: every word of it, anywhere, whatever its case and accents."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from allsixes.errors import Invalid, OverLimit
from allsixes.messages import msg
from allsixes.names import clean_text

MAX_QUERY = 200
MAX_TERMS = 12
_AROUND = 70

_ACCENTS = re.compile("[\u0300-\u036f]")
_QUOTES = {"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"'}
_PIECE = 200
_TERM = re.compile(r'"([^"]+)"|([^\s"]+)')


def searchable(text: str) -> str:
    """The index holds this form, so a change here needs a migration."""
    if not text.isascii():
        # Piece by piece, since normalising a long run of marks takes quadratic time.
        pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
        text = _ACCENTS.sub("", "".join(unicodedata.normalize("NFKD", each) for each in pieces))
        for curly, straight in _QUOTES.items():
            text = text.replace(curly, straight)
    return " ".join(text.casefold().split())


@dataclass(frozen=True)
class Query:
    terms: Sequence[str]

    @classmethod
    def read(cls, typed: str) -> "Query":
        """Double quotes keep words together."""
        found = _TERM.findall(searchable(clean_text(typed, MAX_QUERY)))
        terms = list(dict.fromkeys(filter(None, (a.strip() or b for a, b in found))))
        if not terms:
            raise Invalid(msg("Type a word to look for."))
        if len(terms) > MAX_TERMS:
            raise OverLimit(msg("A search can have {most} words.", most=MAX_TERMS))
        return cls(terms)

    def matches(self, text: str) -> bool:
        return self.is_in(searchable(text))

    def is_in(self, *texts: str) -> bool:
        """These are `searchable` already."""
        return all(any(term in each for each in texts) for term in self.terms)

    def excerpt(self, text: str) -> Iterator[tuple[str, bool]]:
        """The words round the first match, each with whether it is one."""
        words, wanted = text.split(), [part for term in self.terms for part in term.split()]

        def hit(word: str) -> bool:
            plain = searchable(word)
            return any(each in plain for each in wanted)

        first = start = next((n for n, word in enumerate(words) if hit(word)), 0)
        while start and sum(map(len, words[start - 1 : first])) < _AROUND:
            start -= 1
        room = 3 * _AROUND
        if start:
            yield "…", False
        for word in words[start:]:
            if room < 0:
                yield "…", False
                return
            room -= len(word) + 1
            yield word, hit(word)
