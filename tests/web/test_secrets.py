"""Nothing hidden reaches a player by any route. Every secret here holds a canary."""

import re

import pytest

from allsixes.web.routes import (
    devices,
    entrance,
    explorer,
    installing,
    live,
    notices,
    panels,
    screen,
    seat_requests,
    story,
    table_pages,
    transfers,
)
from tests.photos import photo

PANELS = ("menu", "invite", "create", "seat", "throw", "files", "commands", "edit?character=4")
PANELS += ("sheet?character=4", "waiting", "pages", "write", "post", "whisper", "search?words=c")
HANDOUTS = ("/recap", "/recap?evening=-1", "/rolls", "/luck", "/print", "/print?character=4")
HANDOUTS += ("/character?character=4", "/previously")


def hide_shoes(gm, pool):
    npc = gm.do(
        "shoes.create",
        name="Canary King",
        adjective="canaryish",
        profession="canarist",
        details="canary",
        hidden="true",
    )
    gm.do("shoes.dices", character="Canary", name="canary dust", set=2, note="canary")
    gm.do(
        "shoes.roll",
        character="Canary",
        trait="canarist",
        vs=1,
        say="canary",
        dice="4 4 2",
        vs_dice="2",
    )
    gm.do(
        "shoes.roll",
        character="Grub",
        trait="baker",
        vs=1,
        say="canary",
        secret="true",
        dice="1 1 1",
    )
    gm.do(
        "shoes.roll",
        character="Grub",
        trait="baker",
        vs=pool,
        hidden="true",
        dice="2 2 2",
        vs_dice="5 " * pool,
    )
    gm.do("shoes.roll", character="Canary", trait="canarist", against="Grub", say="canary")
    gm.do("shoes.call", **{"characters[]": ["Grub", "Canary"]}, vs=pool, hidden="true")
    gm.do("shoes.standing", vs=pool, hidden="true")
    gm.do(
        "shoes.roll",
        character="Grub",
        trait="baker",
        hold="true",
        dice="4 3 2",
        vs_dice="2 " * pool,
    )
    return npc


def hide_classic(gm, target):
    npc = gm.do("shoes.create", name="Canary King", details="canary", hidden="true")
    gm.do("shoes.dices", character="Canary", name="canary dust", set=2, note="canary")
    gm.do("shoes.trait", character="Grub", name="baker", level=2)
    grub = {"character": "Grub", "trait": "baker"}
    gm.do("shoes.roll", character="Canary", trait="do", target=3, say="canary", dice="4")
    gm.do("shoes.roll", **grub, vs=1, say="canary", secret="true")
    gm.do("shoes.roll", **grub, target=target, hidden="true", dice="1 2")
    gm.do("shoes.roll", **grub, vs=target, hidden="true", dice="1 2")
    gm.do("shoes.roll", character="Canary", trait="do", against="Grub", say="canary")
    gm.do("shoes.call", **{"characters[]": ["Grub", "Canary"]}, target=target, hidden="true")
    gm.do("shoes.standing", target=target, hidden="true")
    return npc


def hide_cogs(gm, dr):
    npc = gm.do(
        "cogs.create",
        name="Canary King",
        details="canary",
        hidden="true",
        **{"proficiencies,": "canarying"},
    )
    gm.do("cogs.modifier", character="Canary", name="canary ring", value=1)
    gm.do("cogs.roll", character="Canary", dr=7, say="canary")
    gm.do("cogs.roll", character="Grub", dr=7, say="canary", secret="true")
    gm.do(
        "cogs.roll", character="Grub", dr=dr, hidden="true", advantage="true", dice="1 2", wild="2"
    )
    gm.do(
        "cogs.call", **{"characters[]": ["Grub", "Canary"]}, dr=dr, hidden="true", advantage="true"
    )
    entrants = {"entrants.0.character": "Grub", "entrants.1.character": "Canary"}
    gm.do("cogs.contest", **entrants, turn_order="true", dice="2 3 5 4")
    gm.do("cogs.contest", **entrants, wait="true")
    gm.do("cogs.standing", dr=dr, hidden="true")
    return npc


