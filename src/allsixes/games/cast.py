"""Who is in the story. Each game keeps its own sheets under these ids."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Literal

from allsixes.errors import NotFound
from allsixes.games.event import Audience, Event, Who
from allsixes.matching import Index, named
from allsixes.messages import msg
from allsixes.names import MAX_NAME, looks, spellings

MAX_CAST = 1_000


@dataclass(frozen=True)
class Member:
    id: int
    name: str
    details: str = ""
    npc: bool = False
    hidden: bool = False
    retired: bool = False
    off_stage: bool = False
    """An NPC who isn't in the present scene. Lists leave it out, but it can still be named."""
    portrait: str = ""
    """A stored picture's digest."""

    @cached_property
    def who(self) -> Who:
        return Who(self.id, self.name)

    @property
    def audience(self) -> Audience:
        return Audience.GM if self.hidden else Audience.TABLE


@dataclass(frozen=True)
class Cast:
    members: Mapping[int, Member] = field(default_factory=dict)
    seats: Mapping[int, int] = field(default_factory=dict)
    """The seat that plays each character. The GM plays the rest."""

    def __iter__(self) -> Iterator[Member]:
        return iter(self.members.values())

    def __getitem__(self, character: int) -> Member:
        return self.members[character]

    @property
    def active(self) -> list[Member]:
        return [member for member in self if not member.retired]

    @property
    def on_stage(self) -> list[Member]:
        return [member for member in self.active if not member.off_stage]

    @property
    def unplayed(self) -> list[Member]:
        """The player characters that are free to claim."""
        return [each for each in self.active if not each.npc and each.id not in self.seats]

    def hides(self, who: Who | None) -> bool:
        return who is not None and who.id in self.members and self[who.id].hidden

    def renamed(self, who: Who | None) -> Who | None:
        """Under today's name. The one that an NPC had while it was hidden may be a secret."""
        return self[who.id].who if who and who.id in self.members else who

    def with_member(self, member: Member) -> "Cast":
        """A hidden NPC gives up a name that another takes, since a refusal would give it away.

        It is done here, and not by an event, so that it holds whatever has been undone.
        """
        cast = self.putting(member)
        others = (each for each in self.alike(member.name) if each.id != member.id)
        if rival := named(member.name, (each for each in others if each.hidden or member.hidden)):
            mover = member if member.hidden else rival
            spares = (f"{mover.name[: MAX_NAME - 12]} (NPC {n})" for n in count(1))
            spare = next(each for each in spares if not named(each, cast.alike(each)))
            return cast.putting(replace(mover, name=spare))
        return cast

    def putting(self, member: Member) -> "Cast":
        """Whatever its name."""
        cast = Cast({**self.members, member.id: member}, self.seats)
        vars(cast)["_ever_called"] = _noting(self._ever_called, [member])
        return cast

    def alike(self, name: str) -> list[Member]:
        """A few, in order, among whom is everyone with this whole name."""
        ids = {each for key in spellings(name) for each in self._ever_called.get(key, ())}
        if len(ids) > 1:
            return [member for member in self if member.id in ids]
        return [self[each] for each in ids if each in self.members]

    @cached_property
    def _ever_called(self) -> dict[str, list[int]]:
        """Ids by spelling. It only grows, so every cast that comes of this one can share it."""
        return _noting({}, self)

    def shown(self, who: Who | None, audience: Audience) -> Who | None:
        return None if audience is not Audience.GM and self.hides(who) else who


def _noting(called: dict[str, list[int]], members: Iterable[Member]) -> dict[str, list[int]]:
    for member in members:
        for key in spellings(member.name):
            if member.id not in (ids := called.setdefault(key, [])):
                ids.append(member.id)
    return called


class Roster:
    """Some characters, to find by an id, a name or the start of one."""

    def __init__(self, members: Iterable[Member]) -> None:
        self._by_id = {member.id: member for member in members}
        self._everyone = Index(self._by_id.values())
        self._active = Index(member for member in self._by_id.values() if not member.retired)

    def find(self, ref: int | str) -> Member:
        if isinstance(ref, str):
            # The retired answer to their whole name, but don't get in the way of a short one.
            whole = self._everyone.named(ref)
            return whole or self._active.find(ref, msg("There is no character called {name}."))
        if ref not in self._by_id:
            raise NotFound(msg("There is no character #{id}.", id=ref))
        return self._by_id[ref]


@dataclass(frozen=True)
class MemberSet(Event):
    stored_as = "member_set"

    member: Member
    change: Literal["joined", "renamed", "described", "pictured", "retired", "returned", "revealed"]
    former_name: str | None = None

    def touches(self) -> set[str]:
        # Names count too, or undoing a rename could leave two characters with one.
        names = {self.member.name, self.former_name or self.member.name}
        stage = [_stage_key(self.member.id)] if self.introduces else []
        return {self.member.who.key, *(f"name:{looks(name)}" for name in names), *stage}

    @property
    def introduces(self) -> bool:
        """Only then does its `off_stage` count, so that a `Staged` can be undone behind it."""
        return self.change in ("joined", "revealed")


@dataclass(frozen=True)
class Staged(Event):
    """It touches nothing that a roll does, so neither is in the way of undoing the other."""

    stored_as = "staged"

    who: Who
    off: bool

    def touches(self) -> set[str]:
        return {_stage_key(self.who.id)}


def _stage_key(character: int) -> str:
    return f"stage:{character}"


@dataclass(frozen=True)
class CharacterSeated(Event):
    stored_as = "character_seated"

    who: Who
    seat: int | None
    player: str | None = None
    """The seat's name, when the change is worth announcing."""
