"""Whether a log, stored or imported, holds together."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from allsixes.campaign import events
from allsixes.campaign.entry import Entry
from allsixes.campaign.events import Seat
from allsixes.campaign.registry import commands_of
from allsixes.campaign.settings import START
from allsixes.campaign.state import GM, Knowledge
from allsixes.campaign.story import events as story
from allsixes.campaign.story.checks import check_story_event
from allsixes.campaign.story.posts import Mend, post_in
from allsixes.campaign.undo import may_undo
from allsixes.campaign.view import ONLOOKER, View
from allsixes.errors import Damaged, Error, Invalid
from allsixes.games.cast import MemberSet, Staged
from allsixes.games.event import Audience, Event
from allsixes.games.game import Game
from allsixes.messages import msg
from allsixes.names import clean_name, clean_text, fold

# What code that trusts its events can raise on ones that were edited by hand.
_MISFITS = (
    AssertionError,
    LookupError,
    TypeError,
    ValueError,
    ArithmeticError,
    StopIteration,
    RuntimeError,
)


def verify(history: Callable[[], Iterable[Entry]], game: Game[Any]) -> Knowledge:
    """Replays the log and draws all of it for both audiences. Gives what it adds up to.

    It goes through the `history` twice, and keeps only the entries that an undo has yet to quote.
    """
    undone = _undone(map(_as_stored, history()), game)
    quoted: dict[int, Entry] = {}
    now = Knowledge.before_play(game)
    for entry in map(_as_stored, history()):
        if entry.number in undone:
            quoted[entry.number] = entry
        if (target := entry.target) in quoted:
            _check_retracted(entry, quoted[target])
            if undone[target] == entry.number:
                del quoted[target]
        try:
            before = now
            now = now.after(entry.number, () if entry.number in undone else entry.events)
            _check_step(before, now)
            _check_entry(entry, now)
        except Error as error:
            raise Damaged(
                msg("Entry {entry} doesn't fit: {cause}", entry=entry.number, cause=error)
            ) from error
        except _MISFITS as error:
            raise Damaged(
                msg("Entry {entry} doesn't fit with those before it.", entry=entry.number)
            ) from error
    try:
        for seat in (GM, ONLOOKER):
            _check_state(View(now.of(seat), seat, now.number))
    except Error as error:
        raise Damaged(error.message) from error
    except _MISFITS as error:
        raise Damaged(msg("Its sheets and rolls don't agree.")) from error
    return now


def _as_stored(entry: Entry) -> Entry:
    """What is undone or revealed is worked out here, whatever the entries say of themselves."""
    marked = entry.undone or entry.revealed or entry.mended
    return replace(entry, undone=False, revealed=False, mended=None) if marked else entry


def _check_start(entry: Entry, game: Game[Any]) -> None:
    started = entry.events[0] if len(entry.events) == 1 else None
    if not isinstance(started, events.Started) or entry.command != START:
        raise Damaged(msg("It doesn't begin with the start of a campaign."))
    if (started.game, started.audience) != (game.name, Audience.TABLE):
        raise Damaged(msg("Its first entry starts another game, or is hidden."))


def _undone(entries: Iterable[Entry], game: Game[Any]) -> dict[int, int]:
    """The number of each entry that is undone, and of the one that undoes it."""
    commands = commands_of(game)
    undone: dict[int, int] = {}
    targets: set[int] = set()
    undoable: set[int] = set()
    dice_of_posts: dict[int, object] = {}
    for number, entry in enumerate(entries, 1):
        if number == 1:
            _check_start(entry, game)
        if entry.number != number:
            raise Damaged(msg("Entry {entry} is missing, or out of order.", entry=number))
        if number > 1 and entry.command not in commands:
            raise Damaged(msg("Entry {entry} has an unknown command.", entry=number))
        if number > 1 and commands[entry.command].anonymous != (entry.seat == ONLOOKER.id):
            raise Damaged(msg("Entry {entry} comes from a seat that it can't.", entry=number))
        retracts = any(isinstance(event, events.Undone) for event in entry.events)
        if retracts != (entry.command == "undo"):
            raise Damaged(msg("Entry {entry} is only half an undo.", entry=number))
        if may_undo(entry, commands, GM.id, gm=True):
            undoable.add(number)
        if post := post_in(entry):
            dice_of_posts[number] = post.dice
        if (target := entry.target) is None:
            continue
        if not 1 < target < number or target in targets:
            raise Damaged(
                msg("Entry {entry} undoes or reveals an entry that it can't.", entry=number)
            )
        if retracts and target not in undoable:
            raise Damaged(msg("Entry {entry} undoes an entry that can't be undone.", entry=number))
        if mend := next((e for e in entry.events if isinstance(e, story.Mended)), None):
            if entry.command != Mend.kind or (target, mend.dice) not in dice_of_posts.items():
                raise Damaged(msg("Entry {entry} mends what it can't.", entry=number))
        elif entry.subject == number:
            targets.add(target)
        if retracts:
            undone[target] = number
    return undone


def _check_retracted(entry: Entry, target: Entry) -> None:
    """An undo's copy is of an event that has been checked, and that its audience has seen."""
    for event in entry.events:
        copy = event.retracted if isinstance(event, events.Undone) else None
        if copy and copy not in target.seen(gm=event.audience is Audience.GM).events:
            raise Damaged(
                msg("Entry {entry} misquotes the entry that it undoes.", entry=entry.number)
            )


def _check_step(before: Knowledge, now: Knowledge) -> None:
    """Not only the last state counts, because an undo can bring back any other."""
    game = now.gm.game
    for was, campaign, gm in ((before.gm, now.gm, True), (before.players, now.players, False)):
        if campaign is not was:
            game.check(was.play, campaign.play, campaign.cast, gm)


def _check_entry(entry: Entry, now: Knowledge) -> None:
    for event in entry.events:
        _check_event(event, entry.number, now)
    View(now.gm, GM, now.number).entry_report(entry)
    if entry.public:
        View(now.players, ONLOOKER, now.number).entry_report(entry)


def _check_event(event: Event, number: int, now: Knowledge) -> None:
    check_story_event(event, number, now.gm)
    match event:
        case events.Started() if number > 1:
            raise Invalid(msg("A campaign starts only once."))
        case events.RulesChanged(rules=rules):
            for switch in now.gm.game.switches:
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
        case Staged(who=who) if who.id in now.gm.cast.members:
            if not now.gm.cast[who.id].npc:
                raise Invalid(msg("{name} is off stage, but isn't an NPC.", name=who.name))
            if event.audience is not now.gm.cast[who.id].audience:
                raise Invalid(
                    msg("{name} has an impossible id, or the wrong audience.", name=who.name)
                )
        case events.CounterSet(counter=counter) if counter.max is not None:
            if not (counter.max > 0 and 0 <= counter.value <= counter.max):
                raise Invalid(msg("The clock {name} is outside its limits.", name=counter.name))
        case _ if type(event) not in events.EVENTS and (tallies := now.gm.game.tallies):
            for tally in tallies(now.gm.play, event):
                if not set(tally.faces) <= set(range(1, 7)):
                    raise Invalid(msg("A die shows an impossible face."))


def _check_state(view: View) -> None:
    campaign = view.campaign
    if len({fold(member.name) for member in campaign.cast}) < len(campaign.cast.members):
        raise Invalid(msg("Two characters share a name."))
    view.waiting_report()
    view.story_report()
    for member in campaign.cast:
        view.sheet_report(member)