HIDERS = {"shoes": hide_shoes, "shoes classic": hide_classic, "cogs": hide_cogs}


def arrange(hall, game, number, name):
    gm = hall.host(game, name)
    sheet = {"adjective": "clumsy", "profession": "baker"} if game == "shoes" else {}
    player = hall.player(gm, name="Grub", **sheet)
    npc = HIDERS[game](gm, number)
    gm.do("counter", name="canary count", set=number, hidden="true")
    gm.do("counter", name="canary wounds", character="Canary", set=number)
    gm.do("counter", name="canary curse", character="Grub", set=number, hidden="true")
    gm.do("roll", expression=f"d{number} # canary", secret="true")
    page = gm.do("page", title="Canary cage", text="canary", kind="scene", gm_notes="canary")
    gm.http.post(f"{gm.base}/pictures?page={page}", content=photo()).raise_for_status()
    gm.do("describe", character="Grub", gm_notes="canary")
    gm.do("whisper", text="canary", **{"seats[]": f"#{gm.do('seat.add', name='Kim')}"})
    gm.do("note", text="canary", private="true")
    gm.do("undo")
    gm.do("note", text="a canary sings", private="true")
    return gm, player, npc


def everything_seen(hall, player, game, npc):
    """By route, all that this seat can get out of the server."""
    game = game.split()[0]
    campaign, token, newest = (
        hall.table(player).id,
        player.token(),
        hall.table(player).view().number,
    )
    reads = ["", "/rules", "/screen", "/news?after=0", "/news?after=5", "/screen/news?after=0"]
    reads += [f"/older?before={newest}", *(f"/panel/{name}" for name in PANELS)]
    reads += [*HANDOUTS, *["/xp?character=4"] * (game == "shoes")]
    seen = {path: player.fetch(path) for path in reads}
    seen["/"] = player.http.get("/")
    seen["badges"] = player.http.get("/badges")
    asker = hall.stranger()
    asker.post(f"{player.invitation()}/ask", seat="#3")
    seen["asked"] = asker.http.get(f"{player.invitation()}/asked")
    seen["join"] = hall.stranger().http.get(player.invitation())
    for path in ("", "/log"):
        seen[f"api{path}"] = player.api("GET", f"/campaigns/{campaign}{path}", token)
    assert {response.status_code for response in seen.values()} == {200}

    mine = {"character": "Grub", **({"trait": "baker"} if game == "shoes" else {})}
    for kind in (f"{game}.roll", f"{game}.answer"):
        seen[f"odds {kind}"] = player.post(f"{player.base}/forecast/{kind}", **mine)
        seen[f"api {kind}"] = player.api(
            "POST", f"/campaigns/{campaign}/odds/{kind}", token, json=mine
        )
    for guess in ("Can", "Kanari Kin", "zzz", f"#{npc}"):
        for kind in ("rename", "claim", "cancel", f"{game}.roll", f"{game}.answer"):
            seen[kind, guess] = player.attempt(kind, **{**mine, "character": guess, "name": "x"})
    for name in ("edit", "sheet", "answer"):
        seen[name] = player.fetch(f"/panel/{name}?character={npc}")
    seen["against"] = player.fetch(f"/panel/sheet?character=4&against=%23{npc}")
    (page,) = hall.table(player).view().campaign.story.pages.values()
    for path in (f"/panel/page?page={page.id}", f"/panel/write?page={page.id}"):
        seen[path] = player.fetch(path)
    seen["picture"] = player.fetch(f"/pictures/{page.picture}")
    seen["newcomer's"] = player.http.get(f"{player.invitation()}/pictures/{page.picture}")
    assert seen["picture"].status_code == seen["newcomer's"].status_code == 404
    refused = [
        "/export",
        "/adventure",
        *(f"/{page}?secrets=true" for page in ("recap", "rolls", "luck")),
    ]
    for path in refused + [f"/{page}?character={npc}" for page in ("print", "character", "xp")]:
        seen[path] = player.fetch(path)
        assert seen[path].status_code == (403 if path in refused else 404)
    seen["backup"] = player.http.get("/backup")
    assert seen["backup"].status_code == 403
    for entry in range(1, newest + 1):
        seen["undo", entry] = player.attempt("undo", entry=entry)
    assert hall.table(player).view().number == newest
    texts = {route: response.text for route, response in seen.items()}
    for query in ("?after=0", f"?after={newest - 4}", "?screen=true"):
        with player.socket(query) as news:
            texts["socket", query] = news.recv(timeout=30)
    return texts


