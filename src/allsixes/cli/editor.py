"""Typing or pasting a text of several lines."""

from collections.abc import Callable
from typing import TypeVar

from prompt_toolkit import prompt
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output import ColorDepth

from allsixes.cli.screen import safe
from allsixes.errors import Error
from allsixes.messages import Words, joined, msg

T = TypeVar("T")

_HOW = msg("Enter starts a new line. Ctrl-D saves, and Ctrl-C drops it.")


def edit(text: str, keep: Callable[[str], T]) -> T:
    """A text that `keep` refuses comes back to be put right, so that none is lost."""
    keys = KeyBindings()
    keys.add("c-d")(lambda event: event.current_buffer.validate_and_handle())
    refusal: Words = ""
    while True:
        text = prompt(
            safe(joined([refusal, _HOW], "\n")) + "\n| ",
            default=text,
            multiline=True,
            prompt_continuation="| ",
            key_bindings=keys,
            color_depth=ColorDepth.DEPTH_1_BIT,
        )
        try:
            return keep(text)
        except Error as error:
            refusal = error.message
