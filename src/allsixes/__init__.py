"""All Sixes: tabletop games refereed, with exact odds. The manual lists these names."""

from typing import TYPE_CHECKING

from allsixes.errors import Error
from allsixes.notation import odds, roll

if TYPE_CHECKING:
    from allsixes.service.python_api import open_campaign
else:

    def __getattr__(name: str) -> object:
        """Campaigns are loaded on first use, so that a roll doesn't wait for a database library."""
        if name != "open_campaign":
            raise AttributeError(f"module 'allsixes' has no attribute {name!r}")
        from allsixes.service.python_api import open_campaign

        return open_campaign


__all__ = ["Error", "odds", "open_campaign", "roll"]
__version__ = "0.2.0"


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
