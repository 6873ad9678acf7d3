"""The switches of COGS."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from allsixes.games.switches import Switch, Wording, read_switches
from allsixes.messages import msg


@dataclass(frozen=True)
class HouseRules:
    forced_swap: bool = True
    replaced_eyes: bool = True
    eyes_decide: bool = True

    def changed(self, typed: Mapping[str, object] | None) -> Self:
        values: dict[str, Any] = read_switches(typed or {}, SWITCHES)
        return replace(self, **values)


SWITCHES = (
    Switch(
        "forced_swap",
        HouseRules.forced_swap,
        msg(
            "When false, the wild die replaces a pair only if it is higher (with advantage) "
            "or lower (with disadvantage)."
        ),
        msg("The wild die replaces a pair"),
        {
            "true": Wording(
                msg("Always"), msg("always"), msg("the wild die replaces a pair always")
            ),
            "false": Wording(
                msg("Only if higher with advantage, or lower with disadvantage"),
                msg("only if higher with advantage, or lower with disadvantage"),
                msg(
                    "the wild die replaces a pair only if higher with advantage, or lower with "
                    "disadvantage"
                ),
            ),
        },
    ),
    Switch(
        "replaced_eyes",
        HouseRules.replaced_eyes,
        msg(
            "When false, a replaced pair makes no Eyes by itself. It can still partner the wild "
            "die."
        ),
        msg("A replaced pair"),
        {
            "true": Wording(
                msg("Still makes Eyes"),
                msg("still makes Eyes"),
                msg("a replaced pair still makes Eyes"),
            ),
            "false": Wording(
                msg("Makes Eyes only with the wild die"),
                msg("makes Eyes only with the wild die"),
                msg("a replaced pair makes Eyes only with the wild die"),
            ),
        },
    ),
    Switch(
        "eyes_decide",
        HouseRules.eyes_decide,
        msg("When false, Eyes are shown for the GM to narrate, and only the total decides."),
        msg("The Eyes"),
        {
            "true": Wording(
                msg("Can overturn the total"),
                msg("can overturn the total"),
                msg("the Eyes can overturn the total"),
            ),
            "false": Wording(
                msg("Are only for the GM to narrate"),
                msg("are only for the GM to narrate"),
                msg("the Eyes are only for the GM to narrate"),
            ),
        },
    ),
)
