"""Rolling a tree, term by term from the left."""

from math import floor
from typing import NamedTuple

from allsixes.dice import Dice
from allsixes.errors import OverLimit
from allsixes.notation import pools
from allsixes.notation.arithmetic import FUNCTIONS, OPERATORS, Number
from allsixes.notation.faces import PLAIN, check_size, faces_of, likely_throws, window
from allsixes.notation.mistakes import MAX_DICE, MAX_LIKELY_THROWS, TOO_MANY_DICE, TOO_MANY_THROWS
from allsixes.notation.pools import Die
from allsixes.notation.printer import die_name, unparse
from allsixes.notation.syntax_tree import (
    COMPARISONS,
    Call,
    Chain,
    Comparison,
    Group,
    Listed,
    Negated,
    Node,
    Pool,
)


class Term(NamedTuple):
    """One pool of a roll, as it fell."""

    reading: str
    sides: int | None
    """None for Fudge dice, and those with faces of their own."""
    total: int
    dice: tuple[Die, ...]


Drawn = list[list[int]]
"""Every face so far. A roll is played over them again if its dice are asked for."""


class _ExtraFaces(list[int]):
    """Faces of rerolls and explosions, which don't count towards the limit on dice."""


def evaluate(node: Node, dice: Dice, drawn: Drawn, terms: list[Term] | None) -> Number:
    """With `terms`, each pool's dice are added to it, which is slower."""
    if type(node) is Pool:
        size, sides, modifiers = node
        if modifiers is None and terms is None and type(size) is int and type(sides) is int:
            drawn.append(faces := dice.throw(size, sides))
            return sum(faces)
        return _pool(node, dice, drawn, terms)
    if type(node) is Chain:
        value = evaluate(node[0], dice, drawn, terms)
        for operator, operand in node[1]:
            right = operand if type(operand) is int else evaluate(operand, dice, drawn, terms)
            value = OPERATORS[operator](value, right)
        return value
    if isinstance(node, int):
        return node
    if isinstance(node, Group):
        return _group(node, dice, drawn, terms)
    if isinstance(node, Call):
        values = [evaluate(each, dice, drawn, terms) for each in node.arguments]
        if node.function in FUNCTIONS:
            return FUNCTIONS[node.function](values[0])
        return min(values) if node.function == "min" else max(values)
    if isinstance(node, Comparison):
        left = evaluate(node.left, dice, drawn, terms)
        return int(COMPARISONS[node.sign](left, evaluate(node.right, dice, drawn, terms)))
    value = evaluate(node[0], dice, drawn, terms)
    return -value if isinstance(node, Negated) else value


def _pool(pool: Pool, dice: Dice, drawn: Drawn, terms: list[Term] | None) -> int:
    size, sides, modifiers = pool
    modifiers, die = modifiers or PLAIN, sides if type(sides) is Listed else None
    if type(size) is int and (type(sides) is int or type(sides) is Listed):
        faces = faces_of(sides)
    else:
        # The parser has checked what it could foresee.
        size = check_size(floor(evaluate(size, dice, drawn, terms)))
        sides = sides if isinstance(sides, Listed) else floor(evaluate(sides, dice, drawn, terms))
        faces = faces_of(sides)
        check_dice_limit(drawn, size)
        likely_throws(size, faces, modifiers)

    drawn.append(first := _listed(size, die, dice) if die else dice.throw(size, len(faces)))

    def draw(count: int) -> list[int]:
        fell = _listed(count, die, dice) if die else dice.throw(count, len(faces))
        drawn.append(_ExtraFaces(fell))
        return fell

    if terms is None:
        return pools.total(first, faces, modifiers, draw)
    total, each = pools.traced(first, faces, modifiers, draw)
    terms.append(Term(unparse(pool), None if die else len(faces), total, tuple(each)))
    return total


def _listed(count: int, die: Listed, dice: Dice) -> list[int]:
    return dice.throw_listed(count, die.faces, die_name(die))


def check_dice_limit(drawn: Drawn, more: int = 0) -> None:
    """For pools whose size depends on a throw in a way that the parser can't foresee."""
    if sum(len(faces) for faces in drawn if type(faces) is list) + more > MAX_DICE:
        raise OverLimit(TOO_MANY_DICE)
    if sum(map(len, drawn)) > 4 * MAX_LIKELY_THROWS:
        raise OverLimit(TOO_MANY_THROWS)


def _group(group: Group, dice: Dice, drawn: Drawn, terms: list[Term] | None) -> Number:
    members: list[tuple[Number, list[Term]]] = []
    for member in group.members:
        before = len(terms or ())
        value = evaluate(member, dice, drawn, terms)
        members.append((value, terms[before:] if terms else []))
    members.sort(key=lambda member: member[0])
    start, stop = window(len(members), group.keeps)
    for _, dropped in members[:start] + members[stop:]:
        for die in (die for term in dropped for die in term.dice):
            die.kept = False
    return sum(value for value, _ in members[start:stop])
