"""Roll for Shoes, as a campaign plays it."""

from dataclasses import replace

from allsixes.games.command import commands_in
from allsixes.games.game import Game
from allsixes.games.shoes import (
    calls,
    characters,
    corrections,
    held_rolls,
    invariants,
    npcs,
    reveals,
    roll_commands,
    state,
    whole_sheet,
)
from allsixes.games.shoes.cards import card
from allsixes.games.shoes.classic_rulebook import CLASSIC_RULEBOOK
from allsixes.games.shoes.events import EVENTS
from allsixes.games.shoes.house_rules import CLASSIC_SWITCHES, SWITCHES
from allsixes.games.shoes.odds_question import PoolOdds
from allsixes.games.shoes.pending_rolls import pending
from allsixes.games.shoes.reports import report, sheet_report
from allsixes.games.shoes.resolution import cancel
from allsixes.games.shoes.rulebook import RULEBOOK
from allsixes.games.shoes.sheet_sections import sections
from allsixes.games.shoes.surprises import CLASSIC_SURPRISES, SURPRISES
from allsixes.games.shoes.tallies import tallies
from allsixes.messages import msg

_HOUSE = Game(
    name="shoes",
    title=msg("Roll for Shoes"),
    rank=1,
    pitch=msg("An adjective, a profession, and skills that grow from sixes."),
    rulebook=RULEBOOK,
    switches=SWITCHES,
    commands=commands_in(
        roll_commands, calls, held_rolls, characters, corrections, whole_sheet, npcs
    ),
    events=EVENTS,
    create=characters.Create,
    npc=npcs.MakeNpc,
    copy=npcs.copy,
    surprises=SURPRISES,
    # An even fight for a starting trait.
    opening=[roll_commands.SetStanding.model_construct(vs=2)],
    empty=state.State(),
    with_rules=state.with_rules,
    evolve=state.evolve,
    card=card,
    report=report,
    sheet=sections,
    sheet_report=sheet_report,
    odds=PoolOdds,
    pending=pending,
    tallies=tallies,
    rebuild=whole_sheet.rebuild,
    stays_behind={"offers": msg("the new traits that were still on offer")},
    sheet_history=("recent_xp", "earlier_xp", "looks_first", "roll_id"),
    check=invariants.check,
    cancel=cancel,
    secret=reveals.secret,
    introduce=reveals.introduce,
)
_CLASSIC = replace(
    _HOUSE,
    title=msg("Classic Roll for Shoes"),
    rank=3,
    pitch=msg("The original rules: one skill to start with, and the higher sum wins."),
    rulebook=CLASSIC_RULEBOOK,
    switches=CLASSIC_SWITCHES,
    surprises=CLASSIC_SURPRISES,
    opening=[roll_commands.SetStanding.model_construct(vs=1)],
)
SHOES = replace(_HOUSE, editions={"classic": _CLASSIC})
