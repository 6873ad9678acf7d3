"""Who has a page open at one table, on this server and on others that share its database."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from allsixes.web.broadcast import Broadcast

REPEAT = 30.0
"""Seconds after which a server says again who is in its rooms."""
BELIEVED = 75.0
"""A server that has been silent for this long is taken to have stopped."""


@dataclass(eq=False)
class Room:
    """Its collections are replaced, never changed, so that any thread may read them."""

    campaign: str
    broadcast: Broadcast
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    number: int = 0
    """The newest entry that its listeners have been woken for."""
    elsewhere: dict[str, tuple[float, Sequence[int]]] = field(default_factory=dict)
    """For this table's room on each other server: when it last spoke, and who is in it."""

    here: set[int] = field(default_factory=set)
    """The seats on any server."""

    @property
    def seats(self) -> set[int]:
        return {each.seat for each in self.broadcast.listeners}

    def count_again(self) -> None:
        before, self.here = self.here, self.seats.union(*(s for _, s in self.elsewhere.values()))
        if self.here != before:
            self.broadcast.wake()

    def hear_of(self, room: str, seats: Sequence[int]) -> None:
        self._believe({**self.elsewhere, room: (time.monotonic(), seats)})

    def forget_the_silent(self) -> None:
        self._believe(self.elsewhere)

    def _believe(self, rooms: dict[str, tuple[float, Sequence[int]]]) -> None:
        cutoff = time.monotonic() - BELIEVED
        self.elsewhere = {
            id_: (at, seats) for id_, (at, seats) in rooms.items() if seats and at > cutoff
        }
        self.count_again()
