"""A tree back as text, in one spelling that parses to the same tree."""

import re
from itertools import accumulate, groupby

from allsixes.notation.mistakes import MAX_DEPTH, MAX_LENGTH
from allsixes.notation.scanner import Scanner
from allsixes.notation.syntax_tree import (
    FUDGE,
    Call,
    Chain,
    Comparison,
    Decimal,
    Expression,
    Group,
    Keep,
    Listed,
    Modifiers,
    Negated,
    Node,
    Pool,
    Sides,
    Tagged,
    Test,
    children,
)

REPEAT = r"([0-9]+) +(?=[0-9({]|\[\[|(?:floor|ceil|round|abs|min|max) *\()"

_COMPARISON, _SUM, _PRODUCT, _SIGNED, _TAGGED, _ATOM = range(6)


def line_reading(rolls: tuple[Expression, ...]) -> str:
    parts = []
    for text, alike in groupby(rolls, reading):
        first, *others = alike
        repeat = f"{1 + len(others)} {text}"
        # What was typed may be in capitals, or in full-width digits.
        repeats = others and first.has_dice and Scanner(repeat[:MAX_LENGTH]).match(REPEAT, 0)
        parts += [repeat] if repeats else [text] * (1 + len(others))
    return (";" if rolls[0].typed else "; ").join(parts)


def reading(expression: Expression) -> str:
    target = "" if expression.target is None else f" vs {_within(expression.target, _SUM)}"
    return expression.typed or unparse(expression.node) + target


def within_limits(text: str) -> bool:
    """Spelling out can add characters and brackets to a line that was just inside the limits."""
    brackets = re.findall("[(){}]", re.sub(r"\[.*?]", "", text))
    depths = accumulate((1 if bracket in "({" else -1 for bracket in brackets), initial=0)
    return len(text) <= MAX_LENGTH and max(depths) <= MAX_DEPTH


def unparse(node: Node) -> str:
    match node:
        case Pool(size, sides, modifiers):
            return f"{_operand(size)}{die_name(sides)}{_modifiers(modifiers) if modifiers else ''}"
        case Chain(first, rest):
            tighter = _rank(node) + 1
            return _within(first, tighter) + "".join(op + _within(n, tighter) for op, n in rest)
        case Negated(operand):
            return f"-{_within(operand, _TAGGED)}"
        case Group(members, keeps):
            return f"{{{','.join(map(unparse, members))}}}{_keeps(keeps)}"
        case Call(function, arguments):
            return f"{function}({','.join(map(unparse, arguments))})"
        case Comparison(left, sign, right):
            # Straight after dice, a comparison would count them.
            before = f"({unparse(left)})" if _ends_in_dice(left) else _within(left, _SUM)
            return f"{before}{sign}{_within(right, _SUM)}"
        case Tagged(operand, tag):
            return f"{_within(operand, _ATOM)}[{tag}]"
        case Decimal(_, digits):
            return digits
    return str(node)


def die_name(sides: Sides) -> str:
    if not isinstance(sides, Listed):
        return f"d{_operand(sides)}"
    return "dF" if sides == FUDGE else f"d{{{','.join(map(str, sides.faces))}}}"


def tags(node: Node) -> list[str]:
    inner = [tag for child in children(node) for tag in tags(child)]
    return [*inner, node.tag] if isinstance(node, Tagged) and node.tag else inner


def _rank(node: Node) -> int:
    if isinstance(node, Chain):
        return _SUM if node.is_sum else _PRODUCT
    ranks: dict[type, int] = {Comparison: _COMPARISON, Negated: _SIGNED, Tagged: _TAGGED}
    return ranks.get(type(node), _ATOM)


def _within(node: Node, rank: int) -> str:
    return unparse(node) if _rank(node) >= rank else f"({unparse(node)})"


def _operand(node: Node) -> str:
    return str(node) if isinstance(node, int) else f"({unparse(node)})"


def _ends_in_dice(node: Node) -> bool:
    while isinstance(node, Chain | Negated):
        node = children(node)[-1]
    return isinstance(node, Pool)


def _modifiers(modifiers: Modifiers) -> str:
    parts = [f"rr{_test(test)}" for test in modifiers.reroll_until]
    parts += [f"ro{_test(test)}" for test in modifiers.reroll_once]
    for index, test in enumerate(modifiers.explode_on):
        # A second ! would make !!.
        parts.append(
            ("e" if index and modifiers.explosion == "!" else modifiers.explosion) + _test(test)
        )
    parts += [f"{side}{limit}" for side, limit in modifiers.clamps]
    parts.append(_keeps(modifiers.keeps))
    if modifiers.success:
        parts.append(f"cs{modifiers.success.sign}{modifiers.success.number}")
    if modifiers.failure:
        parts.append(f"f{_test(modifiers.failure)}")
    return "".join(parts) + modifiers.order


def _keeps(keeps: tuple[Keep, ...]) -> str:
    return "".join(f"{how}{number}" for how, number in keeps)


def _test(test: Test | None) -> str:
    if test is None:
        return ""
    return (
        str(test.number) if test.sign == "=" and test.number >= 0 else f"{test.sign}{test.number}"
    )
