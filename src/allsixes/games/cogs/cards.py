"""Each event of COGS in words."""

from allsixes.games.card import Card
from allsixes.games.cogs import events
from allsixes.games.cogs.attempts import Difficulty
from allsixes.games.cogs.roll_cards import call_card, contest_card, roll_card
from allsixes.games.cogs.roll_terms import difficulty
from allsixes.games.cogs.sheet import Lists, Sheet
from allsixes.games.event import Event
from allsixes.messages import Message, Words, listed, msg, together


def card(event: Event) -> Card | None:
    match event:
        case events.RollPosted(roll=roll, revealed=revealed):
            return roll_card(roll).revealed() if revealed else roll_card(roll)
        case events.RollsCalled(rolls=rolls):
            return call_card(rolls)
        case events.RollClosed(roll=roll, cancelled=True):
            return Card(msg("The roll for {names} is cancelled", names=roll.who.name))
        case events.ContestPosted(contest=contest, thrown_by=by, revealed=revealed):
            return contest_card(contest, by).revealed() if revealed else contest_card(contest, by)
        case events.ContestClosed(withdrawn=who) if who:
            return Card(msg("{name} leaves the contest", name=who.name))
        case events.ContestClosed():
            return Card(msg("The contest is cancelled"))
        case events.OrderSet(order=order) if not order.characters:
            return Card(msg("There is no turn order now"))
        case events.TurnPassed(to=to, round=round_) if to:
            return Card(msg("Round {round}: it is {name}'s turn", round=round_, name=to.name))
        case events.TurnPassed(round=round_):
            return Card(msg("Round {round}: it is the GM's turn", round=round_))
        case events.StandingSet(difficulty=standing):
            if standing == Difficulty():
                return Card(msg("No standing DR: players ask before they roll"))
            return Card(msg("Rolls are now against {dr}", dr=difficulty(standing)))
        case events.ListsSet(lists=lists):
            return Card(msg("The GM lists what new characters are offered"), reason=_lists(lists))
        case events.SheetWritten(who=who, sheet=sheet):
            return Card(msg("{name} joins the story", name=who.name), reason=_summary(sheet))
    change = _sheet_change(event)
    grown = isinstance(event, events.ProficiencySet) and not event.removed
    return Card(change, reason=_mended(event), milestone=grown) if change else None


def _mended(event: Event) -> Words:
    if not (isinstance(event, events.AttributeSet) and event.by_player):
        return ""
    if event.was is None:
        return msg("{name}'s player added it.", name=event.who.name)
    return msg("{name}'s player changed it from {was:+}.", name=event.who.name, was=event.was)


def _sheet_change(event: Event) -> Message | None:
    match event:
        case events.AttributeSet(who=who, attribute=line, removed=True):
            return msg("{owner} loses the attribute {name}", owner=who.name, name=line.name)
        case events.AttributeSet(who=who, attribute=line):
            return msg(
                "{owner}'s {name} is {value:+}", owner=who.name, name=line.name, value=line.value
            )
        case events.ProficiencySet(who=who, proficiency=known, removed=True):
            return msg("{owner} is no longer proficient in {name}", owner=who.name, name=known.name)
        case events.ProficiencySet(who=who, proficiency=known) if known.expert:
            return msg("{owner} is an expert in {name}", owner=who.name, name=known.name)
        case events.ProficiencySet(who=who, proficiency=known):
            return msg("{owner} is proficient in {name}", owner=who.name, name=known.name)
        case events.ModifierSet(who=who, modifier=modifier, removed=True):
            return msg("{name} no longer applies to {owner}", name=modifier.name, owner=who.name)
        case events.ModifierSet(who=who, modifier=modifier):
            terms = {"owner": who.name, "name": modifier.name, "value": modifier.value}
            if on := modifier.on:
                return msg("{owner} has {name}: {value:+} on {attribute}", attribute=on, **terms)
            return msg("{owner} has {name}: {value:+} on every roll", **terms)
    return None


def _summary(sheet: Sheet) -> Words:
    attributes = (f"{each.name} {each.value:+}" for each in sheet.attributes)
    known = (
        msg("{name} (expert)", name=each.name) if each.expert else each.name
        for each in sheet.proficiencies
    )
    return listed([*attributes, *known])


def _lists(lists: Lists) -> Words:
    return msg(
        "Attributes: {attributes}. Proficiencies: {proficiencies}.",
        attributes=together(lists.attributes) or msg("none"),
        proficiencies=together(lists.proficiencies) or msg("none"),
    )
