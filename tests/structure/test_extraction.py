"""Babel finds the messages, as `make messages` runs it."""

import ast
import subprocess
import sys
from pathlib import Path

from babel.messages.pofile import read_po
from jinja2 import Environment, nodes

from tests.structure import test_template_wording, test_wording

ROOT = Path(__file__).parents[2]


def written():
    """The first template of every message in the source."""
    for path in test_wording.FILES:
        calls = filter(test_wording.marked, ast.walk(ast.parse(path.read_text("utf-8"))))
        yield from (call.args[0].value for call in calls)
    for path in test_wording.SOURCE.rglob("*.html"):
        calls = Environment().parse(path.read_text("utf-8")).find_all(nodes.Call)
        yield from (call.args[0].value for call in filter(test_template_wording.marked, calls))


def test_every_message_is_extracted_from_every_kind_of_file(tmp_path):
    pot = tmp_path / "messages.pot"
    command = [sys.executable, "-m", "babel.messages.frontend", "-q", "extract", "-o", pot]
    subprocess.run(command, cwd=ROOT, check=True)
    with pot.open("rb") as file:
        found = {message.id: message.locations for message in read_po(file)}

    # Before Python 3.12, Babel can't see a message inside an f-string.
    assert not set(written()) - {each if isinstance(each, str) else each[0] for each in found}
    for message, place in {
        "{first} and {last}": "allsixes/messages.py",
        ("{count:,} die", "{count:,} dice"): "allsixes/messages.py",
        "Secret rolls": "web/templates/secrets.html",
        ("and {count} more", "and {count} more"): "shoes/templates/print.html",
        "{count} new since you were here": "web/templates/script_messages.html",
    }.items():
        assert any(path.endswith(place) for path, _ in found[message]), message
