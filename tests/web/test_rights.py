import pytest

from allsixes.campaign.registry import all_commands

ROLL = {"character": "Grub", "trait": "baker"}

FOR_THE_GM = [
    ("shoes.roll", {**ROLL, "vs": 0}),
    ("shoes.roll", {**ROLL, "unwanted": "true"}),
    ("shoes.roll", {**ROLL, "secret": "true"}),
    ("shoes.roll", {**ROLL, "vs_dice": "1,1"}),
    ("shoes.roll", {**ROLL, "dice": "4,4,4"}),
    ("shoes.roll", {**ROLL, "against": "Nettle", "against_trait": "greedy"}),
    ("shoes.roll", {"character": "Nettle", "trait": "greedy"}),
    ("shoes.create", {"adjective": "a", "profession": "b", "hidden": "true"}),
    ("shoes.dices", {"character": "Grub", "name": "Luck", "set": 9}),
    ("shoes.xp", {"character": "Grub", "add": 9}),
    ("shoes.standing", {"vs": 0}),
    ("shoes.call", {"vs": 1}),
    ("rename", {"character": "Nettle", "name": "Fool"}),
    ("roll", {"expression": "d6", "dice": "6"}),
    ("rules", {"rules.ties": "twist"}),
    ("real_dice", {"allowed": "true"}),
    ("seat.remove", {"seat": "Sam"}),
    ("assign", {"character": "Nettle", "seat": "Ada"}),
    ("undo", {"entry": 2}),
]


def test_a_player_cannot_act_for_another_or_as_the_gm(hall, gm, grub, nettle):
    before = hall.table(gm).view().number
    for kind, fields in FOR_THE_GM:
        assert grub.attempt(kind, **fields).status_code == 403, (kind, fields)
    assert hall.table(gm).view().number == before


def test_in_cogs_only_the_gm_sets_the_dr_and_the_edge(hall):
    wren = hall.player(hall.host("cogs"), name="Wren")
    for field, value in {"dr": 2, "advantage": "true", "bonus": 5, "secret": "true"}.items():
        assert wren.attempt("cogs.roll", character="Wren", **{field: value}).status_code == 403
    wren.do("cogs.roll", character="Wren")


def test_real_dice_wait_for_the_gms_leave(gm, grub):
    gm.do("real_dice", allowed="true")
    grub.do("shoes.roll", **ROLL, dice="4 4 2")
    assert "real dice" in grub.fetch("/news?after=0").json()["feed"]


@pytest.mark.parametrize("panel", ["call", "contest", "counters", "notes", "settings"])
def test_the_gms_panels_are_closed_to_players(grub, panel):
    assert grub.fetch(f"/panel/{panel}").status_code == 403


def test_no_command_is_open_to_someone_with_no_seat(hall, gm):
    stranger, campaign = hall.stranger(), hall.table(gm).id
    stranger.base = gm.base
    for kind in all_commands():
        assert stranger.attempt(kind).status_code == 401
        path = f"/campaigns/{campaign}/commands/{kind}"
        assert stranger.api("POST", path, "x" * 22, json={}).status_code == 401
        # The API ignores cookies, so that no other site can borrow them.
        assert gm.http.post(f"/api/v1{path}", json={}).status_code == 401
