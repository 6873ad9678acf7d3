"""The log as pages show it: a page of it, what came after an entry, and the big screen's part."""

from typing import Any

from allsixes.campaign.counters import ChangeCounter
from allsixes.campaign.entry import Entry
from allsixes.campaign.reveal import Reveal
from allsixes.campaign.undo import UndoEntry
from allsixes.campaign.view import ONLOOKER
from allsixes.games.event import STANDING
from allsixes.web.pages import at_table, render
from allsixes.web.site import Visit

PAGE = 30
_ON_SCREEN = 5
_WATCHED = 2 * PAGE
_ENDS_SECRETS = (UndoEntry.kind, Reveal.kind, ChangeCounter.kind)


def page(visit: Visit, before: int | None) -> dict[str, Any]:
    entries = visit.table.log(visit.view, PAGE, before=before)
    return {"entries": entries, "older": entries[0].number if len(entries) == PAGE else None}


def news(visit: Visit, after: int) -> dict[str, Any]:
    """The socket, waking and polling all ask this one question."""
    view, context = visit.view, at_table(visit)
    cards = context["cards_of"]
    fresh = visit.table.log(view, PAGE, after=after)
    # With more than a page to catch up on, or a database put back from a backup, start afresh.
    restart = len(fresh) == PAGE or after > view.number
    shown = page(visit, None) if restart else {"entries": fresh, "older": None}
    targets = sorted({entry.target for entry in fresh if entry.target and entry.target <= after})
    changed = [e for n in targets for e in visit.table.log(view, 1, after=n - 1, before=n + 1)]
    changed += [entry for entry in _secrets_changed(visit, after, fresh) if entry not in changed]
    return {
        "after": after,
        "number": view.number,
        "board": render("board.html", **context),
        "restart": restart,
        "feed": render("feed.html", **context, **shown),
        "changed": render("feed.html", **context, entries=changed, older=None) if changed else "",
        "said": [str(card.text) for entry in fresh[-_ON_SCREEN:] for card in cards(entry)],
    }


def _secrets_changed(visit: Visit, after: int, fresh: list[Entry]) -> list[Entry]:
    """Earlier entries whose tag or Reveal button is out of date."""
    view = visit.view
    if not (view.seat.gm and any(map(_may_end_a_secret, fresh))):
        return []
    then = visit.table.view_at(after)
    earlier = visit.table.log(view, _WATCHED, before=after + 1)
    secret = (entry for entry in earlier if view.keeps_back(entry) or entry.subject != entry.number)
    return [e for e in secret if then is None or then.secret_of(e) != view.secret_of(e)]


def _may_end_a_secret(entry: Entry) -> bool:
    return entry.secret or STANDING in entry.touches() or entry.command in _ENDS_SECRETS


def on_screen(visit: Visit) -> dict[str, Any]:
    """What players know, even when it is the GM's laptop that drives the screen."""
    view = visit.table.view(ONLOOKER.id)
    entries = [entry for entry in visit.table.log(view, PAGE) if not entry.undone]
    cards = [(entry, card) for entry in reversed(entries) for card in view.cards(entry)]
    newest = next(((entry, card) for entry, card in cards if card.hands), None)
    lately = [card for entry, card in cards if (entry, card) != newest][:_ON_SCREEN]
    return {**at_table(visit, view), "host": False, "newest": newest, "lately": lately}


def screen_news(visit: Visit, after: int) -> dict[str, Any]:
    context = on_screen(visit)
    newest = context["newest"]
    return {
        "after": after,
        "number": context["view"].number,
        "board": render("screen_board.html", **context),
        "said": [str(newest[1].text)] if newest and newest[0].number > after else [],
    }
