"""One open campaign, and the one path by which anything is written to it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from threading import Lock

from sqlalchemy import Connection

from allsixes.campaign.decision import decide
from allsixes.campaign.entry import Entry
from allsixes.campaign.events import Seat
from allsixes.campaign.seat_commands import AddSeat
from allsixes.campaign.state import GM, Knowledge
from allsixes.campaign.view import ONLOOKER, View
from allsixes.dice import Dice, RewindableDice, SystemDice
from allsixes.errors import GameMissing, NotFound
from allsixes.games import catalog
from allsixes.games.cast import CharacterSeated
from allsixes.games.command import Command
from allsixes.messages import msg
from allsixes.service.replay import Replay
from allsixes.service.writer import Writer, seated
from allsixes.store import campaign_list
from allsixes.store.campaign_list import Listing
from allsixes.store.database import Database, Notice
from allsixes.store.direct import Driver
from allsixes.store.log import Log
from allsixes.store.pictures import Picture

_HISTORY_PAGE = 500


class Table:
    """Safe to share between threads, and beside other processes."""

    def __init__(self, database: Database, listing: Listing) -> None:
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
        self._database = database
        # Readers take turns so that a long log is folded once. They never wait for a writer:
        # a replay is immutable, and an older one in place of a newer is only caught up again.
        self._folding = Lock()
        self._replay = Replay.before_play(self.game)

    def open(self) -> None:
        if not self._replay.now.number:
            self.view()

    def send(
        self,
        command: Command,
        seat: int = GM.id,
        *,
        request: str | None = None,
        dice: Dice | None = None,
        pictures: Iterable[Picture] = (),
    ) -> tuple[Entry, View]:
        """Apply a command and store it. A seat's repeated `request` gets its first answer."""
        with self._writing(pictures) as writer:
            entry = writer.write(command, seat, request, dice or SystemDice())
        sender = writer.now.gm.seats[seat]
        return entry.seen_by(sender), _view(writer.now, sender)

    def send_all(self, commands: Sequence[Command], pictures: Iterable[Picture] = ()) -> None:
        """As the GM. If one is refused, none is stored."""
        with self._writing(pictures) as writer:
            for command in commands:
                writer.write(command, GM.id, None, SystemDice())

    def seat_newcomer(self, name: str, first: Command | None, request: str | None) -> int:
        """A seat and its first command are stored together, so a refusal leaves no empty seat."""
        with self._writing() as writer:
            if earlier := writer.answered(GM.id, request):
                return earlier.number
            dice = RewindableDice(SystemDice())
            if first and not name:
                name = _character_name(writer.now, first, dice, writer.log)
                dice.rewind()
            seat = writer.write(AddSeat.read({"name": name}), GM.id, request, SystemDice()).number
            if first:
                writer.write(first, seat, None, dice)
        return seat

    @contextmanager
    def _writing(self, pictures: Iterable[Picture] = ()) -> Iterator[Writer]:
        """The pictures are stored with the commands that use them, or not at all."""
        with self._database.writing(self.id) as connection:
            writer = Writer(Log(connection, self.id), self._caught_up(connection))
            writer.log.add_pictures(list(pictures))
            yield writer
            self._database.announce(connection, Notice(self.id, writer.now.number))
        # Only now is it committed.
        self._replay = writer.replay

    def view(self, seat: int = GM.id) -> View:
        with self._database.autocommit() as connection:
            newest = self._newest(connection)
        now = self._replay.now
        if now.number != newest or not newest:
            with self._folding, self._database.reading() as connection:
                now = self._caught_up(connection).now
        return _view(now, ONLOOKER if seat == ONLOOKER.id else seated(now, seat))

    def view_at(self, view: View, number: int) -> View | None:
        """The same seat's, just after that entry, less what has been undone since.

        None if it isn't at hand.
        """
        replay = self._replay
        then = next((each for each in reversed(replay.states) if each.number == number), None)
        return _view(then, view.seat) if then and replay.now.number == view.number else None

    @property
    def acted(self) -> Mapping[int, datetime]:
        return self._replay.acted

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
        seat, replay = view.seat, self._replay
        # A replay that is behind the view wouldn't know all that has been undone.
        at_hand = replay.now.number >= view.number and not commands
        page = replay.between(after, before) if at_hand else None
        if page is None:
            with self.reading() as log:
                most = min(limit, end)
                page = log.page(most, after=after, before=before, seat=seat, commands=commands)
        seen = [entry.seen_by(seat) for entry in page if entry.reaches(seat)]
        return seen[max(len(seen) - limit, 0) :]

    def history(self, view: View, *, whole: bool = False) -> Iterator[Entry]:
        """Every entry that this view's seat may see, or with `whole` as they are stored."""
        for after in range(0, view.number, _HISTORY_PAGE):
            with self.reading() as log:
                before = min(after + _HISTORY_PAGE, view.number) + 1
                page = log.page(_HISTORY_PAGE, after=after, before=before)
            seen = (entry.seen_by(view.seat) for entry in page if entry.reaches(view.seat))
            yield from page if whole else seen

    @contextmanager
    def reading(self) -> Iterator[Log]:
        """The log as it is stored, secrets and all."""
        with self._database.reading() as connection:
            self._newest(connection)
            yield Log(connection, self.id)

    def _caught_up(self, connection: Connection) -> Replay:
        # Taken before the database's moment begins, so that only a restored backup is behind it.
        replay = self._replay
        newest = self._newest(connection)
        if newest < replay.now.number:
            replay = Replay.before_play(self.game)
        if newest != replay.now.number or not newest:
            replay = self._replay = replay.caught_up(Log(connection, self.id))
        return replay

    def _newest(self, connection: Connection | Driver) -> int:
        newest = campaign_list.newest_number(connection, self.id)
        if newest is None:
            raise NotFound(msg("The campaign {name} has been deleted.", name=self.name))
        return newest


def _character_name(now: Knowledge, first: Command, dice: Dice, log: Log) -> str:
    """The name of the character that a newcomer's first command would seat them with."""
    newcomer = Seat(now.number + 1, "")
    with_seat = replace(now.gm, seats={**now.gm.seats, newcomer.id: newcomer})
    events = decide(with_seat, first, newcomer, now.number + 2, dice, log)
    return next((event.who.name for event in events if isinstance(event, CharacterSeated)), "")


def _view(now: Knowledge, seat: Seat) -> View:
    return View(now.of(seat), seat, now.number)
