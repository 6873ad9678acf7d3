"""Entries as cards for people, and as JSON keys for programs."""

from dataclasses import asdict, replace
from typing import Any

from allsixes.campaign import events, free_rolls
from allsixes.campaign.entry import Entry
from allsixes.campaign.seat_names import seat_label
from allsixes.campaign.story import cards as story_cards
from allsixes.campaign.story.events import PagePrepared, PageSet, Posted
from allsixes.games.card import Card, Kind
from allsixes.games.cast import CharacterSeated, MemberSet, Staged
from allsixes.games.event import Event
from allsixes.games.game import Game
from allsixes.games.secret import Secrecy
from allsixes.games.switches import Value, defaults
from allsixes.languages import LANGUAGES
from allsixes.messages import Words, joined, msg

_OWN = frozenset(events.EVENTS)


def cards(game: Game[Any], entry: Entry) -> list[Card]:
    happened = list(entry.events)
    match happened:
        case [Posted() as post, *_] if entry.mended:
            happened[0] = replace(post, text=entry.mended.text)
        case [PageSet(), _, *_]:
            # The rest is only the page's other side, or the stage being set for it.
            happened = [each for each in happened if not isinstance(each, PagePrepared | Staged)]
    return [drawn for event in happened if (drawn := card(game, event))]


def card(game: Game[Any], event: Event) -> Card | None:
    return _card(game, event) if type(event) in _OWN else game.card(event)


def report(game: Game[Any], entry: Entry) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    # A scene's own keys win over those of the NPCs that it brings on.
    for event in sorted(entry.events, key=lambda each: isinstance(each, PageSet)):
        keys |= _report(event) if type(event) in _OWN else game.report(event)
    return keys | {"mended": True} if entry.mended else keys


def _report(event: Event) -> dict[str, Any]:
    match event:
        case events.Started(name=name, game=game, rules=rules):
            return {"name": name, "game": game, "rules": rules}
        case events.RulesChanged(rules=rules):
            return {"rules": rules}
        case events.LanguageSet(language=language):
            return {"language": language}
        case events.SecrecySet(secrecy=secrecy):
            return {"secrecy": asdict(secrecy)}
        case events.SeatTaken(seat=seat):
            return {"seat": seat.id}
        case events.CounterSet(counter=counter, removed=removed):
            value = None if removed else counter.value
            return {
                "counter": counter.name,
                "value": value,
                "max": counter.max,
                "players": counter.players,
            }
        case Staged(who=who, off=off):
            return {"id": who.id, "name": who.name, "off_stage": off}
        case events.FreeRolled():
            return free_rolls.report(event)
        case events.Undone(entry=entry) | events.Revealed(entry=entry):
            return {"target": entry}
        case MemberSet(member=member, change="pictured"):
            return {"id": member.id, "name": member.name, "picture": member.portrait}
    return story_cards.report(event)


def _card(game: Game[Any], event: Event) -> Card | None:
    match event:
        case events.Started(name=name, rules=rules):
            return _start_card(name, game.under(rules), rules)
        case events.RulesChanged(rules=rules):
            return Card(msg("House rules change: {rules}", rules=game.describe(rules)))
        case events.LanguageSet(language=tag):
            named = LANGUAGES.get(tag, tag)
            return Card(msg("The campaign's language is now {language}", language=named))
        case events.RealDiceAllowed(allowed=True):
            return Card(msg("Players may now type in real dice"))
        case events.RealDiceAllowed():
            return Card(msg("Players may no longer type in real dice"))
        case events.SecrecySet(secrecy=secrecy):
            return secrecy_card(secrecy)
        case events.SeatTaken(seat=seat):
            return Card(msg("{name} sits down", name=seat.name))
        case events.SeatRemoved(seat=seat):
            return Card(msg("{name} leaves the table", name=seat.name))
        case CharacterSeated(who=who, seat=None):
            return Card(msg("Nobody now plays {name}", name=who.name))
        case CharacterSeated(who=who, player=player) if player:
            return Card(msg("{player} now plays {name}", player=seat_label(player), name=who.name))
        case MemberSet():
            return _member_card(event)
        case Staged(who=who, off=True):
            return Card(msg("{name} goes off stage", name=who.name))
        case Staged(who=who):
            return Card(msg("{name} comes on stage", name=who.name))
        case events.Said(text=text, how="scene"):
            return Card(msg("Scene"), said=text, kind=Kind.SCENE)
        case events.Said(text=text, how="note"):
            return Card(msg("Note"), said=text, kind=Kind.NOTE)
        case events.Said(text=text, how="narration", by=by):
            headline = msg("{name} narrates", name=seat_label(by))
            return Card(headline, said=text, kind=Kind.NARRATION)
        case events.Said(text=text, by=by):
            return Card(seat_label(by), said=text, kind=Kind.CHAT)
        case events.CounterSet():
            return _counter_card(event)
        case events.FreeRolled():
            return free_rolls.card(event)
        case events.Undone():
            return _undo_card(game, event)
    return story_cards.card(event)


def secrecy_card(secrecy: Secrecy) -> Card:
    hidden = msg("The opposition that you set is hidden")
    shown = msg("The opposition that you set is shown")
    rolls = msg("Your rolls are secret.") if secrecy.secret else msg("Players see your rolls.")
    return Card(hidden if secrecy.hidden else shown, reason=rolls)


def _start_card(name: str, game: Game[Any], rules: dict[str, Value]) -> Card:
    usual = defaults(game.switches)
    changed = {key: value for key, value in rules.items() if value != usual.get(key)}
    house = msg("House rules: {rules}.", rules=game.describe(changed)) if changed else None
    reason = joined([msg("A campaign of {game}.", game=game.title), house])
    return Card(msg("{campaign} begins", campaign=name), reason=reason)


def _undo_card(game: Game[Any], event: events.Undone) -> Card:
    retracted = card(game, event.retracted) if event.retracted else None
    headline = retracted.headline if retracted else event.summary
    reason = msg("({headline})", headline=headline) if headline else ""
    return Card(msg("Entry {entry} is undone", entry=event.entry), reason=reason)


def _member_card(event: MemberSet) -> Card | None:
    name = event.member.name
    match event.change:
        case "renamed":
            return Card(msg("{former} is now called {name}", former=event.former_name, name=name))
        case "described":
            return Card(msg("{name}'s details change", name=name), said=event.member.details)
        case "pictured":
            return Card(msg("{name}'s portrait changes", name=name))
        case "retired":
            return Card(msg("{name} retires", name=name))
        case "returned":
            return Card(msg("{name} is back in play", name=name))
    # A character who joins or is revealed gets the game's own card, with their sheet.
    return None


def _counter_card(event: events.CounterSet) -> Card:
    owner, value = event.counter.owner, event.counter.value
    name: Words = event.counter.name
    if owner:
        name = msg("{owner}'s {counter}", owner=owner.name, counter=name)
    if event.removed:
        return Card(msg("{counter} is no longer counted", counter=name))
    reading, change = event.counter.reading, 0 if event.was is None else value - event.was
    if change:
        headline = msg(
            "{counter}: {value} ({change:+,})", counter=name, value=reading, change=change
        )
    else:
        headline = msg("{counter}: {value}", counter=name, value=reading)
    return Card(headline, reason=_rights(event.counter) if event.rights_changed else "")


def _rights(counter: events.Counter) -> Words:
    if not counter.players:
        return msg("Only the GM can change it now.")
    if counter.owner:
        return msg("{name}'s player can change it.", name=counter.owner.name)
    return msg("Any player can change it.")
