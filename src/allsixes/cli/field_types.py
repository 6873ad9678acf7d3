"""Fields that several of the terminal's own commands share."""

import re
from fractions import Fraction
from typing import Annotated

from allsixes.errors import Invalid
from allsixes.games.inputs import Input
from allsixes.messages import msg, quoted

# The prompt completes these three by their placeholders.
GameName = Annotated[str, Input(placeholder="GAME")]
CampaignName = Annotated[str, Input(positional=True, placeholder="CAMPAIGN")]
Rules = Annotated[
    tuple[tuple[str, str], ...], Input(msg("A house rule"), flag="rule", placeholder="KEY=VALUE")
]
Compare = Annotated[
    tuple[tuple[str, str], ...],
    Input(msg("Also answer with this house rule changed"), placeholder="KEY=VALUE"),
]
Csv = Annotated[bool, Input(msg("Write the numbers as CSV"))]

Secrets = Annotated[bool, Input(msg("Include what players haven't seen"))]
Grid = Annotated[bool, Input(msg("A table of chances"))]
Chance = Annotated[
    str | None, Input(msg("Find what comes nearest to this chance"), placeholder="PERCENT")
]


def read_chance(word: str) -> Fraction:
    """60, 60% and 0.6 all mean the same."""
    found = re.fullmatch(r"([0-9]{0,3}[.,]?[0-9]{1,6})\s*(%?)", word.strip())
    value = Fraction(found[1].replace(",", ".")) if found else None
    if found is None or value is None or value > 100:
        raise Invalid(msg("A chance is a percentage from 0 to 100, not {word}.", word=quoted(word)))
    return value if value < 1 and not found[2] else value / 100
