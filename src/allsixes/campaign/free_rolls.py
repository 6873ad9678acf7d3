"""Free rolls in dice notation: the command, and how one is stored, drawn and reported."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from allsixes import notation
from allsixes.campaign.campaign_command import CampaignCommand
from allsixes.campaign.entry import History
from allsixes.campaign.events import FreeDice, FreeRolled, FreeTotal
from allsixes.campaign.seat_names import seat_label
from allsixes.campaign.state import Campaign
from allsixes.dice import Dice, throwing
from allsixes.games.card import Card, Die, Hand, Mark, Tone, marks
from allsixes.games.context import Context
from allsixes.games.event import Audience, Event
from allsixes.games.fields import Faces, SecretRoll
from allsixes.games.inputs import Input
from allsixes.messages import Words, listed, msg
from allsixes.notation.mistakes import MAX_LENGTH
from allsixes.notation.roller import Term

_UNNUMBERED = 3
"""The sides with which a die of other faces is drawn: it gets no pips, and no name."""


class FreeRoll(CampaignCommand):
    kind = "roll"
    about = msg("Roll any dice, such as 2d8+1.")
    for_players = True
    gm_fields = ("secret",)

    expression: Annotated[
        str,
        Input(
            msg("Dice, such as 4d6kh3 or 1d20+5 vs 15"),
            positional=True,
            placeholder="EXPR",
            longest=MAX_LENGTH,
        ),
    ]
    secret: SecretRoll = False
    dice: Faces | None = None

    def decide(self, campaign: Campaign, ctx: Context, history: History) -> Iterator[Event]:
        if self.dice is not None:
            ctx.require_real_dice()
        rolled = self.thrown(campaign.seat_name(ctx.seat), ctx.dice)
        yield replace(rolled, audience=Audience.GM) if ctx.secrecy.secret else rolled

    def thrown(self, by: str, otherwise: Dice) -> FreeRolled:
        with throwing(self.dice, otherwise, "dice", msg("the roll")) as dice:
            line = notation.throw(self.expression, dice)
        audience = Audience.GM if self.secret else Audience.TABLE
        return FreeRolled(audience, by, line.reading, line.label, stored(line), dice.origin)


def stored(line: notation.Roll) -> tuple[FreeTotal, ...]:
    return tuple(
        FreeTotal(r.reading, r.label, r.total, r.target, tuple(map(_stored, r.terms)))
        for r in line.rolls
    )


def card(event: FreeRolled) -> Card:
    first, results = event.rolls[0], listed(map(_result, event.rolls))
    headline = msg("{dice} = {results}", dice=event.reading, results=results)
    if event.by:
        headline = msg(
            "{name} rolls {dice} = {results}",
            name=seat_label(event.by),
            dice=event.reading,
            results=results,
        )
    if len(event.rolls) > 1:
        hands = tuple(
            Hand(
                roll.label or roll.reading,
                tuple(map(_drawn, roll.terms)),
                _result(roll),
                (event.origin,),
            )
            for roll in event.rolls
        )
        return Card(headline, said=event.label, hands=hands)
    hands = tuple(
        Hand(term.reading, (_drawn(term),), str(term.total), (event.origin,))
        for term in first.terms
    )
    tone = {None: Tone.PLAIN, True: Tone.GOOD, False: Tone.BAD}[first.success]
    return Card(headline, tone, said=event.label, hands=hands)


def report(event: FreeRolled) -> dict[str, Any]:
    rolls = [_roll_report(roll) for roll in event.rolls]
    total = sum(roll.total for roll in event.rolls)
    several = {"total": total, "reading": event.reading, "label": event.label, "rolls": rolls}
    return {**(rolls[0] if len(rolls) == 1 else several), "dice_from": [event.origin]}


def _roll_report(roll: FreeTotal) -> dict[str, Any]:
    terms = [
        {
            "reading": term.reading,
            "total": term.total,
            "dice": [
                {"face": face, "value": value, "marks": fates.split()}
                for face, value, fates in zip(term.faces, term.values, term.marks, strict=True)
            ],
        }
        for term in roll.terms
    ]
    tested = {} if roll.target is None else {"target": roll.target, "success": roll.success}
    return {
        "total": roll.total,
        "reading": roll.reading,
        "label": roll.label,
        **tested,
        "terms": terms,
    }


def _stored(term: Term) -> FreeDice:
    fates = (
        marks(
            scored=die.counted > 0,
            failed=die.counted < 0,
            exploded=die.exploded,
            extra=die.extra,
            rerolled=die.rerolled,
            dropped=not (die.kept or die.rerolled),
        )
        for die in term.dice
    )
    faces, values = (tuple(getattr(die, part) for die in term.dice) for part in ("face", "value"))
    return FreeDice(
        term.reading, term.sides, term.total, faces, values, tuple(map(" ".join, fates))
    )


def _drawn(term: FreeDice) -> tuple[Die, ...]:
    return tuple(
        Die(
            face,
            term.sides or _UNNUMBERED,
            tuple(map(Mark, fates.split())),
            None if value == face else value,
        )
        for face, value, fates in zip(term.faces, term.values, term.marks, strict=True)
    )


def _result(roll: FreeTotal) -> Words:
    if roll.target is None:
        return str(roll.total)
    if roll.success:
        return msg("{total} (success)", total=roll.total)
    return msg("{total} (failure)", total=roll.total)
