"""Where Markdown would drop words, or nest without end, these rules keep them as text."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_block.table import escapedSplit, getLine, table
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_DEEPEST = 12
_EMPHASIS = ("em", "strong", "s")


def keep_all_words(parser: MarkdownIt) -> None:
    # The parser skips whatever is deeper than this. A list takes two levels at once.
    parser.options["maxNesting"] = _DEEPEST + 2
    parser.block.ruler.before("table", "too_deep", _too_deep)
    parser.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    parser.core.ruler.push("all_words", _all_words)


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return state.level >= _DEEPEST and paragraph(state, start, end, silent)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It ends before a row whose last cells would be dropped, or that would be mostly padding."""
    if not table(state, start, end, True):
        return False
    if silent:
        return True
    columns, others = _cells(getLine(state, start)), state.md.block.ruler.getRules("blockquote")

    def fits(line: int) -> bool:
        row = getLine(state, line).strip()
        sized = "|" in row and _cells(row) <= columns <= len(row)
        return sized and not any(starts(state, line, end, True) for starts in others)

    last = next((line for line in range(start + 2, end) if not fits(line)), end)
    return table(state, start, last, False)


def _cells(row: str) -> int:
    cells = escapedSplit(row.strip())
    return len(cells) - (not cells[0]) - (not cells[-1])


def _all_words(state: StateCore) -> None:
    numbers: list[list[Token]] = []
    for token in state.tokens:
        match token.type:
            case "fence" if token.info.strip():
                token.content, token.info = f"{token.info.strip()}\n{token.content}", ""
            case "inline" if token.children:
                token.children = list(_inline(token.children))
            case "ordered_list_open":
                numbers.append([])
            case "list_item_open" if token.info:
                numbers[-1].append(token)
            case "ordered_list_close":
                _keep_numbers(numbers.pop())


def _keep_numbers(items: list[Token]) -> None:
    """One number on every line asks to be counted. Any others are meant as they stand."""
    typed = [int(item.info) for item in items]
    if len(set(typed)) > 1 and typed != list(range(typed[0], typed[0] + len(typed))):
        for item, number in zip(items, typed, strict=True):
            item.attrSet("value", number)


def _inline(tokens: list[Token]) -> Iterator[Token]:
    depth, links = 0, list[Token]()
    for at, token in enumerate(tokens):
        if token.tag in _EMPHASIS:
            depth += token.nesting
            yield _text(token.markup) if depth - min(token.nesting, 0) > _DEEPEST else token
        elif token.type == "link_close":
            link = links.pop()
            if tokens[at - 1] is link:
                yield _text(str(link.attrs["href"]))
            yield token
            # A phone has nowhere to show a link's title.
            if title := link.attrs.pop("title", ""):
                yield _text(f" ({title})")
        else:
            links += [token] if token.type == "link_open" else []
            yield token


def _text(words: str) -> Token:
    return Token("text", "", 0, content=words)
