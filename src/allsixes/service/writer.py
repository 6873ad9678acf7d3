"""The write path itself: one campaign's log, inside a transaction that holds the write lock."""

from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256

from allsixes.campaign.decision import decide
from allsixes.campaign.entry import Entry
from allsixes.campaign.events import Seat
from allsixes.campaign.state import Knowledge
from allsixes.campaign.view import ONLOOKER
from allsixes.dice import Dice
from allsixes.errors import Forbidden
from allsixes.games.command import Command
from allsixes.messages import msg
from allsixes.service.replay import Replay
from allsixes.store.log import Log


@dataclass
class Writer:
    log: Log
    replay: Replay

    @property
    def now(self) -> Knowledge:
        return self.replay.now

    def answered(self, seat: int, request: str | None) -> Entry | None:
        return self.log.requested(seat, request) if request else None

    def write(self, command: Command, seat: int, request: str | None, dice: Dice) -> Entry:
        sender = seated(self.now, seat)
        if command.anonymous:
            # Each seat's request ids are its own, and nothing that is stored may name this one.
            request = request and sha256(f"{seat} {request}".encode()).hexdigest()
            seat = ONLOOKER.id
        if earlier := self.answered(seat, request):
            return earlier
        number = self.now.number + 1
        events = decide(self.now.gm, command, sender, number, dice, self.log)
        entry = Entry(number, datetime.now(UTC), seat, command.kind, events)
        # What is folded is what was read back, so what can't be replayed is never committed.
        stored = self.log.append(entry, request or None)
        replay = self.replay
        self.replay = replay.caught_up(self.log) if stored.target else replay.folding([stored])
        return entry


def seated(now: Knowledge, seat: int) -> Seat:
    if seat not in now.gm.seats:
        raise Forbidden(msg("You have no seat at this table."))
    return now.gm.seats[seat]
