import threading
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed

from allsixes.web import broadcast, presence
from tests.web.hearing import hear


def test_a_socket_brings_what_a_request_would(gm, grub):
    first = gm.do("chat", text="one")
    with grub.socket(f"?after={first - 1}") as news:
        assert hear(news) == grub.fetch(f"/news?after={first - 1}").json()
        second = gm.do("chat", text="two")
        brought = hear(news, second)
        # Only a socket knows that its page has heard who is here.
        assert brought == grub.fetch(f"/news?after={first}").json() | {"board": ""}
        assert brought["said"] == ['GM: "two"']


def test_the_others_see_a_seat_come_and_go(gm, grub):
    here = '<span id="status-4" class="status here">'
    with gm.socket() as news:
        assert here not in hear(news)["board"]
        with grub.socket():
            assert here in hear(news)["board"]
        assert '<span id="status-4" class="status">' in hear(news)["board"]


@pytest.mark.parametrize("how", ["signed out", "removed"])
def test_a_device_that_has_lost_its_seat_hears_nothing_more(gm, grub, how):
    with grub.socket() as news:
        hear(news)
        if how == "removed":
            gm.do("seat.remove", seat="#3")
        else:
            assert gm.post(f"{gm.base}/link", seat="#3", sign_out="yes").is_success
        with pytest.raises(ConnectionClosed):
            hear(news)


def test_a_quiet_socket_has_a_heartbeat(gm, monkeypatch):
    monkeypatch.setattr(broadcast, "HEARTBEAT", 0.01)
    with gm.socket() as news:
        assert "{}" in (news.recv(timeout=30) for _ in range(5))


def test_those_on_a_server_that_falls_silent_are_no_longer_here(monkeypatch):
    room = presence.Room("table", Mock(listeners=[Mock(seat=1)]))
    room.hear_of("elsewhere", [3, 5])
    room.forget_the_silent()
    assert room.here == {1, 3, 5}
    monkeypatch.setattr(presence, "BELIEVED", -1)
    room.forget_the_silent()
    assert room.here == {1}


def test_a_new_socket_is_not_sent_its_board_again_when_the_server_looks_for_news(
    hall, gm, monkeypatch
):
    monkeypatch.setattr("allsixes.web.news.POLL_BESIDE_NOTICES", 0.01)
    looks, newest = threading.Semaphore(0), hall.library.newest
    monkeypatch.setattr(hall.library, "newest", lambda ids: looks.release() or newest(ids))
    with gm.socket() as news:
        hear(news)
        for _ in range(3):
            assert looks.acquire(timeout=30)
        gm.do("chat", text="one")
        assert hear(news)["said"] == ['GM: "one"']
