"""Taking a picture in: what is stored, what is refused, and who is given it."""

import os
import random
import struct
import sys
from contextlib import closing
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms

import allsixes
from allsixes.campaign import reports
from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from allsixes.campaign.view import ONLOOKER
from allsixes.errors import Forbidden, Invalid, NotFound, OverLimit
from allsixes.service import pictures
from allsixes.service.library import Library
from allsixes.service.pictures import BadPicture, add_picture, picture_for
from allsixes.store import pictures as stored_pictures
from tests.files.moves import send
from tests.pictures import BLUE, RED, blank_png, flag, saved

FORMATS = ["JPEG", "PNG", "HEIF", "WEBP", "AVIF", "GIF", "BMP"]
ANN, BEN = 2, 3


@pytest.fixture
def table(migrated):
    with closing(Library()) as library:
        table = library.create("Cellar", "cogs", {})
        for name in ("Ann", "Ben"):
            send(table, "seat.add", name=name)
        table.send(read_command("cogs.create", {"name": "Grub"}), ANN)
        send(table, "page", title="Map")
        yield table


def add(table, data, seat=GM.id, **fields):
    entry, view = add_picture(table, table.view(seat), data, fields or {"page": "Map"})
    return reports.of_entry(view, entry)["picture"]


def converted(table, data, **fields):
    digest = add(table, data, **fields)
    return picture_for(table, table.view(), digest).data


def stored(table, data, **fields):
    return Image.open(BytesIO(converted(table, data, **fields)))


def refused(table, error, words, data, seat=GM.id, **fields):
    before = table.view().number, count(table)
    with pytest.raises(error, match=words):
        add(table, data, seat, **fields)
    assert (table.view().number, count(table)) == before


def count(table):
    with table.reading() as log:
        return log.connection.exec_driver_sql("SELECT count(*) FROM pictures").scalar()


def quarter(image, right, down):
    place = image.width * (1 + 2 * right) // 4, image.height * (1 + 2 * down) // 4
    return image.getpixel(place)


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize("kind", ["JPEG", "HEIF"])
def test_a_phones_photo_comes_out_upright_and_without_its_metadata(table, kind):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "Canaryphone"})
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (51.0, 30.0, 26.0)}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"exif": exif.tobytes(), "icc_profile": profile, "xmp": b"<x>Canaryphone</x>"}
    photo = saved(flag((4_032, 3_024)), kind, **extras)
    assert Image.open(BytesIO(photo)).getexif().get_ifd(ExifTags.IFD.GPSInfo)
    data = converted(table, photo)
    image = Image.open(BytesIO(data))
    assert image.size == (1_200, 1_600)
    assert (quarter(image, 1, 0), quarter(image, 0, 0)) == (near(RED), near(BLUE))
    # This kind of WebP is one chunk of pixels, with no place for anything else.
    assert (data[8:16], struct.unpack("<I", data[16:20])[0]) == (b"WEBPVP8 ", len(data) - 20)


def test_a_portrait_is_smaller_and_nothing_is_enlarged(table):
    assert stored(table, saved(flag((2_000, 1_000))), character="Grub").size == (640, 320)
    assert stored(table, saved(flag((1, 1)))).size == (1, 1)
    assert stored(table, saved(flag((20_000, 2)), "JPEG")).size == (1_600, 1)


ORDINARY = {
    **{kind: lambda kind=kind: saved(flag(), kind) for kind in ("WEBP", "AVIF", "BMP")},
    "palette": lambda: saved(flag().convert("P")),
    "CMYK": lambda: saved(flag().convert("CMYK"), "JPEG"),
    "progressive": lambda: saved(flag(), "JPEG", progressive=True),
    "broken EXIF": lambda: saved(flag(), "JPEG", exif=b"Exif\0\0not a TIFF"),
    "broken EXIF in a PNG": lambda: saved(flag(), exif=b"not a TIFF"),
    "broken profile": lambda: saved(flag(), "JPEG", icc_profile=b"not a profile"),
    "a video after it": lambda: saved(flag(), "JPEG") + b"ftypmp42" * 1_000,
    **{
        f"{kind} of two": lambda kind=kind: saved(
            flag(), kind, save_all=True, append_images=[flag().rotate(180)]
        )
        for kind in ("GIF", "MPO", "PNG")
    },
}


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_file_keeps_its_colours(table, name):
    image = stored(table, ORDINARY[name]())
    assert (image.format, image.size, image.n_frames) == ("WEBP", (120, 80), 1)
    assert (quarter(image, 0, 0)[:3], quarter(image, 1, 1)[:3]) == (near(RED), near(BLUE))


