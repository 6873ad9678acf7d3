"""Reading the manual's pages."""

import re
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def bold(page):
    """The pages for GMs and players keep bold type for words that are on the screen."""
    text = " ".join(page.read_text("utf-8").split())
    return set(re.findall(r"\*\*(.+?)\*\*", text))
