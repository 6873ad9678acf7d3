"""Every sentence in the templates, scripts and styles is a whole, marked message."""

import html
import re
from pathlib import Path
from string import Formatter

import pytest
from jinja2 import Environment, nodes

import allsixes
from allsixes.web.html_messages import SPANS

SOURCE = Path(allsixes.__file__).parent
TEMPLATES = {"msg": 1, "plural": 2}
"""How many of each function's first arguments are templates."""
WORD = re.compile(r"[A-Za-z]{2,}")
PROSE = re.compile(r"\b[A-Z][a-z]+\b|\b[A-Z]{2,}s?\b|[a-z]{2}[,.:]? [a-z\d]|^ [a-z]{2}|[a-z]{2} $")
READ_OUT = re.compile(r'\s(?:aria-label|placeholder|title|alt|data-confirm)="([^"]*)"')
NOT_WORDS = re.compile(r"<code>[^<]*</code>|^allsixes .*|^\d+d\d.*|All Sixes")
"""What people type, and the product's name."""
TAG = re.compile(r"<[^<>]*>")
VALUE = "\N{OBJECT REPLACEMENT CHARACTER}"
STYLES = "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.css"))
CLASSES = set(re.findall(r"\.([a-z][-a-z]*)", STYLES))

SCRIPT_PIECES = re.compile(r"""//.*|/\*(?s:.*?)\*/|"([^"\n]*)"|'([^'\n]*)'|`([^`]*)`""")
SCRIPT_PROSE = re.compile(r"(?<![-\w])[A-Z][a-z]+(?![-\w])|[a-z]{2} [a-z]+ [a-z]{2}")
KEYS = {"Enter", "Escape"}
STYLE_WORDS = re.compile(r'(?<![-\w])content:[^;}]*"[^";}]*(?<![\\\w])[A-Za-z]{2}[^";}]*"')


def marked(node):
    return isinstance(node, nodes.Call) and getattr(node.node, "name", None) in TEMPLATES


def printed(node):
    """What a template writes out, with every branch taken, and VALUE for what isn't literal."""
    match node:
        case nodes.TemplateData():
            return node.data
        case nodes.Block(name="kind"):  # The body's classes.
            return VALUE
        case nodes.Output():
            return "".join(
                printed(each) if isinstance(each, nodes.TemplateData) else literal(each)
                for each in node.nodes
            )
    return " ".join(map(printed, node.iter_child_nodes()))


def literal(node):
    match node:
        case nodes.Const(value=str()):
            return html.escape(node.value)
        case nodes.CondExpr():
            return f"{literal(node.expr1)} {literal(node.expr2)}"
        case nodes.Concat() | nodes.Or() | nodes.Add():
            return "".join(map(literal, node.iter_child_nodes()))
    return VALUE


def handed_on(node):
    """The strings that a template gives to macros, filters and variables."""
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    skipped = node.args[: TEMPLATES[node.node.name]] if marked(node) else []
    if isinstance(node, nodes.Output):
        # What is written as it stands is judged by where in the page it lands.
        skipped = [each for each in node.nodes if isinstance(each, nodes.Const | nodes.CondExpr)]
        for each in skipped:
            for call in each.find_all(nodes.Call):
                yield from handed_on(call)
    for child in node.iter_child_nodes():
        if not any(child is each for each in skipped):
            yield from handed_on(child)


def unmarked(source):
    tree = Environment().parse(source)
    page = NOT_WORDS.sub("", printed(tree))
    shown = [*TAG.split(page), *READ_OUT.findall(page)]
    yield from (text.strip() for text in shown if WORD.search(html.unescape(text)))
    for text in handed_on(tree):
        if PROSE.search(NOT_WORDS.sub("", text)) and not set(text.split()) <= CLASSES:
            yield text


