"""What the browser's COGS templates need from Python."""

from allsixes.games.cast import Cast, Member
from allsixes.games.cogs import chances
from allsixes.games.cogs.backfire import backfire
from allsixes.games.cogs.odds_question import odds_of
from allsixes.games.cogs.rules import Edge, Training, check_bonus
from allsixes.games.cogs.state import State
from allsixes.games.pending import Pending
from allsixes.web.browser_part import BrowserPart, Values
from allsixes.web.odds_query import Asked, number, wanted_chance

_AT_A_GLANCE = 4


def _explorer(asked: Asked, state: State) -> Values:
    dr, bonus = number(asked, "dr", 7), check_bonus(number(asked, "bonus", 0))
    training = Training.read(asked.get("training") or Training.UNTRAINED)
    edge = Edge.of(asked.get("edge") == Edge.ADVANTAGE, asked.get("edge") == Edge.DISADVANTAGE)
    rules, drs = state.rules, chances.telling_drs(bonus)
    terms = (bonus, training, edge, rules)
    fitting = chances.dr_for(wanted_chance(asked), *terms)
    columns = [(bonus, each, wild, rules) for each in Training for wild in Edge]
    return {
        "dr": dr,
        "training": training,
        "outcomes": odds_of(dr, bonus, training, edge, state).rows,
        "success": chances.success(dr, *terms),
        "warning": found.caution if (found := backfire(dr, *terms)) else None,
        "by_dr": {n: chances.success(n, *terms) for n in drs},
        "grid": {
            n: [(chances.success(n, *each), chances.works_backwards(n, *each)) for each in columns]
            for n in drs
        },
        "fitting": (fitting, chances.success(fitting, *terms)),
    }


def _sheet(state: State, member: Member) -> Values:
    return {"sheet": state.sheets[member.id], "attributes": state.attributes(member.id)}


def _glance(state: State, member: Member) -> Values:
    sheet = state.sheets[member.id]
    attributes = sheet.attributes[:_AT_A_GLANCE] if member.npc else ()
    return {"attributes": attributes, "modifiers": sheet.modifiers}


def _desk(state: State, cast: Cast) -> Values:
    return {"standing": state.standing, "rules": state.rules}


def _pending(state: State, cast: Cast, pending: Pending) -> Values:
    roll = state.rolls.get((pending.id, pending.character))
    return {
        **_desk(state, cast),
        **_sheet(state, cast[pending.character]),
        "say": (roll or state.contests[pending.id]).say,
        "attempt": roll and roll.attempt,
        "wants_advantage": bool(roll and roll.wants_advantage),
    }


def _turns(state: State, cast: Cast) -> Values | None:
    if (order := state.order) is None:
        return None
    members = {who.id: cast[who.id] for who in order.characters}
    return {"order": order, "seen": order.veiled(cast), "members": members}


BROWSER = BrowserPart[State](
    explorer=_explorer,
    panels=("contest",),
    glance=_glance,
    sheet=lambda state, member: {"sheet": _sheet(state, member)},
    roll=lambda state, cast, member: _desk(state, cast),
    pending=_pending,
    desk=_desk,
    turns=_turns,
)
