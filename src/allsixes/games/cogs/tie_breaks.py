"""Putting a contest in order, with wild dice to break ties (C11)."""

from collections import Counter
from collections.abc import Sequence

from allsixes.dice import Dice, needed_because
from allsixes.games.cogs.rules import WILD_SIDES
from allsixes.messages import msg


def rank(scores: Sequence[tuple[int, int]], wild_die: Dice) -> list[tuple[int, tuple[int, ...]]]:
    """From each entrant's (luck, total): their indexes, winner first, with their tie-breaks."""
    marks: list[tuple[int, ...]] = list(scores)
    while True:
        sharing = Counter(marks)
        level = [index for index, mark in enumerate(marks) if sharing[mark] > 1]
        if not level:
            order = sorted(range(len(marks)), key=marks.__getitem__, reverse=True)
            return [(index, marks[index][2:]) for index in order]
        with needed_because(msg("Each one in a tie throws a wild die.")):
            faces = wild_die.throw(len(level), WILD_SIDES)
        for index, face in zip(level, faces, strict=True):
            marks[index] += (face,)
