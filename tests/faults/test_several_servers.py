"""It doesn't matter which server a request reaches."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.web.hearing import hear

on_postgres = pytest.mark.parametrize("either_db", ["postgres"], indirect=True)


def test_the_newest_host_link_opens_every_server_and_an_older_one_only_its_own(serve):
    older, newer = serve(), serve()

    def opens(server, link):
        return server.http.post(f"{server.url}/host/{link}").status_code == 303

    assert [opens(server, newer.host) for server in (older, newer)] == [True, True]
    assert [opens(server, older.host) for server in (older, newer)] == [True, False]
    assert newer.post("/campaigns", older.host, name="A", game="cogs").status_code == 403
    assert older.post("/campaigns", newer.host, name="A", game="cogs").status_code == 200


@on_postgres
def test_who_is_here_and_who_is_signed_out_reach_the_other_server(serve):
    one, other = serve(), serve()
    gm = one.new_table()
    invitation = one.http.get(
        f"/campaigns/{gm['campaign']}", headers={"authorization": f"Bearer {gm['token']}"}
    ).json()["invitation"]
    player = other.post("/join", "none", invitation=invitation, name="Ada").json()
    seat = f'<span id="seat-{player["seat"]}" class="status'
    with one.socket(gm) as gms:
        hear(gms, board=f'{seat}">')
        with other.socket(player) as players:
            hear(gms, board=f'{seat} here">')
            hear(players, board='<span id="seat-1" class="status here">')
            signing_out = one.http.post(
                f"{one.url}/t/{gm['campaign']}/link",
                data={"seat": f"#{player['seat']}", "sign_out": "yes"},
                headers=one.cookie(gm),
            )
            assert signing_out.is_success
            with pytest.raises(ConnectionClosed):
                hear(players, board="nothing has this")
        hear(gms, board=f'{seat}">')
