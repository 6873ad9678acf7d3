"""NPCs made in a line, or copied from another character."""

import re
from collections.abc import Iterator
from typing import Annotated

from allsixes.games.cast import Member
from allsixes.games.cogs import events
from allsixes.games.cogs.characters import Create
from allsixes.games.cogs.rules import Training
from allsixes.games.cogs.state import State
from allsixes.games.command import GameCommand
from allsixes.games.context import Context
from allsixes.games.event import Event
from allsixes.games.fields import HiddenNpc, NpcLine
from allsixes.games.inputs import Input
from allsixes.games.npc_line import read_npc
from allsixes.messages import msg
from allsixes.names import fold

_EXPERT = r"expert(?:ise)?(?: in| at| with|:)? (.+)|(.+?)[ :=(-]+expert(?:ise)?\)?"


class MakeNpc(GameCommand[State]):
    """A word with a number is an attribute, and one without is a proficiency."""

    kind = "cogs.npc"
    about = msg("Make an NPC from one line: a name, attributes and proficiencies.")
    examples = ("Guard: might +2, wits -1, swords, locks expert",)

    line: Annotated[NpcLine, Input(msg("Such as Guard: might +2, wits -1, swords, locks expert"))]
    hidden: HiddenNpc = False

    def decide(self, state: State, ctx: Context) -> Iterator[Event]:
        name, items = read_npc(self.line)
        known: dict[str, str] = {}
        expertises = []
        for word in (each.name for each in items if each.number is None):
            if expertise := _expertise(word):
                expertises.append(expertise)
            proficiency = expertise or word
            known.setdefault(fold(proficiency), proficiency)
        sheet = {
            "attributes": [(each.name, each.number) for each in items if each.number is not None],
            "proficiencies": list(known.values()),
            "expertises": expertises,
        }
        create = Create.read({"name": name, "npc": True, "hidden": self.hidden, **sheet})
        return create.decide(state, ctx)


def _expertise(words: str) -> str | None:
    """What they name an expertise in, if they do. English is understood in every language."""
    expert = re.escape(str(Training.EXPERT.label))
    before, _, after = str(msg("expert in {proficiency}", proficiency="\0")).partition("\0")
    phrase = f"{re.escape(before)}(.+){re.escape(after)}"
    patterns = rf"{phrase}|{_EXPERT}|{expert}:? (.+)|(.+?)[ :=(-]+{expert}\)?"
    found = re.fullmatch(patterns, words, re.IGNORECASE)
    return next(filter(None, found.groups())) if found else None


def copy(state: State, original: int, member: Member) -> Iterator[Event]:
    yield events.SheetWritten(member.audience, member.who, state.sheets[original])
