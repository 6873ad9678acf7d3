"""Whatever has happened at the table, every page draws, and keeps the GM's secrets."""

import re
from collections import Counter

import pytest

from allsixes.campaign.state import GM
from allsixes.service.credentials import Kind
from allsixes.web.callers import SEAT_COOKIE
from tests.random_play import CANARY, RandomPlay

STEPS = 160
EVERY = 32
PANELS = ["menu", "invite", "create", "seat", "throw", "files", "commands", "waiting"]
PANELS += ["pages", "pages?arrange=true", "write", "post", "whisper", "search?words=r"]
PANELS += ["search?words=nowhere"]
GM_PANELS = ["call", "counters", "notes", "settings"]
ID = re.compile(r'<\w+[^<>]* id="([^"]*)"')


def pages(view):
    """All that a seat can open, beside the news."""
    names = PANELS + (GM_PANELS if view.seat.gm else [])
    if view.seat.gm and view.campaign.game.name == "cogs":
        names.append("contest")
    # A panel can stay open while its character retires.
    editable = [member.id for member in view.campaign.cast] if view.seat.gm else view.characters
    names += [f"edit?character={character}" for character in editable]
    names += [f"sheet?character={member.id}" for member in view.campaign.cast]
    names += [
        f"answer?character={each.character}&kind={each.kind}&pending={each.id}"
        for each in view.pending
        if view.seat.gm or view.answers(each)
    ]
    names += [f"page?page={page}" for page in list(view.campaign.story.pages)[-4:]]
    names += [f"around?entry={view.number // 2}"]
    paths = [
        "",
        "/previously",
        "/rules",
        "/screen",
        f"/older?before={view.number}",
        "/luck",
        "/recap",
        "/rolls",
    ]
    paths += [f"/{page}?character={each}" for each in editable for page in ("print", "character")]
    return paths + [f"/panel/{name}" for name in names]


def seated(hall, gm, seat):
    visitor, campaign = hall.stranger(), hall.table(gm).id
    visitor.base = gm.base
    token = hall.site.credentials.issue(Kind.SCRIPT, campaign, seat)
    visitor.http.cookies.set(SEAT_COOKIE + campaign, token)
    return visitor


@pytest.mark.parametrize("game", ["shoes", "shoes classic", "cogs"])
def test_every_page_draws_throughout_random_play(hall, game):
    gm = hall.host(game)
    table = hall.table(gm)
    gm.do("seat.add", name="Ada")
    play, visitors, seen = RandomPlay(table, 1), {GM.id: gm}, Counter()

    def drawn(seat, path, secrets):
        if seat not in visitors:
            visitors[seat] = seated(hall, gm, seat)
        response = visitors[seat].http.get(gm.base + path)
        assert response.status_code == 200, (seat, path, response.text)
        found = secrets & set(CANARY.findall(response.text))
        public = seat != GM.id or path.startswith(("/screen", "/luck", "/recap", "/rolls"))
        assert not (public and found), (seat, path)
        # Live updates find their place by id.
        assert [i for i, n in Counter(ID.findall(response.text)).items() if n > 1] == [], path
        seen.update(secrets=len(found), as_player=seat != GM.id)

    for number in range(1, STEPS + 1):
        step = play.step()
        players = [seat for seat in step.gm.campaign.seats if seat != GM.id]
        seats = [GM.id, *players[number // EVERY % max(len(players), 1) :][:1]]
        if step.entry:
            for seat in seats:
                drawn(seat, f"/news?after={step.before.number}", step.secrets)
            drawn(GM.id, f"/screen/news?after={step.before.number}", step.secrets)
        if number % EVERY == 0:
            for seat in seats:
                for path in pages(table.view(seat)):
                    drawn(seat, path, step.secrets)
    assert seen["secrets"]
    assert seen["as_player"]


def test_a_game_without_contests_has_no_such_panel(gm):
    assert gm.fetch("/panel/contest").status_code == 404


@pytest.mark.parametrize("game", ["shoes", "shoes classic", "cogs"])
def test_house_rules_are_put_in_words(hall, game):
    gm = hall.host(game)
    html = gm.fetch("/panel/settings").json()["html"]
    words = re.sub(r"<[^>]*>", " ", html).lower().split()
    assert not {"true", "false"} & set(words)
    for switch in hall.table(gm).view().campaign.game.switches:
        assert (f'name="rules.{switch.name}"' in html) == (not switch.fixed)
    assert [word for word in words if "_" in word] == []
