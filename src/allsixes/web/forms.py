"""An HTML form's flat fields as a command's.

`a.b` nests, and numbered parts make a list. `a[]` adds an item to a list, and `a,` adds each item
of a text with commas. An empty `a,` is an empty list and an empty `a!` an empty text, but any other
empty field is left out, `a,?` included. So is a numbered row that lacks the field which its `needs`
names.
"""

from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import Depends, Request

from allsixes.campaign.registry import find_command, read_command
from allsixes.errors import Invalid, OverLimit
from allsixes.games.command import Command
from allsixes.intake import take_fields
from allsixes.messages import msg

_MOST_FIELDS = 5_000
_DEEPEST = 3


async def posted(request: Request) -> dict[str, Any]:
    try:
        text = (await request.body()).decode()
        pairs = parse_qsl(
            text, keep_blank_values=True, errors="strict", max_num_fields=_MOST_FIELDS
        )
    except UnicodeError:
        raise Invalid(msg("That form can't be read: it isn't valid UTF-8.")) from None
    except ValueError:
        raise OverLimit(msg("A form can have {most:,} fields.", most=_MOST_FIELDS)) from None
    return take_fields(nest(pairs))


Form = Annotated[dict[str, Any], Depends(posted)]


def nest(pairs: list[tuple[str, str]]) -> dict[str, Any]:
    form: dict[str, Any] = {}
    for key, value in pairs:
        *path, last = key.split(".", _DEEPEST)
        level = form
        for part in path:
            level = _slot(level, part, {})
        if last.endswith(",?") and value.strip():
            last = last[:-1]
        if last.endswith("[]"):
            _slot(level, last[:-2], []).extend([value] if value.strip() else [])
        elif last.endswith(","):
            _slot(level, last[:-1], []).extend(filter(None, map(str.strip, value.split(","))))
        elif last.endswith("!"):
            level[last[:-1]] = value
        elif value.strip():
            level[last] = value
    return {key: _listed(value) for key, value in form.items()}


def command_from(kind: str, form: dict[str, Any]) -> Command:
    """One form may have buttons for several commands, so fields of the others are dropped."""
    known = command.parameters() if (command := find_command(kind)) else {}
    return read_command(kind, {name: value for name, value in form.items() if name in known})


def word(form: dict[str, Any], name: str) -> str:
    value = form.get(name, "")
    if not isinstance(value, str):
        raise Invalid(msg("That form can't be read."))
    return value


def _slot(level: dict[str, Any], name: str, empty: Any) -> Any:
    slot = level.setdefault(name, empty)
    if type(slot) is not type(empty):
        raise Invalid(msg("That form can't be read."))
    return slot


def _listed(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if value and all(key.isdecimal() for key in value):
        return [_listed(row) for row in value.values() if _wanted(row)]
    return {key: _listed(each) for key, each in value.items()}


def _wanted(row: Any) -> bool:
    return not isinstance(row, dict) or "needs" not in row or str(row.pop("needs")) in row
