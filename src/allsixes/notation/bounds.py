"""The least and the most that a part can come to, so that limits are checked before any throw."""

from allsixes.notation.arithmetic import FUNCTIONS, OPERATORS, Number
from allsixes.notation.faces import PLAIN, clamped, window
from allsixes.notation.syntax_tree import (
    Call,
    Chain,
    Decimal,
    Group,
    Listed,
    Negated,
    Node,
    Pool,
    Tagged,
)

Span = tuple[Number, Number]


def span(node: Node) -> Span | None:
    """Both ends can really come up. None if they aren't known, and so are checked when rolled."""
    match node:
        case int():
            return node, node
        case Tagged(operand) | Decimal(operand):
            return span(operand)
        case Negated(operand):
            return _step((0, 0), "-", span(operand))
        case Pool():
            return _pool(node)
        case Chain(first, rest):
            so_far = span(first)
            for operator, operand in rest:
                so_far = _step(so_far, operator, span(operand))
            return so_far
        case Group(members, keeps):
            return _ranked(members, *window(len(members), keeps))
        case Call("min", members):
            return _ranked(members, 0, 1)
        case Call("max", members):
            return _ranked(members, len(members) - 1, len(members))
        case Call(name, (argument,)):
            ends = span(argument)
            if ends and not (name == "abs" and ends[0] < 0 < ends[1]):
                least, most = sorted(map(FUNCTIONS[name], ends))
                return least, most
    return None


def _pool(pool: Pool) -> Span | None:
    size, sides, modifiers = span(pool.size), pool.sides, pool.modifiers or PLAIN
    if isinstance(sides, Listed):
        ends: tuple[int, int] | None = sides.faces[0], sides.faces[-1]
    else:
        ends = (most := span(sides)) and (1, most[1] // 1)
    if not (size and ends) or modifiers.explosion or modifiers.reroll_until or modifiers.success:
        return None
    faces = clamped(ends[0], modifiers), clamped(ends[1], modifiers)
    fewest, greatest = (window(each // 1, modifiers.keeps) for each in size)
    return _step((fewest[1] - fewest[0], greatest[1] - greatest[0]), "*", faces)


def _ranked(members: tuple[Node, ...], start: int, stop: int) -> Span | None:
    spans = [ends for member in members if (ends := span(member))]
    if len(spans) < len(members):
        return None
    least, most = (sum(sorted(ends)[start:stop]) for ends in zip(*spans, strict=True))
    return least, most


def _step(left: Span | None, operator: str, right: Span | None) -> Span | None:
    if not (left and right) or (operator in ("/", "//", "%") and right[0] <= 0 <= right[1]):
        return None
    if operator == "%" and (left[0] != left[1] or right[0] != right[1]):
        return None
    corners = [OPERATORS[operator](a, b) for a in left for b in right]
    return min(corners), max(corners)
