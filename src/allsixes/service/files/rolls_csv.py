"""Every roll as a row, for a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from allsixes.campaign.entry import Entry
from allsixes.campaign.finished_rolls import tallied
from allsixes.campaign.view import View
from allsixes.languages import ENGLISH
from allsixes.messages import speaking

COLUMNS = (
    "entry",
    "time",
    "player",
    "character",
    "using",
    "against",
    "said",
    "dice",
    "wild",
    "score",
    "outcome",
    "chance",
    "dice_from",
    "undone",
    "secret",
)

_FORMULA = re.compile(r'(^|;)(?=[\s"\u200b\ufeff]*[-=+@\uff0d\uff1d\uff0b\uff20])')


@speaking(ENGLISH)
def rolls_csv(view: View, entries: Iterable[Entry]) -> str:
    """It starts with a byte order mark, without which Excel misreads accents."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for entry, player, tally in tallied(view, entries, free_rolls=True):
        texts = (player, tally.name, tally.using, tally.against, tally.said)
        writer.writerow(
            (
                entry.number,
                entry.at.isoformat(timespec="seconds"),
                *(_inert(str(text)) for text in texts),
                # In brackets, or a spreadsheet takes 3 4 5 for a date.
                str(list(tally.faces)),
                tally.wild or "",
                tally.score,
                str(tally.outcome),
                "" if tally.chance is None else round(float(tally.chance), 6),
                " ".join(tally.origins),
                "yes" if entry.undone else "",
                "yes" if entry.secret else "",
            )
        )
    return "\ufeff" + out.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.

    One that splits on semicolons would find cells inside the text too.
    """
    seen = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)
    return _FORMULA.sub(r"\1'", seen)
