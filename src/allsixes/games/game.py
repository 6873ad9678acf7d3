"""A game, as a campaign plays it. All but its rules is optional, and every part is pure."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from allsixes.games.card import Card
from allsixes.games.cast import Cast, Member
from allsixes.games.command import GameCommand, OddsQuestion
from allsixes.games.context import Context
from allsixes.games.event import Event
from allsixes.games.pending import Pending
from allsixes.games.rulebook import Rulebook
from allsixes.games.secret import Secret
from allsixes.games.sections import Section
from allsixes.games.switches import Switch, Value, read_switches
from allsixes.games.tally import Tally
from allsixes.messages import Words, joined

State = TypeVar("State")


def _nothing(*given: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[State]):
    name: str
    """That of its entry point. Its commands and events start with this and a dot."""
    title: Words
    empty: State
    commands: Sequence[type[GameCommand[State]]]
    events: Sequence[type[Event]]
    evolve: Callable[[State, Any], State]
    """Keeps the books and never judges, so that a corrected rule leaves old logs alone.

    It is given only this game's own `events`, and so are `card` and `report`.
    """

    # How it is shown.
    pitch: Words = ""
    rank: int = 100
    """Its place in lists of games. Those of one rank go by name."""
    rulebook: Rulebook | None = None
    card: Callable[[Any], Card | None] = lambda event: None
    sheet: Callable[[State, int], Sequence[Section]] = _nothing
    report: Callable[[Any], dict[str, Any]] = lambda event: {}
    """The keys that an event adds to a JSON answer."""
    sheet_report: Callable[[State, int], dict[str, Any]] = lambda state, character: {}
    tallies: Callable[[State, Event], Iterable[Tally]] | None = None
    """The finished rolls in an event. Only the state's house rules need be up to date."""
    odds: type[OddsQuestion[State]] | None = None

    # Starting out.
    create: type[GameCommand[State]] | None = None
    """The command with which a new player makes a character."""
    npc: type[GameCommand[State]] | None = None
    """The command with which the GM makes an NPC from a `line`, and maybe keeps it `hidden`."""
    copy: Callable[[State, int, Member], Iterable[Event]] | None = None
    """Give a member who has just joined the cast the sheet of the character with this id."""
    surprises: Mapping[str, Words] = field(default_factory=dict)
    """For "Surprise me": a random table, one result to a line, for some fields of `create`."""
    opening: Sequence[GameCommand[State]] = ()
    """What the GM sends at a table that should be able to roll at once.

    `model_construct` makes one without building its validator, which would slow every start.
    """

    # House rules.
    switches: Sequence[Switch] = ()
    with_rules: Callable[[State, Mapping[str, Value]], State] = lambda state, rules: state
    editions: Mapping[Value, "Game[State]"] = field(default_factory=dict)
    """The same game with another title, rulebook and switches, by the `edition` that picks it."""

    # What waits.
    pending: Callable[[State, Cast], Iterable[Pending]] = _nothing
    cancel: Callable[[State, int, Member, Context], Iterable[Event]] = _nothing
    """Drop the waiting roll with this id, as far as it concerns this character."""

    # Secrets. A game that has `secret` keeps to the GM's switches, in `Context.secrecy`.
    secret: Callable[[State, Event, bool, Context], Secret | None] | None = None
    """What an event for the GM still keeps back, given whether players have had a part of it."""
    introduce: Callable[[State, Member, Context], Iterable[Event]] = _nothing
    """Tell the table about an NPC that the context's cast has just stopped hiding."""

    # Files.
    check: Callable[[State, State, Cast, bool], object] = _nothing
    """Refuses a step, from one state to the next, that no command makes. True for the GM's."""
    rebuild: Callable[[Mapping[str, Any]], list[tuple[str, dict[str, Any]]]] | None = None
    """The commands that would make a character with this JSON sheet."""
    namespaces: Mapping[Words, Mapping[str, str]] = field(default_factory=dict)
    """Names that `rebuild` needs to look different: for each kind, its lists and their key."""
    stays_behind: Mapping[str, Words] = field(default_factory=dict)
    """The keys of a JSON sheet that an import reports as lost, with what they hold."""
    sheet_history: Collection[str] = ()
    """Those, of a JSON sheet or its lines, that tell of past play. An adventure has none."""

    def under(self, rules: Mapping[str, object]) -> "Game[State]":
        return next((g for key, g in self.editions.items() if key == rules.get("edition")), self)

    def describe(self, rules: Mapping[str, Value]) -> Words:
        """These house rules, as a list in words."""
        return joined((s.says(rules[s.name]) for s in self.switches if s.name in rules), "; ")

    def empty_under(self, *rules: Mapping[str, object]) -> State:
        """The state before any play, with these house rules, as typed, on top of each other."""
        state = self.empty
        for each in rules:
            state = self.with_rules(state, read_switches(each, self.switches))
        return state
