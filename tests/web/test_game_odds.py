"""A game's odds explorer: comparing house rules, its files and its links."""

import csv
import html
import io
import re
from fractions import Fraction

import pytest

from allsixes.games import cogs, shoes
from allsixes.games.catalog import find_game


def links(page, ending=""):
    return [
        html.unescape(url)
        for url in re.findall(rf'href="(/odds{ending}\?[^"]*(?:#|chart=)\w+)"', page)
    ]


@pytest.mark.parametrize(
    ("query", "charts"),
    [
        ("game=shoes&pool=4&rules.ties=twist", 4),
        ("game=shoes&edition=classic&target=7&fresh_xp=false", 4),
        ("game=shoes&view=evening&rolls=5&levels=2,4&rules.failure_xp=3", 3),
        ("game=cogs&bonus=2&rules.eyes_decide=false", 5),
    ],
)
def test_every_chart_has_a_link_to_itself_and_both_files(hall, query, charts):
    get = hall.stranger().http.get
    page = get(f"/odds?{query}").text
    found = links(page), links(page, ".csv"), links(page, ".json")
    assert [len(each) for each in found] == [charts] * 3
    for link, as_csv, as_json in zip(*found, strict=True):
        address, _, key = link.partition("#")
        assert get(address).text.partition('id="answers"')[2] == page.partition('id="answers"')[2]
        assert f'<section id="{key}"' in page
        rows, records = (
            list(csv.DictReader(io.StringIO(get(as_csv).text))),
            get(as_json).json()["rows"],
        )
        assert [list(row) for row in rows] == [list(record) for record in records] != []
        assert {row.get("rules") for row in rows} == (
            {"now", "changed"} if "rules." in query else {None}
        )


def test_the_files_hold_each_sides_own_figures(hall):
    def rows(query):
        return hall.stranger().http.get(f"/odds.json?{query}").json()["rows"]

    evening = rows("game=shoes&view=evening&rolls=9&vs=3&botch_xp=4&rules.failure_xp=2&chart=xp")
    for side, rules in (("now", {}), ("changed", {"failure_xp": 2})):
        expected = shoes.evening(9, 3, rules={"botch_xp": 4, **rules}).xp
        assert [r["mean"] for r in evening if r["rules"] == side] == [p.mean for p in expected]
    expert = rows("game=cogs&bonus=1&rules.forced_swap=false&chart=expert")
    assert {
        r["dr"]: Fraction(r["success"])
        for r in expert
        if (r["rules"], r["edge"]) == ("changed", "advantage")
    } == cogs.across_drs(training="expert", bonus=1, advantage=True, rules={"forced_swap": False})
    text = hall.stranger().http.get("/odds.csv?game=shoes&pool=1&vs=0&chart=outcomes").text
    assert text.splitlines()[:2] == ["figure,value", "success,0.5"]


def test_a_simulated_evening_says_so_with_its_error(hall):
    get = hall.stranger().http.get
    assert "Simulated" not in get("/odds?view=evening").text
    page = get("/odds?view=evening&using=any").text
    assert "Simulated: 10,000 evenings" in page
    assert re.search(r"After 30 rolls: 14\.\d\d ± 0\.04", page)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("view=evening&rolls=501", "1 to 500 rolls"),
        ("view=evening&levels=3+x", "A level is from 1 to 100"),
        ("view=evening&xp=1" + "0" * 400, "at most 1,000,000,000 XP"),
        ("view=evening&using=any&vs=100&levels=" + ",".join(map(str, range(1, 101))), "too long"),
        ("rules.success_from=7", "2 to 6"),
        ("pool=2&helping=2", "fewer of them"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_question_is_named_on_the_page_and_refused_as_a_file(hall, query, words):
    get = hall.stranger().http.get
    assert words in get(f"/odds?{query}").text
    assert 400 <= get(f"/odds.csv?game=shoes&chart=xp&{query}").status_code < 500


@pytest.mark.parametrize("game", ["shoes", "cogs"])
def test_a_preview_of_any_switch_shows_a_difference(hall, game):
    gm = hall.host(game, "Bakery")
    for switch in (each for each in find_game(game).switches if not each.fixed):
        other = next(each for each in switch.choices if each != switch.default)
        page = gm.http.get(f"{gm.base}/odds?preview&rules.{switch.name}={other}").text
        assert ("Side by side" in page, "no difference" in page) == (True, False), switch.name
    if game == "shoes":
        assert "no difference" in gm.http.get(f"{gm.base}/odds?rules.start_level=5").text


def test_at_a_table_it_has_that_tables_rules_and_only_characters_that_the_seat_sees(hall):
    gm = hall.host("shoes", "Bakery")
    player = hall.player(gm, player="Ada", adjective="sly", profession="cook", name="Grub")
    gm.do("rules", **{"rules.success_from": 5})
    gm.do("shoes.create", name="Lurker", adjective="big", profession="troll", hidden="true")
    query = "/odds?success_from=2&rules.ties=twist"
    mine, theirs = (each.http.get(each.base + query).text for each in (gm, player))
    assert all("45.4% to succeed" in page and "Grub" in page for page in (mine, theirs))
    assert [("Lurker" in page, "save-rules" in page) for page in (mine, theirs)] == [
        (True, True),
        (False, False),
    ]
    shared = html.unescape(re.search(r'readonly value="([^"]*)"', mine)[1])
    assert gm.base.rpartition("/")[2] not in shared
    assert "45.4% to succeed" in hall.stranger().http.get(shared).text
