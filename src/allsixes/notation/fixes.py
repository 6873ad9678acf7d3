"""Rules for text that the parser stops at, and ways to rewrite the line into what was meant."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from allsixes.messages import Phrase, Words
from allsixes.notation.scanner import Edit, Scanner, compiled

Fix = Callable[[Scanner, re.Match[str]], str | None]
"""Gives a guess at the whole line. Its templates are those of `re.Match.expand`."""
Problem = Phrase | Callable[[Words], Phrase]
"""A function is given the text that matched."""

# untranslated: words that the parser reads
NUMBER_WORDS = "one two three four five six seven eight nine ten".split()  # noqa: SIM905
_WORD = r"(?<![\w'\u2019-])\w"
_LEAD_IN = r"(?:[ ,]|\b(?:and|then|with|at)\b|\bw/)*(\( *(?:with |at )?)?$"


class Rule(NamedTuple):
    pattern: str
    problem: Problem
    fixes: tuple[Fix, ...] = ()
    anywhere: bool = False
    """Whether it counts at any word of a label, and not only at the first."""
    unless: str = ""
    """Where the roll before them has this pattern, the words are a label."""


def first_match(
    scanner: Scanner, rules: Iterable[Rule], stop: int
) -> tuple[Rule, re.Match[str]] | None:
    """The earliest rule that the unread text, up to `stop`, falls under."""
    text, at, found = scanner.text, scanner.at, []
    # The parser may have taken the start of a word for modifiers, such as the d of "dis".
    first = _word_start(scanner, len(text[:at].rstrip(" ")))
    starts = [place for place in range(first, at + 1) if text[place] != " "]
    words = [word.start() for word in compiled(_WORD).finditer(text, at + 1, max(stop, at))]
    for rule in rules:
        pattern = compiled(rule.pattern)
        for start in starts + words if rule.anywhere else starts:
            if (match := pattern.match(text, start)) and match.end() > at:
                if not (rule.unless and re.search(rule.unless, text[scanner.roll_at : at])):
                    found.append((rule, match))
                break
    return min(found, key=lambda each: each[1].start(), default=None)


def instead(template: str) -> Fix:
    return lambda scanner, match: scanner.edited((*match.span(), _filled(match, template)))


def after_roll(template: str) -> Fix:
    """Before the label, wherever in it the words were."""

    def fix(scanner: Scanner, match: re.Match[str]) -> str:
        end = _roll_end(scanner, match)
        return scanner.edited((end, end, _filled(match, template)), _cut(scanner, match))

    return fix


def round_roll(before: str, after: str) -> Fix:
    """For what applies to the whole total."""

    def fix(scanner: Scanner, match: re.Match[str]) -> str:
        start, end = scanner.roll_at, _roll_end(scanner, match)
        opening, closing = _filled(match, before), _filled(match, after)
        if opening.endswith(" ") and scanner.text[start].isalpha():
            opening += "1"  # 3 d6 would be 3d6, and no repeat.
        elif "(" not in opening and re.search("[-+<>=]", scanner.text[start:end]):
            opening, closing = f"{opening}(", f"){closing}"
        return scanner.edited((start, start, opening), (end, end, closing), _cut(scanner, match))

    return fix


def on_dice(template: str) -> Fix:
    """As a modifier of the last dice."""

    def fix(scanner: Scanner, match: re.Match[str]) -> str | None:
        if not (dice := scanner.dice_of_roll()):
            return None
        end = min(dice[-1][1], _roll_end(scanner, match))
        return scanner.edited((end, end, _filled(match, template)), _cut(scanner, match))

    return fix


def with_extra_dice(keep: str) -> Fix:
    """Advantage: more of the roll's d20, or else of its first dice, and as many kept as before."""

    def fix(scanner: Scanner, match: re.Match[str]) -> str | None:
        plain = [die for die, _ in scanner.dice_of_roll() if die[3]]
        if not (die := min(plain, key=lambda die: die[3] != "20", default=None)):
            return None
        size = 1 if die[0] == "2d20" else int(die[1] or 1)
        dice = f"{size + int(match[1] or 1)}d{die[3]}{keep}{size}"
        return scanner.edited((*die.span(), dice), _cut(scanner, match))

    return fix


def left_out(scanner: Scanner, match: re.Match[str]) -> str:
    return scanner.edited(_cut(scanner, match))


def as_label(scanner: Scanner, match: re.Match[str]) -> str | None:
    if not scanner.dice_of_roll():
        return None
    start = _word_start(scanner, min(scanner.at, match.start()))
    words = len(scanner.text) - len(scanner.text[start:].lstrip(", "))
    return scanner.edited((len(scanner.text[:start].rstrip(" ")), words, " # "))


def _word_start(scanner: Scanner, at: int) -> int:
    dice_end = scanner.dice[-1][0].end() if scanner.dice else 0
    while at > dice_end and scanner.text[at - 1].isalpha():
        at -= 1
    return at


def _roll_end(scanner: Scanner, match: re.Match[str]) -> int:
    return len(scanner.text[: min(scanner.at, match.start())].rstrip(" "))


def _cut(scanner: Scanner, match: re.Match[str]) -> Edit:
    """Takes out the words, with what led up to them: the "with" and brackets of "(with adv)"."""
    start, stop = match.span()
    reach = max(_roll_end(scanner, match), start - 20)
    lead = re.compile(_LEAD_IN).search(scanner.text, reach, start)
    assert lead
    if lead[1] and scanner.text[stop] != ")":
        return start, stop, ""
    return lead.start(), stop + bool(lead[1]), ""


def _filled(match: re.Match[str], template: str) -> str:
    words = re.compile("|".join(NUMBER_WORDS))
    filled = words.sub(lambda word: str(NUMBER_WORDS.index(word[0]) + 1), match.expand(template))
    return f"{filled}1" if filled in ("kh", "kl", "dh", "dl") else filled
