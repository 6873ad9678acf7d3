"""Every route against every role. The list is the app's, so a new route can't be forgotten."""

import re

from fastapi.routing import iter_route_contexts
from starlette.routing import WebSocketRoute
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from allsixes.campaign.registry import all_commands
from allsixes.service.credentials import Kind
from allsixes.web.app import create_app
from allsixes.web.rates import Rate

ROLES = ("stranger", "onlooker", "player", "gm", "host")
TABLE, API = "/t/{campaign}", "/api/v1/campaigns/{campaign}"

# The least role that may use each. Links and invitations are their own proof.
LEAST = {
    "stranger": [
        *("GET /", "GET /openapi.json", "GET /api/v1/health", "POST /api/v1/join"),
        *("GET /share/check", "POST /language"),
        *(f"GET /odds{page}" for page in ("", ".{kind}", "/dice", "/dice.csv", "/dice.json")),
        *(
            f"{m} {p}"
            for m in ("GET", "POST")
            for p in ("/host/{token}", "/join/{invitation}", "/seat/{link}")
        ),
        *("POST /join/{invitation}/watch", "GET /join/{invitation}/pictures/{digest}"),
        *("POST /join/{invitation}/ask", "GET /join/{invitation}/asked", "GET /badges"),
        *("GET /manifest.webmanifest", "GET /worker.js", "GET /asleep"),
    ],
    "onlooker": [
        *(f"GET {TABLE}{page}" for page in ("", "/screen", "/screen/news", "/rules")),
        *(f"SOCKET {TABLE}/socket?screen=true", f"GET {API}", f"GET {API}/log"),
        *(
            f"GET {API}/search",
            f"GET {API}/pictures/{{digest}}",
            f"GET {TABLE}/pictures/{{digest}}",
        ),
    ],
    "player": [
        f"SOCKET {TABLE}/socket",
        *(
            f"GET {TABLE}/{page}"
            for page in (
                "news",
                "older",
                "panel/{name}",
                "character",
                "recap",
                "rolls",
                "print",
                "luck",
                "odds",
                "previously",
                "{page}",
            )
        ),
        *(f"POST {TABLE}/{form}" for form in ("do/{kind}", "forecast/{kind}", "link", "token")),
        *(f"POST {TABLE}/sign-out", f"POST {TABLE}/pictures", f"POST {API}/pictures"),
        *(f"POST {TABLE}/{form}" for form in ("seen", "notices/key", "notices/on", "notices/off")),
    ],
    "gm": [
        *(f"GET {TABLE}/export", f"GET {TABLE}/adventure"),
        *(f"POST {TABLE}/{form}" for form in ("invitation", "shut-out", "import", "delete")),
        f"POST {TABLE}/seat-requests",
    ],
    "host": [
        "POST /lan",
        "POST /share",
        "POST /campaigns",
        "POST /import",
        "GET /backup",
        "GET /api/v1/campaigns",
        "POST /api/v1/campaigns",
    ],
}


def routes(app):
    for route in iter_route_contexts(app.routes):
        if isinstance(route.original_route, WebSocketRoute):
            yield from (f"SOCKET {route.original_route.path}{q}" for q in ("", "?screen=true"))
        for method in sorted((route.methods or set()) - {"HEAD"}):
            if route.path.startswith(API) and route.path.endswith("{kind}"):
                described = app.openapi()["paths"]
                family = route.path.removesuffix("{kind}")
                yield from (f"{method} {path}" for path in described if path.startswith(family))
            else:
                yield f"{method} {route.path}"


def least_role(route):
    if found := re.fullmatch(rf"POST {re.escape(API)}/(commands|odds)/(.+)", route):
        return "player" if all_commands()[found[2]].for_players else "gm"
    (role,) = (role for role, listed in LEAST.items() if route in listed)
    return role


def test_every_route_lets_in_exactly_the_roles_that_it_should(hall, gm, grub):
    site, campaign, elsewhere = (
        hall.site,
        hall.table(gm).id,
        hall.table(hall.host("cogs", "Elsewhere")).id,
    )
    site.reads = site.writes = site.strangers = site.histories = Rate(per_second=1e6, burst=10**6)
    player, own = (
        hall.table(gm).view().campaign.cast.seats[4],
        site.credentials.issue(Kind.DEVICE, campaign, 1),
    )
    tokens = {
        "stranger": site.credentials.issue(Kind.DEVICE, elsewhere, 1),
        "gm": own,
        "host": site.credentials.issue(Kind.HOST, None, 1),
    }
    tokens["player"] = site.credentials.issue(Kind.DEVICE, campaign, player)
    found, http = list(routes(create_app(site))), hall.stranger().http
    assert {route for listed in LEAST.values() for route in listed} <= set(found)
    assert {f"POST {API}/commands/{kind}" for kind in all_commands()} <= set(found)

    def let_in(route, role):
        token = tokens.get(role) or site.credentials.invitation(campaign)
        cookie = f"allsixes_host={token}" if role == "host" else f"allsixes_seat_{campaign}={token}"
        method, path = route.split()
        path = path.format(
            campaign=campaign,
            name="menu",
            page="xp",
            kind="chat",
            token="x",
            invitation="x",
            link="x",
            digest="x",
        )
        if method == "SOCKET":
            try:
                with connect(
                    f"ws{hall.url[4:]}{path}", additional_headers={"cookie": cookie}, proxy=None
                ):
                    return True
            except InvalidStatus:
                return False
        http.cookies.clear()
        headers = {"cookie": cookie, "authorization": f"Bearer {token}"}
        body = {"name": "", "game": "none"} if route == "POST /api/v1/campaigns" else None
        status = http.request(
            method, f"{path}?after=0&before=9&character=4&words=x", headers=headers, json=body
        ).status_code
        assert status < 500, route
        return status not in (401, 403)

    for route in found:
        allowed = ROLES[ROLES.index(least_role(route)) :]
        assert tuple(role for role in ROLES if let_in(route, role)) == allowed, route
