"""Telling dice from speech, in a box that takes both."""

import re

from allsixes.errors import Invalid
from allsixes.notation.mistakes import MAX_LENGTH
from allsixes.notation.parser import Parser
from allsixes.notation.prefixes import COMMAND, OTHER_COMMAND, OTHER_REPEAT
from allsixes.notation.scanner import UNREADABLE

_DECLARED = rf" *(?:{COMMAND}|{OTHER_COMMAND}|{OTHER_REPEAT})"
# Such as w00t, w8ing and dfw. With a count in front, or after d20, the letters are a slip.
_WORD = r"(?:d0|df|d[0-9](?![0-9])|[^\Wd0-9])\w*[^\W0-9]\b"


def is_roll(text: str) -> bool:
    """Whether the parser meets dice before any words, even if it then refuses the line."""
    parser = Parser(re.sub(UNREADABLE, "\ufffd", text.lstrip()[:MAX_LENGTH]))
    if re.match(_DECLARED, parser.text):
        return True
    try:
        parser.line()
    except Invalid:
        if re.match(_WORD, parser.text) and parser.dice and not parser.dice[0][0].start():
            return False
    return bool(parser.dice)
