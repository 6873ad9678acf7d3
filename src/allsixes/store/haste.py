"""Letting an event loop try work that is nearly always quick, and find out when it isn't."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_in_haste = ContextVar("in_haste", default=False)


class WouldWait(BaseException):
    """It is no failure, so nothing that handles failures should catch it."""


def in_haste(work: Callable[[], T]) -> T:
    """Raises `WouldWait` before it would begin a transaction, or wait for a lock or a network."""
    token = _in_haste.set(True)
    try:
        return work()
    finally:
        _in_haste.reset(token)


def about_to_wait() -> None:
    if _in_haste.get():
        raise WouldWait
