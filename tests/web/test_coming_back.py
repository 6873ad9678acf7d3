"""The invitation gives a seat only to the first comer, and only one that nobody has held."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from allsixes.service import credentials
from allsixes.service.channels import Account, Channels
from allsixes.service.credentials import new_token
from tests.web.test_seats import BAKER, is_in, link_in


@pytest.fixture(autouse=True)
def db(either_db):
    return either_db


@pytest.fixture
def kept(gm):
    seat = f"#{gm.do('seat.add', name='Ada')}"
    gm.do("shoes.create", **BAKER, name="Grub")
    gm.do("assign", character="Grub", seat=seat)
    return seat


def offered(hall, gm):
    return 'id="kept"' in hall.stranger().http.get(gm.invitation()).text


def test_after_an_import_a_player_takes_their_own_seat(hall, gm, grub):
    copy = hall.library.restore(
        list(hall.table(gm).history(hall.table(gm).view(), whole=True)), guest=True
    )
    assert not offered(hall, gm)
    gm.base = f"/t/{copy.id}"
    assert "Ada, who plays Grub" in hall.stranger().http.get(gm.invitation()).text
    hall.player(gm, seat="#3").do("shoes.roll", character="Grub", trait="baker")
    assert not offered(hall, gm)
    assert len(copy.view().campaign.seats) == 2


def test_of_phones_that_race_for_a_seat_one_gets_it(open_hall, hall, gm, kept):
    invitation, halls = gm.invitation(), (hall, open_hall())
    phones = [halls[n % 2].stranger() for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(
            pool.map(lambda p: p.post(invitation, seat=kept, request=new_token()), phones)
        )
    assert sorted(each.status_code for each in answers) == [200, *[403] * 7]
    assert sum("Ada's seat is in use" in each.text for each in answers) == 7


def test_a_lost_answer_can_be_asked_for_again_but_not_with_a_guessable_id(hall, gm, kept):
    request = new_token()
    assert all(is_in(hall.player(gm, seat=kept, request=request)) for _ in range(2))
    other = f"#{gm.do('seat.add', name='Sam')}"
    hall.player(gm, seat=other, request="1")
    assert hall.stranger().post(gm.invitation(), seat=other, request="1").status_code == 403


@pytest.mark.parametrize("form", ["sign-out", "link"])
def test_a_phone_that_was_signed_out_cannot_take_the_seat_back(hall, gm, kept, form):
    request = new_token()
    lost = hall.player(gm, seat=kept, request=request)
    assert gm.post(f"{gm.base}/{form}", seat=kept, sign_out="true").is_success
    assert not offered(hall, gm)
    for each in (request, new_token()):
        assert lost.post(gm.invitation(), seat=kept, request=each).status_code == 403
    assert not is_in(lost)


@pytest.mark.parametrize("holder", ["an API token", "a seat link", "a chat account"])
def test_a_seat_with_any_way_in_is_not_offered(hall, gm, kept, holder):
    table, seat = hall.table(gm), int(kept[1:])
    assert offered(hall, gm)
    if holder == "an API token":
        hall.site.credentials.issue(credentials.Kind.SCRIPT, table.id, seat)
    elif holder == "a seat link":
        link_in(gm.post(f"{gm.base}/link", seat=kept))
    else:
        Channels(hall.library).keep(table.id, Account("42", seat))
    page = hall.stranger().http.get(gm.invitation()).text
    assert 'id="kept"' not in page
    assert "played by Ada" in page
    assert hall.stranger().post(gm.invitation(), seat=kept).status_code == 403


def test_a_newcomers_seat_is_theirs_before_its_token_is_stored(hall, gm, monkeypatch):
    table, rights = hall.table(gm), hall.site.credentials
    vacant = []
    monkeypatch.setattr(
        rights,
        "issue",
        lambda kind, campaign, seat: vacant.extend(rights.vacant_seats(campaign, [seat])),
    )
    seat, _ = rights.join(table, "Ada", None)
    assert table.view(seat).seat.name == "Ada"
    assert vacant == []


def test_no_other_seat_can_be_named(hall, gm, kept):
    gm.do("seat.remove", seat=kept)
    refused = {"#1": 403, "#0": 404, kept: 404, "#999": 404, "Ada": 422}
    for seat, status in refused.items():
        answer = hall.stranger().post(gm.invitation(), seat=seat)
        assert (answer.status_code, "set-cookie" in answer.headers) == (status, False), seat


def watcher(hall, gm):
    screen = hall.stranger()
    screen.base = gm.base
    assert screen.post(f"{gm.invitation()}/watch").is_success
    return screen


def test_a_watcher_outlasts_the_invitation_and_never_learns_the_new_one(hall, gm, grub):
    screen, old, campaign = watcher(hall, gm), gm.invitation(), hall.table(gm).id
    assert grub.post(f"{gm.base}/invitation").status_code == 403
    gm.post(f"{gm.base}/invitation")
    assert hall.stranger().post(old, **BAKER).status_code == 404
    assert screen.fetch("/screen").status_code == 200
    for path in ("/screen", "/screen/news?after=0", "/rules"):
        answer = screen.fetch(path)
        assert (answer.status_code, gm.invitation() in answer.text) == (200, False), path
    assert screen.attempt("chat", text="hello").status_code == 401
    assert screen.fetch("/panel/invite").status_code == 401
    for token in screen.http.cookies.values():
        assert screen.api("GET", f"/campaigns/{campaign}", token).status_code == 401
    gm.post(f"{gm.base}/shut-out")
    assert screen.fetch("/screen").status_code == 401


def test_watchers_past_the_limit_watch_by_the_invitation_alone(hall, gm, monkeypatch):
    monkeypatch.setattr(credentials, "MAX_WATCHERS", 1)
    screens = [watcher(hall, gm) for _ in range(2)]
    assert [each.fetch("/screen").status_code for each in screens] == [200, 200]
    gm.post(f"{gm.base}/invitation")
    assert [each.fetch("/screen").status_code for each in screens] == [200, 401]


def test_a_deleted_table_says_so_to_everyone(hall, gm, grub):
    screen, invitation = watcher(hall, gm), gm.invitation()
    link = link_in(grub.post(f"{gm.base}/link"))
    assert "Ask the GM for an invitation" in hall.stranger().http.get(gm.base).text
    gm.post(f"{gm.base}/delete", name="Heist")
    pages = [each.http.get(gm.base) for each in (gm, grub, screen)]
    for page in (*pages, grub.http.get(invitation), grub.http.get(link)):
        assert "has been deleted" in page.text
        assert "Ask the GM for an invitation" not in page.text
