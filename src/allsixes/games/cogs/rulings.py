"""What the commands that set a roll's terms share: its DR, its edge and what may apply."""

from dataclasses import replace
from typing import Annotated

from allsixes.games.cogs.attempts import Attempt, Difficulty
from allsixes.games.cogs.fields import (
    Advantage,
    Attribute,
    Disadvantage,
    Dr,
    Hidden,
    OneOff,
    Using,
)
from allsixes.games.cogs.rules import Edge
from allsixes.games.cogs.state import State
from allsixes.games.command import GameCommand
from allsixes.games.context import Context
from allsixes.games.inputs import Input
from allsixes.messages import msg


class WithTerms(GameCommand[State]):
    dr: Dr | None = None
    attribute: Attribute | None = None
    using: Using | None = None
    bonus: OneOff = 0
    advantage: Advantage = False
    disadvantage: Disadvantage = False
    hidden: Hidden = False

    def _terms(self, so_far: Attempt) -> Attempt:
        edge = Edge.of(self.advantage, self.disadvantage)
        return replace(so_far, one_off=self.bonus, edge=edge)

    def _difficulty(self, state: State, ctx: Context) -> Difficulty | None:
        if self.dr is not None:
            return set_by_gm(self.dr, self.hidden, ctx)
        if state.standing and self.hidden and not state.standing.hidden:
            return set_by_gm(state.standing.dr, True, ctx)
        return state.standing


class WithRulings(WithTerms):
    no_attribute: Annotated[bool, Input(msg("No attribute applies, whatever is claimed"))] = False
    untrained: Annotated[bool, Input(msg("No proficiency applies, whatever is claimed"))] = False

    def _terms(self, so_far: Attempt) -> Attempt:
        """The GM can rule that no attribute or no proficiency applies, whatever is claimed."""
        return replace(
            super()._terms(so_far),
            attribute=None if self.no_attribute else so_far.attribute,
            using=None if self.untrained else so_far.using,
            no_attribute=self.no_attribute,
            untrained=self.untrained,
        )


def set_by_gm(dr: int | None, hidden: bool, ctx: Context) -> Difficulty:
    """Every DR that the GM sets comes through here, so that the switch holds for all."""
    return Difficulty(dr, True, ctx.number) if hidden or ctx.secrecy.hidden else Difficulty(dr)
