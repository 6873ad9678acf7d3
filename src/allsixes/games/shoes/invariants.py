"""What the commands keep true of a table, for checking one that came from a file."""

from allsixes.errors import Invalid
from allsixes.games.cast import Cast
from allsixes.games.shoes.rules import check_pool, check_target
from allsixes.games.shoes.sheet import MAX_TRAITS, Sheet
from allsixes.games.shoes.sides import UNSEEN, Roll, Side, Stage
from allsixes.games.shoes.state import State
from allsixes.messages import msg
from allsixes.names import clean_name, fold


def check(before: State, state: State, cast: Cast, gm: bool) -> None:
    if state.sheets.keys() != cast.members.keys():
        raise Invalid(msg("A character has no sheet, or a sheet has no character."))
    for id_, sheet in state.sheets.items() if state.sheets is not before.sheets else ():
        was = before.sheets.get(id_)
        if not (was and was.traits is sheet.traits and was.dices is sheet.dices):
            check_sheet(sheet, cast[id_].name)
        if sheet.xp < 0:
            raise Invalid(msg("{name} has less than no XP.", name=cast[id_].name))
    for key, roll in state.rolls.items() if state.rolls is not before.rolls else ():
        if roll is not before.rolls.get(key):
            _check_roll(roll, state, gm)
    if state.standing and (gm or state.standing != UNSEEN):
        _check_side(state.standing, state)
        _check_standing(state.standing, cast)


def check_sheet(sheet: Sheet, owner: str) -> None:
    names: set[str] = set()
    for each in sheet.rollable:
        check_pool(each.level, least=1)
        if (name := fold(clean_name(each.name))) in names:
            raise Invalid(msg("{owner} has {trait} twice.", owner=owner, trait=each.label))
        names.add(name)
    if len({each.id for each in sheet.rollable}) < len(names):
        raise Invalid(msg("Two of {owner}'s traits or dices have one id.", owner=owner))
    if max(len(sheet.traits), len(sheet.dices)) > MAX_TRAITS:
        raise Invalid(
            msg("{owner} has more than {most} traits or dices.", owner=owner, most=MAX_TRAITS)
        )
    if sum(1 for _ in sheet.tree()) < len(sheet.traits):
        raise Invalid(
            msg("Some of {owner}'s traits grow from each other in a circle.", owner=owner)
        )


def _check_standing(side: Side, cast: Cast) -> None:
    if side.pool is None or side.throw or (side.who and not (side.trait and side.pool)):
        raise Invalid(msg("The standing opposition has no dice."))
    if side.who and not (side.stands_in and cast[side.who.id].npc):
        raise Invalid(msg("The standing opposition is a character, but not an NPC."))
    if cast.hides(side.who) and not side.hidden:
        raise Invalid(msg("The standing opposition shows a hidden NPC."))


def _check_roll(roll: Roll, state: State, gm: bool) -> None:
    held = roll.stage is Stage.HELD
    for side in roll.sides:
        _check_side(side, state)
        if (gm or side != UNSEEN) and held != (side.throw is not None):
            raise Invalid(msg("A waiting roll has dice too soon, or has lost them."))
        hindrance = side.throw.hindrance if side.throw else None
        thrown = len(hindrance.dice) if hindrance else 0
        # Players aren't shown the dice that have joined a hidden opposition.
        if held and (gm or hindrance) and thrown != side.hindering:
            raise Invalid(msg("A held roll has the wrong number of dice."))
    if gm and not roll.roller.who:
        raise Invalid(msg("A waiting roll belongs to nobody."))
    if gm and roll.stage is Stage.CALLED and roll.opposing.pool is None and not roll.opposing.who:
        raise Invalid(msg("A call has no opposition."))
    if roll.rules and roll.rules.edition != state.rules.edition:
        raise Invalid(msg("A held roll is of another edition."))


def _check_side(side: Side, state: State) -> None:
    # A waiting pool follows its sheet, and may outgrow what can be thrown.
    check_pool(0 if side.trait and not side.throw else side.pool or 0)
    if side.target is not None:
        state.edition.require_targets()
        check_target(side.target)
    if side.who and side.who.id not in state.sheets:
        raise Invalid(msg("A waiting roll names a character who isn't there."))
    for each in side.hindered_by:
        check_pool(each.level, least=1)
    throws = (side.throw, side.throw.hindrance) if side.throw else ()
    faces = {*side.typed, *(face for each in throws if each for face in each.dice)}
    if not faces <= set(range(1, 7)):
        raise Invalid(msg("A held roll has an impossible face."))
    if side.throw and len(side.throw.dice) != side.pool:
        raise Invalid(msg("A held roll has the wrong number of dice."))
