"""Roll for Shoes, in its house and classic editions. These functions need no campaign."""

from allsixes.games.shoes.paper import evening, odds, rewards, roll

__all__ = ["evening", "odds", "rewards", "roll"]
