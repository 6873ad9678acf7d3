"""A COGS sheet as sections and rows."""

from allsixes.games.cogs.sheet import Modifier, Proficiency
from allsixes.games.cogs.state import State
from allsixes.games.sections import Row, Section
from allsixes.messages import msg


def sections(state: State, character: int) -> list[Section]:
    sheet = state.sheets[character]
    attributes = [Row(each.name, f"{each.value:+}") for each in state.attributes(character)]
    known = [_proficiency(each) for each in sheet.proficiencies]
    untrained = "" if known else msg("Untrained in everything: 1 pair.")
    return [
        Section("attributes", msg("Attributes"), attributes),
        Section("proficiencies", msg("Training"), known, note=untrained),
        Section("modifiers", msg("Modifiers"), [_modifier(each) for each in sheet.modifiers]),
    ]


def _proficiency(known: Proficiency) -> Row:
    if known.expert:
        return Row(known.name, msg("expert"), msg("3 pairs"))
    return Row(known.name, note=msg("2 pairs"))


def _modifier(modifier: Modifier) -> Row:
    on = msg("on {attribute}", attribute=modifier.on) if modifier.on else msg("on every roll")
    return Row(modifier.name, f"{modifier.value:+}", on)