def malformed(source):
    """The messages that can't be extracted, or whose arguments aren't their placeholders."""
    for call in filter(marked, Environment().parse(source).find_all(nodes.Call)):
        templates = call.args[: TEMPLATES[call.node.name]]
        if not all(isinstance(each, nodes.Const) for each in templates):
            yield f"{call.lineno}: its template isn't a literal"
            continue
        names = [name for each in templates for _, name, _, _ in Formatter().parse(each.value)]
        counted = {"count"} if len(templates) == 2 else set()
        wanted, given = set(names) - {None, *SPANS, *counted}, {each.key for each in call.kwargs}
        if wanted != given:
            yield f"{call.lineno}: it has {sorted(wanted)}, and is given {sorted(given)}"
        if sum(name in SPANS for name in names) != 2 * names.count("end"):
            yield f"{call.lineno}: its spans and their ends don't pair up"


def template_faults(source):
    return [*unmarked(source), *malformed(source)]


def script_messages():
    """The placeholders of each message that the server gives the scripts, by its key."""
    source = (SOURCE / "web/templates/script_messages.html").read_text("utf-8")
    found = re.findall(r'data-([-\w]+)="\{\{ msg\("([^"]*)"', source)
    return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in found}


def script_calls(source):
    for call in re.finditer(r'\bmsg\((?:"([-\w]+)"(?=(?:, \{([^{}]*)\})?))?', source):
        yield call[1], set(re.findall(r"(\w+):", call[2] or ""))


def script_faults(source):
    texts = ["".join(found) for found in SCRIPT_PIECES.findall(source)]
    texts = [re.sub(r"\$\{[^}]*\}", VALUE, text) for text in texts]
    faults = [text for text in texts if SCRIPT_PROSE.search(text) and text not in KEYS]
    known = script_messages()
    return faults + [
        f"{key} is given {sorted(given)}"
        for key, given in script_calls(source)
        if known.get(key) != given
    ]


CHECKS = {"html": template_faults, "js": script_faults, "css": STYLE_WORDS.findall}


@pytest.mark.parametrize("kind", CHECKS)
def test_every_sentence_is_a_whole_marked_message(kind):
    paths = sorted(SOURCE.rglob(f"*.{kind}"))
    found = [
        f"{path.relative_to(SOURCE)}: {fault}"
        for path in paths
        for fault in CHECKS[kind](path.read_text("utf-8"))
    ]
    assert paths
    assert not found, "\n".join(found)


def test_the_scripts_use_every_message_that_they_are_given():
    scripts = "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.js"))
    assert {key for key, _ in script_calls(scripts)} == set(script_messages())


@pytest.mark.parametrize(
    ("kind", "source"),
    [
        ("html", "<p>hidden</p>"),
        ("html", "<p>{{ name }} wins</p>"),
        ("html", "{% if gm %}{% else %}<i>away</i>{% endif %}"),
        ("html", '<i>{{ "here" if present }}</i>'),
        ("html", '<button aria-label="Close">×</button>'),
        ("html", '<input placeholder="{{ "all" }}">'),
        ("html", '{{ ui.text("Name", "name") }}'),
        ("html", '{{ ui.text("Name", "name") if gm }}'),
        ("html", '{{ ui.text(msg("Name"), "name", hint="such as this") }}'),
        ("html", '{% set label = name ~ " wins" %}'),
        ("html", '{{ msg("{name} {verb}", name=name, verb="goes first") }}'),
        ("html", '{{ msg("Hide " ~ what) }}'),
        ("html", '{{ msg("{who} wins.") }}'),
        ("html", '{{ msg("A win.", who=name) }}'),
        ("html", '{{ msg("Remove{unseen} {name}", name=name) }}'),
        ("js", 'button.textContent = "Copied";'),
        ("js", "say(`${count} new since then`);"),
        ("js", 'say(msg("no-such-key"));'),
        ("js", 'say(msg("unread"));'),
        ("js", "say(msg(key));"),
        ("css", '.unread::before { content: "new · "; }'),
        ("css", '.added::before { content: "+" / "then"; }'),
    ],
)
def test_the_check_finds(kind, source):
    assert CHECKS[kind](source)
