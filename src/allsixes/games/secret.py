"""What the GM keeps back: the lasting choices to hide things, and one thing that is hidden."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from allsixes.games.event import Event
from allsixes.messages import Words, msg


@dataclass(frozen=True)
class Secrecy:
    """The GM's two switches. They hold on every front end, until they are turned off."""

    hidden: bool = False
    """Every opposition that the GM sets is hidden."""
    secret: bool = False
    """Every roll that the GM starts is secret."""


@dataclass(frozen=True)
class Secret:
    """What one reveal would lift. The button and the command both read this, so they agree."""

    name: Words
    """For "Reveal {name}"."""
    tell: Callable[[], Iterable[Event]] = field(default=tuple, compare=False)
    obstacle: Words = ""
    """Why it can't be revealed yet: it would give another secret away."""
    more: bool = False
    """Whether a second reveal has something left to lift."""


def shared(what: Words, set_by: int | None) -> Secret:
    """A roll's opposition that other rolls are still to meet."""
    if set_by is None:
        why = msg(
            "Other rolls still use {what}. To show it, reveal the entry that set it.", what=what
        )
    else:
        why = msg(
            "Other rolls still use {what}. To show it, reveal entry {entry}, which set it.",
            what=what,
            entry=set_by,
        )
    return Secret(what, obstacle=why)
