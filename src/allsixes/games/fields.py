"""The kinds of field that commands share: each one's checks, and how people give it."""

from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import PydanticCustomError

from allsixes.dice import read_faces
from allsixes.dice.typed import MAX_FACES
from allsixes.games.inputs import Input, Role, anyone, own
from allsixes.messages import msg
from allsixes.names import (
    MAX_NAME,
    MAX_PROSE,
    MAX_TEXT,
    clean_name,
    clean_prose,
    clean_text,
    id_or_name,
    new_name,
)

MAX_LISTED = 200
"""The longest list in a command: characters in a call, attributes on a sheet."""


def at_most(count: int) -> Any:
    """For a list. It stops at the first bad item, as describing thousands is slow."""
    return Field(max_length=count, fail_fast=True)


def between(least: int, most: int) -> Any:
    """For a number."""
    return Field(ge=least, le=most)


def _read_ref(ref: object) -> object:
    if type(ref) is int and abs(ref) < 10**15:
        return ref
    if not isinstance(ref, str):
        raise PydanticCustomError("ref_type", "ref_type")
    return clean_name(read) if isinstance(read := id_or_name(ref), str) else read


def _read_faces(faces: object, as_list: ValidatorFunctionWrapHandler) -> object:
    if isinstance(faces, str):
        return read_faces(faces)
    return as_list((faces,) if isinstance(faces, int) else faces)


Name = Annotated[str, AfterValidator(new_name), Input(longest=MAX_NAME)]
Known = Annotated[str, AfterValidator(clean_name), Input(longest=MAX_NAME)]
"""A name to look up. Whatever may go on to store it calls `new_name` first."""
Text = Annotated[str, AfterValidator(clean_text), Input(placeholder="TEXT", longest=MAX_TEXT)]
Prose = Annotated[str, AfterValidator(clean_prose), Input(placeholder="TEXT", longest=MAX_PROSE)]
Ref = Annotated[int | str, BeforeValidator(_read_ref), Input(longest=MAX_NAME)]
"""An id, or a name or the start of one."""
Refs = Annotated[tuple[Ref, ...], at_most(MAX_LISTED)]
Names = Annotated[tuple[Name, ...], at_most(MAX_LISTED)]
EntryNumber = Annotated[int, between(1, 2**31 - 1)]
Faces = Annotated[
    tuple[int, ...],
    at_most(MAX_FACES),
    WrapValidator(_read_faces),
    Input(msg("Real dice, such as 6,6,3"), placeholder="F", role=Role.FACES),
]

Someone = Annotated[Ref, Input(placeholder="NAME", choices=anyone, role=Role.CHARACTER)]
Character = Annotated[Someone, Input(msg("Which character"), positional=True)]
"""The character that a command is about."""
Actor = Annotated[Character, Input(choices=own, role=Role.ACTOR)]
"""The same, when it is the sender's own."""
Characters = Annotated[
    tuple[Someone, ...],
    at_most(MAX_LISTED),
    Input(msg("Who rolls. With none, every player character"), positional=True, option="who"),
]
Which = Annotated[
    EntryNumber | None,
    Input(msg("Which one, when several wait"), placeholder="ID", role=Role.PENDING),
]

NewName = Annotated[Name, Input(msg("Their name"), positional=True, placeholder="NEW-NAME")]
Details = Annotated[Text, Input(msg("Looks, history, belongings"))]
Npc = Annotated[bool, Input(msg("An NPC, which the GM plays"))]
HiddenNpc = Annotated[bool, Input(msg("An NPC that players can't see yet"))]
NpcLine = Annotated[Text, Input(positional=True, placeholder="LINE")]
"""For `npc_line.read_npc`."""
Say = Annotated[Text, Input(msg("What is being tried, or is at stake"))]
SecretRoll = Annotated[bool, Input(msg("Only the GM sees it, until it is revealed"))]
Remove = Annotated[bool, Input(msg("Take it away altogether"))]
Internal = Annotated[bool, Input(internal=True)]
