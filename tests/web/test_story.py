"""The story over HTTP: the API's pages, search and pictures, and the limits of its requests."""

import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from allsixes.campaign import reports
from allsixes.campaign.registry import read_command
from allsixes.names import MAX_PROSE
from allsixes.service import pictures
from allsixes.web.prose import prose
from tests.photos import photo


@pytest.fixture
def api(hall, gm):
    def call(visitor, method, path="", **options):
        path = f"/campaigns/{hall.table(gm).id}{path}"
        return visitor.api(method, path, visitor.token(), **options)

    return call


def test_each_seat_gets_its_own_pages_pictures_and_findings(api, gm, grub, nettle):
    def send(kind, /, **fields):
        return api(gm, "POST", f"/commands/{kind}", json=fields).raise_for_status().json()

    letter = send("page", title="Letter", text="Meet at the mill", kind="handout", gm_notes="A lie")
    added = api(gm, "POST", "/pictures?page=Let", content=photo()).raise_for_status().json()
    send("page", title="Mill", text="It turns", kind="scene")
    send("show", page="Mill")
    send("show", page=letter["id"], seats=["Grub"])

    for visitor, titles in ((gm, 2), (grub, 2), (nettle, 1)):
        table = api(visitor, "GET").json()
        assert [each["title"] for each in table["pages"]] == ["Letter", "Mill"][-titles:]
        assert table["scene"]["text"] == "It turns"
        assert ("A lie" in json.dumps(table)) == (visitor is gm)
        found = api(visitor, "GET", "/search?words=mill").json()
        assert (len(found["pages"]), len(found["entries"])) == (titles, titles)
        picture = api(visitor, "GET", f"/pictures/{added['picture']}")
        assert picture.status_code == (404 if visitor is nettle else 200)
    assert gm.fetch(f"/pictures/{added['picture']}").headers["content-type"] == "image/webp"


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (b"", 422, "empty"),
        (b"<svg/>", 422, "isn't a picture"),
        (photo()[:400], 422, "cut off"),
        (bytes(pictures.MAX_MB * 1024**2 + 1), 413, "at most 30 MB"),
    ],
    ids=["empty", "drawing", "cut", "large"],
)
def test_a_bad_picture_is_refused_with_its_cause(hall, grub, data, status, cause):
    before = hall.table(grub).view().number
    address = f"{grub.base}/pictures?character=4"
    answer = grub.http.post(address, content=data, headers={"x-requested-with": "fetch"})
    assert answer.status_code == status
    assert cause in answer.json()["error"]
    assert hall.table(grub).view().number == before


def test_a_player_cannot_change_anothers_portrait(grub, nettle):
    assert nettle.http.post(f"{grub.base}/pictures?character=4", content=photo()).status_code == 403


def test_the_longest_page_can_be_edited_in_any_script(hall, gm):
    old, new = "🎲" * MAX_PROSE, "👞" * MAX_PROSE
    page = gm.do("page", title="Dice", text=old, gm_notes=old)
    was = {"was.title": "Dice", "was.text": old, "was.gm_notes": old}
    gm.do("page", page=f"#{page}", text=new, **was, **{"gm_notes!": ""})
    story = hall.table(gm).view().campaign.story
    assert (story.pages[page].text, story.preps[page].gm_notes) == (new, "")
    assert "20,000" in gm.attempt("post", text=old + "!").json()["error"]


def test_prose_holds_no_tag_or_link_but_its_own():
    html = prose(
        "# Hi <script>x</script>\n![a](http://elsewhere.test/a.png) [b](data:text/html,x) "
        '[c](/t/delete) [d](https://elsewhere.test/"onclick="x)\n\n|a|\n|-:|\n|&#10214;|'
    )
    tags = set(re.findall(r"<(\w+)", html))
    assert tags == {"div", "h3", "p", "a", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r' ([\w-]+)="', " ".join(re.findall("<[^>]*>", html)))) == {
        *("class", "href", "target", "rel")
    }
    assert all(each.startswith("http") for each in re.findall(r'href="([^"]*)', html))


def test_previously_goes_back_an_evening_at_a_time(hall, gm):
    table = hall.table(gm)
    lines = [f"Evening {evening}, line {n}." for evening in range(3) for n in range(70)]
    table.send_all([read_command("narrate", {"text": each}) for each in lines])
    first, *rest = table.history(table.view(), whole=True)
    spread = [replace(e, at=e.at + timedelta(days=max(e.number - 3, 0) // 70)) for e in rest]
    renamed = replace(first, events=(replace(first.events[0], name="Weekly"),))
    address, read = f"/t/{hall.library.restore([renamed, *spread]).id}/previously", []
    while address:
        html = gm.http.get(address).text
        read.append(re.findall(r"Evening \d, line \d+\.", html))
        address = next(iter(re.findall(r'href="([^"]*before=\d+)"', html)), None)
    assert read == [lines[140:], lines[70:140], lines[:70]]


def test_a_page_offers_its_npcs_and_names_its_kinds(hall, gm):
    gm.do("shoes.npc", line="Cook: glaring 3")
    view = hall.table(gm).view()
    page = view.commands["page"]
    assert [each.name for each in view.choices(page, page.parameters()["npcs"], None)] == ["Cook"]
    refusal = gm.attempt("page", title="La", kind="song").json()["error"]
    assert "scene, handout, note, table" in refusal


def test_two_people_describing_one_character_lose_nobodys_words(hall, gm, grub):
    gm.do("describe", character="Grub", details="Short", secret="A spy")
    was = {"character": "Grub", "was.details": "Short", "was.secret": "A spy"}
    grub.do("describe", **was, details="Short", secret="A spy\nIn love")
    gm.do("describe", **was, details="Tall", secret="A double spy")
    view = hall.table(gm).view()
    sheet = reports.of_sheet(view, view.find("Grub"))
    assert (sheet["details"], sheet["secret"]) == ("Tall", "In love\nA double spy")
    gm.do("describe", **was, details="Short", secret="A spy")
    after = hall.table(gm).view()
    assert reports.of_sheet(after, after.find("Grub")) == sheet
