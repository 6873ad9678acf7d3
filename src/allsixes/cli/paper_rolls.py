"""A game's roll for someone with a paper sheet."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from allsixes.cli.card_art import draw_card
from allsixes.cli.sender import send
from allsixes.cli.session import Reply, Session
from allsixes.dice import Dice
from allsixes.games.command import Command
from allsixes.games.event import Event
from allsixes.games.game import Game

State = TypeVar("State")
Roll = TypeVar("Roll", bound=Command)


def roll_on_paper(
    session: Session,
    game: Game[State],
    command: type[Roll],
    fields: dict[str, Any],
    rules: Sequence[tuple[str, str]],
    thrown: Callable[[Roll, State, Dice], Event],
) -> Reply:
    """Like a free roll, it goes into the log only inside `play`."""
    if session.playing and session.game_name() == game.name and not rules:
        return send(session, command, fields)
    state = session.empty_table(game, rules)
    event = session.throwing(lambda given, dice: thrown(command.read(given), state, dice), fields)
    card = game.card(event)
    assert card
    return Reply({**game.report(event), "roll_id": None}, lambda screen: draw_card(screen, card))
