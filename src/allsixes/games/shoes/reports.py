"""Roll for Shoes as JSON. These keys are public."""

from typing import Any

from allsixes.games.event import Event
from allsixes.games.shoes import events
from allsixes.games.shoes.editions import Edition, edition_of
from allsixes.games.shoes.sides import Side, Stage
from allsixes.games.shoes.state import State


def report(event: Event) -> dict[str, Any]:
    match event:
        case events.RollPosted(roll=roll, by=by):
            mine, theirs = roll.seen_by(by.id if by else None)
            state = roll.stage.value if roll.stage in (Stage.HELD, Stage.DONE) else "waiting"
            return {
                "roll_id": roll.id,
                "state": state,
                **sides_report(mine, theirs, edition_of(roll.rules)),
            }
        case events.RollsCalled(rolls=rolls):
            return {"roll_id": rolls[0].id, "state": "waiting"}
        case events.SheetWritten(who=who):
            return {"id": who.id, "name": who.name}
        case events.TraitSet(trait=trait):
            return {"trait": trait.name, "level": trait.level}
    return {}


def sides_report(mine: Side, theirs: Side, edition: Edition) -> dict[str, Any]:
    return {**_side(mine, theirs, edition), "opposing": _side(theirs, mine, edition)}


def sheet_report(state: State, character: int) -> dict[str, Any]:
    sheet = state.sheets[character]
    names = {trait.id: trait.name for trait in sheet.traits}
    return {
        "adjective": sheet.adjective,
        "profession": sheet.profession,
        "xp": sheet.xp,
        "recent_xp": [{"change": line.change, "reason": str(line.why)} for line in sheet.recent_xp],
        "earlier_xp": sheet.earlier_xp,
        "traits": [
            {
                "name": trait.name,
                "level": trait.level,
                "parent": names.get(trait.parent or 0, trait.from_dices),
                "roll_id": trait.roll,
            }
            for _, trait in sheet.tree()
        ],
        "dices": [
            {
                "name": each.name,
                "level": each.level,
                "note": each.note,
                "uses_up": each.uses_up,
                "hinders": each.hinders,
            }
            for each in sheet.dices
        ],
        "offers": [{"id": o.id, "level": o.level, "price": o.price} for o in sheet.offers()],
        "looks_first": sheet.looks_first,
    }


def _side(side: Side, other: Side, edition: Edition) -> dict[str, Any]:
    throw, verdict = side.throw, side.verdict
    hindrance = throw and throw.hindrance
    return {
        "character": side.who and str(side.who.label),
        "trait": side.trait and side.trait.name,
        "pool": side.pool,
        "target": side.target,
        "hidden": side.hidden,
        "unwanted": side.unwanted,
        "dice": throw and list(throw.dice),
        "fumbled": throw and list(throw.fumbled),
        "extra": throw and list(throw.extra),
        "dice_from": throw and list(throw.origins),
        "hindered_by": [{"name": each.name, "level": each.level} for each in side.hindered_by],
        "hindering_dice": hindrance and list(hindrance.dice),
        "hindering_extra": hindrance and list(hindrance.extra),
        edition.counts: throw and edition.total(throw, other.throw),
        "outcome": verdict and verdict.outcome.value,
        "xp_gained": verdict and verdict.xp_gained,
        "trait_price": verdict and verdict.trait_price,
    }
