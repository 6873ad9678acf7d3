"""Where faces come from: the operating system, a seed, or real dice typed in."""

from allsixes.dice.seeded import SeededDice, source
from allsixes.dice.sources import Dice, RewindableDice
from allsixes.dice.system import SystemDice
from allsixes.dice.typed import MoreFaces, TypedDice, needed_because, read_faces, throwing

__all__ = [
    "Dice",
    "MoreFaces",
    "RewindableDice",
    "SeededDice",
    "SystemDice",
    "TypedDice",
    "needed_because",
    "read_faces",
    "source",
    "throwing",
]
