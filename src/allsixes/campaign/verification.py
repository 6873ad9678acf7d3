"""Whether a log, stored or imported, holds together."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from allsixes.campaign import events, reports
from allsixes.campaign.entry import Entry
from allsixes.campaign.event_checks import check_event
from allsixes.campaign.registry import commands_of
from allsixes.campaign.settings import START
from allsixes.campaign.state import GM, Knowledge
from allsixes.campaign.story import events as story
from allsixes.campaign.story.posts import Mend, post_in
from allsixes.campaign.undo import may_undo
from allsixes.campaign.view import ONLOOKER, View
from allsixes.errors import Damaged, Error, Invalid
from allsixes.games.event import Audience
from allsixes.games.game import Game
from allsixes.messages import msg
from allsixes.names import fold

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
        check_event(event, entry.number, now.gm)
    reports.of_entry(View(now.gm, GM, now.number), entry)
    if entry.public:
        reports.of_entry(View(now.players, ONLOOKER, now.number), entry)


def _check_state(view: View) -> None:
    campaign = view.campaign
    if len({fold(member.name) for member in campaign.cast}) < len(campaign.cast.members):
        raise Invalid(msg("Two characters share a name."))
    reports.of_waiting(view)
    reports.of_story(view)
    for member in campaign.cast:
        reports.of_sheet(view, member)
