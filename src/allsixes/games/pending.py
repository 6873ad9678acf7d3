"""Something that waits on someone, and what they can do about it."""

from dataclasses import dataclass

from allsixes.errors import OverLimit
from allsixes.messages import Words, msg

MAX_WAITING = 500


@dataclass(frozen=True)
class Action:
    """A command to send, with the character and the id of what waits already filled in."""

    command: str
    label: Words
    asks: tuple[str, ...] = ()
    """The fields that are still to be given, in order: at most two."""
    for_gm: bool = False


@dataclass(frozen=True)
class Pending:
    kind: str
    """The command that answers it."""
    id: int
    """The entry that left it waiting, or for a state that a character is in, that one's id."""
    character: int
    text: Words
    actions: tuple[Action, ...]
    """The main one first. There are none when it waits on a hidden NPC."""
    details: tuple[Words, ...] = ()
    for_gm: bool = False
    """It waits on the GM, not on the character's player."""
    quiet: bool = False
    """There for the taking, but never a reminder."""
    rollers: tuple[int, ...] = ()
    """The characters for whom it can be cancelled; none if it isn't a roll."""
    thrown: bool = False
    opened_by: int | None = None
    """The character whose player may withdraw it."""
    goes_on: bool = False
    """Cancelling takes only this character out, and the others carry on."""
    brief: Words = ""
    """A few words to go under the character's name, if `text` is too long for that."""


def require_room(waiting: int, more: int = 1) -> None:
    if waiting + more > MAX_WAITING:
        raise OverLimit(
            msg("Only {most} rolls can wait at once. Answer or cancel some.", most=MAX_WAITING)
        )
