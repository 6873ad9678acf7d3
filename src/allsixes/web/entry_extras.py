"""What a page draws round an entry's cards. It comes from the view, so it is as things are now."""

from dataclasses import dataclass

from allsixes.campaign.entry import Entry
from allsixes.campaign.story.events import Page, Posted, Whispered
from allsixes.campaign.story.inline_dice import filled
from allsixes.campaign.view import View
from allsixes.games.cast import CharacterSeated


@dataclass(frozen=True)
class Extras:
    page: Page | None = None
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
    page = view.page_in(entry)
    return Extras(page) if page else _NONE
