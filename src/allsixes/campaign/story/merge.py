"""Joining two people's edits of one text, so that nobody's words are lost."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from allsixes.errors import OverLimit
from allsixes.messages import joined, msg
from allsixes.names import MAX_PROSE, clean_text

_ROUNDS = 4
"""Of looking between the lines that are matched already. Other writers wait meanwhile."""

_Pair = tuple[int, int]


def edited(now: str, new: str | None, found: str | None, most: int = MAX_PROSE) -> str:
    """What a text becomes. `found` is how its editor found it, if they say."""
    if new is None or found is None:
        return now if new is None else new
    try:
        return clean_text(merged(found, now, new), most)
    except OverLimit as error:
        meanwhile = msg("Someone has added to this text meanwhile, and both of you don't fit.")
        raise OverLimit(joined([meanwhile, error.message])) from None


def merged(base: str, theirs: str, mine: str) -> str:
    """Line by line. Where both changed the same lines, both versions are kept, theirs first."""
    if base in (theirs, mine) or theirs == mine:
        return theirs if mine == base else mine
    texts = old, one, other = [text.split("\n") if text else [] for text in (base, theirs, mine)]
    in_one, in_other = dict(_kept(old, one)), dict(_kept(old, other))
    anchors = [(at, in_one[at], in_other[at]) for at in sorted(in_one.keys() & in_other.keys())]
    lines: list[str] = []
    starts = [0, 0, 0]
    for ends in (*anchors, (len(old), len(one), len(other))):
        lines += _joined(*(text[a:b] for text, a, b in zip(texts, starts, ends, strict=True)))
        lines += old[ends[0] : ends[0] + 1]
        starts = [end + 1 for end in ends]
    return "\n".join(lines)


def _kept(old: Sequence[str], new: Sequence[str], rounds: int = _ROUNDS) -> Iterator[_Pair]:
    """Each line that survives, and where it has got to. A patience diff: difflib can be cubic."""
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    ends = len(old) - tail, len(new) - tail
    yield from ((n, n) for n in range(head))
    yield from ((ends[0] + n, ends[1] + n) for n in range(tail))
    if not rounds or head in ends:
        return
    unique = _unique(old[head : ends[0]], new[head : ends[1]])
    if found := [(head + a, head + b) for a, b in _in_order(unique)]:
        yield from found
        for (a, b), (next_a, next_b) in pairwise([(head - 1, head - 1), *found, ends]):
            between = _kept(old[a + 1 : next_a], new[b + 1 : next_b], rounds - 1)
            yield from ((a + 1 + x, b + 1 + y) for x, y in between)


def _alike(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


def _unique(old: Sequence[str], new: Sequence[str]) -> list[_Pair]:
    """The places of the lines that come once in each."""
    before, after, places = Counter(old), Counter(new), {line: at for at, line in enumerate(new)}
    return [(at, places[line]) for at, line in enumerate(old) if before[line] == after[line] == 1]


def _in_order(pairs: list[_Pair]) -> list[_Pair]:
    """The most of them that haven't changed places."""
    tops: list[_Pair] = []
    follows: dict[_Pair, _Pair | None] = {}
    for pair in pairs:
        at = bisect_left(tops, pair[1], key=lambda top: top[1])
        follows[pair] = tops[at - 1] if at else None
        tops[at : at + 1] = [pair]
    run = tops[-1:]
    while run and (earlier := follows[run[-1]]):
        run.append(earlier)
    return run[::-1]


def _joined(old: list[str], one: list[str], other: list[str]) -> list[str]:
    if one == old or other in (old, one):
        return other if one == old else one
    was, theirs, mine = Counter(old), Counter(one), Counter(other)
    # A line that one left alone and the other changed needs only its new wording.
    first = _without(one, (was - mine) - (was - theirs))
    # What both added comes once, but the gaps between new paragraphs stay.
    both = (theirs - was) & (mine - was)
    del both[""]
    return first + _without(other, was + both)


def _without(lines: list[str], spare: Counter[str]) -> list[str]:
    kept = []
    for line in lines:
        spare[line] -= 1
        if spare[line] < 0:
            kept.append(line)
    return kept
