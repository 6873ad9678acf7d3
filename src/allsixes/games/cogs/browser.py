"""What the browser's COGS templates need from Python."""

from collections.abc import Iterator

from allsixes.games.cast import Cast, Member
from allsixes.games.cogs.attempts import Attempt
from allsixes.games.cogs.explorer import RollExplorer
from allsixes.games.cogs.resolution import reckon
from allsixes.games.cogs.state import State
from allsixes.games.pending import Pending
from allsixes.messages import Words, listed
from allsixes.web.browser_part import BrowserPart, Values

_AT_A_GLANCE = 4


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


def _subjects(state: State, member: Member) -> Iterator[tuple[Words, Values]]:
    for attribute in (None, *(each.name for each in state.attributes(member.id))):
        bonus = reckon(state, member, Attempt(attribute=attribute)).bonus
        yield listed([member.name, attribute or "", f"{bonus:+}"]), {"bonus": bonus}


BROWSER = BrowserPart[State](
    explorers={"roll": RollExplorer},
    # Two of the three switches are about the wild die.
    preview=lambda switches: {"edge": "advantage"},
    subjects=_subjects,
    panels=("contest",),
    glance=_glance,
    sheet=lambda state, member: {"sheet": _sheet(state, member)},
    roll=lambda state, cast, member: _desk(state, cast),
    share=lambda state, character: (
        state.sheets[character],
        state.lists,
        state.rules,
        state.standing,
    ),
    pending=_pending,
    desk=_desk,
    turns=_turns,
)
