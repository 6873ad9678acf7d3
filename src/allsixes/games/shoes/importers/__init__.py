"""Classic characters from three other tools, each recognised by the shape of its file."""

from allsixes.games.shoes.importers.foundry import FOUNDRY
from allsixes.games.shoes.importers.owlbear import OWLBEAR
from allsixes.games.shoes.importers.wlindley import WLINDLEY

IMPORTERS = (WLINDLEY, FOUNDRY, OWLBEAR)
"""Owlbear's shape is the loosest, so it is tried last."""
