"""Refusing an event, in a file or a database, that no command would have made."""

from allsixes.campaign import events
from allsixes.campaign.events import Seat
from allsixes.campaign.state import GM, Campaign
from allsixes.campaign.story.checks import check_story_event
from allsixes.errors import Invalid
from allsixes.games.cast import MemberSet, Staged
from allsixes.games.event import Audience, Event
from allsixes.messages import msg
from allsixes.names import clean_name, clean_text


def check_event(event: Event, number: int, campaign: Campaign) -> None:
    """`campaign` is the GM's, just after the event's entry."""
    check_story_event(event, number, campaign)
    match event:
        case events.Started() if number > 1:
            raise Invalid(msg("A campaign starts only once."))
        case events.RulesChanged(rules=rules):
            for switch in campaign.game.switches:
                if switch.fixed and rules.get(switch.name, switch.default) != switch.default:
                    raise Invalid(
                        msg(
                            "The {rule} can't change once a campaign has started.", rule=switch.name
                        )
                    )
        case events.SeatTaken(seat=seat) if seat != Seat(number, clean_name(seat.name)):
            raise Invalid(msg("A new seat is a player's, and has its entry's number."))
        case events.SeatRemoved(seat=seat) if seat.id == GM.id:
            raise Invalid(msg("The GM's seat can't be removed."))
        case events.Said(text=text):
            clean_text(text)
        case MemberSet(member=member):
            clean_name(member.name)
            if member.name != " ".join(member.name.split()):
                raise Invalid(msg("A name has a line break, a tab or stray spaces in it."))
            clean_text(member.details)
            if not 1 < member.id <= number or member.hidden != (event.audience is Audience.GM):
                raise Invalid(
                    msg("{name} has an impossible id, or the wrong audience.", name=member.name)
                )
            if member.off_stage and not member.npc:
                raise Invalid(msg("{name} is off stage, but isn't an NPC.", name=member.name))
        case Staged(who=who) if who.id in campaign.cast.members:
            if not campaign.cast[who.id].npc:
                raise Invalid(msg("{name} is off stage, but isn't an NPC.", name=who.name))
            if event.audience is not campaign.cast[who.id].audience:
                raise Invalid(
                    msg("{name} has an impossible id, or the wrong audience.", name=who.name)
                )
        case events.CounterSet(counter=counter) if counter.max is not None:
            if not (counter.max > 0 and 0 <= counter.value <= counter.max):
                raise Invalid(msg("The clock {name} is outside its limits.", name=counter.name))
        case _ if type(event) not in events.EVENTS and (tallies := campaign.game.tallies):
            for tally in tallies(campaign.play, event):
                if not set(tally.faces) <= set(range(1, 7)):
                    raise Invalid(msg("A die shows an impossible face."))
