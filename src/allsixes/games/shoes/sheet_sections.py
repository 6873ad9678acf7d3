"""A Roll for Shoes sheet as sections and rows."""

from allsixes.games.sections import Row, Section
from allsixes.games.shoes.sheet import Dices, Sheet, Trait
from allsixes.games.shoes.state import State
from allsixes.messages import Words, joined, msg

_XP_LINES = 3


def sections(state: State, character: int) -> list[Section]:
    sheet = state.sheets[character]
    traits = [
        Row(trait.label, str(trait.level), _source(trait), depth, trait.level)
        for depth, trait in sheet.tree()
    ]
    looking = msg("Looks at each roll before it settles.") if sheet.looks_first else ""
    return [
        Section("traits", msg("Traits"), traits),
        Section("dices", msg("Dices"), [_dices(each) for each in sheet.dices]),
        Section("xp", msg("XP"), _xp(sheet), str(sheet.xp), looking),
    ]


def _source(trait: Trait) -> Words:
    if trait.roll and trait.from_dices:
        return msg("from {dices}, roll #{roll}", dices=trait.from_dices, roll=trait.roll)
    return msg("roll #{roll}", roll=trait.roll) if trait.roll else ""


def _dices(dices: Dices) -> Row:
    hinders = msg("hinders.") if dices.hinders else ""
    note = joined([hinders, msg("used up as thrown.") if dices.uses_up else "", dices.note])
    return Row(dices.name, str(dices.level), note, pips=dices.level)


def _xp(sheet: Sheet) -> list[Row]:
    recent = sheet.recent_xp[-_XP_LINES:]
    earlier = sheet.xp - sum(line.change for line in recent)
    first = [Row(f"{earlier:+}", note=msg("before these"))] if earlier else []
    return [*first, *(Row(f"{line.change:+}", note=line.why) for line in recent)]
