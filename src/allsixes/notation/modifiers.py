"""Parsing what follows dice: rerolls, explosions, clamps, keeps, counts and sorting."""

import re
from typing import Any

from allsixes.messages import joined, msg
from allsixes.notation.labels import refuse_notation
from allsixes.notation.scanner import Scanner
from allsixes.notation.syntax_tree import Keep, Listed, Modifiers, Sides, Test

_SIGN = r"[<>=]=?"
# Other rollers' df, sf and k>3 must not fall apart into two of ours.
_MODIFIER = re.compile(
    r"(?P<keep>[kdp][hl]|k(?! *[<>=])|d(?!f| *[<>=])|- *[hl](?![\w'\u2019]))(?P<kept>[0-9]*)"
    rf"|(?P<clamp>min?|max?)(?P<limit>-?[0-9]+)"
    rf"|(?P<tested>!!|!p(?![hl])|!|e|r[ro]?|cs|f|df(?=[<>=0-9])| *(?={_SIGN} *-?[0-9]))"
    rf"(?: *(?P<sign>{_SIGN}) *(?P<signed>-?[0-9]+)|(?P<bare>[0-9]*))"
    r"|(?P<sort>sa|sd(?![0-9hlf])|s(?!f))"
)
_WORD_END = r"(?![^\W_]|['\u2019]|-[a-z][a-z])"
_KEEPS = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh", "-l": "dl", "-h": "dh"}
STARTS = frozenset(" kdpm!ercfs<>=-")
"""The characters at which a modifier may begin."""


def read_modifiers(scanner: Scanner, size: int | None, sides: Sides) -> Modifiers | None:
    """`size` is the number of dice, if it is known yet."""
    found: dict[str, Any] = {}
    for match in (matches := take_modifiers(scanner)):
        if how := match["keep"]:
            keep = keep_of(scanner, match)
            if how[0] != "k" and (how == "d" or not match["kept"]):
                _require_a_drop(scanner, match, size, keep.number, found)
            found["keeps"] = (*found.get("keeps", ()), keep)
        elif match["clamp"]:
            limit = scanner.number(match["limit"], match.start())
            clamp = "min" if match["clamp"][1] == "i" else "max", limit
            found["clamps"] = (*found.get("clamps", ()), clamp)
        elif match["sort"]:
            found["order"] = "sd" if match["sort"] == "sd" else "sa"
        else:
            _add_tested(scanner, match, sides, found)
    if "failure" in found and "success" not in found:
        refuse_other_readings(scanner)
        failure = next(match for match in matches if match["tested"] in ("f", "df"))
        test = found["failure"]
        raise scanner.mistake(
            msg("Failures are taken off a count of successes, and these dice have none."),
            None,
            scanner.edited((*failure.span(), f"cs{test.sign}{test.number}")),
        )
    return Modifiers(**found) if found else None


def keep_of(scanner: Scanner, match: re.Match[str]) -> Keep:
    how = match["keep"].replace(" ", "")
    return Keep(_KEEPS.get(how, how), scanner.number(match["kept"] or "1", match.start()))


def refuse_other_readings(scanner: Scanner) -> None:
    """If the letters that were read begin a word or another roller's modifier, that is the slip."""
    stop = scanner.at
    if scanner.next().isalpha():
        refuse_notation(scanner, scanner.at)
    scanner.at = stop


def take_modifiers(scanner: Scanner) -> list[re.Match[str]]:
    """After a space, a word counts only if all of it is modifiers."""
    text = scanner.text
    matches = _run(text, scanner.at)
    at = matches[-1].end() if matches else scanner.at
    while text[at] == " ":
        start = len(text) - len(text[at:].lstrip(" "))
        more = _run(text, start)
        if not more or not scanner.match(_WORD_END, more[-1].end()):
            break
        word = text[start : more[-1].end()]
        # "red" would be a reroll, an explosion and a drop, and "d8" is a die.
        if (len(more) > 1 and word.isalpha()) or re.match("d[0-9%]", word):
            break
        matches += more
        at = more[-1].end()
    scanner.at = at
    return matches


def _run(text: str, at: int) -> list[re.Match[str]]:
    matches = []
    while text[at] in STARTS and (match := _MODIFIER.match(text, at)):
        matches.append(match)
        at = match.end()
    return matches


def _add_tested(
    scanner: Scanner, match: re.Match[str], sides: Sides, found: dict[str, Any]
) -> None:
    lowest = sides.faces[0] if isinstance(sides, Listed) else 1
    name, digits = match["tested"].strip(), match["signed"] or match["bare"]
    sign = (match["sign"] or "=").replace("==", "=")
    test = Test(sign, scanner.number(digits, match.start())) if digits else None
    if name in ("", "cs", "f", "df"):
        field = "failure" if "f" in name else "success"
        if field in found:
            once = scanner.edited((*match.span(), ""))
            raise scanner.mistake(msg("These dice are already counted."), match.start(), once)
        if test is None and name == "cs":
            top = sides.faces[-1] if isinstance(sides, Listed) else sides
            highest = scanner.edited((*match.span(), f"cs={top if isinstance(top, int) else 1}"))
            raise scanner.mistake(msg("Say which faces count."), match.start(), highest)
        if not name and test:
            _refuse_a_limit_on_rerolls(scanner, match, test)
        found[field] = test or Test("=", lowest)
    elif name[0] == "r":
        field = "reroll_until" if name == "rr" else "reroll_once"
        found[field] = (*found.get(field, ()), test or Test("=", lowest))
    else:
        explosion = "!" if name == "e" else name
        if found.setdefault("explosion", explosion) != explosion:
            problem = msg("Dice explode in one way: choose !, !! or !p.")
            raise scanner.mistake(problem, match.start(), scanner.edited((*match.span(), "")))
        found["explode_on"] = (*found.get("explode_on", ()), test)


def _refuse_a_limit_on_rerolls(scanner: Scanner, match: re.Match[str], test: Test) -> None:
    """Foundry's r1<3 rerolls one die under 3. Nobody rerolls the very face that they count."""
    limit = re.compile(r"(rr?)([0-9]+)$").search(scanner.text, 0, match.start())
    if limit and test.holds(int(limit[2])):
        raise scanner.mistake(
            msg("This would count the face that it rerolls. Rerolls have no limit here."),
            limit.start(),
            scanner.edited((*limit.span(2), "")),
            scanner.edited((match.start(), match.start(), "cs")),
        )


def _require_a_drop(
    scanner: Scanner, match: re.Match[str], size: int | None, number: int, found: dict[str, Any]
) -> None:
    """2d6d8 lacks a plus, and 1d20>=1d20 lacks brackets. Neither is meant to drop every die."""
    if size is None or not number >= size > 0 or "explosion" in found:
        return
    refuse_other_readings(scanner)
    start, problem = match.start(), msg("This would drop every die.")
    if not match["kept"]:
        raise scanner.mistake(problem, start, scanner.edited((*match.span(), "")))
    if "success" not in found:
        plus = scanner.edited((start, start, "+"))
        raise scanner.mistake(joined([problem, msg("Is a + missing?")]), start, plus)
    die, end = scanner.dice[-1]
    totals = scanner.edited((die.start(), die.start(), "("), (end, end, ")"))
    advice = msg("Compare totals with vs, or with brackets.")
    raise scanner.mistake(joined([problem, advice]), start, totals)
