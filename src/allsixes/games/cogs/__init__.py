"""COGS System Basics. These functions need no campaign."""

from allsixes.games.cogs.paper import across_drs, odds, roll

__all__ = ["across_drs", "odds", "roll"]
