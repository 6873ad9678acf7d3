"""The words after a roll. A label never changes a total, so it mustn't swallow what would."""

import re

from allsixes.messages import msg
from allsixes.notation.scanner import END, Scanner


def read_tag(scanner: Scanner) -> str:
    start, end = scanner.at, len(scanner.text) - 1
    stop = scanner.text.find("]", start)
    if stop < 0:
        raise scanner.mistake(
            msg("This tag is never closed."), start, scanner.edited((end, end, "]"))
        )
    scanner.at = stop + 1
    return scanner.as_typed(start + 1, stop)


def read_label(scanner: Scanner) -> str:
    """Takes all up to the next roll. After a # that is the rest of the line."""
    text, start = scanner.text, scanner.at
    if text[start] in (END, ";"):
        return ""
    stop = start + len(re.split("[#;\0]", text[start:], maxsplit=1)[0])
    if stop > start:
        refuse_notation(scanner, stop)
    scanner.at = len(text) - 1 if text[stop] == "#" else stop
    return scanner.as_typed(start + (text[start] == "#"), scanner.at)


def refuse_notation(scanner: Scanner, stop: int) -> None:
    """Refuses the unread text up to `stop` unless it is plain words."""
    from allsixes.notation import trailing_text  # Most rolls have no label, and start-up counts.

    trailing_text.refuse(scanner, stop)
