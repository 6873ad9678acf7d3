import html
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from allsixes.service.channels import Channels
from allsixes.service.credentials import new_token
from tests.web.hearing import hear

BAKER = {"adjective": "clumsy", "profession": "baker"}


def seat_names(hall, gm):
    return [seat.name for seat in hall.table(gm).view().campaign.seats.values()]


def link_in(response):
    return re.search(r"/seat/[\w-]+", response.json()["html"])[0]


def test_only_the_host_lists_and_starts_campaigns(hall, gm, grub):
    hall.host("cogs", "Another Story")
    stranger = hall.stranger()
    assert "Heist" not in stranger.http.get("/").text
    assert "Heist" in grub.http.get("/").text
    assert "Another Story" not in grub.http.get("/").text
    assert "Another Story" in gm.http.get("/").text
    for visitor in (stranger, grub):
        assert visitor.post("/campaigns", name="Mine", game="shoes").status_code == 403
        assert visitor.post("/lan").status_code == 403
    assert hall.site.reach.lan == []


def test_on_an_open_server_a_stranger_is_gm_of_their_own_campaign_only(open_hall):
    hall = open_hall(anyone_may_start=True)
    host, guest = hall.host("shoes"), hall.stranger()
    guest.base = guest.post("/campaigns", name="Mine", game="cogs").json()["go"]
    guest.do("note", text="mine", private="true")
    assert guest.http.get(host.base).status_code == 401
    assert host.base not in guest.http.get("/").text


def test_looking_at_a_link_gives_nothing_and_uses_nothing_up(hall, gm, grub):
    link = link_in(grub.post(f"{grub.base}/link"))
    preview = hall.stranger()
    for path in (f"/host/{hall.site.host_link}", gm.invitation(), link):
        assert preview.http.get(path).status_code == 200
    assert not preview.http.cookies
    assert seat_names(hall, gm) == ["GM", "Ada"]

    tablet = hall.stranger()
    tablet.base = tablet.post(link).json()["go"]
    tablet.do("shoes.roll", character="Grub", trait="baker")
    assert hall.stranger().post(link).status_code == 404


def test_cookies_are_http_only_and_tokens_are_stored_hashed(hall, gm, db):
    response = hall.stranger().post(gm.invitation(), **BAKER)
    assert "httponly" in response.headers["set-cookie"].lower()
    assert "samesite=lax" in response.headers["set-cookie"].lower()
    with closing(sqlite3.connect(db)) as connection:
        dump = "\n".join(connection.iterdump())
    for token in (*response.cookies.values(), *gm.http.cookies.values(), hall.site.host_link):
        assert len(token) >= 22
        assert token not in dump


def test_a_wrong_host_link_is_refused(hall):
    assert hall.stranger().post(f"/host/{new_token()}").status_code == 404


def test_a_seat_takes_its_characters_name_unless_given_one(hall, gm):
    hall.player(gm, **BAKER)
    assert seat_names(hall, gm) == ["GM", "Clumsy Baker"]


@pytest.mark.parametrize("player", ["", "Ada"])
def test_a_refused_character_leaves_no_seat(hall, gm, player):
    response = hall.stranger().post(
        gm.invitation(), adjective="cook", profession="Cook", player=player
    )
    assert "three different traits" in response.json()["error"]
    assert seat_names(hall, gm) == ["GM"]


def test_a_repeated_join_seats_once_but_a_guessable_id_opens_nobodys_seat(hall, gm):
    request = new_token()
    for _ in range(2):
        hall.player(gm, **BAKER, request=request).do(
            "shoes.roll", character="Clumsy", trait="baker"
        )
    hall.player(gm, **BAKER, name="Grub", player="Ada", request="1")
    impostor = hall.stranger().post(
        gm.invitation(), **BAKER, name="Grub", player="Ada", request="1"
    )
    assert "Ada is already at this table" in impostor.json()["error"]
    assert seat_names(hall, gm) == ["GM", "Clumsy Baker", "Ada"]


