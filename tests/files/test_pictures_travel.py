"""A campaign's pictures, through every file and database that the campaign goes to."""

import json
from base64 import b64decode, b64encode
from contextlib import closing
from hashlib import sha256

import pytest
from sqlalchemy import func, select

from allsixes.campaign.registry import read_command
from allsixes.errors import OverLimit
from allsixes.service.files import adventure_file, character_file
from allsixes.service.files.importer import import_into
from allsixes.service.files.json_input import BadFile
from allsixes.service.integrity import check
from allsixes.service.library import Library
from allsixes.service.pictures import Picture, picture_for
from allsixes.service.search import search
from allsixes.store import pictures, schema
from tests.files.moves import as_json, bring, exported, send, sheets
from tests.pictures import flag, saved

OLD_MAP = Picture(saved(flag(), "WEBP"))
MAP = Picture(saved(flag((1_600, 40)), "WEBP", lossless=True))
FACE = Picture(saved(flag().convert("RGBA").rotate(30), "WEBP"))


@pytest.fixture
def table(library):
    table = library.create("Cellar", "cogs", {})
    send(table, "cogs.create", name="Grub")
    send(table, "page", title="Map")
    send(table, "note", text="turnip")
    for picture, fields in (
        (OLD_MAP, {"page": "Map"}),
        (MAP, {"page": "Map"}),
        (FACE, {"character": "Grub"}),
    ):
        table.send(
            read_command("picture", {**fields, "picture": picture.digest}), pictures=[picture]
        )
    return table


def rows(library, part):
    with library.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(part))


def assert_whole(library, original):
    """Even a picture that was replaced, since an undo brings it back."""
    table = library.open("Cellar")
    assert as_json(table) == original
    assert [each.fault for each in check(library)] == [None]
    assert [picture_for(table, table.view(), each.digest) for each in (MAP, FACE)] == [MAP, FACE]
    assert len(search(table, table.view(), "turnip").entries) == 1
    send(table, "undo", entry=6)
    assert picture_for(table, table.view(), OLD_MAP.digest) == OLD_MAP


def test_an_export_holds_them_and_deleting_leaves_none(library, table):
    file, original = exported(table), as_json(table)
    library.delete(table.id)
    assert (rows(library, schema.pictures), rows(library, schema.words)) == (0, 0)
    assert exported(bring(library, file.encode()).table) == file
    assert_whole(library, original)


def test_a_backup_holds_them(library, table, tmp_path):
    library.database.copy_to(tmp_path / "backup.db")
    with closing(Library(tmp_path / "backup.db")) as backup:
        assert_whole(backup, as_json(table))


@pytest.mark.parametrize("to", ["sqlite", "postgres"])
def test_a_transfer_takes_them(library, table, tmp_path, postgres, to):
    place = postgres.new_database() if to == "postgres" else tmp_path / "other.db"
    with closing(Library(place)) as other:
        library.transfer(other, table.id)
        assert_whole(other, as_json(table))


def test_deleting_a_copy_leaves_the_originals(library, table):
    library.delete(bring(library, exported(table).encode(), "Copy").table.id)
    assert_whole(library, as_json(table))


@pytest.mark.parametrize(
    "damage", [schema.pictures.delete(), schema.pictures.update().values(data=b"x")]
)
def test_a_check_finds_one_that_is_lost_or_damaged(library, table, damage):
    with library.database.writing() as connection:
        connection.execute(damage.where(schema.pictures.c.digest == OLD_MAP.digest))
    assert [str(each.fault) for each in check(library)] == [
        "The picture of entry 5 is missing or damaged."
    ]


def files(table):
    view = table.view()
    grub = character_file.export(table, view, view.find("Grub"))
    return exported(table), adventure_file.export(table), grub


def test_an_adventure_and_a_character_file_take_only_those_that_they_show(library, table):
    _, adventure, grub = map(json.loads, files(table))
    assert set(adventure["pictures"]) == {MAP.digest, FACE.digest}
    assert set(grub["pictures"]) == {FACE.digest}
    for name, file in (("A", adventure), ("B", grub)):
        for into in (bring(library, file, name).table, library.create(f"{name}2", "cogs", {})):
            if not sheets(into):
                import_into(into, json.dumps(file).encode())
            assert sheets(into)[0]["portrait"] == FACE.digest
            for digest, text in file["pictures"].items():
                assert picture_for(into, into.view(), digest).data == b64decode(text)


def test_a_damaged_list_of_pictures_is_refused(library, table):
    text = b64encode(FACE.data).decode()
    bad = [text[:-9], text[:-8], text[::-1], "é", "", None, 7, [text], b64encode(MAP.data).decode()]
    for file in map(json.loads, files(table)):
        lists = [file["pictures"] | {FACE.digest: each} for each in bad]
        for listed in (*lists, {}, [], None, "pictures", 7):
            with pytest.raises(BadFile, match="pictures is missing, cut off or damaged"):
                bring(library, file | {"pictures": listed}, "Copy")
    assert (len(library.campaigns()), rows(library, schema.pictures)) == (1, 3)


def test_a_file_cannot_bring_a_picture_that_could_not_have_been_added(library, table):
    wide = flag((1_601, 8))
    unfit = [saved(wide, "WEBP"), saved(wide, "WEBP", lossless=True), FACE.data[:-10]]
    unfit += [saved(flag((8, 1_601)).convert("RGBA").rotate(1), "WEBP"), saved(flag()), b"<svg/>"]
    for text in files(table):
        for data in unfit:
            file = json.loads(text.replace(FACE.digest, digest := sha256(data).hexdigest()))
            file["pictures"][digest] = b64encode(data).decode()
            with pytest.raises(BadFile, match="a whole WebP, at most 1,600 pixels"):
                bring(library, file, "Copy")


def test_an_import_past_the_total_leaves_nothing(library, table, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_TOTAL_MB", (len(FACE.data) - 1) / 1024**2)
    for text in files(table):
        with pytest.raises(OverLimit, match="A campaign can hold"):
            bring(library, text.encode(), "Copy")
    assert (len(library.campaigns()), rows(library, schema.pictures)) == (1, 3)
