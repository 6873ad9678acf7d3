"""No file outside a game's own package names it, or uses its words."""

import re
from pathlib import Path

import pytest

import allsixes
from allsixes.games import catalog

SOURCE = Path(allsixes.__file__).parent
OURS = ("shoes", "cogs")
THEIR_WORDS = (
    *OURS,
    *("classic", "traits?", "dices", "xp", "adjective", "profession", "owlbear"),
    *("drs?", "proficienc(y|ies)", "expertises?", "knucklebones", "seraph", "contests?"),
)
NAMED = re.compile(f"(?<![a-z])({'|'.join(THEIR_WORDS)})(?![a-z])", re.IGNORECASE)


def named_in(text):
    apart = re.sub("(?<=[a-z])(?=[A-Z])", " ", text)
    return sorted({found[0].lower() for found in NAMED.finditer(apart)})


def test_no_shared_file_names_a_game():
    shared = [
        path
        for path in SOURCE.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
        if not any(path.is_relative_to(SOURCE / "games" / game) for game in OURS)
    ]
    assert {".py", ".html", ".css", ".js"} <= {path.suffix for path in shared}
    found = {
        str(name): words
        for path in shared
        # A catalog's English comes from the files that are checked, and the rest isn't English.
        if path.suffix not in (".png", ".po")
        if (words := named_in(f"{(name := path.relative_to(SOURCE))} {path.read_text('utf-8')}"))
    }
    assert not found


def test_every_game_of_ours_is_checked():
    packages = {path.parent.name for path in SOURCE.glob("games/*/__init__.py")}
    assert packages == set(OURS) <= set(catalog.games())


@pytest.mark.parametrize("text", ["shoes_hand", "CogsState", ".xp summary", "a hidden DR"])
def test_the_check_finds(text):
    assert named_in(text)
