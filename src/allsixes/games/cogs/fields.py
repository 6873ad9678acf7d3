"""The kinds of field that this game's commands share."""

from typing import Annotated

from pydantic import AfterValidator

from allsixes.games.cogs.rules import check_bonus, check_dr
from allsixes.games.fields import Faces, Known
from allsixes.games.inputs import Input, rows_of
from allsixes.messages import msg

Dr = Annotated[int, AfterValidator(check_dr), Input(msg("The DR: 7 is easy, 12 very difficult"))]
Amount = Annotated[
    int, AfterValidator(check_bonus), Input(msg("A bonus, or with a minus a penalty"))
]
OneOff = Annotated[Amount, Input(msg("A one-off bonus or penalty"))]
Attribute = Annotated[
    Known,
    Input(msg("The attribute to add"), placeholder="ATTRIBUTE", choices=rows_of("attributes")),
]
Using = Annotated[
    Known,
    Input(
        msg("A proficiency that applies"),
        placeholder="PROFICIENCY",
        choices=rows_of("proficiencies"),
    ),
]
Advantage = Annotated[bool, Input(msg("The wild die replaces the worst pair"))]
Disadvantage = Annotated[bool, Input(msg("The wild die replaces the best pair"))]
Hidden = Annotated[bool, Input(msg("Players don't see the DR"))]
Bones = Annotated[Faces | None, Input(msg("Real dice, pair after pair, such as 3,5"))]
Wild = Annotated[Faces | None, Input(msg("The real wild die"))]
