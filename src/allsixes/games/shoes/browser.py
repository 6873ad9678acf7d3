"""What the browser's Roll for Shoes templates need from Python."""

from collections.abc import Collection, Iterable

from allsixes.campaign.entry import Entry, live_events
from allsixes.games.cast import Cast, Member
from allsixes.games.memo import remembered
from allsixes.games.pending import Pending
from allsixes.games.shoes.editions import edition_of
from allsixes.games.shoes.explorer import EveningExplorer, RollExplorer
from allsixes.games.shoes.ledger import ledger
from allsixes.games.shoes.opposition import standing
from allsixes.games.shoes.pending_rolls import for_sale, held_odds
from allsixes.games.shoes.roll_cards import hand, hindering_hands, opposition
from allsixes.games.shoes.sheet import Sheet, Trait
from allsixes.games.shoes.state import State
from allsixes.games.shoes.trait_names import STARTING, trait_label
from allsixes.messages import Words
from allsixes.web.browser_part import BrowserPart, Values

_AT_A_GLANCE = 4


def _xp_page(history: Iterable[Entry], member: Member) -> Values:
    return {"lines": ledger(live_events(history), member.id)}


def _glance(state: State, member: Member) -> Values:
    sheet = state.sheets[member.id]
    if not member.npc:
        return {"xp": sheet.xp, "dices": sheet.dices, "best": ()}
    side = state.standing
    opposes = side.trait if side and side.belongs_to(member.id) else None
    return {"dices": sheet.dices, "best": _best(sheet), "standing": opposes and opposes.id}


@remembered
def _best(sheet: Sheet) -> list[Trait]:
    """What everyone has says nothing, unless it is all that there is."""
    own = [each for each in sheet.traits if each.name not in STARTING]
    return sorted(own or sheet.traits, key=lambda trait: -trait.level)[:_AT_A_GLANCE]


def _badge(state: State, member: Member) -> Values:
    sheet = state.sheets[member.id]
    return {
        "xp": sheet.xp,
        "recent": sheet.recent_xp,
        "earlier": sheet.earlier_xp,
        "failure_xp": state.rules.failure_xp,
        "offer": sheet.priced_offer and for_sale(member, sheet.priced_offer),
    }


def _sheet(state: State, member: Member) -> dict[str, Values]:
    """Dices come and go with rolls, and leave the long list of traits as it was."""
    sheet = state.sheets[member.id]
    return {"traits": {"traits": sheet.traits}, "dices": {"dices": sheet.dices}}


def _terms(state: State, cast: Cast) -> Values:
    return {"standing": standing(state, cast), "rules": state.rules, "edition": state.edition}


def _desk(state: State, cast: Cast) -> Values:
    side = standing(state, cast)
    return {**_terms(state, cast), "npc": cast[side.who.id] if side and side.who else None}


def _roll(state: State, cast: Cast, member: Member) -> Values:
    rivals = [each for each in cast.on_stage if each.id != member.id]
    looks_first = state.sheets[member.id].looks_first
    return {**_terms(state, cast), "rivals": rivals, "looks_first": looks_first}


def _pending(state: State, cast: Cast, pending: Pending) -> Values:
    if not pending.rollers:
        return {}
    character, sheet = pending.character, state.sheets[pending.character]
    roll = state.rolls.get((pending.id, character)) or state.rolls[pending.id, 0]
    applied = roll.seen_by(character)[0].added
    return {
        **_terms(state, cast),
        "edition": edition_of(roll.rules or state.rules),
        "roll": roll.renamed(cast),
        "stuck": roll.stuck(cast),
        "sheet": sheet.for_rolling(),
        "unapplied": [each for each in sheet.dices if each.hinders and each.id not in applied],
        "xp": sheet.xp if pending.thrown else 0,
    }


def _preview(switches: Collection[str]) -> dict[str, str]:
    """An evening uses no dices."""
    if set(switches) == {"dices_advance"}:
        return {"view": "roll", "pool": "4", "helping": "1", "xp": "2"}
    return {"view": "evening"}


def _subjects(state: State, member: Member) -> Iterable[tuple[Words, Values]]:
    sheet = state.sheets[member.id]
    if sheet.highest:
        levels = " ".join(str(trait.level) for trait in sheet.traits)
        yield member.name, {"levels": levels, "xp": sheet.xp, "pool": sheet.highest.level}


BROWSER = BrowserPart(
    functions={
        "opposition": opposition,
        "standing": standing,
        "trait_label": trait_label,
        "hand": hand,
        "hindering_hands": hindering_hands,
        "held_odds": held_odds,
        "sheet_of": lambda traits: Sheet(None, None, traits, 0),
    },
    explorers={"roll": RollExplorer, "evening": EveningExplorer},
    preview=_preview,
    subjects=_subjects,
    pages={"xp": _xp_page},
    glance=_glance,
    badge=_badge,
    sheet=_sheet,
    roll=_roll,
    share=lambda state, character: (state.sheets[character], state.rules, state.standing),
    pending=_pending,
    desk=_desk,
)
