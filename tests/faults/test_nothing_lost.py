"""Whatever goes wrong, every answered command is there exactly once, and none is half applied."""

import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import allsixes
from allsixes.service.library import Library
from tests.faults.ledger import assert_stored_once
from tests.web.hearing import hear


def test_four_writers_on_two_servers_wait_their_turn(serve):
    servers = serve(), serve()
    table = servers[0].new_table()

    def write(writer):
        # Each request goes to both servers, as a retry through a load balancer would.
        pairs = [[s.roll(table, f"{writer} {n}") for s in servers] for n in range(15)]
        assert all(a.is_success and a.json() == b.json() for a, b in pairs)
        return [first.json() for first, _ in pairs]

    with servers[1].socket(table) as news, ThreadPoolExecutor(4) as pool:
        answers = [answer for some in pool.map(write, range(4)) for answer in some]
        answers.append(servers[0].roll(table, "last").json())
        hear(news, answers[-1]["entry"])
    assert_stored_once(answers)


@pytest.mark.parametrize("either_db", ["postgres"], indirect=True)
def test_the_database_crashes_and_comes_back_under_a_live_server(serve, postgres):
    server, other = serve(), serve()
    table = server.new_table()
    answers = [server.roll(table, "before").json()]
    with server.socket(table) as news:
        postgres.crash()
        try:
            assert server.roll(table, "during").status_code == 503
            assert server.http.get("/health").status_code == 503
        finally:
            postgres.start()
        server.until_healthy()
        answers.append(server.roll(table, "during").json())
        answers.append(other.roll(table, "after").json())
        hear(news, answers[-1]["entry"])
    assert_stored_once(answers)
    logged = server.log.read_text()
    assert "can't be reached" in logged
    assert not any(secret in logged for secret in ("canary", table["token"], server.host))


@pytest.mark.parametrize("either_db", ["postgres"], indirect=True)
def test_news_comes_by_notice_and_a_missed_notice_only_delays_it(serve, db, monkeypatch):
    server = serve()
    table = server.new_table()
    heard, stop = threading.Event(), threading.Event()
    with closing(Library(db)) as library, server.socket(table) as news:
        listener = threading.Thread(
            target=library.database.listen, args=(lambda *_: heard.set(), stop)
        )
        listener.start()
        assert any(server.send(table, "note", text="hello") and heard.wait(0.5) for _ in range(40))
        stop.set()
        listener.join()
        monkeypatch.setattr(type(library.database), "announce", lambda *_: None)
        with allsixes.open_campaign("Heist") as campaign:
            hear(news, campaign.send("note", text="unannounced")["entry"])


@pytest.mark.parametrize("either_db", ["sqlite"], indirect=True)
def test_a_file_that_cannot_grow_loses_nothing_and_recovers(serve):
    resource = pytest.importorskip("resource")
    server = serve()
    table, answers = server.new_table(), []
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (600_000, resource.RLIM_INFINITY))
    while (response := server.roll(table, str(len(answers)))).is_success:
        answers.append(response.json())
        assert len(answers) < 200
    assert response.status_code == 503
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert_stored_once([*answers, server.roll(table, str(len(answers))).json()])


def test_stalled_and_flooding_clients_hold_nobody_up(serve):
    server = serve()
    table, flooded = server.new_table(), server.new_table("Flooded")
    port = int(server.url.rpartition(":")[2])
    stalled = [socket.create_connection(("127.0.0.1", port)) for _ in range(60)]
    for each in stalled:
        each.sendall(
            b"POST /campaigns HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 99\r\n\r\nname="
        )
    with server.socket(table), ThreadPoolExecutor(4) as pool:
        flood = pool.map(
            lambda n: server.send(flooded, "chat", text="spam").status_code, range(400)
        )
        answers = [server.roll(table, str(n)).json() for n in range(10)]
        statuses = list(flood)
    for each in stalled:
        each.close()
    with allsixes.open_campaign("Flooded") as campaign:
        assert sum(entry["command"] == "chat" for entry in campaign.log()) == statuses.count(200)
    assert set(statuses) <= {200, 429}
    with closing(Library()) as library:
        library.delete(flooded["campaign"])
    assert_stored_once(answers)


def test_rolls_wait_for_a_lock_and_pages_are_served_meanwhile(serve):
    server = serve()
    table = server.new_table()
    # The first look at a table makes its invitation, which is a write.
    with server.socket(table) as news:
        hear(news)
    with closing(Library()) as holder, ThreadPoolExecutor(3) as pool:
        with holder.database.writing(table["campaign"]):
            rolls = [pool.submit(server.roll, table, str(n)) for n in range(3)]
            for _ in range(3):
                with server.socket(table) as news:
                    hear(news)
            assert not any(roll.done() for roll in rolls)
        assert_stored_once([roll.result().json() for roll in rolls])


def test_a_signal_stops_it_cleanly_with_a_page_open(serve):
    server = serve()
    table = server.new_table()
    with server.socket(table):
        answer = server.roll(table, "last").json()
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0
    assert server.log.read_text() == ""
    assert_stored_once([answer])
