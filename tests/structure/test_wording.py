"""Every sentence in the Python source is a whole, marked message."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import allsixes

SOURCE = Path(allsixes.__file__).parent
FILES = sorted(path for path in SOURCE.rglob("*.py") if "migrations" not in path.parts)
TEMPLATES = {"msg": 1, "plural": 2}
"""How many of each function's first arguments are templates."""
FOR_PROGRAMMERS = re.compile(r"_log\.\w+|(Type|Value|Attribute|Runtime)Error|TypeVar|re\.\w+")
PROSE = re.compile(r"\b[A-Za-z][a-z']*,? [a-z]{2,}\b|^[A-Z][a-z]{2,}\b(?![-_])|\{\} [a-z]{2,}\b")
SQL = re.compile(r"(SELECT|INSERT|UPDATE|DELETE|PRAGMA) ")
EXCUSE = "# untranslated: "


def marked(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func) in TEMPLATES


def unmarked(source):
    """The strings that read like English, and aren't a message's template."""
    lines = source.split("\n")

    def visit(node):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return
        if isinstance(node, ast.Call) and FOR_PROGRAMMERS.fullmatch(ast.unparse(node.func)):
            return
        if isinstance(node, ast.JoinedStr | ast.Constant):
            parts = getattr(node, "values", [node])
            text = "".join(p.value if isinstance(p.value, str) else "{}" for p in parts)
            excused = EXCUSE in "".join(lines[node.lineno - 2 : node.end_lineno])
            if PROSE.search(text) and not (excused or SQL.match(text)):
                yield f"{node.lineno}: {text}"
            for part in parts:
                if isinstance(part, ast.FormattedValue):
                    yield from visit(part.value)
            return
        skipped = node.args[: TEMPLATES[node.func.id]] if marked(node) else []
        for name, value in ast.iter_fields(node):
            about_code = name in ("annotation", "returns", "bound") or (
                isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in NOT_WORDS
            )
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and child not in skipped and not about_code:
                    yield from visit(child)

    return list(visit(ast.parse(source)))


NOT_WORDS = ("__all__", "examples", "LANGUAGES")


def malformed(source):
    """The messages that can't be extracted, or whose arguments aren't their placeholders."""
    for call in filter(marked, ast.walk(ast.parse(source))):
        templates = call.args[: TEMPLATES[call.func.id]]
        if not all(isinstance(each, ast.Constant) for each in templates):
            yield f"{call.lineno}: its template isn't a literal"
            continue
        wanted = {name for each in templates for _, name, _, _ in Formatter().parse(each.value)} - {
            None
        }
        given = {each.arg for each in call.keywords}
        # `plural` gives the count, and `names.not_found` the name that was looked for.
        open_ = {"count"} if len(templates) == 2 else {"name"}
        if None not in given and (given - wanted or wanted - given - open_):
            yield f"{call.lineno}: it has {sorted(wanted)}, and is given {sorted(given)}"


@pytest.mark.parametrize("part", sorted({path.relative_to(SOURCE).parts[0] for path in FILES}))
def test_every_sentence_is_a_whole_marked_message(part):
    found = [
        f"{path.relative_to(SOURCE)}:{fault}"
        for path in FILES
        if path.relative_to(SOURCE).parts[0] == part
        for check in (unmarked, malformed)
        for fault in check(path.read_text("utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "line",
    [
        'raise Invalid("That is wrong.")',
        'Card(f"{name} succeeds")',
        'title = "Traits"',
        'msg("{name} {verb}", name=name, verb="goes first")',
        'msg(f"{name} wins.")',
        'msg("{who} wins.")',
        'msg("{0} wins.", name)',
        'msg("A win.", who=name)',
    ],
)
def test_the_check_finds(line):
    assert unmarked(line) or list(malformed(line))
