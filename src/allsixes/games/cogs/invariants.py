"""What the commands keep true of a table, for checking one that came from a file."""

from allsixes.errors import Invalid
from allsixes.games.cast import Cast
from allsixes.games.cogs.attempts import Attempt, Contest, Stage
from allsixes.games.cogs.rules import check_bonus, check_dr
from allsixes.games.cogs.sheet import Bonus, Modifier, Sheet
from allsixes.games.cogs.state import State
from allsixes.messages import msg
from allsixes.names import clean_name, fold


def check(before: State, state: State, cast: Cast, gm: bool) -> None:
    if state.sheets.keys() != cast.members.keys():
        raise Invalid(msg("A character has no sheet, or a sheet has no character."))
    for id_, sheet in state.sheets.items() if state.sheets is not before.sheets else ():
        if sheet is not before.sheets.get(id_):
            _check_sheet(sheet, cast[id_].name)
    for roll in state.rolls.values() if state.rolls is not before.rolls else ():
        _check_attempt(roll.attempt, state)
        check_dr(roll.difficulty.dr or 0)
        if gm and roll.stage is Stage.CALLED and roll.difficulty.dr is None:
            raise Invalid(msg("A call has no DR."))
    for contest in state.contests.values() if state.contests is not before.contests else ():
        _check_contest(contest, state, gm)
    if state.standing:
        check_dr(state.standing.dr or 0)
        if gm and state.standing.dr is None:
            raise Invalid(msg("The standing DR has no number."))
    if state.order and state.order is not before.order:
        ids, current = {who.id for who in state.order.characters}, state.order.current
        if not ids <= state.sheets.keys() or (current.id not in ids if current else gm):
            raise Invalid(msg("The turn order names a character who isn't there."))


def _check_sheet(sheet: Sheet, owner: str) -> None:
    for lines in (sheet.attributes, sheet.proficiencies, sheet.modifiers):
        if len({fold(clean_name(line.name)) for line in lines}) < len(lines):
            raise Invalid(msg("{owner}'s sheet lists something twice.", owner=owner))
    numbered: tuple[Bonus | Modifier, ...] = (*sheet.attributes, *sheet.modifiers)
    for line in numbered:
        check_bonus(line.value)


def _check_contest(contest: Contest, state: State, gm: bool) -> None:
    for entrant in contest.entrants:
        if gm or entrant.who:
            _check_attempt(entrant, state)
    if len({who.id for who in contest.characters}) < len(contest.characters):
        raise Invalid(msg("A character is in a contest twice."))


def _check_attempt(attempt: Attempt, state: State) -> None:
    if not (attempt.who and attempt.who.id in state.sheets):
        raise Invalid(msg("A waiting roll names a character who isn't there."))
    check_bonus(attempt.one_off)
    if throw := attempt.throw:
        faces = {face for pair in throw.pairs for face in pair}
        if not (faces and faces <= set(range(1, 7)) and 1 <= throw.natural <= 12):
            raise Invalid(msg("A die shows an impossible face."))
