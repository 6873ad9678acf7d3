"""The switches of Roll for Shoes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from allsixes.games.switches import Switch, Wording, read_switches
from allsixes.messages import msg

MAX_POOL = 100


@dataclass(frozen=True)
class HouseRules:
    fresh_xp: bool = False
    ties: Literal["fail", "twist"] = "fail"
    gm_explodes: bool = True
    start_level: int = 3
    edition: Literal["house", "classic"] = "house"

    def changed(self, typed: Mapping[str, object] | None) -> Self:
        values: dict[str, Any] = read_switches(typed or {}, SWITCHES)
        if values.get("edition", self.edition) != self.edition:
            # Each edition has its own defaults.
            switches = CLASSIC_SWITCHES if values["edition"] == "classic" else SWITCHES
            values = {switch.name: switch.default for switch in switches} | values
        return replace(self, **values)


SWITCHES = (
    Switch(
        "fresh_xp",
        HouseRules.fresh_xp,
        msg("When true, the XP that a roll pays can help to buy that same roll's trait."),
        msg("XP from a failure"),
        {
            "false": Wording(
                msg("Is for later rolls"),
                msg("is for later rolls"),
                msg("XP from a failure is for later rolls"),
            ),
            "true": Wording(
                msg("Can help to buy that roll's trait"),
                msg("can help to buy that roll's trait"),
                msg("XP from a failure can help to buy that roll's trait"),
            ),
        },
    ),
    Switch(
        "ties",
        HouseRules.ties,
        msg("With twist, a tie is an outcome of its own and pays no XP."),
        msg("A tie"),
        {
            "fail": Wording(
                msg("Fails, and pays XP"),
                msg("fails, and pays XP"),
                msg("a tie fails, and pays XP"),
            ),
            "twist": Wording(
                msg("Is a twist, and pays nothing"),
                msg("is a twist, and pays nothing"),
                msg("a tie is a twist, and pays nothing"),
            ),
        },
        ("fail", "twist"),
    ),
    Switch(
        "gm_explodes",
        HouseRules.gm_explodes,
        msg("When false, the GM's sixes score but add no dice. A character's always do."),
        msg("The GM's sixes"),
        {
            "true": Wording(
                msg("Add dice, like anyone's"),
                msg("add dice, like anyone's"),
                msg("the GM's sixes add dice, like anyone's"),
            ),
            "false": Wording(
                msg("Only score"), msg("only score"), msg("the GM's sixes only score")
            ),
        },
    ),
    Switch(
        "start_level",
        HouseRules.start_level,
        msg("The level at which a new character's adjective and profession start."),
        msg("Starting level"),
        choices=range(1, MAX_POOL + 1),
        clause=lambda level: msg("starting level is {level}", level=level),
    ),
    Switch(
        "edition",
        HouseRules.edition,
        msg("In classic, the original game, the higher sum wins. Chosen when a campaign starts."),
        msg("The edition"),
        {
            "house": Wording(msg("House"), msg("house"), msg("the edition is house")),
            "classic": Wording(msg("Classic"), msg("classic"), msg("the edition is classic")),
        },
        choices=("house", "classic"),
        fixed=True,
    ),
)
CLASSIC_SWITCHES = (
    replace(SWITCHES[0], default=True),
    SWITCHES[1],
    replace(SWITCHES[-1], default="classic"),
)
