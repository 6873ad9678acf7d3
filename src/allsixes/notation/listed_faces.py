"""Parsing the faces of a die that has its own, as in d{1,1,2,3}."""

from allsixes.messages import msg
from allsixes.notation.brackets import unclosed
from allsixes.notation.mistakes import MAX_SIDES
from allsixes.notation.scanner import END, Scanner
from allsixes.notation.syntax_tree import Listed

_FACE = r"([-+]?[0-9]+) *(?=[,}\0])"


def read_listed(scanner: Scanner) -> Listed:
    """From the opening brace, to just after the closing one."""
    opened, faces = scanner.at, []
    while scanner.text[scanner.at] not in ("}", END):
        scanner.at += 1
        scanner.next()
        faces.append(_face(scanner))
    if scanner.text[scanner.at] == END:
        raise unclosed(scanner, opened, "}")
    scanner.at += 1
    return Listed(tuple(sorted(faces)))


def _face(scanner: Scanner) -> int:
    start = scanner.at
    found = scanner.match(_FACE, start)
    if found is None:
        raise scanner.mistake(
            msg("Faces are whole numbers with commas between them, as in {die}.", die="d{1,1,2,3}")
        )
    face = scanner.number(found[1], start)
    if abs(face) > MAX_SIDES:
        limit = msg("A face can be from -{most:,} to {most:,}.", most=MAX_SIDES)
        raise scanner.over_limit(limit, start)
    scanner.at = found.end()
    return face
