"""Every later version must open these files. Add to them with tests/fixtures/make.py."""

import json
import shutil
from contextlib import closing

import pytest

from allsixes.campaign import reports
from allsixes.service.files import adventure_file
from allsixes.service.files.campaign_file import VERSION
from allsixes.service.library import Library
from allsixes.store.schema import FORMAT
from tests.files.moves import FIXTURES, as_json, bring, prepared, send
from tests.files.open_rolls import NAMES, endings
from tests.random_play import EDITIONS

EXPORTS = sorted(FIXTURES.glob("exports/*.json"))
ADVENTURES = sorted(FIXTURES.glob("adventures/*.json"))
DATABASES = sorted(FIXTURES.glob("databases/*.sqlite"))


def expected(path):
    return json.loads(path.with_suffix(".expected").read_bytes())


def facts(value, like):
    """A later version may add keys, and reword what is meant for people."""
    if isinstance(like, dict):
        return {key: facts(value[key], each) for key, each in like.items() if key != "text"}
    if isinstance(like, list):
        return [facts(*pair) for pair in zip(value, like, strict=True)]
    return value


def check(table, then):
    assert facts(as_json(table), then) == facts(then, then)
    for command, fields in endings(table.view().campaign):
        send(table, command, **fields)
    waiting = [each for each in reports.of_waiting(table.view()) if each["character"] in NAMES]
    assert {each["command"] for each in waiting} <= {"shoes.learn"}


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.stem)
def test_an_old_export_opens_and_plays_on(library, path):
    check(bring(library, path.read_bytes()).table, expected(path))


@pytest.mark.parametrize("path", ADVENTURES, ids=lambda path: path.stem)
def test_an_old_adventure_opens_whole(library, path):
    now, then = prepared(bring(library, path.read_bytes()).table), expected(path)
    assert facts(now, then) == facts(then, then)
    assert [page["text"] for page in now["pages"]] == [page["text"] for page in then["pages"]]


@pytest.mark.parametrize("path", DATABASES, ids=lambda path: path.stem)
@pytest.mark.parametrize("either_db", ["sqlite"], indirect=True)
def test_an_old_database_opens_and_plays_on(db, path):
    shutil.copy(path, db)
    with closing(Library(db)) as library:
        assert {each.name for each in library.campaigns()} == set(expected(path))
        for name, then in expected(path).items():
            check(library.open(name), then)


def test_the_current_formats_are_among_them():
    assert {f"{edition}_{VERSION}" for edition in EDITIONS} <= {path.stem for path in EXPORTS}
    assert f"shoes_{adventure_file.VERSION}" in {path.stem for path in ADVENTURES}
    assert f"format_{FORMAT}" in {path.stem for path in DATABASES}


def test_the_documented_example_imports(library):
    page = (FIXTURES.parents[1] / "docs" / "files.md").read_text(encoding="utf-8")
    table = bring(library, page.split("```json")[1].split("```")[0].encode()).table
    assert as_json(table)["log"][-1]["text"] == 'Scene: "The Vault"'
