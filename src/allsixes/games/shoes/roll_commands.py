"""The commands that start a roll, or set what opposes one (S3, S16, S19)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from allsixes.dice import Dice
from allsixes.errors import Forbidden, Illegal, Invalid, Missing
from allsixes.games.cast import Member
from allsixes.games.command import GameCommand
from allsixes.games.context import Context
from allsixes.games.event import NO_SHEET, Audience, Event, tell
from allsixes.games.fields import (
    Actor,
    Character,
    Faces,
    Internal,
    Say,
    SecretRoll,
    Someone,
    Which,
)
from allsixes.games.inputs import Input
from allsixes.games.odds import Forecast
from allsixes.games.pending import require_room
from allsixes.games.shoes import events
from allsixes.games.shoes.fields import (
    AgainstNpc,
    Applied,
    Hidden,
    Hold,
    NpcTrait,
    Pool,
    Rollable,
    Target,
    Unwanted,
    Vs,
    VsFaces,
    With,
)
from allsixes.games.shoes.forecasts import chances
from allsixes.games.shoes.house_rules import HouseRules
from allsixes.games.shoes.opposition import (
    NOT_BOTH,
    WHOSE_TRAIT,
    hide,
    rival,
    set_by_gm,
    set_or_standing,
    stand_in,
)
from allsixes.games.shoes.resolution import (
    call,
    close,
    find_dices,
    pick,
    post,
    require_free,
    throw_or_challenge,
)
from allsixes.games.shoes.sheetless import gm_side, opposed, throw_sides
from allsixes.games.shoes.sides import UNSEEN, Roll, Side, Stage, oldest
from allsixes.games.shoes.state import State
from allsixes.messages import msg


class _Opposed(GameCommand[State]):
    character: Character
    vs: Vs = None
    target: Target = None
    against: Annotated[Someone | None, Input(msg("The character who opposes it"))] = None
    against_trait: Annotated[
        Rollable | None, Input(msg("Their trait. Otherwise they choose"), of="against")
    ] = None
    hidden: Hidden = False
    unwanted: Unwanted = False
    dice: Faces | None = None
    vs_dice: VsFaces = None

    def _opposition(
        self, state: State, member: Member, ctx: Context, picked: int | None = None
    ) -> Side | None:
        against = picked if self.against is None else self.against
        if against is None:
            if self.against_trait is not None:
                raise Missing(WHOSE_TRAIT, fields=["against"])
            side = set_or_standing(state, self.vs, self.target, self.hidden, ctx)
            if not (side and side.belongs_to(member.id)):
                return side
            if not ctx.gm:
                return None
            why = msg(
                "{name} is the standing opposition, so this roll needs another.", name=member.name
            )
            raise Missing(why, fields=["vs", "against"])
        if self.vs is not None or self.target is not None or self.hidden:
            raise Invalid(NOT_BOTH)
        other = rival(member, against, ctx)
        if self.against_trait is None:
            return Side(other.who)
        if not ctx.plays(other.id):
            raise Forbidden(msg("{name}'s player picks their own trait.", name=other.name))
        return pick(state, other, self.against_trait, (), Side())


class MakeRoll(_Opposed):
    """With no opposition given, it is the standing one. If none stands, a player asks for one."""

    kind = "shoes.roll"
    about = msg("Roll a trait against the GM's dice or another character.")
    examples = ("Grub baker --vs 2",)
    for_players = True
    gm_fields = ("vs", "target", "hidden", "unwanted", "vs_dice", "secret")

    character: Actor
    trait: Annotated[Rollable, Input(positional=True)]
    dices: With = ()
    say: Say = ""
    hold: Hold = False
    secret: SecretRoll = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.own(self.character)
        require_free(state, member.who)
        secret = self.secret or ctx.secrecy.secret
        if secret and self.hold:
            raise Invalid(msg("A secret roll can't be held: its player mustn't see it."))
        stance = Side(unwanted=self.unwanted, looking=self.hold)
        roller = pick(state, member, self.trait, self.dices, stance)
        opposing = self._opposition(state, member, ctx)
        if opposing is not None or ctx.gm:
            opposing = opposed(opposing, "against")
            roll = Roll(ctx.number, Stage.CHALLENGED, roller, opposing, self.say, secret)
            return throw_or_challenge(state, roll, member.who, self.dice, self.vs_dice, ctx)
        if self.dice is not None:
            raise Illegal(msg("The GM sets the opposition first. Ask, then throw your dice."))
        # The GM may have paused the standing opposition just as the player tapped Roll.
        return _ask(state, roller, Side(), self.say, ctx)

    def forecast(self, state: State, ctx: Context) -> list[Forecast]:
        member = ctx.own(self.character)
        roller = pick(state, member, self.trait, self.dices, Side(unwanted=self.unwanted))
        return chances(state, roller, self._opposition(state, member, ctx))


class PaperRoll(GameCommand[State]):
    kind = "shoes.throw"
    about = msg("Roll a number of dice for someone who has no sheet here.")
    in_terminal = False
    in_discord = False

    pool: Annotated[Pool, Input(msg("How many dice they roll"))]
    vs: Vs = None
    target: Target = None
    xp: Annotated[int, Input(msg("The XP that they hold"))] = 0
    unwanted: Unwanted = False
    say: Say = ""
    dice: Faces | None = None
    vs_dice: VsFaces = None
    hidden: Hidden = False
    secret: SecretRoll = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        roll = self.thrown(ctx.number, state.rules, ctx.dice).roll
        opposing = opposed(set_by_gm(state, self.vs, self.target, self.hidden, ctx))
        opposing = replace(opposing, throw=roll.opposing.throw)
        roll = replace(roll, opposing=opposing, secret=self.secret or ctx.secrecy.secret)
        return post(roll, "thrown", None, ctx)

    def thrown(self, number: int, rules: HouseRules, dice: Dice) -> events.RollPosted:
        mine, theirs = throw_sides(
            self.pool,
            opposed(gm_side(self.vs, self.target, rules)),
            self.xp,
            self.dice,
            self.vs_dice,
            dice,
            rules,
        )
        mine = replace(mine, who=NO_SHEET, unwanted=self.unwanted)
        roll = Roll(number, Stage.DONE, mine, theirs, self.say, rules=rules)
        return events.RollPosted(Audience.TABLE, roll, "thrown")


class Ask(GameCommand[State]):
    kind = "shoes.ask"
    about = msg("Put a roll to the GM, to be opposed later.")
    for_players = True

    character: Actor
    trait: Annotated[Rollable, Input(positional=True)]
    dices: With = ()
    say: Say = ""
    hold: Hold = False
    real_dice: Internal = False
    against: Annotated[
        Someone | None, Input(msg("The character that they want to roll against"))
    ] = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member = ctx.own(self.character)
        require_free(state, member.who)
        if self.real_dice:
            ctx.require_real_dice()
        stance = Side(looking=self.hold, real_dice=self.real_dice)
        roller = pick(state, member, self.trait, self.dices, stance)
        picked = Side(None if self.against is None else rival(member, self.against, ctx).who)
        return _ask(state, roller, picked, self.say, ctx)


class Oppose(_Opposed):
    """With none given, it is the rival that the player picked, or else the standing opposition."""

    kind = "shoes.oppose"
    about = msg("Set the opposition for a roll that was asked for.")

    roll: Which = None
    dices: Applied = ()

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        member, asked, opposing = self._asked(state, ctx)
        roller = self._roller(state, member, asked.roller)
        roll = replace(asked, roller=roller, opposing=opposed(opposing, "against"))
        if roller.real_dice and self.dice is None:
            if self.vs_dice is not None:
                raise Invalid(
                    msg(
                        "{name} will throw real dice, and the opposition is thrown with them. "
                        "Type both sides' faces now, or neither.",
                        name=member.name,
                    )
                )
            yield from close(asked, ctx, cancelled=False)
            yield from call((replace(roll, stage=Stage.CALLED),), ctx)
        else:
            yield from throw_or_challenge(state, roll, member.who, self.dice, self.vs_dice, ctx)

    def forecast(self, state: State, ctx: Context) -> list[Forecast]:
        member, asked, opposing = self._asked(state, ctx)
        return chances(state, self._roller(state, member, asked.roller), opposing)

    def _roller(self, state: State, member: Member, asked: Side) -> Side:
        """Hindrances that the player owned up to are settled too, since the GM counted on them."""
        named = find_dices(state.sheets[member.id], self.dices, member.name)
        applied = dict.fromkeys([each.id for each in asked.hindered_by] + [d.id for d in named])
        side = replace(asked, unwanted=self.unwanted, applied=tuple(applied))
        return (
            pick(state, member, side.trait.id, side.added, side) if named and side.trait else side
        )

    def _asked(self, state: State, ctx: Context) -> tuple[Member, Roll, Side | None]:
        member = ctx.find(self.character)
        waiting = state.waiting(member.id, Stage.ASKED)
        asked = oldest([each for each in waiting if each.roller.belongs_to(member.id)], self.roll)
        if asked is None:
            raise Illegal(msg("{name} isn't waiting for an opposition.", name=member.name))
        if asked.stuck(ctx.cast):
            raise Illegal(
                msg("{name} has lost that trait, and must pick another first.", name=member.name)
            )
        given = any(self.uses(field) for field in ("vs", "target", "against"))
        picked = None if given or not asked.opposing.who else asked.opposing.who.id
        return member, asked, self._opposition(state, member, ctx, picked)


class SetStanding(GameCommand[State]):
    """With none of `vs`, `target` and `against`, players ask before they roll."""

    kind = "shoes.standing"
    about = msg("Set the opposition for rolls that name none.")
    bookkeeping = True

    vs: Annotated[Vs, Input(msg("The dice that players roll against. With none, they ask"))] = None
    target: Target = None
    hidden: Hidden = False
    against: AgainstNpc = None
    against_trait: NpcTrait = None

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        dice = set_by_gm(state, self.vs, self.target, self.hidden, ctx)
        npc = stand_in(
            state, self.against, self.against_trait, ctx, with_dice=bool(dice), hidden=self.hidden
        )
        side = npc or dice or Side()
        side = hide(side, ctx) if ctx.cast.hides(side.who) else side
        return tell(events.StandingSet, side, UNSEEN if side.hidden else side)


def _ask(state: State, roller: Side, rival: Side, say: str, ctx: Context) -> Iterator[Event]:
    require_room(state.known_rolls(ctx))
    return post(Roll(ctx.number, Stage.ASKED, roller, rival, say), "opened", roller.who, ctx)
