"""A game's `terminal` module. Its `TerminalCommand`s take the place of derived ones.

It may also have any of these functions:

- `sheet(view, member)`: the sections to draw.
- `interview(view, ask)`: on first use, the fields for the game's `create`, or None for no more.
- `things_to_try(view, member)`: lines to type with the first character, and what each does.
"""

from typing import TypeVar

from allsixes.campaign.view import View
from allsixes.cli.terminal_command import TerminalCommand, declared_in
from allsixes.games import catalog

T = TypeVar("T")


def overrides(game: str) -> list[type[TerminalCommand]]:
    part = catalog.part(game, "terminal")
    return declared_in(part) if part else []


def hook(view: View, name: str, default: T) -> T:
    return getattr(catalog.part(view.campaign.game.name, "terminal"), name, default)
