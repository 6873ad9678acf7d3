"""Throwing one pool: quickly for its total, or die by die to show what became of each."""

from collections.abc import Callable

from allsixes.errors import OverLimit
from allsixes.messages import msg
from allsixes.notation.faces import Faces, clamped, explosion_tests, passes, score, window
from allsixes.notation.mistakes import MAX_THROWS
from allsixes.notation.syntax_tree import Modifiers

Draw = Callable[[int], list[int]]
"""Gives the faces of this many of the pool's dice."""


class Die:
    """`value` is what it is worth after clamping, `!p` or `!!`."""

    __slots__ = ("counted", "exploded", "extra", "face", "kept", "rerolled", "value")

    def __init__(self, face: int, *, extra: bool = False, penalty: int = 0) -> None:
        self.face, self.value, self.extra = face, face - penalty, extra
        self.kept, self.rerolled, self.exploded = True, False, False
        self.counted = 0

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={getattr(self, name)}" for name in self.__slots__)
        return f"{type(self).__name__}({values})"


def total(first: list[int], faces: Faces, modifiers: Modifiers, draw: Draw) -> int:
    until, once, explosion, explode_on, clamps, keeps, success, _, _ = modifiers
    if until or once or explosion in ("!!", "!p"):
        return traced(first, faces, modifiers, draw)[0]
    values = wave = first
    while explosion and wave:
        if explode_on == (None,):
            more = wave.count(faces[-1])
        else:
            tests = explosion_tests(modifiers, faces)
            more = sum(passes(tests, face) for face in wave)
        if not more:
            break
        wave = draw(more)
        if values is first:
            values = first.copy()
        values += wave
        _require_an_end(len(values))
    if clamps:
        values = [clamped(value, modifiers) for value in values]
    if keeps:
        start, stop = window(len(values), keeps)
        values = sorted(values)[start:stop]
    return sum([score(value, modifiers) for value in values] if success else values)


def traced(
    first: list[int], faces: Faces, modifiers: Modifiers, draw: Draw
) -> tuple[int, list[Die]]:
    """The total, and every die. Under `!!` a die's value includes those that it brought."""
    chains = _thrown(first, faces, modifiers, draw)
    ranked = []
    for chain in chains:
        standing = [die for die in chain if not die.rerolled]
        head = standing[0]
        head.value = clamped(sum(die.value for die in standing), modifiers)
        ranked.append((head, standing, chain))
    by_value = sorted(ranked, key=lambda each: each[0].value)
    start, stop = window(len(ranked), modifiers.keeps)
    for _, standing, _ in by_value[:start] + by_value[stop:]:
        for die in standing:
            die.kept = False
    result = 0
    for head, _, _ in by_value[start:stop]:
        points = score(head.value, modifiers)
        head.counted = points if modifiers.success else 0
        result += points
    if modifiers.order:
        ranked = by_value if modifiers.order == "sa" else by_value[::-1]
    return result, [die for _, _, chain in ranked for die in chain]


def _thrown(first: list[int], faces: Faces, modifiers: Modifiers, draw: Draw) -> list[list[Die]]:
    """For each die: the faces that it replaced, itself, and under `!!` those that it brought."""
    explodes, penalty = explosion_tests(modifiers, faces), int(modifiers.explosion == "!p")
    chains: list[list[Die]] = [[] for _ in first]
    line = [(Die(face), chain) for face, chain in zip(first, chains, strict=True)]
    throws = len(first)
    # New dice join the end of the line while it is being walked.
    for die, chain in line:
        once = modifiers.reroll_once
        while (again := passes(modifiers.reroll_until, die.face)) or passes(once, die.face):
            once = once if again else ()
            die.kept, die.rerolled = False, True
            chain.append(die)
            die = Die(draw(1)[0], extra=die.extra, penalty=penalty * die.extra)
            _require_an_end(throws := throws + 1)
        chain.append(die)
        if passes(explodes, die.face):
            die.exploded = True
            if modifiers.explosion != "!!":
                chains.append(chain := [])
            line.append((Die(draw(1)[0], extra=True, penalty=penalty), chain))
            _require_an_end(throws := throws + 1)
    return chains


def _require_an_end(throws: int) -> None:
    if throws > MAX_THROWS:
        raise OverLimit(msg("The dice were still going after {most:,} throws.", most=MAX_THROWS))
