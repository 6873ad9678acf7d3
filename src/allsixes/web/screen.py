"""The big screen. It shows what players know, even when it is the GM's laptop that drives it."""

from allsixes.campaign.view import ONLOOKER, View
from allsixes.games.pending import Pending
from allsixes.messages import Words, msg, speaking
from allsixes.service.translations import language_of
from allsixes.web.entries import read_out
from allsixes.web.entry_extras import Extras, extras
from allsixes.web.game_parts import GameParts
from allsixes.web.highlights import Moment, highlights
from allsixes.web.pages import at_table, render
from allsixes.web.parts import Painter, Part, Shown
from allsixes.web.party import is_nudge
from allsixes.web.site import Visit
from allsixes.web.updates import Update, changed_parts

_MOST_WAITING = 24
_READ_OUT = 5
_CAPTION = 200


def page(visit: Visit) -> str:
    """The whole room reads it, so it is in the campaign's language."""
    view = visit.table.view(ONLOOKER.id)
    painter = Painter(visit.table.id, view.campaign.game)
    with speaking(language_of(view.campaign.language)):
        parts = {part.id: painter.whole(part) for part in _layout(visit, view)}
        return render("screen.html", **at_table(visit, view) | {"host": False, "parts": parts})


def news(visit: Visit, after: int, shown: Shown | None) -> Update:
    view = visit.table.view(ONLOOKER.id)
    fresh = visit.table.log(view, _READ_OUT, after=after)
    with speaking(spoken := language_of(view.campaign.language)):
        message, shown = changed_parts(visit, view, _layout, after, shown)
        said = [words for entry in fresh for words in read_out(visit.table.id, view, entry)]
    return message | {"said": said, "language": spoken.tag}, shown


def _layout(visit: Visit, view: View) -> list[Part]:
    found = highlights(visit.table, view)
    newest, roll, since = found.newest, found.roll, found.since
    staged = {"number": newest.entry.number, "cards": newest.cards} if newest else {"cards": ()}
    rolled = [card for card in roll.cards if card.hands] if roll else []
    waiting, story = _waiting(view, newest), view.campaign.story
    return [
        _part("titles", name=view.campaign.name, scene=story.scene and story.scene.title),
        _part("plate", **_plate(view, newest)),
        Part("paused", "paused.html", {"paused": story.paused, "gm": False}),
        _part("newest", **staged),
        _part("recalled", cards=rolled, staged=roll is newest),
        _part("lately", cards=since.cards if since else ()),
        GameParts(view).turns(),
        _part("move", waiting=waiting[:_MOST_WAITING], more=len(waiting[_MOST_WAITING:])),
        _part("tallies", counters=view.campaign.counters_of(None)),
        *_ways_in(visit),
    ]


def _part(id_: str, /, **values: object) -> Part:
    return Part(id_, f"screen/{id_}.html", values)


def _plate(view: View, newest: Moment | None) -> dict[str, object]:
    """The picture of what is on the stage, or else the scene's."""
    its, scene = extras(view, newest.entry) if newest else Extras(), view.campaign.story.scene
    if page := its.page:
        return {"picture": page.picture, "title": page.title, "large": len(page.text) < _CAPTION}
    picture = its.portrait or (scene.picture if scene else "")
    return {"picture": picture, "title": "", "large": False}


def _waiting(view: View, newest: Moment | None) -> list[tuple[Words, Words]]:
    """Who is waited on, once each, and for what."""
    cast = view.campaign.cast

    def holds_up(pending: Pending) -> bool:
        """What isn't a roll can be left for good, so it counts only beside its own roll."""
        just_now = newest and pending.id == newest.entry.number
        return bool(pending.rollers or is_nudge(pending) or just_now)

    first: dict[tuple[int, bool], Pending] = {}
    for pending in view.pending:
        if not pending.quiet and holds_up(pending):
            first.setdefault((pending.character, pending.for_gm), pending)
    few = len(first) <= 3

    def line(pending: Pending) -> tuple[Words, Words]:
        name = cast[pending.character].name
        if pending.for_gm:
            return msg("The GM"), pending.text if few else msg("For {name}", name=name)
        return name, pending.text if few else ""

    return [line(each) for each in first.values()]


def _ways_in(visit: Visit) -> list[Part]:
    seated, shared = visit.view.seat is not ONLOOKER, bool(visit.site.reach.shared_urls)
    url = visit.invitation_url(visit.site.reach.room_url) if visit.may_invite else None
    join = f"/join/{url.rpartition('/')[2]}" if url and not seated else None
    return [
        Part("scan", "screen/scan.html", {"url": url, "shared": shared}, from_log=False),
        Part("way-out", "screen/way_out.html", {"seated": seated, "join": join}, from_log=False),
    ]
