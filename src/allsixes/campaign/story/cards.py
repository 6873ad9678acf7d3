"""The story's events as cards for people, and as JSON keys for programs."""

from typing import Any

from allsixes.campaign.seat_names import seat_label
from allsixes.campaign.story import events
from allsixes.campaign.story.inline_dice import filled
from allsixes.games.card import Card, Die, Hand, Kind
from allsixes.games.event import Event
from allsixes.messages import Words, msg, together


def card(event: Event) -> Card | None:
    match event:
        case events.PageSet(change="shown"):
            return _shown(event)
        case events.PageSet():
            return Card(_page_headline(event))
        case events.PagePrepared(title=title):
            return Card(msg("The GM's side of {title} is saved", title=title))
        case events.PageMoved(title=title):
            return Card(msg("{title} is moved", title=title))
        case events.Drawn():
            return _drawn(event)
        case events.Posted(text=text, by=by, who=who, dice=dice):
            return Card(
                who.name if who else seat_label(by), body=filled(text, dice), kind=Kind.POST
            )
        case events.Mended(text=text, by=by, dice=dice):
            headline = msg("{name} mends a post", name=seat_label(by))
            return Card(headline, body=filled(text, dice), kind=Kind.POST)
        case events.Whispered(text=text, by=by, to=to):
            headline = msg(
                "{name} whispers to {names}",
                name=seat_label(by),
                names=together(map(seat_label, to)),
            )
            return Card(headline, said=text, kind=Kind.WHISPER)
        case events.CharacterNoted(who=who, part="secret"):
            return Card(msg("{name}'s secret changes", name=who.name))
        case events.CharacterNoted(who=who):
            return Card(msg("The GM's notes on {name} change", name=who.name))
        case events.Paused(paused=True):
            return Card(msg("Someone has paused the table"), reason=msg("No reason is needed."))
        case events.Paused():
            return Card(msg("Play goes on"))
        case events.Nudged(characters=characters, say=say):
            names = together(who.name for who in characters)
            return Card(msg("Over to you, {names}", names=names), said=say)
        case events.NudgeWithdrawn(characters=characters):
            names = together(who.name for who in characters)
            return Card(msg("The GM no longer waits for {names}", names=names))
    return None


def report(event: Event) -> dict[str, Any]:
    match event:
        case events.PageSet(page=page):
            return {"id": page.id, "title": page.title, "kind": page.kind, "picture": page.picture}
        case events.PagePrepared(page=page, title=title) | events.PageMoved(page=page, title=title):
            return {"id": page, "title": title}
        case events.Drawn(result=result, faces=faces, origin=origin):
            return {"result": result, "dice": list(faces), "dice_from": [origin]}
        case events.Mended(entry=entry):
            return {"target": entry}
        case events.Paused(paused=paused):
            return {"paused": paused}
        case events.Nudged(characters=characters) | events.NudgeWithdrawn(characters=characters):
            withdrawn = isinstance(event, events.NudgeWithdrawn)
            return {"characters": [who.name for who in characters], "withdrawn": withdrawn}
    return {}


def _shown(event: events.PageSet) -> Card:
    # A page throws no dice, so nothing in it may look like a result.
    page, body = event.page, filled(event.page.text, ())
    if page.kind == "scene" and not event.seats:
        return Card(msg("Scene"), said=page.title, body=body, kind=Kind.SCENE)
    return Card(
        msg("{name} shows", name=seat_label(event.by)), said=page.title, body=body, kind=Kind.PAGE
    )


def _page_headline(event: events.PageSet) -> Words:
    name, title = seat_label(event.by), event.page.title
    match event.change:
        case "written":
            return msg("{name} writes {title}", name=name, title=title)
        case "pictured" if event.page.picture:
            return msg("{title} has a new picture", title=title)
        case "put_away":
            return msg("{title} is put away", title=title)
        case "brought_back":
            return msg("{title} is brought back", title=title)
    return msg("{name} edits {title}", name=name, title=title)


def _drawn(event: events.Drawn) -> Card:
    source = msg("{name} draws", name=seat_label(event.by))
    if event.title:
        source = msg("{name} draws from {title}", name=seat_label(event.by), title=event.title)
    dice = tuple(Die(face, event.sides) for face in event.faces)
    hand = Hand(source, (dice,), origins=(event.origin,))
    return Card(event.result, said=event.say, hands=(hand,), using=source, kind=Kind.DRAW)
