"""In `play`, the words that plainly belong together need no quotes."""

import re
from collections.abc import Collection
from typing import Any

from allsixes.cli.session import Session
from allsixes.cli.syntax import EVERYWHERE, Syntax, is_character, is_pair
from allsixes.cli.words import before_dashes, join_names, number
from allsixes.errors import Error
from allsixes.games.inputs import Parameter, Role
from allsixes.matching import named


def whole_names(session: Session, syntax: Syntax, arguments: list[str]) -> list[str]:
    """Make one word of a character's whole name, straight after the command."""
    count = next((n for n, word in enumerate(arguments) if word[:2] == "--"), len(arguments))
    if not (count > 1 and syntax.places and is_character(syntax.places[0])):
        return arguments
    try:
        names = session.names()
    except Error:
        return arguments
    # A word is left for a text that follows: in `roll tall cook`, Tall Cook rolls cook.
    first, *later = syntax.places
    count -= any(each.type is str for each in later)

    def stray(word: str) -> bool:
        """In `roll Guard 2 halberd`, nothing but the name of Guard's copy could start with 2."""
        if number(word) is None:
            return not (later or first.many)
        return not any(each.type is int and each.required for each in later)

    joined = join_names(arguments[:count], names, several=first.many, stray=stray)
    return joined + arguments[count:]


def rejoined(session: Session, fields: dict[str, Any], text: str) -> dict[str, Any]:
    """Where the field `text` may be left out, "Old" and "Tom" are only Old Tom's name."""
    if fields.get("character") and fields.get(text):
        name = f"{fields['character']} {fields[text]}"
        if named(name, session.view().campaign.cast):
            return {key: value for key, value in fields.items() if key != text} | {
                "character": name
            }
    return fields


def whole_values(syntax: Syntax, arguments: list[str], always: Collection[str]) -> list[str]:
    """Make one word of an option's value: `counter coins --for Old Tom`.

    Otherwise "Tom" would go to the end of the counter's name. A value runs on only once every
    place has a word, since an option may as well come before them. Those of the fields in
    `always` don't wait for that.
    """
    valued = {name: each for name, each in syntax.flags.items() if each.type is not bool}
    missing = len(syntax.places)
    grouped: list[str] = []
    flagged = before_dashes(arguments)
    for word in flagged:
        option, value = ["", "", *grouped[-2:]][-2:]
        if word.startswith("--") or value in valued:
            grouped.append(word)
        elif option not in valued or not (
            valued[option].name in always or _runs_on(valued[option], value, word, missing <= 0)
        ):
            grouped.append(word)
            missing -= 1
        elif is_pair(valued[option]) and "=" in value:
            grouped += [option, word]
        else:
            grouped[-1] += f" {word}"
    return grouped + arguments[len(flagged) :]


def _runs_on(option: Parameter, value: str, word: str, complete: bool) -> bool:
    if option.input.role is Role.FACES:
        return bool(re.fullmatch(r"[\d,]+", word))
    return complete and number(value) is None and option not in EVERYWHERE
