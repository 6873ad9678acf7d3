"""Values that nobody means to send, and an ordinary command of each kind to put them in."""

from itertools import repeat
from typing import get_args

from pydantic import BaseModel, TypeAdapter, ValidationError

from allsixes import Error
from allsixes.campaign.registry import all_commands

ACCENTS = "a" + "\u0301" * 60_000 + "\u0316" * 60_000
UNREADABLE = ["\ud800", "Ada\udcff", "\0", "1\0"]
TYPED = [
    ACCENTS,
    ACCENTS[:4_000] + ACCENTS[-4_000:],
    "\ufdfa" * 80,
    "9" * 4_000,
    "9" * 5_000,
    "6" * 900,
    "a" + " " * 50_000 + "b",
    "1" + " " * 50_000 + "x",
    "," * 50_000,
    "6," * 9_999 + "x",
    "",
    "\u3164",
    "\u202e\x1b[2J",
    "\u00b2",
    "-1",
]
TEXTS = [*UNREADABLE, *TYPED]
JSON = [
    *TEXTS,
    *(None, True, -1, 10**17, 10**4_000, 1e308, float("nan")),
    [[[[[[[]]]]]]],
    ["x"] * 20_000,
    [{}] * 60_000,
    {str(n): n for n in range(4_000)},
]
PYTHON = [*JSON, 10**4_301, -(10**100_000), b"\xff", object(), range(10**30), repeat("x"), {1: 2}]

SETUP = {
    "shoes": [
        ("shoes.create", {"name": "Ada", "adjective": "sly", "profession": "cook"}),
        ("shoes.standing", {"vs": 2}),
    ],
    "cogs": [
        ("cogs.create", {"name": "Ada", "attributes": {"sly": 1}, "proficiencies": ["cook"]}),
        ("cogs.create", {"name": "Bo"}),
        ("cogs.standing", {"dr": 7}),
    ],
}
_USUAL = {
    "trait": "cook",
    "expression": "2d6",
    "rules": {"ties": "fail"},
    "entrants": [{"character": "Ada"}, {"character": "Bo"}],
}
_ANY = ("Ada", 1, [1], [], {})


def kinds(game):
    """Those of no game go with the first. Undo comes last, as it can take the characters away."""
    owner = {
        kind: next((g for g in SETUP if kind.startswith(g)), "shoes") for kind in all_commands()
    }
    return sorted((kind for kind in all_commands() if owner[kind] == game), key="undo".__eq__)


def ordinary(kind):
    """Its required fields, each with a value that it takes."""
    return _required(all_commands()[kind])


def places(kind):
    """For each field, and each spot within one: its name, and how to put a value there."""
    usual = ordinary(kind)
    yield "a field's name", lambda odd: {**usual, odd: 1} if isinstance(odd, str) else usual
    for name, field in all_commands()[kind].model_fields.items():
        for spot, wrap in _spots(field.annotation):
            yield name + spot, lambda odd, name=name, wrap=wrap: {**usual, name: wrap(odd)}


def _spots(annotation):
    yield "", lambda odd: odd
    parts = list(_parts(annotation))
    origins = [getattr(part, "__origin__", None) for part in parts]
    if tuple in origins:
        yield "[0]", lambda odd: [odd]
    if dict in origins or origins.count(tuple) > 1:
        yield " key", lambda odd: {odd if isinstance(odd, str) else "ties": 1}
        yield " value", lambda odd: {"ties": odd}
    for model in (each for each in parts if isinstance(each, type) and issubclass(each, BaseModel)):
        usual = _required(model)
        for name in model.model_fields:
            yield f"[0].{name}", lambda odd, name=name, usual=usual: [{**usual, name: odd}]


def _parts(annotation):
    yield annotation
    for part in get_args(annotation):
        yield from _parts(part)


def _required(model):
    return {
        name: _USUAL.get(name) or next(each for each in _ANY if _takes(field, each))
        for name, field in model.model_fields.items()
        if field.is_required()
    }


def _takes(field, value):
    try:
        TypeAdapter(field.rebuild_annotation()).validate_python(value)
    except (ValidationError, Error):
        return False
    return True


def form_pairs(fields, prefix=""):
    """As a form would name them."""
    for name, value in fields.items() if isinstance(fields, dict) else enumerate(fields):
        if isinstance(value, dict | list):
            yield from form_pairs(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", str(value)


def form_body(fields):
    """Escaped no more than it must be, so that the most fits in."""
    pairs = "&".join(f"{name}={value}" for name, value in form_pairs(fields))
    return pairs.encode(errors="surrogatepass")
