"""Attributes as people write them in one line."""

import re

from allsixes.errors import Invalid, OverLimit
from allsixes.games.fields import MAX_LISTED
from allsixes.games.npc_line import MINUSES
from allsixes.intake import take
from allsixes.messages import field, msg, quoted

# Matched from the end, where no part has to give back what it took.
_BACKWARDS = re.compile(r"(\d++)\s*+([-+]?+)[\s=:]*+(\D++)")


def read_attributes(text: str) -> list[tuple[str, str]]:
    """`agility 2, wits -1`, or with = or : before each number."""
    items = list(filter(None, map(str.strip, re.split("[,;]", take(text, "attributes")))))
    if len(items) > MAX_LISTED:
        raise OverLimit(
            msg("{field} can list at most {most:,}.", field=field("attributes"), most=MAX_LISTED)
        )
    pairs = []
    for item in items:
        found = _BACKWARDS.fullmatch(item.translate(MINUSES)[::-1])
        if found is None:
            raise Invalid(
                msg(
                    "{given} needs a name and a number. Put commas between attributes.",
                    given=quoted(item),
                )
            )
        pairs.append((item[: len(found[3])], found[2] + found[1][::-1]))
    return pairs
