"""The log as pages show it: a page of it, and what came after an entry."""

from typing import Any

from allsixes.campaign.counters import ChangeCounter
from allsixes.campaign.entry import Entry
from allsixes.campaign.reveal import Reveal
from allsixes.campaign.undo import UndoEntry
from allsixes.games.event import STANDING
from allsixes.web.board import board
from allsixes.web.entries import entry_html, read_out
from allsixes.web.pages import at_table, render
from allsixes.web.parts import Shown
from allsixes.web.site import Visit
from allsixes.web.updates import Update, changed_parts

PAGE = 30
_AT_FIRST = 15
"""More than a screen holds. The page fetches earlier ones as its reader nears them."""
_READ_OUT = 5
_WATCHED = 2 * PAGE
_ENDS_SECRETS = (UndoEntry.kind, Reveal.kind, ChangeCounter.kind)


def page(visit: Visit, before: int | None) -> dict[str, Any]:
    most = PAGE if before else _AT_FIRST
    entries = visit.table.log(visit.view, most, before=before)
    return {"entries": entries, "older": entries[0].number if len(entries) == most else None}


def news(visit: Visit, after: int, parts: Shown | None) -> Update:
    table, view = visit.table, visit.view
    message, parts = changed_parts(visit, view, board, after, parts)
    fresh = table.log(view, PAGE, after=after)
    # With more than a page to catch up on, or a database put back from a backup, start afresh.
    restart = len(fresh) == PAGE or after > view.number
    message["restart"] = restart
    if restart:
        message["feed"] = render("feed.html", **at_table(visit), **page(visit, None))
    else:
        message["feed"] = _newest_first(visit, fresh)
    message["changed"] = _newest_first(visit, _changed(visit, after, fresh))
    message["said"] = [w for entry in fresh[-_READ_OUT:] for w in read_out(table.id, view, entry)]
    return message, parts


def _newest_first(visit: Visit, entries: list[Entry]) -> str:
    return "".join([entry_html(visit.table.id, visit.view, each) for each in reversed(entries)])


def _changed(visit: Visit, after: int, fresh: list[Entry]) -> list[Entry]:
    """Earlier entries that the fresh ones have put out of date."""
    table, view = visit.table, visit.view
    targets = {target for entry in fresh if (target := entry.target) and target <= after}
    changed = [entry for number in sorted(targets) if (entry := table.entry(view, number))]
    if view.seat.gm and any(map(_may_end_a_secret, fresh)):
        changed += [entry for entry in _secrets_changed(visit, after) if entry not in changed]
    return changed


def _secrets_changed(visit: Visit, after: int) -> list[Entry]:
    """Earlier entries whose tag or Reveal button is out of date."""
    view = visit.view
    then = visit.table.view_at(view, after)
    earlier = visit.table.log(view, _WATCHED, before=after + 1)
    secret = (entry for entry in earlier if view.keeps_back(entry) or entry.subject != entry.number)
    return [e for e in secret if then is None or then.secret_of(e) != view.secret_of(e)]


def _may_end_a_secret(entry: Entry) -> bool:
    return entry.secret or STANDING in entry.touches() or entry.command in _ENDS_SECRETS