def test_sixteen_bits_of_grey_are_scaled_down(table):
    image = stored(table, saved(Image.new("I;16", (40, 40), 0x8000)))
    assert quarter(image, 0, 0) == near((128, 128, 128))


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P", "RGB"])
def test_what_is_see_through_stays_so(table, mode):
    image, options = flag().convert(mode), {}
    if mode.endswith("A"):
        image.putalpha(flag().getchannel("B"))
    else:
        options["transparency"] = image.getpixel((0, 0))
    image = stored(table, saved(image, **options))
    assert (quarter(image, 0, 0)[3], quarter(image, 1, 1)[3]) == (0, 255)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_that_is_cut_off_is_refused(table, kind):
    data = saved(Image.frombytes("RGB", (160, 120), random.Random(1).randbytes(57_600)), kind)
    for size in (40, len(data) // 2, len(data) - 200):
        refused(table, BadPicture, "cut off or damaged", data[:size])


@pytest.mark.parametrize(
    "data",
    [b"Dear Grub", b"BMW owners' club", b'<svg xmlns="http://www.w3.org/2000/svg"/>', b"%PDF-1.7"],
)
def test_what_is_no_picture_is_refused(table, data):
    refused(table, BadPicture, "isn't a picture. Use a JPEG", data + b"\n" * 100)


def test_an_empty_file_and_one_of_too_many_bytes_are_refused(table):
    refused(table, BadPicture, "empty", b"")
    refused(table, OverLimit, "at most 30 MB", saved(flag()).ljust(30 * 1024**2 + 1))


def _claiming(kind, side):
    """A small file whose header gives another size. Decoding it would find it cut off."""
    data = saved(flag(), kind)
    was, order = {"JPEG": ((80, 120), ">HH"), "GIF": ((120, 80), "<HH"), "BMP": ((120, 80), "<II")}[
        kind
    ]
    return data.replace(struct.pack(order, *was), struct.pack(order, side, side), 1)


def test_too_many_pixels_are_refused_before_any_is_decoded(table):
    bombs = [blank_png(side, side) for side in (7_300, 2**31 - 1)]
    for data in (*bombs, *(_claiming(kind, 9_000) for kind in ("JPEG", "GIF", "BMP"))):
        before = os.times().children_user
        refused(table, OverLimit, "at most 52 megapixels", data)
        assert os.times().children_user - before < 1


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [("RGB", "JPEG", {"progressive": True}), ("RGBA", "PNG", {"compress_level": 1})],
)
def test_fifty_megapixels_fit_in_the_memory(table, mode, kind, options):
    data = saved(Image.new(mode, (8_160, 6_144), "red"), kind, **options)
    assert stored(table, data).size == (1_600, 1_205)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap")
def test_the_cap_on_memory_holds_where_the_limit_on_pixels_does_not(table, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_MEGAPIXELS", 1_000)
    refused(table, OverLimit, "too much memory", blank_png(15_000, 15_000))


def test_one_that_takes_too_long_is_given_up(table, monkeypatch):
    monkeypatch.setattr(pictures, "_PATIENCE", 0.001)
    refused(table, BadPicture, "takes too long", saved(flag()))


def test_a_campaigns_total_counts_each_picture_once(table, monkeypatch):
    size = len(converted(table, saved(flag())))
    monkeypatch.setattr(stored_pictures, "MAX_TOTAL_MB", (size + 10) / 1024**2)
    add(table, saved(flag()), character="Grub")
    refused(table, OverLimit, "A campaign can hold", saved(flag((90, 90))))
    monkeypatch.setattr(stored_pictures, "MAX_TOTAL_MB", size / 1024**2)
    refused(table, OverLimit, "A campaign can hold", b"It isn't even read")


def test_the_right_to_add_one_is_checked_before_it_is_read(table):
    refused(table, NotFound, "no page", b"x", ANN)
    refused(table, Forbidden, "Grub's player", b"x", BEN, character="Grub")
    refused(table, Invalid, "either a page or a character", b"x", page="Map", character="Grub")
    refused(table, Invalid, "or remove one", b"x", page="Map", remove=True)
    send(table, "show", page="Map")
    refused(table, Forbidden, "Only the GM can change Map", b"x", ANN)


def who_sees(table, digest):
    def sees(seat):
        try:
            return picture_for(table, table.view(seat), digest)
        except NotFound:
            return None

    return set(filter(sees, (GM.id, ANN, BEN, ONLOOKER.id)))


def test_a_picture_is_given_only_to_those_who_have_its_page_or_character(table):
    digest = add(table, saved(flag()))
    assert who_sees(table, digest) == {GM.id}
    send(table, "show", page="Map", seats=["Ann"])
    assert who_sees(table, digest) == {GM.id, ANN}
    send(table, "put_away", page="Map")
    send(table, "cogs.create", name="Lurker", hidden=True)
    send(table, "picture", character="Lurker", picture=digest)
    assert who_sees(table, digest) == {GM.id}
    send(table, "reveal", character="Lurker")
    assert who_sees(table, digest) == {GM.id, ANN, BEN, ONLOOKER.id}
    send(table, "picture", character="Lurker", remove=True)
    assert who_sees(table, digest) == {GM.id}
    send(table, "undo")
    assert BEN in who_sees(table, digest)


def test_a_player_cannot_get_or_test_for_a_secret_picture_by_its_digest(table):
    digest = add(table, saved(flag()))
    for each in (digest, "0" * 64):
        with pytest.raises(NotFound, match="no such picture"):
            table.send(read_command("picture", {"character": "Grub", "picture": each}), ANN)
    assert add(table, saved(flag()), ANN, character="Grub") == digest


def test_from_python(table):
    with allsixes.open_campaign("Cellar") as campaign:
        digest = campaign.add_picture(saved(flag()), character="Grub")["picture"]
        assert campaign.sheet("Grub")["portrait"] == digest
        assert Image.open(BytesIO(campaign.picture(digest))).size == (120, 80)
        with pytest.raises(Invalid, match="a file's bytes"):
            campaign.add_picture("grub.png", character="Grub")
