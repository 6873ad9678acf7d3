"""COGS, as a campaign plays it."""

from allsixes.games.cogs import (
    character_import,
    characters,
    contests,
    invariants,
    npcs,
    reveals,
    roll_commands,
    state,
)
from allsixes.games.cogs.cards import card
from allsixes.games.cogs.events import EVENTS
from allsixes.games.cogs.house_rules import SWITCHES
from allsixes.games.cogs.odds_question import RollOdds
from allsixes.games.cogs.pending_rolls import pending
from allsixes.games.cogs.reports import report, sheet_report
from allsixes.games.cogs.rulebook import RULEBOOK
from allsixes.games.cogs.sheet_sections import sections
from allsixes.games.cogs.surprises import SURPRISES
from allsixes.games.cogs.tallies import tallies
from allsixes.games.command import commands_in
from allsixes.games.game import Game
from allsixes.messages import msg

COGS = Game(
    name="cogs",
    title=msg("COGS"),
    rank=2,
    pitch=msg("Pairs of knucklebones and a wild die, against a difficulty."),
    rulebook=RULEBOOK,
    switches=SWITCHES,
    commands=commands_in(roll_commands, contests, characters, npcs),
    events=EVENTS,
    create=characters.Create,
    npc=npcs.MakeNpc,
    copy=npcs.copy,
    surprises=SURPRISES,
    opening=[roll_commands.SetStanding.model_construct(dr=7)],
    empty=state.State(),
    with_rules=state.with_rules,
    evolve=state.evolve,
    card=card,
    report=report,
    sheet=sections,
    sheet_report=sheet_report,
    odds=RollOdds,
    pending=pending,
    tallies=tallies,
    rebuild=character_import.rebuild,
    namespaces=character_import.NAMESPACES,
    check=invariants.check,
    cancel=roll_commands.cancel,
    secret=reveals.secret,
    introduce=reveals.introduce,
)
