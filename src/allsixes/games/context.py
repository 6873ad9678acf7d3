"""All that a game is given to decide one command: who acts, the cast, and the dice."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from allsixes.dice import Dice, throwing
from allsixes.errors import Forbidden, Illegal, NotFound, OverLimit
from allsixes.games.cast import MAX_CAST, Cast, CharacterSeated, Member, MemberSet, Roster
from allsixes.games.event import Audience, Event, Who
from allsixes.games.secret import Secrecy
from allsixes.matching import Named, find, named
from allsixes.messages import Message, Words, msg
from allsixes.names import fold

if TYPE_CHECKING:
    from allsixes.games.command import Command

Lines = Callable[[int], Iterable[Named]]
"""One kind of line on each character's sheet, such as its skills."""


@dataclass(frozen=True)
class Context:
    number: int
    """The entry being written. Whatever it makes takes this as its id."""
    cast: Cast
    seat: int
    gm: bool
    dice: Dice
    real_dice: bool = False
    """Whether players may type in real dice."""
    secrecy: Secrecy = field(default_factory=Secrecy)
    """Both are off for a player."""
    commands: Mapping[str, "type[Command]"] = field(default_factory=dict)
    """All that can be sent to this campaign."""

    @property
    def visible(self) -> list[Member]:
        """A refusal that depended on anyone else would give them away."""
        return self._seen(self.cast)

    def _seen(self, members: Iterable[Member]) -> list[Member]:
        return [member for member in members if self.gm or not member.hidden]

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self.visible)

    def find(self, ref: int | str, *, retired_too: bool = False) -> Member:
        """A character that this seat can see: a miss says nothing of hidden ones."""
        # Most commands give a whole name or an id, and needn't index the whole cast.
        if isinstance(ref, str):
            member = named(ref, self._seen(self.cast.alike(ref)))
        else:
            member = self.cast.members.get(ref)
        if member is None or (member.hidden and not self.gm):
            member = self._roster.find(ref)
        if member.retired and not retired_too:
            raise Illegal(msg("{name} has retired.", name=member.name))
        return member

    def own(self, ref: int | str) -> Member:
        """A character that this seat may act for."""
        member = self.find(ref)
        if not self.plays(member.id):
            raise Forbidden(
                msg("Only {name}'s player or the GM can act for {name}.", name=member.name)
            )
        return member

    def several(self, refs: Sequence[int | str]) -> list[Member]:
        """The characters named, or with no names every player character."""
        members = [self.find(ref) for ref in refs] or [m for m in self.cast.active if not m.npc]
        if not members:
            raise Illegal(msg("There are no player characters yet."))
        return list(dict.fromkeys(members))

    def called_for(
        self, typed: str, members: Sequence[Member], missing: Message, of: Lines
    ) -> list[str]:
        """What a name in a call means to each member. A whole name on any of their sheets wins.

        A hidden NPC's sheet never decides what the others are called for.
        """

        def among(some: Iterable[Member]) -> str:
            known = {fold(line.name): line for member in some for line in of(member.id)}
            return find(typed, known.values(), missing).name

        try:
            for_table = among(member for member in members if not member.hidden)
        except NotFound:
            for_table = typed
        for_gm = among(members)
        return [for_gm if member.hidden else for_table for member in members]

    def plays(self, character: int) -> bool:
        return self.gm or self.cast.seats.get(character) == self.seat

    def in_hiding(self, characters: Iterable[Who]) -> Words:
        """Why nothing of these characters can be shown yet, if one of them is hidden."""
        hidden = (self.cast[who.id].name for who in characters if self.cast.hides(who))
        name = next(hidden, "")
        return name and msg("{name} is still hidden. Reveal the NPC first.", name=name)

    def throwing(
        self, typed: Sequence[int] | None, field: str, whose: Words, hint: Words = ""
    ) -> AbstractContextManager[Dice]:
        if typed is not None:
            self.require_real_dice()
        return throwing(typed, self.dice, field, whose, hint)

    def require_real_dice(self) -> None:
        if not (self.gm or self.real_dice):
            raise Forbidden(msg("The GM hasn't allowed real dice at this table."))

    def admit(self, member: Member) -> Iterator[Event]:
        """Bring a new character into the cast. A player's own is theirs at once."""
        if len(self.cast.members) >= MAX_CAST and len(self.visible) >= MAX_CAST:
            raise OverLimit(msg("A campaign can have {most:,} characters.", most=MAX_CAST))
        self.require_free_name(member)
        yield MemberSet(member.audience, member, "joined")
        if not self.gm:
            yield CharacterSeated(Audience.TABLE, member.who, self.seat)

    def require_free_name(self, member: Member) -> None:
        alike = self._seen(self.cast.alike(member.name))
        if holder := named(member.name, (each for each in alike if each.id != member.id)):
            raise Illegal(msg("There is already a character called {name}.", name=holder.name))
