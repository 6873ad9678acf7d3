"""Commands decided and folded against a state in memory, with no lock held, ready to be stored."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from hashlib import sha256

from allsixes.campaign.decision import decide
from allsixes.campaign.entry import Entry
from allsixes.campaign.events import Seat
from allsixes.campaign.state import Knowledge
from allsixes.campaign.undo import UndoEntry
from allsixes.campaign.view import ONLOOKER
from allsixes.dice import Dice
from allsixes.errors import Forbidden
from allsixes.games.command import Command
from allsixes.messages import msg
from allsixes.service.past import Past
from allsixes.service.replay import Replay
from allsixes.store.log import Rows


@dataclass
class Writer:
    campaign: str
    replay: Replay
    past: Past
    assume_new: bool = False
    """Whether requests go without being looked up."""
    rows: list[Rows] = field(default_factory=list)

    @property
    def now(self) -> Knowledge:
        return self.replay.now

    def answered(self, seat: int, request: str | None) -> Entry | None:
        return self.past.requested(seat, request) if request and not self.assume_new else None

    def write(self, command: Command, seat: int, request: str | None, dice: Dice) -> Entry:
        sender = seated(self.now, seat)
        if command.anonymous:
            # Each seat's request ids are its own, and nothing that is stored may name this one.
            request = request and sha256(f"{seat} {request}".encode()).hexdigest()
            seat = ONLOOKER.id
        if earlier := self.answered(seat, request):
            return earlier
        number = self.now.number + 1
        events = decide(self.now.gm, command, sender, number, dice, self.past)
        entry = Entry(number, datetime.now(UTC), seat, command.kind, events)
        rows = Rows.of(self.campaign, entry, request or None)
        # What is folded is what will be read back, so what can't be replayed is never stored.
        stored, replay = rows.read_back(), self.replay
        if stored.command == UndoEntry.kind and stored.target:
            replay = replace(self.past.refolded(replay, without=stored.target), undoing=None)
        self.replay = replay.folding([stored])
        self.rows.append(rows)
        return entry


def seated(now: Knowledge, seat: int) -> Seat:
    if seat not in now.gm.seats:
        raise Forbidden(msg("You have no seat at this table."))
    return now.gm.seats[seat]
