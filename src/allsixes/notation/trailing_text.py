"""Text after a roll that was meant as a part of it, and must not be taken for a label."""

import re

from allsixes.messages import Phrase, msg, quoted
from allsixes.notation.fixes import Rule, as_label, first_match, instead, left_out, on_dice
from allsixes.notation.foreign_syntax import INSTRUCTIONS
from allsixes.notation.scanner import OTHER_D, Scanner

_DICE = rf"[0-9]*(?:d(?:[0-9%(]|f(?![a-z]))|{OTHER_D}[0-9%])"
_ORDINAL = r"(?![0-9]+(?:st|nd|rd|th)\b)"
_LATE = (
    rf"(?<![^\W_]){_DICE}|(?<=[ (])(?:[-+*/] *[0-9(]|vs\.? *[0-9])|(?<=[^\W\d])[+*][0-9]"
    r"|(?<=\b(?:str|dex|con|int|wis|cha))-[0-9]|[<>]=? *[0-9]"
)
_ADDED = instead(r"+\g<0>")
_SLIPS = (
    Rule(
        r"\\ *|! *(?!p\b|[kd][hl0-9])(?=[^\W\d])", msg("A label goes after a #."), (instead("# "),)
    ),
    Rule(r"![\w!<>=]*", msg("This goes straight after dice."), (on_dice(r"\g<0>"),)),
    Rule(
        r"d[1-3]\b",
        msg("Is a + missing? To drop dice, leave out the space."),
        (on_dice(r"\g<0>"), _ADDED),
    ),
    Rule(
        _DICE,
        msg("Is a + missing? Between separate rolls, put a semicolon."),
        (_ADDED, instead(r"; \g<0>")),
    ),
    Rule(
        rf", *(?=[-+0-9(]*(?:d|{OTHER_D})[0-9%(f])",
        msg("Between separate rolls, put a semicolon."),
        (instead("; "),),
    ),
    Rule(r"(?<=[0-9]),(?=[0-9]{3}\b)", msg("A number has no commas."), (instead(""),)),
    Rule(r"(?<=[0-9]),(?=[0-9])", msg("A decimal takes a point."), (instead("."),)),
    Rule(r"\.[0-9]+", msg("Only a whole number can come here."), (left_out,)),
    Rule(r"\(([-+] *[0-9]+)\)", msg("Leave out the brackets."), (instead(r"\1"), as_label)),
    Rule(
        rf"{_ORDINAL}[0-9]|[({{] *{_ORDINAL}d?[-0-9]|\[\[",
        msg("An operator such as + or * is missing."),
        (_ADDED, instead(r"*\g<0>"), as_label),
    ),
    Rule(r"(?<=[0-9)])dc\b", msg("A coin is a die with two sides."), (instead("d2cs=2"),)),
    Rule(r"(?<=[0-9)])d(?![a-z])", msg("A die needs its number of sides."), (instead("d6"),)),
    Rule(r"\^", msg("There are no powers. Multiply instead.")),
    Rule(
        r"[^\w #;\0'\"()\[{}<>=]+ *\d|[^\D0-9]|[²³¹⁰-⁹¼-¾]",
        msg("This isn't a sign or a digit of dice notation. If it is a label, put a # before it."),
        (as_label,),
    ),
    Rule(r"[)}]|]+", msg("This bracket was never opened."), (left_out,)),
    Rule(r"[<>=]", msg("Only one comparison can test a total.")),
    Rule(r"vs\.? *(?=[;\0])", msg("Say what to meet."), (instead("vs 7"),)),
    Rule(r"\[", msg("A term takes one [tag]."), (as_label,)),
)


_RULES = INSTRUCTIONS + _SLIPS


def refuse(scanner: Scanner, stop: int) -> None:
    """Looks at the unread text up to `stop`, which the parser can't put on the roll."""
    text, start = scanner.text, scanner.at
    if found := first_match(scanner, _RULES, stop):
        rule, match = found
        typed = quoted(scanner.as_typed(*match.span()))
        problem = rule.problem if isinstance(rule.problem, Phrase) else rule.problem(typed)
        guesses = [fix(scanner, match) for fix in rule.fixes]
        mistake = scanner.mistake(problem, match.start(), *guesses)
        if rule in INSTRUCTIONS:
            spaced = " " in scanner.text[scanner.at - 1 : match.start()]
            mistake.last_guess = (as_label if spaced else left_out)(scanner, match)
        raise mistake
    # What touches the roll may be a part of it.
    if run_on := re.compile(r"(?<![ \]])[^ ;#\0]").match(text, start):
        raise scanner.mistake(msg("This can't be read as dice."), None, as_label(scanner, run_on))
    if late := re.compile(_LATE).search(text, start, stop):
        raise scanner.mistake(
            msg("This looks like part of the roll, but it comes after a label."),
            late.start(),
            _with_a_tag(scanner, late),
            scanner.edited((len(text[: late.start()].rstrip(" ,")), late.start(), "; "))
            if re.match(_DICE, late[0]) and text[late.start() - 1] in " ,"
            else None,
            as_label(scanner, late),
        )


def _with_a_tag(scanner: Scanner, late: re.Match[str]) -> str:
    """1d8 fire 1d6 becomes 1d8[fire]+1d6."""
    text, start = scanner.text, scanner.at
    end, words_end = len(text[:start].rstrip(" ")), len(text[: late.start()].rstrip(" ,"))
    sign = "+" if re.match(_DICE, late[0]) else " " * late[0].startswith("vs")
    return scanner.edited((end, start, "["), (max(words_end, start), late.start(), f"]{sign}"))
