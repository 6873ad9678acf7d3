"""What a page draws round an entry's cards. It comes from the view, so it is as things are now."""

from collections.abc import Iterator
from dataclasses import dataclass

from allsixes.campaign.entry import Entry
from allsixes.campaign.story.events import Drawn, Page, PageSet, Posted, Whispered
from allsixes.campaign.story.inline_dice import filled
from allsixes.campaign.view import View
from allsixes.games.cast import CharacterSeated, Member, MemberSet, Staged
from allsixes.games.event import Who


@dataclass(frozen=True)
class Extras:
    page: Page | None = None
    npcs: tuple[str, ...] = ()
    """Those that a scene brought on."""
    table: Page | None = None
    """The one that was drawn from."""
    alone: Member | None = None
    """The character that it is about, for a GM who plays by themselves."""
    portrait: str = ""
    mends: bool = False
    """This seat may mend it."""
    unmended: str = ""
    reply_to: list[int] | None = None
    secret: str = ""
    """That of a character whom this seat has just taken up."""


_NONE = Extras()


def extras(view: View, entry: Entry) -> Extras:
    campaign, seat = view.campaign, view.seat
    match entry.events[0]:
        case Posted(who=who, text=text, dice=dice):
            speaker = campaign.cast.members.get(who.id if who else 0)
            return Extras(
                portrait=speaker.portrait if speaker else "",
                mends=entry.seat == seat.id and not entry.undone,
                unmended=filled(text, dice) if entry.mended else "",
            )
        case Whispered(by=by, to=to):
            others = (each for each in campaign.seats.values() if each.id != seat.id)
            return Extras(reply_to=[each.id for each in others if each.name in (by, *to)])
        case CharacterSeated(who=who, seat=player) if player == seat.id:
            return Extras(secret=campaign.story.secrets.get(who.id, ""))
        case Drawn(title=title):
            tables = (p for p in campaign.story.pages.values() if p.kind == "table" and not p.away)
            return Extras(table=next((each for each in tables if each.title == title), None))
        case PageSet():
            return Extras(view.page_in(entry), tuple(_brought_on(entry)))
    if len(campaign.seats) == 1 and seat.gm:
        touched = entry.touches()
        return Extras(alone=next((m for m in campaign.cast.unplayed if m.who.key in touched), None))
    return _NONE


def _brought_on(entry: Entry) -> Iterator[str]:
    for event in entry.events:
        match event:
            case MemberSet(member=Member(name=name)) | Staged(who=Who(name=name), off=False):
                yield name
