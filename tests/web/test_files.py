import time
from contextlib import closing

import allsixes
from allsixes.service import backups
from allsixes.service.library import Library
from allsixes.web import guards
from tests.files.moves import FIXTURES, as_json
from tests.web.conftest import FETCH

FOUNDRY = (FIXTURES / "other_tools" / "foundry.json").read_bytes()


def upload(visitor, path, content):
    return visitor.http.post(path, content=content, headers=FETCH)


def test_an_export_comes_back_under_another_name(hall, gm, grub):
    export = gm.fetch("/export")
    assert export.headers["content-disposition"].endswith("Heist.json")
    assert "already a campaign" in upload(gm, "/import", export.content).json()["error"]
    assert "whole campaign" in upload(gm, f"{gm.base}/import", export.content).json()["error"]
    assert upload(gm, "/import?name=Again", export.content + b" " * 300_000).status_code == 200
    assert as_json(hall.library.open("Again"))["sheets"] == as_json(hall.table(gm))["sheets"]


def test_files_need_their_rights(hall, gm, grub, nettle):
    mine = hall.table(gm).view().find("Grub").id
    character = grub.fetch(f"/character?character={mine}")
    assert character.json()["sheet"]["name"] == "Grub"
    refused = [
        nettle.fetch(f"/character?character={mine}"),
        upload(grub, f"{grub.base}/import", character.content),
        upload(grub, "/import", FOUNDRY),
        grub.post(f"{grub.base}/delete", name="Heist"),
    ]
    assert [response.status_code for response in refused] == [403] * 4
    assert [each.name for each in hall.library.campaigns()] == ["Heist"]


def test_an_upload_over_the_limit_is_refused_with_or_without_a_length(gm, monkeypatch):
    monkeypatch.setattr(guards, "MAX_UPLOAD_MB", 1)
    data = b" " * (1024**2 + 1)
    for content in (data, iter([data])):
        assert "at most 1 MB" in upload(gm, "/import", content).json()["error"]


def test_the_host_downloads_a_backup(gm, grub, tmp_path):
    (copy := tmp_path / "copy.db").write_bytes(gm.http.get("/backup").content)
    with allsixes.open_campaign("Heist", db=copy) as campaign:
        assert campaign.sheet("Grub")["player"] == "Ada"


def test_deleting_needs_the_name_and_ends_every_way_in(hall, gm, grub):
    invitation, token, campaign = gm.invitation(), grub.token(), hall.table(gm).id
    assert "nothing was deleted" in gm.post(f"{gm.base}/delete", name="yes").json()["error"]
    assert gm.post(f"{gm.base}/delete", name="heist").json()["go"] == "/"
    after = [
        gm.fetch(""),
        grub.fetch("/news?after=0"),
        grub.attempt("chat", text="hello?"),
        grub.api("GET", f"/campaigns/{campaign}", token),
        hall.stranger().http.get(invitation),
    ]
    assert {response.status_code for response in after} <= {401, 404}
    assert campaign not in gm.http.get("/").text


def test_a_campaign_deleted_by_another_program_leaves_the_rest_working(hall, gm, grub):
    other = hall.host("cogs", "Cliffs")
    with closing(Library()) as elsewhere:
        elsewhere.delete(hall.table(gm).id)
    assert {grub.fetch("").status_code, gm.fetch("/export").status_code} <= {401, 404}
    assert [page.http.get("/").status_code for page in (gm, grub)] == [200, 200]
    assert other.do("note", text="Still here") == 3


def test_a_server_backs_up_as_it_starts_and_only_its_host_is_shown(
    open_hall, gm, grub, tmp_path, monkeypatch
):
    monkeypatch.setenv("ALLSIXES_BACKUPS", str(tmp_path / "kept"))
    restarted, deadline = open_hall(), time.monotonic() + 30
    while not (newest := restarted.site.backups.newest()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    host, player = restarted.host(), restarted.stranger()
    player.http.cookies = grub.http.cookies
    assert [str(newest.path) in each.http.get("/").text for each in (host, player)] == [True, False]

    grub.do("chat", text="More to keep")
    monkeypatch.setattr(backups, "SPARE_MB", 10**12)
    restarted.site.backups.catch_up()
    assert ["nearly full" in each.http.get("/").text for each in (host, player)] == [True, False]


def test_the_end_of_an_evening_is_backed_up_as_the_server_stops(open_hall, tmp_path, monkeypatch):
    monkeypatch.setenv("ALLSIXES_BACKUPS", str(tmp_path / "kept"))
    hall = open_hall()
    last = hall.host("cogs").do("narrate", text="The end")
    hall.close()
    with closing(Library(hall.site.backups.newest().path)) as copy:
        assert copy.open("Heist").view().number == last
