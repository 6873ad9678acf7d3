"""The kinds of field that this game's commands share."""

from typing import Annotated

from pydantic import AfterValidator

from allsixes.games.fields import MAX_LISTED, Faces, Ref, Someone, at_most
from allsixes.games.inputs import Input, rows_of
from allsixes.games.shoes.rules import check_pool, check_target
from allsixes.messages import msg

Pool = Annotated[int, AfterValidator(check_pool)]
Vs = Annotated[Pool | None, Input(msg("How many of the GM's dice oppose it"))]
Target = Annotated[
    Annotated[int, AfterValidator(check_target)] | None,
    Input(msg("Classic rules: a fixed number to beat")),
]
Rollable = Annotated[
    Ref, Input(msg("A trait or dices"), placeholder="TRAIT", choices=rows_of("traits", "dices"))
]
With = Annotated[
    tuple[Ref, ...],
    at_most(MAX_LISTED),
    Input(
        msg("Dices to throw with it"),
        flag="with",
        option="with_dices",
        placeholder="DICES",
        choices=rows_of("dices"),
    ),
]
Applied = Annotated[With, Input(msg("Dices that apply to it, whether they help or hinder"))]
AgainstNpc = Annotated[Someone | None, Input(msg("An NPC who opposes it, in place of dice"))]
NpcTrait = Annotated[
    Rollable | None, Input(msg("The NPC's trait. Otherwise its highest"), of="against")
]
VsFaces = Annotated[Faces | None, Input(msg("The opposition's real dice"))]
Hidden = Annotated[bool, Input(msg("Players don't see the GM's dice"))]
Unwanted = Annotated[bool, Input(msg("The character wants to fail"))]
Hold = Annotated[bool, Input(msg("Pause after the first throw, to allow a fumble"))]
