import re

import pytest

from allsixes.campaign.registry import all_commands


@pytest.fixture
def call(hall):
    client = hall.stranger()

    def call(method, path, token="none", status=200, **options):
        response = client.api(method, path, token, **options)
        assert response.status_code == status, response.text
        return response.json()

    return call


def test_a_whole_game_through_the_api(hall, call):
    new = {"name": "Heist", "game": "shoes", "rules": {"ties": "twist"}}
    gm = call("POST", "/campaigns", hall.site.host_link, json=new)
    at = f"/campaigns/{gm['campaign']}"
    invitation = call("GET", at, gm["token"])["invitation"]
    ada = call("POST", "/join", json={"invitation": invitation, "name": "Ada"})["token"]
    call(
        "POST",
        f"{at}/commands/shoes.create",
        ada,
        json={"adjective": "clumsy", "profession": "baker"},
    )
    roll = {"character": "clumsy", "trait": "baker"}
    assert (
        call("POST", f"{at}/odds/shoes.roll", ada, json=roll)["chances"][0]["success"]
        == "2497/4802"
    )

    once = {"json": roll, "headers": {"idempotency-key": "first"}}
    answer = call("POST", f"{at}/commands/shoes.roll", ada, **once)
    assert (answer["state"], len(answer["dice"]), answer["by"]) == ("done", 3, "Ada")
    assert call("POST", f"{at}/commands/shoes.roll", ada, **once) == answer
    assert call("GET", f"{at}/log?after={answer['entry'] - 1}", ada)["entries"] == [answer]
    table = call("GET", at, ada)
    assert (table["rules"]["ties"], table["sheets"][0]["xp"]) == ("twist", answer["xp_gained"])
    assert call("GET", "/campaigns", ada, status=403)["code"] == "forbidden"
    assert [c["name"] for c in call("GET", "/campaigns", hall.site.host_link)["campaigns"]] == [
        "Heist"
    ]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"{", "isn't JSON"),
        (b"[" * 100_000, "isn't JSON"),
        (b"[]", "JSON object"),
        (b'{"txt": "a"}', "text"),
        (b'{"text": "\\ud800"}', "text"),
        (b'{"text": "%s"}' % (b"x" * 2001), "2,000"),
    ],
    ids=range(6),
)
def test_a_bad_body_is_named(hall, gm, call, body, words):
    path = f"/campaigns/{hall.table(gm).id}/commands/chat"
    assert words in call("POST", path, gm.token(), status=422, content=body)["error"]


def test_the_description_has_every_command_and_no_private_route(hall):
    response = hall.stranger().http.get("/openapi.json")
    described = response.json()
    assert all(path.startswith("/api/v1/") for path in described["paths"])
    for kind in all_commands():
        assert f"/api/v1/campaigns/{{campaign}}/commands/{kind}" in described["paths"]
    referred = set(re.findall(r"#/components/schemas/([\w.]+)", response.text))
    assert set(all_commands()) <= referred <= set(described["components"]["schemas"])


def test_once_signed_out_a_repeated_join_no_longer_gives_the_seat(gm):
    def join():
        arrival = {"invitation": gm.invitation(), "name": "Ada"}
        key = {"idempotency-key": "0123456789abcdefghijklmnop"}
        return gm.api("POST", "/join", "none", json=arrival, headers=key).json()

    seat = join()["seat"]
    assert join()["seat"] == seat
    assert gm.post(f"{gm.base}/link", seat=f"#{seat}", sign_out="yes").is_success
    assert join().get("seat") != seat


def test_a_body_without_its_content_type_is_told_the_header(hall, call):
    body = '{"name": "Heist", "game": "shoes"}'
    form = {"content-type": "application/x-www-form-urlencoded"}
    refusal = call("POST", "/campaigns", hall.site.host_link, 422, content=body, headers=form)
    assert "Content-Type: application/json" in refusal["error"]
