"""What a game's `browser.py` can add to its templates, as `BROWSER`. All of it is optional."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

from allsixes.campaign.entry import Entry
from allsixes.games import catalog
from allsixes.games.cast import Cast, Member
from allsixes.games.command import Exploration
from allsixes.games.pending import Pending
from allsixes.messages import Words

State = TypeVar("State")

Values = dict[str, Any]
"""For a template."""


@dataclass(frozen=True, kw_only=True)
class BrowserPart(Generic[State]):
    functions: Mapping[str, Callable[..., object]] = field(default_factory=dict)
    """Templates call each as `<game>_<name>`."""
    explorers: Mapping[str, type[Exploration[State]]] = field(default_factory=dict)
    """By the value of `view` in its odds_question.html. The first is the usual one."""
    preview: Callable[[Collection[str]], Mapping[str, str]] = lambda switches: {}
    """The fields of a question that shows what a change to these house rules does."""
    subjects: Callable[[State, Member], Iterable[tuple[Words, Values]]] | None = None
    """Ways to ask the explorers about a character: a label, and the fields to fill in."""
    panels: Collection[str] = ()
    """More panels for the GM, each drawn by the template of its name."""
    pages: Mapping[str, Callable[[Iterable[Entry], Member], Values]] = field(default_factory=dict)
    """More pages about a character, each from the log that the seat may see."""

    # What the table's template of each name is drawn from. It is drawn again only when that
    # changes, so each picks as little as it can. Without one, the default template is used.
    glance: Callable[[State, Member], Values] | None = None
    """A character in the list of the party, or of who is on stage."""
    badge: Callable[[State, Member], Values] | None = None
    """Beside the character's name."""
    sheet: Callable[[State, Member], Mapping[str, Values]] | None = None
    """The pieces of a sheet, by the names of their templates."""
    roll: Callable[[State, Cast, Member], Values] | None = None
    share: Callable[[State, int], tuple[object, ...]] | None = None
    """All of the state that those four read for a character, so that others' rolls skip them."""
    pending: Callable[[State, Cast, Pending], Values] | None = None
    desk: Callable[[State, Cast], Values] | None = None
    turns: Callable[[State, Cast], Values | None] | None = None
    """None while there is no turn order."""


@cache
def browser_part(game: str) -> BrowserPart[Any]:
    found = getattr(catalog.part(game, "browser"), "BROWSER", None)
    return found if isinstance(found, BrowserPart) else BrowserPart()
