"""What a live page is sent. The socket, waking and polling all ask what came after entry N."""

from collections.abc import Callable, Sequence
from typing import Any

from allsixes.campaign.view import View
from allsixes.web.parts import NOTHING, Painter, Part, Shown, by_id
from allsixes.web.site import Visit

Update = tuple[dict[str, Any], Shown]
"""A message, and the parts that the page has once it has taken that in."""

_LOOKED_THROUGH = 30


def changed_parts(
    visit: Visit,
    view: View,
    layout: Callable[[Visit, View], Sequence[Part]],
    after: int,
    shown: Shown | None,
) -> Update:
    """`shown` is the parts that the page has, if a socket knows them."""
    if shown is None:
        shown = _shown_at(visit, view, layout, after)
    parts = layout(visit, view)
    board = Painter(visit.table.id, view.campaign.game).changes(parts, shown)
    return {"after": after, "number": view.number, "board": board}, by_id(parts)


def _shown_at(
    visit: Visit, view: View, layout: Callable[[Visit, View], Sequence[Part]], after: int
) -> Shown:
    """As much as the log can tell of a page that has seen up to that entry."""
    then, since = (
        visit.table.view_at(view, after),
        visit.table.log(view, _LOOKED_THROUGH, after=after),
    )
    # An undo rewrites the past, so the page saw something else.
    if not (then and after) or len(since) == _LOOKED_THROUGH or any(each.target for each in since):
        return NOTHING
    if view.seat.id and view.seat.id not in then.campaign.seats:
        return NOTHING
    return by_id(part.as_logged() for part in layout(visit, then))
