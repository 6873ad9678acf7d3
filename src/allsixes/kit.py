"""All that a game's package may import. These names are public: see docs/kit.md."""

from allsixes.errors import Illegal, Invalid
from allsixes.games.card import Card, Die, Hand, Mark, Tone
from allsixes.games.cast import Cast, Member
from allsixes.games.command import GameCommand, OddsQuestion
from allsixes.games.context import Context
from allsixes.games.event import Audience, CharacterEvent, Event
from allsixes.games.fields import Actor, Character, Faces, NewName, Text, between
from allsixes.games.game import Game
from allsixes.games.inputs import Input, rows_of
from allsixes.games.odds import Forecast, Odds
from allsixes.games.pending import Action, Pending
from allsixes.games.sections import Row, Section
from allsixes.messages import msg, plural

TABLE = Audience.TABLE

__all__ = [
    "TABLE",
    "Action",
    "Actor",
    "Card",
    "Cast",
    "Character",
    "CharacterEvent",
    "Context",
    "Die",
    "Event",
    "Faces",
    "Forecast",
    "Game",
    "GameCommand",
    "Hand",
    "Illegal",
    "Input",
    "Invalid",
    "Mark",
    "Member",
    "NewName",
    "Odds",
    "OddsQuestion",
    "Pending",
    "Row",
    "Section",
    "Text",
    "Tone",
    "between",
    "msg",
    "plural",
    "rows_of",
]
