import json
import signal
import subprocess
import sys

import httpx
import pytest

from tests.ports import spare_port


def test_the_link_holds_the_question_and_the_files_hold_every_total(hall):
    def get(path):
        return hall.stranger().http.get(path, params={"roll": "2d4[<b>]; d2"}, timeout=60)

    page = get("/odds/dice").text
    assert "mean 5, spread 1.58, median 5" in page
    assert "2d4[&lt;b&gt;]" in page
    assert "/odds/dice?roll=2d4%5B%3Cb%3E%5D%3B+d2" in page
    assert get("/odds/dice.json").json()["odds"][1]["distribution"] == {"1": "1/2", "2": "1/2"}
    assert len(get("/odds/dice.csv").text.splitlines()) == 1 + 7 + 2


def test_mistakes_and_costly_questions_are_refused(hall):
    def get(roll, kind=""):
        return hall.stranger().http.get(f"/odds/dice{kind}", params={"roll": roll}, timeout=60)

    assert "2d6<mark>x</mark>2" in get("2d6x2").text
    assert "1,000 characters" in get("1" * 1_001).text
    assert "At most 6" in get("d2;d3;d4;d5;d6;d7;d8").text
    # The terminal answers this one.
    assert "Try fewer or smaller dice" in get("10000d6").text
    for kind in (".csv", ".json"):
        for roll, words in (("10000d6", "Try fewer"), ("2d6x2", "multiply or explode")):
            response = get(roll, kind)
            assert response.is_client_error
            assert words in response.text
    for roll in ("5", "d6*999999999999999999", "d1000000/7;d4", "-2d6!"):
        assert get(roll).status_code == 200


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
def test_the_odds_process_ends_when_the_server_is_killed():
    port = spare_port()
    command = [sys.executable, "-m", "allsixes", "serve", "--json", "--port", str(port)]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    try:
        assert json.loads(server.stdout.readline())["host_link"]
        page = httpx.get(f"http://127.0.0.1:{port}/odds/dice", trust_env=False, timeout=60)
        assert "mean 10.5" in page.text
    finally:
        server.kill()
    # The odds process shares this pipe, which therefore ends only when it has gone too.
    server.communicate(timeout=60)
    assert server.returncode == -signal.SIGKILL
