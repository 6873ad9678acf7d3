"""Every change to a character's XP. A sheet keeps only the last few."""

from collections.abc import Iterable
from dataclasses import dataclass

from allsixes.games.event import Event
from allsixes.games.shoes.events import SheetWritten, XpChanged
from allsixes.messages import Words, msg


@dataclass(frozen=True)
class LedgerLine:
    change: int
    why: Words
    total: int


def ledger(events: Iterable[Event], character: int) -> list[LedgerLine]:
    """From the events that stand, oldest first."""
    lines: list[LedgerLine] = []
    for event in events:
        total = lines[-1].total if lines else 0
        match event:
            case XpChanged(who=who, change=change) if who.id == character:
                lines.append(LedgerLine(change, event.line.why, total + change))
            # Players first see an NPC's sheet when it is revealed, with the XP that it had by then.
            case SheetWritten(who=who, sheet=sheet) if who.id == character and sheet.xp != total:
                lines.append(LedgerLine(sheet.xp - total, msg("held on joining"), sheet.xp))
    return lines
