"""The end of a bracket, and what follows it. Subtotals can only be kept or dropped."""

import re

from allsixes.messages import msg
from allsixes.notation.labels import refuse_notation
from allsixes.notation.mistakes import Mistake
from allsixes.notation.modifiers import keep_of, refuse_other_readings, take_modifiers
from allsixes.notation.printer import unparse
from allsixes.notation.scanner import END, Scanner
from allsixes.notation.syntax_tree import Chain, Comparison, Group, Keep, Node, Pool, children

_MOST_LISTED = 30


def read_keeps(scanner: Scanner, members: tuple[Node, ...], opened: int) -> tuple[Keep, ...]:
    """A comparison is left unread, since it tests the total."""
    keeps, closed = [], scanner.at
    for match in take_modifiers(scanner):
        if match["keep"]:
            keeps.append(keep_of(scanner, match))
        elif match["sign"] and not match["tested"].strip():
            scanner.at = match.start()
            break
        else:
            refuse_other_readings(scanner)
            counts = None if keeps else _each_tested(members, match)
            raise scanner.mistake(
                msg("Brackets can only keep or drop."),
                match.start(),
                counts and scanner.edited((opened, match.end(), counts)),
                None if counts and members[1:] else _on_each_pool(scanner, opened, match.span()),
            )
    if keeps and len(members) == 1:
        refuse_other_readings(scanner)
        if single := _single_dice(members[0]):
            guess = scanner.edited((opened, scanner.at, unparse(Group(single, tuple(keeps)))))
        else:
            guess = _on_each_pool(scanner, opened, (closed, scanner.at))
        problem = msg(
            "One subtotal leaves nothing to keep or drop. Put it on the dice, or list each."
        )
        raise scanner.mistake(problem, opened, guess)
    return tuple(keeps)


def unclosed(scanner: Scanner, opened: int, closing: str) -> Mistake:
    at, later = scanner.at, scanner.text.find(closing, scanner.at)
    if scanner.text[at] == END:
        closed = scanner.edited((at, at, closing))
        return scanner.mistake(msg("This bracket is never closed."), opened, closed)
    if scanner.text[at] not in ")}]":
        refuse_notation(scanner, at)
    moved = [(later, later + len(closing), "")] if later > 0 else []
    closed = scanner.edited((len(scanner.text[:at].rstrip(" ")), at, f"{closing} "), *moved)
    return scanner.mistake(
        msg("An operator or a {bracket} should come here.", bracket=closing), at, closed
    )


def _each_tested(members: tuple[Node, ...], match: re.Match[str]) -> str | None:
    """Foundry's {2d6,2d6}cs>7 counts subtotals."""
    if match["tested"] != "cs" or not match["sign"]:
        return None
    tests = (Comparison(each, match["sign"], int(match["signed"])) for each in members)
    return f"{{{','.join(map(unparse, tests))}}}"


def _single_dice(node: Node) -> tuple[Node, ...]:
    """Roll20's {2d6+1d8}k2 keeps among all the dice of a sum."""
    dice: list[Node] = []
    if isinstance(node, Chain) and all(sign == "+" for sign, _ in node.rest):
        for pool in children(node):
            if not (isinstance(pool, Pool) and pool.size in range(_MOST_LISTED)):
                return ()
            assert isinstance(pool.size, int)
            dice += [pool._replace(size=1)] * pool.size
    return tuple(dice)


def _on_each_pool(scanner: Scanner, opened: int, span: tuple[int, int]) -> str:
    modifiers = scanner.text[slice(*span)].strip()
    ends = sorted(end for die, end in scanner.dice if die.start() > opened)
    return scanner.edited(*((end, end, modifiers) for end in ends), (*span, ""))
