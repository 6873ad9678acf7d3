"""The one seat whose name is ours, and so is read in each language."""

from allsixes.messages import Words, msg

GM_NAME = "GM"


def seat_label(name: str) -> Words:
    """For a seat's name as it is stored, such as an event's `by`."""
    return msg("GM") if name == GM_NAME else name
