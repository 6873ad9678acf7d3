"""Joining two people's edits of one text, so that nobody's words are lost."""

from collections.abc import Sequence
from difflib import SequenceMatcher

_MOST_COMPARED = 400
"""Lines, since comparing them can take cubic time and other writers wait meanwhile."""


def merged(base: str, theirs: str, mine: str) -> str:
    """Line by line. Where both changed the same lines, both versions are kept, theirs first."""
    if base in (theirs, mine) or theirs == mine:
        return theirs if mine == base else mine
    texts = old, one, other = [text.split("\n") if text else [] for text in (base, theirs, mine)]
    in_one, in_other = _kept(old, one), _kept(old, other)
    anchors = [(at, in_one[at], in_other[at]) for at in sorted(in_one.keys() & in_other.keys())]
    lines: list[str] = []
    starts = [0, 0, 0]
    for ends in (*anchors, (len(old), len(one), len(other))):
        lines += _joined(*(text[a:b] for text, a, b in zip(texts, starts, ends, strict=True)))
        lines += old[ends[0] : ends[0] + 1]
        starts = [end + 1 for end in ends]
    return "\n".join(lines)


def _kept(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Where each line that survives has got to."""
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    runs = [(0, 0, head), (len(old) - tail, len(new) - tail, tail)]
    if max(len(before), len(after)) <= _MOST_COMPARED:
        found = SequenceMatcher(None, before, after).get_matching_blocks()
        runs += [(head + a, head + b, size) for a, b, size in found]
    return {a + n: b + n for a, b, size in runs for n in range(size)}


def _alike(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


def _joined(old: list[str], one: list[str], other: list[str]) -> list[str]:
    if one == old or other in (old, one):
        return other if one == old else one
    # A line that one left alone and the other changed needs only its new wording.
    was, ours, theirs = set(old), set(other), set(one)
    first = [line for line in one if line in ours or line not in was]
    return first + [line for line in other if line not in was and (not line or line not in theirs)]
