"""Users' names and text: their limits, and when two names are the same."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from allsixes.errors import Invalid, OverLimit
from allsixes.intake import require_readable
from allsixes.messages import msg, quoted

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
LONGEST_SPELLING = 2 * _MOST_PARTS * MAX_NAME


def fold(name: str) -> str:
    """A name's key. Stored logs are replayed by it, so what it makes equal must never change."""
    if len(name) > LONGEST_SPELLING:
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
    return _without_blanks(_BLANK.sub(" ", name[: LONGEST_SPELLING + 1]))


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
    return {spelling(name) for spelling in WHOLE} if _UNSEEN.search(name) else {fold(name)}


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


def _plain_marks(name: str) -> str:
    return _LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], name)


def _without_blanks(name: str) -> str:
    return name if len(name) > LONGEST_SPELLING else fold(_UNSEEN.sub("", name))


WHOLE = (fold, looks, _without_blanks)
"""The spellings by which a whole name is matched, closest first."""


def _appearances(name: str) -> set[str]:
    return {looks(name), _without_blanks(name)}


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
