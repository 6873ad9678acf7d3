"""What a seat knows, as the JSON that programs get. Its keys are public."""

from typing import Any

from allsixes.campaign import descriptions
from allsixes.campaign.entry import Entry
from allsixes.campaign.state import GM
from allsixes.campaign.story.events import EVERYONE, Page
from allsixes.campaign.view import View
from allsixes.games.cast import Member
from allsixes.games.command import Command
from allsixes.languages import ENGLISH
from allsixes.messages import joined, speaking


def of_entry(view: View, entry: Entry) -> dict[str, Any]:
    seen = entry.seen_by(view.seat)
    return {
        "entry": entry.number,
        "at": entry.at.isoformat(timespec="seconds"),
        "by": view.campaign.seat_name(entry.seat),
        "command": entry.command,
        "undone": entry.undone,
        "secret": view.keeps_back(seen) or seen.private,
        "text": str(joined(card.text for card in view.cards(seen))),
        **descriptions.report(view.campaign.game, seen),
    }


# Browsers download it in files, which are the same for every reader.
@speaking(ENGLISH)
def of_sheet(view: View, member: Member) -> dict[str, Any]:
    campaign = view.campaign
    seat = campaign.cast.seats.get(member.id)
    return {
        "id": member.id,
        "name": member.name,
        "details": member.details,
        "npc": member.npc,
        "hidden": member.hidden,
        "retired": member.retired,
        "off_stage": member.off_stage,
        "player": None if seat is None else campaign.seat_name(seat),
        "counters": of_counters(view, member.id),
        "portrait": member.portrait,
        "secret": campaign.story.secrets.get(member.id, ""),
        **({"gm_notes": campaign.story.gm_notes.get(member.id, "")} if view.seat.gm else {}),
        **campaign.game.sheet_report(campaign.play, member.id),
    }


def of_page(view: View, page: Page) -> dict[str, Any]:
    campaign, story = view.campaign, view.campaign.story
    readers, prep = story.readers.get(page.id, {EVERYONE}), story.prep(page)
    gms = {"gm_notes": prep.gm_notes, "npcs": list(prep.npcs), "fills": prep.fills}
    return {
        "id": page.id or None,
        "title": page.title,
        "kind": page.kind,
        "text": page.text,
        "picture": page.picture,
        "by": campaign.seat_name(page.player or GM.id),
        "shown": EVERYONE in readers,
        "seats": sorted(readers - {EVERYONE}),
        "put_away": page.away,
        **(gms if view.seat.gm else {}),
    }


def of_story(view: View) -> dict[str, Any]:
    story = view.campaign.story
    return {
        "pages": [of_page(view, page) for page in story.pages.values() if not page.away],
        "put_away": [of_page(view, page) for page in story.pages.values() if page.away],
        "scene": story.scene and of_page(view, story.scene),
        "paused": story.paused,
    }


def of_counters(view: View, character: int | None) -> list[dict[str, Any]]:
    return [
        {
            "name": c.name,
            "value": c.value,
            "hidden": c.hidden,
            "max": c.max,
            "players": c.players,
        }
        for c in view.campaign.counters_of(character)
    ]


def of_odds(view: View, command: Command) -> list[dict[str, Any]]:
    return [
        {
            "name": str(each.name),
            "success": str(each.success),
            "warning": str(each.warning) if each.warning else None,
            **{figure.key: str(figure.value) for figure in each.figures()},
        }
        for each in view.forecast(command)
    ]


def of_waiting(view: View) -> list[dict[str, Any]]:
    return [
        {
            "id": pending.id,
            "command": pending.kind,
            "character": view.campaign.cast[pending.character].name,
            "for_gm": pending.for_gm,
            "optional": pending.quiet,
            "text": str(joined((pending.text, *pending.details))),
        }
        for pending in view.pending
    ]
