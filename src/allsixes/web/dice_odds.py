"""What the odds process works out. It imports little, so that it starts quickly."""

import json
from typing import Any

from allsixes import notation
from allsixes.notation import summary
from allsixes.probability.budget import Budget

_BARS = 40


def charted(text: str) -> dict[str, Any]:
    found = _compared(text)
    rolls = [
        {"reading": each.reading, "figures": summary.figures(each), "success": each.success}
        for each in found
    ]
    endless = any(each.tail for each in found)
    return {"rolls": rolls, "rows": summary.histogram(found, _BARS), "endless": endless}


def as_csv(text: str) -> str:
    return summary.as_csv(_compared(text), _budget())


def as_json(text: str) -> str:
    return json.dumps(summary.report(_compared(text), _budget()))


def _compared(text: str) -> list[notation.Distribution]:
    return notation.compare(text, _budget(), summary.MOST_COMPARED)


def _budget() -> Budget:
    return Budget(seconds=0.5, megabytes=40)