@pytest.mark.parametrize("game", HIDERS)
def test_no_canary_reaches_a_player(hall, game):
    gm, player, npc = arrange(hall, game, 9, "Heist")
    assert gm.page().lower().count("canar") > 20
    for route, text in everything_seen(hall, player, game, npc).items():
        assert "canar" not in text.lower(), route
    for path in ("/screen", "/screen/news?after=0", *HANDOUTS):
        assert "canar" not in gm.fetch(path).text.lower(), path
    with gm.socket("?screen=true") as news:
        assert "canar" not in news.recv(timeout=30).lower()
    for path in ("/recap?secrets=true", "/rolls?secrets=true", "/export"):
        assert "canar" in gm.fetch(path).text.lower(), path


@pytest.mark.parametrize("game", HIDERS)
def test_a_player_sees_the_same_whatever_the_hidden_number_is(hall, game):
    """A number can't be a canary, and odds would give it away without naming it."""

    def seen(number, name):
        gm, player, npc = arrange(hall, game, number, name)
        texts = everything_seen(hall, player, game, npc) | {"the GM": gm.page()}
        varying = rf"{hall.table(gm).id}|{name}|/join/[\w-]+|\d\d\d\d-\d\d-\d\dT[\d:]+"
        varying += r'|"request" value="[\w-]+"|id="code">\d+'
        return {route: re.sub(varying, "", text) for route, text in texts.items()}

    easy, hard = seen(5, "Alpha"), seen(11, "Omega")
    assert easy.pop("the GM") != hard.pop("the GM")
    assert easy == hard


def test_those_checks_cover_every_page_that_can_be_read():
    routers = (
        entrance.router,
        devices.router,
        table_pages.router,
        live.router,
        panels.router,
        screen.router,
        story.router,
        explorer.router,
        transfers.router,
        notices.router,
        seat_requests.router,
        installing.router,
    )
    readable = {
        r.path for router in routers for r in router.routes if "GET" in getattr(r, "methods", ())
    }
    at_table = {"", "/rules", "/screen", "/news", "/screen/news", "/older", "/panel/{name}"}
    at_table |= {"/recap", "/rolls", "/luck", "/print", "/character", "/export", "/{page}"}
    at_table |= {"/previously", "/pictures/{digest}", "/adventure", "/odds"}
    with_no_campaign_state = {"/host/{token}", "/seat/{link}", "/odds", "/odds.{kind}"}
    with_no_campaign_state |= {"/manifest.webmanifest", "/worker.js", "/asleep"}
    covered = {"/t/{campaign}" + path for path in at_table} | {"/", "/join/{invitation}", "/backup"}
    covered |= {"/join/{invitation}/pictures/{digest}", "/join/{invitation}/asked", "/badges"}
    assert readable == covered | with_no_campaign_state


def test_revealing_shows_it_to_players(hall):
    gm, player, _ = arrange(hall, "shoes", 9, "Heist")
    gm.do("reveal", entry=hall.table(gm).view().number)
    assert "a canary sings" in player.page()
    assert "Canary King" not in player.page()
    gm.do("reveal", character="Canary")
    assert "Canary King" in player.page()
