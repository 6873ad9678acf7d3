"""One open campaign, and the one path by which anything is written to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import datetime

from allsixes.campaign.decision import decide
from allsixes.campaign.entry import Entry
from allsixes.campaign.events import Seat
from allsixes.campaign.seat_commands import AddSeat
from allsixes.campaign.state import GM, Knowledge
from allsixes.campaign.view import ONLOOKER, View
from allsixes.dice import Dice, RewindableDice, SystemDice
from allsixes.errors import GameMissing
from allsixes.games import catalog
from allsixes.games.cast import CharacterSeated
from allsixes.games.command import Command
from allsixes.messages import msg
from allsixes.service.draft import Draft
from allsixes.service.open_log import Helper, OpenLog
from allsixes.service.writer import Writer, seated
from allsixes.store.campaign_list import Listing
from allsixes.store.database import Database
from allsixes.store.haste import WouldWait, in_haste
from allsixes.store.log import Log
from allsixes.store.pictures import Picture

__all__ = ["Sent", "Table", "WouldWait", "in_haste"]

Sent = tuple[Entry, View]

_HISTORY_PAGE = 500


class Table:
    """Safe to share between threads, and beside other processes."""

    def __init__(self, database: Database, listing: Listing, helper: Helper | None = None) -> None:
        self.id = listing.id
        self.name = listing.name
        try:
            self.game = catalog.load(listing.game)
        except GameMissing as error:
            raise GameMissing(
                msg(
                    "{campaign} can't be opened, and is left as it is. {cause}",
                    campaign=listing.name,
                    cause=error.message,
                )
            ) from None
        self._log = OpenLog(database, listing, self.game, helper)

    def open(self) -> None:
        if not self._log.replay.now.number:
            self._log.current()

    def send(
        self,
        command: Command,
        seat: int = GM.id,
        *,
        request: str | None = None,
        dice: Dice | None = None,
        pictures: Iterable[Picture] = (),
    ) -> Sent:
        """Apply a command and store it. A seat's repeated `request` gets its first answer."""
        return Draft(self._log, _sending(command, seat, request, dice), pictures).store()

    def send_all(self, commands: Sequence[Command], pictures: Iterable[Picture] = ()) -> None:
        """As the GM. If one is refused, none is stored."""

        def work(writer: Writer) -> None:
            for command in commands:
                writer.write(command, GM.id, None, SystemDice())

        Draft(self._log, work, pictures).store()

    def seat_newcomer(self, name: str, first: Command | None, request: str | None) -> int:
        """A seat and its first command are stored together, so a refusal leaves no empty seat."""
        dice = RewindableDice(SystemDice())

        def work(writer: Writer) -> int:
            if earlier := writer.answered(GM.id, request):
                return earlier.number
            dice.rewind()
            called = _character_name(writer, first, dice) if first and not name else name
            seat = writer.write(AddSeat.read({"name": called}), GM.id, request, dice).number
            if first:
                dice.rewind()
                writer.write(first, seat, None, dice)
            return seat

        return Draft(self._log, work).store()

    def draft(
        self,
        command: Command,
        seat: int = GM.id,
        request: str | None = None,
        *,
        from_memory: bool = False,
    ) -> Draft[Sent]:
        """The first half of `send`. It stores nothing."""
        return Draft(self._log, _sending(command, seat, request), from_memory=from_memory)

    def view(self, seat: int = GM.id, newest: int | None = None) -> View:
        """`newest` is the newest entry's number, if that has just been looked up."""
        now = self._log.replay.now
        if not newest or now.number != newest:
            now = self._log.current().now
        return _view(now, ONLOOKER if seat == ONLOOKER.id else seated(now, seat))

    def view_at(self, view: View, number: int) -> View | None:
        """The same seat's, just after that entry, less what has been undone since.

        None if it isn't at hand.
        """
        replay = self._log.replay
        then = next((each for each in reversed(replay.states) if each.number == number), None)
        return _view(then, view.seat) if then and replay.now.number == view.number else None

    @property
    def acted(self) -> Mapping[int, datetime]:
        return self._log.replay.acted

    def log(
        self,
        view: View,
        limit: int,
        *,
        after: int = 0,
        before: int | None = None,
        commands: Sequence[str] = (),
    ) -> list[Entry]:
        """The newest `limit` entries in a span, as this view's seat may see them."""
        end = view.number + 1
        after, before = min(after, end), end if before is None else min(before, end)
        seat, replay = view.seat, self._log.replay
        # A replay that is behind the view wouldn't know all that has been undone.
        at_hand = replay.now.number >= view.number and not commands
        page = replay.between(after, before) if at_hand else None
        if page is None:
            with self.reading() as log:
                most = min(limit, end)
                page = log.page(most, after=after, before=before, seat=seat, commands=commands)
        seen = [e if e.for_all else e.seen_by(seat) for e in page if e.for_all or e.reaches(seat)]
        return seen[max(len(seen) - limit, 0) :]

    def entry(self, view: View, number: int) -> Entry | None:
        return next(iter(self.log(view, 1, after=number - 1, before=number + 1)), None)

    def history(self, view: View, *, whole: bool = False) -> Iterator[Entry]:
        """Every entry that this view's seat may see, or with `whole` as they are stored."""
        for after in range(0, view.number, _HISTORY_PAGE):
            with self.reading() as log:
                before = min(after + _HISTORY_PAGE, view.number) + 1
                page = log.page(_HISTORY_PAGE, after=after, before=before)
            seen = (entry.seen_by(view.seat) for entry in page if entry.reaches(view.seat))
            yield from page if whole else seen

    def reading(self) -> AbstractContextManager[Log]:
        """The log as it is stored, secrets and all."""
        return self._log.reading()


def _sending(
    command: Command, seat: int, request: str | None, dice: Dice | None = None
) -> Callable[[Writer], Sent]:
    same_dice = RewindableDice(dice or SystemDice())

    def work(writer: Writer) -> Sent:
        same_dice.rewind()
        entry = writer.write(command, seat, request, same_dice)
        sender = writer.now.gm.seats[seat]
        return entry.seen_by(sender), _view(writer.now, sender)

    return work


def _character_name(writer: Writer, first: Command, dice: Dice) -> str:
    """The name of the character that a newcomer's first command would seat them with."""
    now = writer.now
    newcomer = Seat(now.number + 1, "")
    with_seat = replace(now.gm, seats={**now.gm.seats, newcomer.id: newcomer})
    events = decide(with_seat, first, newcomer, now.number + 2, dice, writer.past)
    return next((event.who.name for event in events if isinstance(event, CharacterSeated)), "")


def _view(now: Knowledge, seat: Seat) -> View:
    return View(now.of(seat), seat, now.number)
