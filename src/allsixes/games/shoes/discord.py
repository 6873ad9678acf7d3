"""Where Roll for Shoes differs, in Discord, from what is derived."""

from typing import Any

from allsixes.bot.caller import Caller
from allsixes.bot.replies import Reply
from allsixes.bot.slash import Part, derived, option
from allsixes.games.secret import Secrecy
from allsixes.games.shoes.characters import Learn
from allsixes.games.shoes.corrections import CorrectXp
from allsixes.games.shoes.roll_commands import Oppose
from allsixes.messages import Words, msg


def _xp(caller: Caller, add: int, **fields: Any) -> Reply:
    return caller.send(CorrectXp.kind, **{"take" if add < 0 else "add": abs(add)}, **fields)


def _oppose_title(secrecy: Secrecy) -> Words:
    if secrecy.hidden:
        return msg("Oppose the roll, hidden from players")
    return msg("Oppose the roll, shown to players")


_ADD = option("add", msg("How much to give, or with a minus to take"), int, required=True)

PART = Part(
    commands=[derived(CorrectXp, _ADD, without=["take"], run=_xp)],
    prompts={
        "vs": msg("How many dice?"),
        "trait": msg("Which trait?"),
        "positions": msg("Which dice become ones?"),
    },
    titles={Oppose.kind: _oppose_title, Learn.kind: lambda secrecy: msg("A new trait")},
)