def test_a_character_that_the_gm_set_out_can_be_claimed_once(hall, gm):
    set_out = gm.do("shoes.create", **BAKER, name="Grub")
    npc = gm.do("shoes.create", **BAKER, name="Guard", npc="true")
    assert "Play Grub" in hall.stranger().http.get(gm.invitation()).text
    hall.player(gm, character=f"#{set_out}").do("shoes.roll", character="Grub", trait="baker")
    for taken in (set_out, npc):
        assert hall.stranger().post(gm.invitation(), character=f"#{taken}").status_code == 403


def test_a_player_may_have_several_characters(grub):
    grub.do("shoes.create", adjective="tall", profession="cook")
    assert grub.page().count('class="roller"') == 2


def test_shutting_out_the_watchers_ends_the_invitation_but_no_seat(hall, gm, grub):
    old, onlooker = gm.invitation(), hall.stranger()
    onlooker.base = gm.base
    onlooker.post(f"{old}/watch")
    assert onlooker.fetch("/screen").status_code == 200
    assert onlooker.attempt("chat", text="hello").status_code == 401
    assert grub.post(f"{gm.base}/shut-out").status_code == 403
    gm.post(f"{gm.base}/shut-out")
    assert hall.stranger().post(old, **BAKER).status_code == 404
    assert onlooker.fetch("/screen").status_code == 401
    grub.do("chat", text="still here")


def test_a_removed_seat_loses_every_way_in(hall, gm, grub):
    token, link = grub.token(), link_in(grub.post(f"{grub.base}/link"))
    gm.do("seat.remove", seat="Ada")
    assert grub.fetch("/news?after=0").status_code == 401
    assert grub.api("GET", f"/campaigns/{hall.table(gm).id}", token).status_code == 401
    late = hall.stranger()
    late.post(link)
    assert late.http.get(gm.base).status_code == 401


def test_the_gm_can_move_a_seat_from_a_lost_phone(hall, gm, grub, nettle):
    seat = f"#{list(hall.table(gm).view().campaign.seats)[1]}"
    assert nettle.post(f"{gm.base}/link", seat=seat).status_code == 403
    link = link_in(gm.post(f"{gm.base}/link", seat=seat, sign_out="true"))
    assert grub.fetch("/news?after=0").status_code == 401
    phone = hall.stranger()
    phone.base = phone.post(link).json()["go"]
    phone.do("shoes.roll", character="Grub", trait="baker")


def test_a_seat_at_one_table_is_none_at_another(hall, grub):
    other = hall.host("shoes", "Elsewhere")
    token = next(iter(grub.http.cookies.values()))
    grub.http.cookies.set(f"allsixes_seat_{hall.table(other).id}", token)
    assert grub.http.get(other.base).status_code == 401


def test_a_request_sent_many_times_at_once_rolls_once(hall, gm, grub):
    def tap(_):
        return grub.do("shoes.roll", character="Grub", trait="baker", request="tap")

    before = hall.table(gm).view().number
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(tap, range(8))) == {before + 1}
    assert hall.table(gm).view().number == before + 1


def test_the_list_of_tables_tells_the_editions_apart(hall, gm):
    assert "classic" not in gm.http.get("/").text.partition("</ul>")[0].lower()
    hall.host("shoes classic", "Old School")
    assert "classic" in gm.http.get("/").text.partition("</ul>")[0].lower()


def second_device(hall, first):
    device = hall.stranger()
    device.base = device.post(link_in(first.post(f"{first.base}/link"))).json()["go"]
    return device


def is_in(visitor):
    return visitor.fetch("/news?after=0").status_code == 200


