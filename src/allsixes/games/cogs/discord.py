"""Where COGS differs, in Discord, from what is derived."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from allsixes.bot.caller import Caller
from allsixes.bot.replies import Press, Reply
from allsixes.bot.slash import Part, derived, option
from allsixes.campaign.view import View
from allsixes.games.cogs.attribute_text import read_attributes
from allsixes.games.cogs.characters import Create, SetModifier
from allsixes.games.cogs.contests import StartContest
from allsixes.games.cogs.game import COGS
from allsixes.games.cogs.roll_commands import Answer, Call, MakeRoll, SetDr
from allsixes.games.cogs.rules import Edge, Training
from allsixes.games.secret import Secrecy
from allsixes.messages import Words, msg


def _create(caller: Caller, attributes: str = "", **fields: Any) -> Reply:
    return caller.send(Create.kind, attributes=read_attributes(attributes), **fields)


def _contest(caller: Caller, characters: Sequence[str] = (), **fields: Any) -> Reply:
    everyone = [member.name for member in caller.view.campaign.cast.active if not member.npc]
    entrants = [{"character": each} for each in characters or everyone]
    return caller.send(StartContest.kind, entrants=entrants, wait=True, **fields)


def _modifier(caller: Caller, **fields: Any) -> Reply:
    return caller.send(SetModifier.kind, remove="value" not in fields, **fields)


def _dr_title(secrecy: Secrecy) -> Words:
    if secrecy.hidden:
        return msg("Set the DR, hidden from players")
    return msg("Set the DR, shown to players")


def _to_grant(view: View, press: Press) -> tuple[str, ...]:
    roll = view.campaign.state_of(COGS).rolls[press.pending, press.character]
    return ("advantage",) if roll.wants_advantage else ()


_WILD = replace(MakeRoll.parameters()["wild"], type=int)
_VALUE = option("value", msg("Its bonus or penalty. With none, it is removed"), int)

PART = Part(
    commands=[
        derived(Create, option("attributes", msg("Such as: agility 2, wits -1")), run=_create),
        *(derived(command, _WILD) for command in (MakeRoll, SetDr, Answer)),
        derived(
            StartContest,
            Call.parameters()["characters"],
            without=["entrants", "wait", "dice", "wild", "secret"],
            about=msg("Start a contest, for each player to throw in."),
            run=_contest,
        ),
        derived(SetModifier, _VALUE, without=["remove"], run=_modifier),
    ],
    prompts={
        "attribute": msg("Which attribute?"),
        "using": msg("Does any training apply?"),
        "advantage": msg("Grant the advantage that was asked for?"),
    },
    asks_first={SetDr.kind: _to_grant},
    titles={SetDr.kind: _dr_title},
    odds_labels={each.value: each.label for kind in (Training, Edge) for each in kind},
)
