"""What a game's `browser.py` can add to its templates, as `BROWSER`. All of it is optional."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

from allsixes.campaign.entry import Entry
from allsixes.games import catalog
from allsixes.games.cast import Member

State = TypeVar("State")

Values = dict[str, Any]
"""For a template."""


@dataclass(frozen=True, kw_only=True)
class BrowserPart(Generic[State]):
    functions: Mapping[str, Callable[..., object]] = field(default_factory=dict)
    """Templates call each as `<game>_<name>`."""
    explorer: Callable[[Mapping[str, str], State], Values] | None = None
    """From a link's query and an empty table, the `odds` that its odds.html draws."""
    panels: Collection[str] = ()
    """More panels for the GM, each drawn by the template of its name."""
    pages: Mapping[str, Callable[[Iterable[Entry], Member], Values]] = field(default_factory=dict)
    """More pages about a character, each from the log that the seat may see."""
    for_roll_form: Callable[[State, int], State] = lambda state, character: state
    """Drops more of `Game.for_sheet`'s state: whatever the game's sheet.html doesn't show."""


@cache
def browser_part(game: str) -> BrowserPart[Any]:
    found = getattr(catalog.part(game, "browser"), "BROWSER", None)
    return found if isinstance(found, BrowserPart) else BrowserPart()
