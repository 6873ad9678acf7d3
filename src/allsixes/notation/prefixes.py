"""What comes before a roll, or stands where its dice or a number should."""

import re

from allsixes.messages import msg
from allsixes.notation.mistakes import Mistake
from allsixes.notation.scanner import Scanner

COMMAND = r"[/!]r(?:oll)?(?![^\W0-9]|/)"
OTHER_COMMAND = r"/(?:(?:gm|blind|self|public|private)roll|gmr|[gbsp]r|broll)\b|!rrr?\b"
OTHER_REPEAT = r"([0-9]+) *[#x] *(?=[0-9]*d[0-9%])"

_REPEATING = msg("To repeat a roll, put only a space after the count.")


def skip_command(scanner: Scanner) -> None:
    start = scanner.at
    if command := scanner.match(COMMAND, start):
        scanner.at = command.end()
        scanner.next()
    elif many := scanner.match(r"!rr(?:r(?=.* ([0-9]+) *\0))? +([0-9]+) +", start):
        versus = [(many.start(1), many.start(1), "vs ")] if many.start(1) > many.end() else []
        line = scanner.edited((start, many.end(), _repeat(scanner, many[2], many.end())), *versus)
        raise scanner.mistake(_REPEATING, start, line)
    elif command := scanner.match(OTHER_COMMAND, start):
        problem = msg("A command can't say who sees a roll. Choose that apart from the dice.")
        raise scanner.mistake(problem, start, scanner.edited((*command.span(), "")))


def refuse_other_repeats(scanner: Scanner) -> None:
    if found := scanner.match(OTHER_REPEAT, scanner.at):
        line = scanner.edited((*found.span(), _repeat(scanner, found[1], found.end())))
        raise scanner.mistake(_REPEATING, found.end(1), line)


def no_value(scanner: Scanner) -> Mistake:
    text, at, end = scanner.text, scanner.at, len(scanner.text) - 1
    if text[at] == "d" and not text[at + 1].isalpha():
        six = scanner.edited((at + 1, at + 1, "6"))
        return scanner.mistake(msg("A die needs its number of sides."), at + 1, six)
    if text[at - 1 : at + 1] == "**":
        return scanner.mistake(msg("There are no powers. Multiply instead."))
    problem, guess = msg("Dice or a number should come here, such as 2d6 or 3."), None
    before = len(text[:at].rstrip(" +-*/%<>="))
    if at == end:
        guess = scanner.edited((before, end, ""))
    elif text[before:at] == " - " and scanner.dice:
        guess = scanner.edited((before, at, " # "))
    elif at <= scanner.roll_at + 1 and (dice := re.search(r" (?=[0-9]*d[0-9])", text[at:])):
        start, stop = scanner.roll_at, at + dice.end()
        problem = msg("A roll starts with its dice, and its label comes last.")
        guess = scanner.edited((start, stop, ""), (end, end, f" # {scanner.as_typed(start, stop)}"))
    return scanner.mistake(problem, at, guess)


def _repeat(scanner: Scanner, times: str, dice_at: int) -> str:
    """3 d6 would be 3d6."""
    return f"{times} {'1' * (scanner.text[dice_at] == 'd')}"
