"""Teeter: waiters on stilts. Throw as many dice as you dare. A 5 or 6 succeeds, each 1 wobbles."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from allsixes import kit
from allsixes.kit import msg, plural

State = dict[int, int]  # Each waiter's wobbles, by id.
TOPPLES_AT = 3


@dataclass(frozen=True)
class Stood(kit.CharacterEvent):
    stored_as = "teeter.stood"


@dataclass(frozen=True)
class Dared(kit.CharacterEvent):
    stored_as = "teeter.dared"
    faces: tuple[int, ...]
    origin: str
    success: bool
    wobbles: int


def evolve(state: State, event: Stood | Dared) -> State:
    return {**state, event.who.id: event.wobbles if isinstance(event, Dared) else 0}


class Create(kit.GameCommand[State]):
    kind = "teeter.create"
    about = msg("Hire a waiter.")
    for_players = True
    name: kit.NewName

    def decide(self, state: State, ctx: kit.Context) -> Iterator[kit.Event]:
        member = kit.Member(ctx.number, self.name)
        yield from ctx.admit(member)
        yield Stood(member.audience, member.who)


Dare = Annotated[int, kit.between(1, 6), kit.Input(msg("How many dice"), positional=True)]


def chance(dare: int) -> Fraction:
    return 1 - Fraction(4, 6) ** dare


class Roll(kit.GameCommand[State]):
    kind = "teeter.roll"
    about = msg("Try something, with as many dice as you dare.")
    for_players = True
    character: kit.Actor
    dare: Dare = 2
    dice: kit.Faces | None = None

    def decide(self, state: State, ctx: kit.Context) -> Iterator[kit.Event]:
        member = ctx.own(self.character)
        if state[member.id] >= TOPPLES_AT:
            raise kit.Illegal(msg("{name} has to get up first.", name=member.name))
        with ctx.throwing(self.dice, "dice", member.name) as dice:
            faces = tuple(dice.throw(self.dare, 6))
        wobbles = state[member.id] + faces.count(1)
        yield Dared(member.audience, member.who, faces, dice.origin, max(faces) >= 5, wobbles)

    def forecast(self, state: State, ctx: kit.Context) -> list[kit.Forecast]:
        return [kit.Forecast(ctx.own(self.character).name, chance(self.dare))]


def card(event: Stood | Dared) -> kit.Card:
    name = event.who.name
    if isinstance(event, Stood):
        return kit.Card(msg("{name} stands tall", name=name))
    dice = tuple(kit.Die(face, marks=(kit.Mark.SCORED,) * (face >= 5)) for face in event.faces)
    hands = (kit.Hand(name, (dice,), origins=(event.origin,)),)
    how = plural("{count} wobble so far.", "{count} wobbles so far.", event.wobbles)
    if event.success:
        return kit.Card(msg("{name} succeeds", name=name), kit.Tone.GOOD, how, hands=hands)
    return kit.Card(msg("{name} fails", name=name), kit.Tone.BAD, how, hands=hands)


def sheet(state: State, character: int) -> list[kit.Section]:
    wobbles = kit.Row(msg("Wobbles"), str(state[character]), pips=state[character])
    return [kit.Section("balance", msg("Balance"), [wobbles])]


class DareOdds(kit.OddsQuestion[State]):
    about = msg("See the exact odds of a dare.")
    dare: Dare = 2

    def answer(self, state: State) -> kit.Odds:
        good, title = chance(self.dare), plural("{count} die", "{count} dice", self.dare)
        return kit.Odds(title, {"success": good, "failure": 1 - good}, good)


class GetUp(kit.GameCommand[State]):
    kind = "teeter.up"
    about = msg("Stop to steady yourself, or get up after a fall.")
    for_players = True
    character: kit.Actor

    def decide(self, state: State, ctx: kit.Context) -> Iterator[kit.Event]:
        member = ctx.own(self.character)
        yield Stood(member.audience, member.who)


def pending(state: State, cast: kit.Cast) -> Iterator[kit.Pending]:
    for member in cast.active:
        if state[member.id] >= TOPPLES_AT:
            text = msg("{name} has toppled.", name=member.name)
            up = kit.Action(GetUp.kind, msg("Get {name} up", name=member.name))
            yield kit.Pending(GetUp.kind, member.id, member.id, text, (up,))


TEETER = kit.Game[State](
    name="teeter",
    title=msg("Teeter"),
    empty={},
    commands=[Create, Roll, GetUp],
    events=[Stood, Dared],
    evolve=evolve,
    create=Create,
    pitch=msg("Waiters on stilts. Throw as many dice as you dare."),
    card=card,
    sheet=sheet,
    sheet_report=lambda state, character: {"wobbles": state[character]},
    odds=DareOdds,
    pending=pending,
)
