"""Babel finds every message, and each catalog has them all, with the right arguments."""

import ast
from collections import Counter, defaultdict
from string import Formatter

import pytest
from jinja2 import Environment, nodes

from tests.catalogs import SOURCE, catalogs, extracted, read, strings
from tests.structure import test_template_wording, test_wording

SPANS = ("unseen", "secret", "end", "link", "end_link")


def written():
    """The first template of every message in the source."""
    for path in test_wording.FILES:
        calls = filter(test_wording.marked, ast.walk(ast.parse(path.read_text("utf-8"))))
        yield from (call.args[0].value for call in calls)
    for path in test_wording.SOURCE.rglob("*.html"):
        calls = Environment().parse(path.read_text("utf-8")).find_all(nodes.Call)
        yield from (call.args[0].value for call in filter(test_template_wording.marked, calls))


def test_every_message_is_extracted_from_every_kind_of_file():
    found = extracted()
    # Before Python 3.12, Babel can't see a message inside an f-string.
    assert not set(written()) - {each if isinstance(each, str) else each[0] for each, _ in found}
    assert set(found) >= {
        (("{count:,} die", "{count:,} dice"), "messages.py"),
        ("Secret rolls", "web/templates/secrets.html"),
        (("and {count} more", "and {count} more"), "games/shoes/templates/print.html"),
        ("{count} new since you were here", "web/templates/script_messages.html"),
    }


def test_every_catalog_has_just_the_messages_of_the_source():
    for path, _, template in catalogs():
        kept, wanted = ({each.id for each in its if each.id} for its in (read(path), template))
        assert kept == wanted, f"{path.relative_to(SOURCE)} is out of date. Run: make messages"


def arguments(text):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None]


def fits(original, translation):
    """A plural's forms may leave out the count, and a name may be said more or less often."""
    forms = [original] if isinstance(original, str) else original
    offered = {each for form in forms for each in arguments(form)}
    needed = {each for each in offered if len(forms) == 1 or each[0] != "count"}
    try:
        used = arguments(translation)
    except ValueError:
        return False
    spans = (Counter(n for n, _ in its if n in SPANS) for its in (used, arguments(forms[-1])))
    return needed <= set(used) <= offered and next(spans) == next(spans)


def test_every_translation_has_the_arguments_of_its_message():
    wrong = [
        f"{path.relative_to(SOURCE)}: {message.id!r} as {text!r}"
        for path, _, _ in catalogs()
        for message in read(path)
        for text in strings(message)
        if message.id and text and not fits(message.id, text)
    ]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("original", "translation"),
    [
        ("{name} fails", "{Name} scheitert"),
        ("{name} fails", "Fehlschlag"),
        ("{name} fails", "{name scheitert"),
        ("{name} fails", "{name} scheitert {xp}"),
        ("{most:,} pages", "{most:.} Seiten"),
        ("Add{unseen} it{end}", "Dazu{unseen}{unseen} das{end}"),
        (("{count} die of {name}", "{count} dice of {name}"), "ein Würfel"),
    ],
)
def test_other_arguments_are_noticed(original, translation):
    assert not fits(original, translation)


def test_games_that_share_a_message_translate_it_alike():
    """A server has one translation for each message."""
    said = defaultdict(set)
    for path, tag, _ in catalogs():
        for message in read(path):
            if message.id and all(strings(message)):
                said[tag, message.id].add(strings(message))
    assert not {key: texts for key, texts in said.items() if len(texts) > 1}
