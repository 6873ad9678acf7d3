"""What the story's panels are drawn from. Each is given the visit and its address's query."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from allsixes.campaign.story import shelf
from allsixes.campaign.story.events import Page, PageKind
from allsixes.campaign.story.posts import post_in
from allsixes.campaign.story.random_table import read_table
from allsixes.campaign.talk import Whisper
from allsixes.campaign.view import View
from allsixes.errors import Illegal, Invalid, NotFound
from allsixes.messages import msg
from allsixes.service.search import search
from allsixes.web.browser_part import Values
from allsixes.web.controls import label_of
from allsixes.web.site import Visit

_WHISPERS_SHOWN = 20
_AROUND = 8
_WINDOW = 60


@dataclass(frozen=True)
class Asked:
    page: int = 0
    entry: int = 0
    new: str = ""
    """The kind of page to start."""
    words: str = ""
    to: str = ""
    """Seats' ids, with commas between."""
    arrange: bool = False


def _pages(visit: Visit, asked: Asked) -> Values:
    return {"story": visit.view.campaign.story, "arrange": asked.arrange}


def _page(visit: Visit, asked: Asked) -> Values:
    view = visit.view
    page = view.find_page(asked.page)
    table, fault = None, None
    try:
        table = read_table(page.text) if page.kind == "table" else None
    except Illegal as error:
        fault = error.message
    return {**_about(view, page), "table": table, "fault": fault}


def _write(visit: Visit, asked: Asked) -> Values:
    view = visit.view
    if not asked.page:
        kind: PageKind = next((each for each in shelf.KINDS if each == asked.new), "note")
        page = Page(0, "", kind, player=None if view.seat.gm else view.seat.id)
    else:
        page = shelf.editable(view.campaign, view.context, asked.page)
    game = view.campaign.game
    fields = game.create.parameters() if game.create else {}
    return {**_about(view, page), "fills": [(n, label_of(fields[n])) for n in game.surprises]}


def _about(view: View, page: Page) -> Values:
    story, gm = view.campaign.story, view.seat.gm
    return {
        "story": story,
        "page": page,
        "prep": story.prep(page),
        "edits": shelf.may_edit(page, gm=gm) and not page.away,
        "owns": gm or page.player == view.seat.id,
    }


def _post(visit: Visit, asked: Asked) -> Values:
    if not asked.entry:
        return {"entry": None, "text": ""}
    if (entry := visit.table.entry(visit.view, asked.entry)) and (post := post_in(entry)):
        return {"entry": entry.number, "text": (entry.mended or post).text}
    raise NotFound(msg("Entry {entry} isn't a post.", entry=asked.entry))


def _whisper(visit: Visit, asked: Asked) -> Values:
    entries = visit.table.log(visit.view, _WHISPERS_SHOWN, commands=[Whisper.kind])
    return {"entries": entries, "to": asked.to.split(",")}


def _search(visit: Visit, asked: Asked) -> Values:
    values: Values = {"words": asked.words, "found": None, "fault": None}
    try:
        if asked.words.strip():
            values["found"] = search(visit.table, visit.view, asked.words, asked.entry or None)
    except Invalid as error:
        values["fault"] = error.message
    return values


def _around(visit: Visit, asked: Asked) -> Values:
    table, view, number = visit.table, visit.view, asked.entry
    earlier = table.log(view, _AROUND + 1, before=number + 1)
    later = table.log(view, _WINDOW, after=number, before=number + _WINDOW)[:_AROUND]
    return {"entries": [*earlier, *later][::-1], "entry": number, "words": asked.words}


STORY_PANELS: Mapping[str, Callable[[Visit, Asked], Values]] = {
    "pages": _pages,
    "page": _page,
    "write": _write,
    "post": _post,
    "whisper": _whisper,
    "search": _search,
    "around": _around,
}
