"""Writing to the terminal. Everything passes through here, so users' text stays text."""

import os
from collections.abc import Iterable, Sequence
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style, StyleType
from rich.text import Text

from allsixes.messages import Words
from allsixes.names import UNPRINTABLE

Part = Words | tuple[Words, StyleType]
"""Words, or words and their style."""

HEADING = Style(bold=True, underline=True)
GOOD = Style(bold=True, color="green")
BAD = Style(bold=True, color="red")
NOTABLE = Style(bold=True, color="yellow")
WAITING = Style(bold=True, color="cyan")
UNDONE = Style(dim=True, strike=True)
FANFARE = NOTABLE + Style(reverse=True)

_LEAST_COLUMN = 24


def safe(words: Words) -> str:
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(words).replace("\t", " "))


def styled(*parts: Part) -> Text:
    text = Text()
    for part in parts:
        words, style = part if isinstance(part, tuple) else (part, "")
        text.append(safe(words), style)
    return text


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._terminal = stream.isatty()
        self.fancy = (
            self._terminal
            and not os.environ.get("NO_COLOR")
            and os.environ.get("TERM") != "dumb"
            and stream.encoding.lower().startswith("utf")
        )
        self._console = Console(file=stream, markup=False, emoji=False, highlight=False)

    @property
    def width(self) -> int:
        return self._console.width

    def fits(self, width: int) -> bool:
        """Anything fits a pipe, which gets whole lines, for grep."""
        return not self._terminal or width <= self.width

    def line(
        self,
        *parts: Part,
        indent: int = 0,
        hang: int = 2,
        bold: str = "",
        command: str = "",
        margin: bool = False,
    ) -> None:
        """Later lines are indented by `hang` more, so that a user's text can't pass for ours.

        `bold` and `command` are pieces of the line to pick out, as a message can't be cut up.
        A `margin` is a bar down its left side.
        """
        whole = styled(*parts)
        for piece, style in ((safe(bold), "bold"), (safe(command), "cyan")):
            if piece and (start := whole.plain.find(piece)) >= 0:
                whole.stylize(style, start, start + len(piece))
        first, *later = whole.split("\n", allow_blank=True)
        edge = Text(" " * indent).append("│ " if self.fancy else "| ", "dim") if margin else Text()
        indent = max(indent, len(edge))
        self._write(first, indent, indent + hang, edge)
        for text in later:
            self._write(text, indent + hang, indent + hang, edge)

    def _write(self, text: Text, first: int, later: int, edge: Text) -> None:
        text.rstrip()
        rows = [text]
        if not self.fits(first + text.cell_len):
            later = min(later, self.width // 2)
            head = text.wrap(self._console, max(self.width - first, 1))[0]
            rest = text[len(text.plain) - len(text.plain[len(head) :].lstrip(" ")) :]
            rows = [head, *(rest.wrap(self._console, self.width - later) if rest else ())]
        for index, row in enumerate(rows):
            row = edge + " " * ((later if index else first) - len(edge)) + row
            row.rstrip()
            if self.fancy:
                self._console.print(row, soft_wrap=True)
            else:
                self._stream.write(row.plain + "\n")

    def columns(self, rows: Iterable[Sequence[Part]], *, indent: int = 2, gap: int = 2) -> None:
        """Aligned columns. The last wraps, or goes under the others if it has little room."""
        cells = [[part if isinstance(part, tuple) else (part, "") for part in row] for row in rows]
        widths = [
            max(cell_len(safe(words)) for words, _ in column) for column in zip(*cells, strict=True)
        ]
        hang = sum(width + gap for width in widths[:-1])
        stacked = not self.fits(indent + hang + min([*widths[-1:], _LEAST_COLUMN]))
        for *leading, last in cells:
            parts: list[Part] = []
            for (words, style), width in zip(leading, widths, strict=False):
                parts += [(words, style), " " * (width + gap - cell_len(safe(words)))]
            if not stacked:
                self.line(*parts, last, indent=indent, hang=hang)
                continue
            self.line(*parts, indent=indent)
            if last[0]:
                self.line(last, indent=indent + 4, hang=0)

    def verbatim(self, text: str) -> None:
        """For a file's contents, which mustn't be wrapped."""
        self._stream.write(safe(text))

    def bar(self, share: float, width: int = 24) -> str:
        if not self.fancy:
            return "#" * round(share * width)
        full, eighths = divmod(round(share * width * 8), 8)
        return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()

    def flush(self) -> None:
        self._stream.flush()
