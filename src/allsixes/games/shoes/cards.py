"""Each event of Roll for Shoes in words."""

from allsixes.games.card import Card, Die, Hand, Tone, marks
from allsixes.games.event import Event
from allsixes.games.shoes import events
from allsixes.games.shoes.roll_cards import call_card, opposition, roll_card
from allsixes.games.shoes.sides import Side
from allsixes.messages import joined, listed, msg, together


def card(event: Event) -> Card | None:
    match event:
        case events.RollPosted():
            return roll_card(event)
        case events.RollsCalled(rolls=rolls):
            return call_card(rolls)
        case events.RollClosed(roll=roll, cancelled=True):
            names = together(who.name for who in roll.characters)
            return Card(msg("The roll for {names} is cancelled", names=names))
        case events.StandingSet(opposition=side):
            if side == Side():
                return Card(msg("No standing opposition: players ask before they roll"))
            return Card(msg("The standing opposition is {opposition}", opposition=opposition(side)))
        case events.SheetWritten(who=who, sheet=sheet):
            traits = listed(trait.with_level for trait in sheet.traits)
            return Card(msg("{name} joins the story", name=who.name), reason=traits)
        case events.XpChanged(correction=True):
            return _xp_card(event)
        case events.OfferClosed(who=who, how="declined"):
            return Card(msg("{name} declines the new trait", name=who.name))
        case events.TraitSet():
            return _trait_card(event)
        case events.TraitRemoved(who=who, trait=trait):
            return Card(
                msg("The GM removes {name}'s trait {trait}", name=who.name, trait=trait.label)
            )
        case events.DicesSet():
            return _dices_card(event)
        case events.LookingChosen(who=who, looks_first=True):
            return Card(msg("{name} will look at each roll before it settles", name=who.name))
        case events.LookingChosen(who=who):
            return Card(msg("{name}'s rolls will settle at once", name=who.name))
    return None


def _xp_card(event: events.XpChanged) -> Card:
    name, why = event.who.name, msg("({reason})", reason=event.line.why)
    if event.change > 0:
        return Card(msg("{name} gains {xp} XP", name=name, xp=event.change), reason=why)
    return Card(msg("{name} loses {xp} XP", name=name, xp=-event.change), reason=why)


def _trait_card(event: events.TraitSet) -> Card:
    name, was, offer = event.who.name, event.was, event.offer
    trait = event.trait.with_level
    if offer is None:
        if was:
            old = was.with_level
            return Card(
                msg("The GM changes {name}'s {old} to {new}", name=name, old=old, new=trait)
            )
        return Card(msg("The GM gives {name} the trait {trait}", name=name, trait=trait))
    if was:
        headline = msg("{name} rises to {trait}", name=name, trait=trait)
    else:
        headline = msg("{name} learns {trait}", name=name, trait=trait)
    source = offer.earned_with.with_level
    if offer.price:
        how = msg("Sixes bought for {price} XP on {trait}.", price=offer.price, trait=source)
    else:
        how = msg("All sixes on {trait}.", trait=source)
    dice = tuple(Die(face, marks=marks(bought=face != 6)) for face in offer.dice)
    return Card(headline, Tone.GOOD, how, hands=(Hand(source, (dice,)),), milestone=True)


def _dices_card(event: events.DicesSet) -> Card:
    name, dices, level = event.who.name, event.dices.name, event.dices.level
    if not level:
        return Card(msg("{name}'s {dices} is gone", name=name, dices=dices))
    hinders = msg("Where it applies, its dice join the opposition.") if event.dices.hinders else ""
    uses_up = msg("It loses a level whenever it is thrown.") if event.dices.uses_up else ""
    if event.was and event.was != level:
        return Card(
            msg(
                "{name}'s {dices} goes from {old} to {new}",
                name=name,
                dices=dices,
                old=event.was,
                new=level,
            )
        )
    return Card(
        msg("{name} has the dices {dices} {level}", name=name, dices=dices, level=level),
        reason=joined([hinders, uses_up]),
        said=event.dices.note,
    )
