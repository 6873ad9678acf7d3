"""The commands that start a roll or answer one that waits (C4 to C7, C13)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from allsixes.dice import Dice
from allsixes.errors import Illegal, Missing
from allsixes.games.cast import Member
from allsixes.games.cogs import contests, events
from allsixes.games.cogs.attempts import Attempt, Contest, Difficulty, Roll, Stage
from allsixes.games.cogs.backfire import backfire
from allsixes.games.cogs.chances import success
from allsixes.games.cogs.fields import (
    Advantage,
    Attribute,
    Bones,
    Disadvantage,
    Dr,
    Hidden,
    OneOff,
    Using,
    Wild,
)
from allsixes.games.cogs.house_rules import HouseRules
from allsixes.games.cogs.paper import throw_roll
from allsixes.games.cogs.resolution import call, choose, close, post, reckon, throw
from allsixes.games.cogs.rules import Edge, Training
from allsixes.games.cogs.rulings import WithRulings, WithTerms, set_by_gm
from allsixes.games.cogs.state import State
from allsixes.games.command import GameCommand
from allsixes.games.context import Context, Lines
from allsixes.games.event import Audience, Event, tell
from allsixes.games.fields import (
    Actor,
    Character,
    Characters,
    Internal,
    Say,
    SecretRoll,
    Text,
    Which,
)
from allsixes.games.inputs import Choice, Input
from allsixes.games.odds import Forecast
from allsixes.games.pending import require_room
from allsixes.messages import Message, msg
from allsixes.names import fold

_NO_DR = msg("This roll needs a DR.")


class MakeRoll(WithTerms):
    """With no `dr`, it is the standing one. If none stands, a player asks for one."""

    kind = "cogs.roll"
    about = msg("Roll the knucklebones against a DR.")
    examples = ("Wren --dr 8 --attribute agility --using climbing",)
    for_players = True
    gm_fields = ("dr", "bonus", "advantage", "disadvantage", "hidden", "secret")

    character: Actor
    say: Say = ""
    secret: SecretRoll = False
    dice: Bones = None
    wild: Wild = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.own(self.character)
        attempt = choose(state, member, self.attribute, self.using, self._terms(Attempt()))
        if difficulty := self._difficulty(state, ctx):
            secret = self.secret or ctx.secrecy.secret
            roll = Roll(ctx.number, Stage.CALLED, attempt, difficulty, self.say, secret)
            return throw(state, roll, self.dice, self.wild, ctx)
        if ctx.gm:
            raise Missing(_NO_DR, fields=["dr"])
        if self.dice is not None or self.wild is not None:
            raise Illegal(msg("The GM sets the DR first. Ask, then throw your dice."))
        # The GM may have paused the standing DR just as the player tapped Roll.
        require_room(state.waiting(ctx))
        return post(Roll(ctx.number, Stage.ASKED, attempt, Difficulty(), self.say), ctx)

    def forecast(self, state: State, ctx: Context) -> list[Forecast]:
        member = ctx.own(self.character)
        difficulty = self._difficulty(state, ctx) or Difficulty()
        attempt = choose(state, member, self.attribute, self.using, self._terms(Attempt()))
        return _forecast(state, Roll(ctx.number, Stage.CALLED, attempt, difficulty))


class PaperRoll(GameCommand[State]):
    kind = "cogs.throw"
    about = msg("Roll for someone who has no sheet here.")
    in_terminal = False
    in_discord = False

    dr: Dr
    training: Annotated[
        Text,
        Input(
            msg("Untrained, proficient or expert"),
            placeholder="TRAINING",
            choices=lambda lookup: (Choice(each, label=each.label) for each in Training),
        ),
    ] = Training.UNTRAINED.value
    bonus: OneOff = 0
    advantage: Advantage = False
    disadvantage: Disadvantage = False
    say: Say = ""
    dice: Bones = None
    wild: Wild = None
    hidden: Hidden = False
    secret: SecretRoll = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        roll = self.thrown(ctx.number, state.rules, ctx.dice).roll
        difficulty, secret = set_by_gm(self.dr, self.hidden, ctx), self.secret or ctx.secrecy.secret
        return post(replace(roll, difficulty=difficulty, secret=secret), ctx)

    def thrown(self, number: int, rules: HouseRules, dice: Dice) -> events.RollPosted:
        training, edge = Training.read(self.training), Edge.of(self.advantage, self.disadvantage)
        roll = throw_roll(self.dr, self.bonus, training, edge, rules, self.dice, self.wild, dice)
        return events.RollPosted(Audience.TABLE, replace(roll, id=number, say=self.say))


class Ask(GameCommand[State]):
    kind = "cogs.ask"
    about = msg("Put a roll to the GM, to be given a DR later.")
    for_players = True

    character: Actor
    attribute: Attribute | None = None
    using: Using | None = None
    say: Say = ""
    advantage: Annotated[bool, Input(msg("Ask for advantage, which the GM may grant"))] = False
    real_dice: Internal = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        attempt = choose(state, ctx.own(self.character), self.attribute, self.using, Attempt())
        if self.real_dice:
            ctx.require_real_dice()
        require_room(state.waiting(ctx))
        roll = Roll(ctx.number, Stage.ASKED, attempt, Difficulty(), self.say)
        return post(replace(roll, real_dice=self.real_dice, wants_advantage=self.advantage), ctx)


class SetDr(WithRulings):
    kind = "cogs.dr"
    about = msg("Set the DR of a roll that was asked for.")

    character: Character
    roll: Which = None
    dice: Bones = None
    wild: Wild = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        roll = self._roll(state, ctx)
        if roll.real_dice and self.dice is None and self.wild is None:
            return call(state, [roll], ctx)
        return throw(state, roll, self.dice, self.wild, ctx)

    def forecast(self, state: State, ctx: Context) -> list[Forecast]:
        return _forecast(state, self._roll(state, ctx))

    def _roll(self, state: State, ctx: Context) -> Roll:
        member = ctx.find(self.character)
        asked = next(iter(_waiting(state, member, Stage.ASKED, self.roll)), None)
        if asked is None:
            raise Illegal(msg("{name} isn't waiting for a DR.", name=member.name))
        difficulty = self._difficulty(state, ctx)
        if difficulty is None:
            raise Missing(_NO_DR, fields=["dr"])
        attempt = choose(state, member, self.attribute, self.using, self._terms(asked.attempt))
        return replace(asked, stage=Stage.CALLED, attempt=attempt, difficulty=difficulty)


class Call(WithRulings):
    """Whoever lacks the attribute adds nothing, and without the proficiency rolls untrained."""

    kind = "cogs.call"
    about = msg("Call for a roll, for each player to answer.")
    examples = ("Wren Ash --dr 8",)

    characters: Characters = ()
    say: Say = ""

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        rolls = self._rolls(state, ctx)
        require_room(state.waiting(ctx), len(rolls))
        return call(state, rolls, ctx)

    def forecast(self, state: State, ctx: Context) -> list[Forecast]:
        return [each for roll in self._rolls(state, ctx) for each in _forecast(state, roll)]

    def _rolls(self, state: State, ctx: Context) -> list[Roll]:
        members = ctx.several(self.characters)
        difficulty = self._difficulty(state, ctx)
        if difficulty is None:
            raise Missing(_NO_DR, fields=["dr"])

        def each_ones(typed: str | None, missing: Message, of: Lines) -> Sequence[str | None]:
            return ctx.called_for(typed, members, missing, of) if typed else [None] * len(members)

        if len(members) == 1:
            no_attribute = msg("{owner} has no attribute called {name}.", owner=members[0].name)
            no_proficiency = msg("{owner} has no proficiency called {name}.", owner=members[0].name)
        else:
            no_attribute = msg("None of them has the attribute called {name}.")
            no_proficiency = msg("None of them has the proficiency called {name}.")
        attributes = each_ones(self.attribute, no_attribute, state.attributes)
        usings = each_ones(self.using, no_proficiency, lambda id_: state.sheets[id_].proficiencies)
        attempts = (
            reckon(state, member, self._terms(Attempt(None, attribute, using)))
            for member, attribute, using in zip(members, attributes, usings, strict=True)
        )
        return [Roll(ctx.number, Stage.CALLED, each, difficulty, self.say) for each in attempts]


class Answer(GameCommand[State]):
    """It answers the oldest, unless `roll` names another.

    The character picks an attribute and a proficiency where the GM left them open.
    """

    kind = "cogs.answer"
    about = msg("Throw for a call or a contest.")
    for_players = True

    character: Actor
    attribute: Attribute | None = None
    using: Using | None = None
    roll: Which = None
    dice: Bones = None
    wild: Wild = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        waiting, attempt = self._chosen(state, ctx)
        if isinstance(waiting, Contest):
            yield from contests.enter(state, waiting, attempt, self.dice, self.wild, ctx)
        else:
            yield from close(waiting, ctx, cancelled=False)
            roll = replace(waiting, id=ctx.number, attempt=attempt)
            yield from throw(state, roll, self.dice, self.wild, ctx)

    def forecast(self, state: State, ctx: Context) -> list[Forecast]:
        waiting, attempt = self._chosen(state, ctx)
        if isinstance(waiting, Contest):
            return []
        return _forecast(state, replace(waiting, attempt=attempt))

    def _chosen(self, state: State, ctx: Context) -> tuple[Roll | Contest, Attempt]:
        member = ctx.own(self.character)
        calls = _waiting(state, member, Stage.CALLED, self.roll)
        open_: list[tuple[Roll | Contest, Attempt]] = [(roll, roll.attempt) for roll in calls]
        open_ += [
            (contest, entrant)
            for contest in state.contests.values()
            for entrant in contest.entrants
            if self.roll in (None, contest.id)
            and entrant.belongs_to(member.id)
            and not entrant.throw
        ]
        if not open_:
            raise Illegal(msg("No such call or contest is waiting for {name}.", name=member.name))
        waiting, called = min(open_, key=lambda each: each[0].id)
        attempt = choose(state, member, self.attribute, self.using, called)
        _require_as_called(called, attempt)
        return waiting, attempt


class SetStanding(GameCommand[State]):
    kind = "cogs.standing"
    about = msg("Set the DR for rolls that name none.")
    bookkeeping = True

    dr: Annotated[
        Dr | None, Input(msg("The DR that players roll against. With none, they ask"))
    ] = None
    hidden: Hidden = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        difficulty = Difficulty() if self.dr is None else set_by_gm(self.dr, self.hidden, ctx)
        return tell(events.StandingSet, difficulty, difficulty.veiled)


def cancel(state: State, roll_id: int, member: Member, ctx: Context) -> Iterator[Event]:
    if contest := state.contests.get(roll_id):
        return contests.withdraw(state, contest, member, ctx)
    return close(state.rolls[roll_id, member.id], ctx, cancelled=True)


def _forecast(state: State, roll: Roll) -> list[Forecast]:
    attempt, dr = roll.attempt, roll.difficulty.dr
    if dr is None:
        return []
    terms = dr, attempt.bonus, attempt.training, attempt.edge, state.rules
    forecast = Forecast(roll.who.name, success(*terms))
    if found := backfire(*terms):
        forecast = replace(forecast, warning=found.warning, caution=found.caution)
    return [forecast]


def _waiting(state: State, member: Member, stage: Stage, wanted: int | None) -> list[Roll]:
    rolls = (roll for roll in state.rolls.values() if roll.who.id == member.id)
    return [roll for roll in rolls if roll.stage is stage and wanted in (None, roll.id)]


def _require_as_called(called: Attempt, chosen: Attempt) -> None:
    for fixed, picked in ((called.attribute, chosen.attribute), (called.using, chosen.using)):
        if fixed and picked and fold(fixed) != fold(picked):
            raise Illegal(
                msg("The GM called for {called}, not {picked}.", called=fixed, picked=picked)
            )
