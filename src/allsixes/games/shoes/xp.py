"""Why a character's XP changed: stored as facts, and worded when it is shown."""

from dataclasses import dataclass
from typing import Literal

from allsixes.games.shoes.trait_names import trait_label
from allsixes.messages import Words, dice_count, msg


@dataclass(frozen=True)
class Cause:
    kind: Literal["failure", "double_botch", "fumble", "refund", "purchase", "gm", "arrival"]
    trait: str = ""
    """The one that was rolled, or bought."""
    level: int = 0
    """Of the one that was bought."""


@dataclass(frozen=True)
class XpLine:
    change: int
    reason: str
    """As it is stored, which is usually empty. Show `why`."""
    cause: Cause | None = None

    @property
    def why(self) -> Words:
        if self.reason or self.cause is None:
            return self.reason
        trait = trait_label(self.cause.trait)
        match self.cause.kind:
            case "failure":
                return msg("failure with {trait}", trait=trait)
            case "double_botch":
                return msg("double botch with {trait}", trait=trait)
            case "fumble":
                return msg("fumbled {dice}", dice=dice_count(-self.change))
            case "refund":
                return msg("cancelled fumble")
            case "purchase":
                return msg("bought {trait} {level}", trait=trait, level=self.cause.level)
            case "gm":
                return msg("from the GM")
            case "arrival":
                return msg("brought along")