@pytest.mark.parametrize("who", ["a player", "the host", "a GM who isn't the host"])
def test_a_seat_signs_out_all_but_the_device_that_asks(hall, gm, grub, nettle, who):
    asker = grub if who == "a player" else gm if who == "the host" else second_device(hall, gm)
    lost, token = second_device(hall, asker), asker.token()
    link, path = link_in(asker.post(f"{gm.base}/link")), f"/campaigns/{hall.table(gm).id}"
    assert asker.api("GET", path, token).is_success
    with lost.socket() as news:
        hear(news)
        assert asker.post(f"{gm.base}/sign-out", seat="#3" if asker is grub else "#1").is_success
        with pytest.raises(ConnectionClosed):
            hear(news)
    assert [is_in(each) for each in (lost, asker, gm, grub, nettle)] == [False, *[True] * 4]
    assert asker.api("GET", path, token).status_code == 401
    assert hall.stranger().post(link).status_code == 404


def test_only_the_gm_signs_out_another_seat_and_only_the_host_the_host(hall, gm, grub, nettle):
    tablet = second_device(hall, gm)
    for asker, fields in (
        (nettle, {"seat": "#3"}),
        (nettle, {"seat": "#1"}),
        (grub, {"seat": "#3", "host": "true"}),
        (tablet, {"seat": "#1", "host": "true"}),
    ):
        assert asker.post(f"{gm.base}/sign-out", **fields).status_code == 403
    assert gm.post(f"{gm.base}/sign-out").status_code == 422
    assert all(is_in(each) for each in (gm, tablet, grub, nettle))
    assert tablet.post(f"{gm.base}/sign-out", seat="#3").is_success
    assert [is_in(each) for each in (gm, tablet, grub, nettle)] == [True, True, False, True]


def test_the_host_signs_out_other_browsers_everywhere_and_for_good(open_hall, hall, gm, grub):
    old, lost = hall.site.host_link, hall.host("cogs", "Elsewhere")
    with lost.socket() as news:
        hear(news)
        done = gm.post(f"{gm.base}/sign-out", seat="#1", host="true")
        with pytest.raises(ConnectionClosed):
            hear(news)
    assert [is_in(each) for each in (lost, gm, grub)] == [False, True, True]
    assert lost.post(f"/host/{old}").status_code == 404
    assert lost.api("GET", "/campaigns", old).status_code == 403
    assert hall.stranger().post(re.search(r"/host/[\w-]+", done.json()["html"])[0]).is_success
    restarted = open_hall().site
    cookies = [each.http.cookies["allsixes_host"] for each in (lost, gm)]
    assert [restarted.is_host(cookie) for cookie in cookies] == [False, True]


def test_a_chat_account_keeps_its_seat_when_the_devices_are_signed_out(hall, gm, grub):
    table, channels = hall.table(gm), Channels(hall.library)
    channels.take_seat(table, "42", link_in(grub.post(f"{gm.base}/link")))
    assert "Discord account keeps" in gm.post(f"{gm.base}/sign-out", seat="#3").json()["html"]
    assert not is_in(grub)
    assert channels.account(table.id, "42").seat == 3


def test_a_link_takes_a_browsers_seat_away_only_after_a_warning(gm, grub, nettle):
    link = link_in(grub.post(f"{gm.base}/link"))
    assert "Sam's seat will be gone from this browser" in html.unescape(nettle.http.get(link).text)
    for unwarned in ({}, {"leave": "#1"}):
        assert nettle.post(link, **unwarned).json() == {"go": link}
        assert "seated as Sam" in nettle.fetch("/panel/menu").text
    assert nettle.post(link, leave="#5").json() == {"go": gm.base}
    assert "seated as Ada" in nettle.fetch("/panel/menu").text


def test_a_browser_that_gains_nothing_by_a_link_leaves_it_unused(hall, gm, grub):
    link = link_in(grub.post(f"{gm.base}/link"))
    for browser in (gm, grub):
        assert "still unused" in browser.http.get(link).text
        assert "set-cookie" not in browser.post(link, leave="#1").headers
    assert hall.stranger().post(link).json() == {"go": gm.base}
