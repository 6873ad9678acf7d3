"""Odd values in every field, by every way in, get a success or a refusal that people can read."""

import inspect
import io
import json
import random
import re
from contextlib import suppress
from urllib.parse import quote

import pytest

import allsixes
from allsixes.campaign.registry import all_commands
from allsixes.cli.menu import commands
from allsixes.cli.session import Session
from allsixes.cli.shell import Shell
from allsixes.cli.syntax import flag
from allsixes.errors import Invalid, OverLimit
from allsixes.games import cogs, shoes
from allsixes.web.rates import Rate
from allsixes.web.routes import api, dice_explorer, entrance, explorer, live, table_pages, transfers
from tests import odd_values as odd

FETCH = {"x-requested-with": "fetch"}
# Python's own words, and numbers that fill a screen.
NOT_FOR_PEOPLE = re.compile(r"Traceback|set_int_max_str|codec can't|object at 0x|[\d,]{200}")


def require_readable(words, where):
    assert 0 < len(words.encode()) < 8_000, where
    assert "\0" not in words, where
    assert not NOT_FOR_PEOPLE.search(words), (where, words[:200])


def refused(work, where, /, *arguments, **options):
    try:
        work(*arguments, **options)
    except allsixes.Error as error:
        require_readable(str(error), where)
        return True
    except Exception as error:
        raise AssertionError(where) from error
    return False


def answered(response, where):
    assert response.status_code < 500, where
    if response.status_code >= 400 and "json" in response.headers["content-type"]:
        require_readable(response.json()["error"], where)
    return response.status_code < 400


def opened(game):
    campaign = allsixes.open_campaign(game, game=game, seed=1)
    for kind, fields in odd.SETUP[game]:
        campaign.send(kind, **fields)
    return campaign


def take_back(campaign):
    """So that the next command still finds Ada."""
    with suppress(allsixes.Error):
        campaign.send("undo", entry=campaign.log(1)[0]["entry"])


def places(game):
    for kind in odd.kinds(game):
        yield from ((kind, *place) for place in odd.places(kind))


def some(values, seed, count):
    return random.Random(seed).sample(values, count)


def as_json(fields):
    return json.dumps(fields, ensure_ascii=False).encode(errors="backslashreplace")


@pytest.fixture
def host(hall):
    for name in ("reads", "writes", "histories", "strangers"):
        setattr(hall.site, name, Rate(per_second=10_000, burst=100_000))
    return hall.host()


def sit(hall, host, game):
    host.base = f"/t/{hall.library.open(game).id}"
    return hall.library.open(game).id


@pytest.mark.parametrize("kind", all_commands())
def test_each_command_starts_from_fields_that_it_takes(kind):
    assert all_commands()[kind].read(odd.ordinary(kind))


@pytest.mark.parametrize("game", odd.SETUP)
def test_every_field_from_python(game):
    with opened(game) as campaign:
        for kind, place, put in places(game):
            assert kind == "undo" or campaign.sheet("Ada")["name"] == "Ada"
            for at, value in enumerate(some(odd.PYTHON, kind + place, 12)):
                if not refused(campaign.send, (kind, place, at), kind, **put(value)):
                    take_back(campaign)


@pytest.mark.parametrize("kind", all_commands())
def test_no_field_takes_what_cannot_be_stored(kind):
    for place, put in odd.places(kind):
        for value in odd.UNREADABLE:
            with pytest.raises(Invalid, match=r"valid UTF-8|null character"):
                all_commands()[kind].read(put(value))
        if place != "a field's name" and not place.endswith(" key"):
            with pytest.raises(OverLimit, match="18 digits"):
                all_commands()[kind].read(put(10**4_301))


@pytest.mark.parametrize("game", odd.SETUP)
def test_every_field_from_a_form_and_the_api(hall, host, game):
    with opened(game) as campaign:
        path = f"/campaigns/{sit(hall, host, game)}/commands"
        token, seen = host.token(), set()
        for kind, place, put in places(game):
            for at, value in enumerate(["\ud800", *some(odd.JSON, kind + place, 1)]):
                by_api = host.api("POST", f"{path}/{kind}", token, content=as_json(put(value)))
                if answered(by_api, (kind, place, at)):
                    take_back(campaign)
                body = odd.form_body(put(value))
                by_form = host.http.post(f"{host.base}/do/{kind}", content=body, headers=FETCH)
                if answered(by_form, (kind, place, at)):
                    take_back(campaign)
                seen |= {by_api.status_code, by_form.status_code}
        assert {200, 404, 422} <= seen
        assert host.http.get(host.base).status_code == 200


def routes():
    for module in (api, table_pages, live, entrance, transfers, explorer, dice_explorer):
        for route in module.router.routes:
            if getattr(route, "methods", None) and route.path != "/lan":
                yield route, next(iter(route.methods))


# What routes read for themselves, beside the parameters that they declare.
ASKED = "pool vs target chance dr bonus training edge ties edition forced_swap".split()  # noqa: SIM905
POSTED = {"name": "New", "game": "shoes", "player": "Pat", "request": "", "seat": "", "text": "a"}
BODIES = {
    "/api/v1/campaigns": {"name": "New", "game": "shoes", "rules": {}},
    "/api/v1/join": {"name": "Pat", "invitation": "x"},
}


def test_every_other_route(hall, host):
    opened("shoes").close()
    campaign = sit(hall, host, "shoes")
    invitation = host.invitation().rpartition("/")[2]
    usual = {"campaign": campaign, "kind": "shoes.roll", "name": "edit", "invitation": invitation}
    usual["page"] = "xp"
    headers = {"authorization": f"Bearer {hall.site.host_link}"}
    seen = set()

    def ask(method, path, where, **options):
        response = host.http.request(
            method, path, headers=headers | options.pop("as_", {}), **options
        )
        answered(response, (method, path[:60], where))
        seen.add(response.status_code)

    for route, method in routes():
        parts = {name: usual.get(name, "x") for name in route.param_convertors}
        path = route.path.format(**parts)
        asked = [each.name for each in route.dependant.query_params]
        games = ["game=cogs&", ""] if route.path == "/odds" else [""]
        for at, text in enumerate(["\ud800", "\0", odd.ACCENTS, *some(odd.TEXTS, route.path, 3)]):
            linked = quote(text[:5_000], errors="surrogatepass")
            for name in parts:
                ask(method, route.path.format(**parts | {name: linked}), (name, at))
            for name in asked + (some(ASKED, at, 3) if route.path == "/odds" else []):
                for game in games:
                    ask(method, f"{path}?{game}{name}={linked}", (name, at))
            if method == "POST" and route.path not in BODIES:
                name = some(list(POSTED), f"{route.path}{at}", 1)[0]
                ask(method, path, (name, at), content=odd.form_body(POSTED | {name: text}))
        for at, value in enumerate(odd.JSON if route.path in BODIES else ()):
            body = BODIES[route.path] | ({"invitation": invitation} if "join" in path else {})
            changes = [{name: value} for name in body] + [{"rules": {"ties": value}}]
            changes += [{value: 1}, {"rules": {value: 1}}] if isinstance(value, str) else []
            for change in changes:
                content, kind = as_json(body | change), {"content-type": "application/json"}
                ask(method, path, at, content=content, as_=kind)
    assert {200, 401, 404, 414, 422} <= seen


def arguments_of(work, usual):
    for name in inspect.signature(work).parameters:
        for at, value in enumerate(odd.PYTHON):
            key = [{value: 1}] if isinstance(value, str) else []
            inside = {"rules": [{"ties": value}, *key], "dice": [[value]], "vs_dice": [[value]]}
            for each in (value, *inside.get(name, ())):
                yield (name, at), usual | {name: each}


@pytest.mark.parametrize(
    ("work", "usual"),
    [
        (shoes.roll, {"pool": 2, "vs": 1}),
        (shoes.odds, {"pool": 2, "vs": 1}),
        (cogs.roll, {"dr": 7, "advantage": True}),
        (cogs.odds, {"dr": 7}),
    ],
)
def test_every_argument_of_a_paper_roll(work, usual):
    assert not refused(work, "usual", **usual)
    assert sum(refused(work, where, **given) for where, given in arguments_of(work, usual)) > 100


def test_every_argument_of_a_campaign():
    def open_and_close(**given):
        allsixes.open_campaign(**given).close()

    usual = {"name": "Heist", "game": "shoes"}
    for where, given in arguments_of(allsixes.open_campaign, usual):
        if "db" not in given:
            refused(open_and_close, where, **given)
    with opened("shoes") as campaign:
        for at, value in enumerate(odd.PYTHON):
            assert refused(campaign.send, at, value)
            assert refused(campaign.sheet, at, value)
            refused(campaign.log, at, value)
            for work in (allsixes.roll, allsixes.odds, allsixes.odds("d6").at_least):
                refused(work, at, value)
            refused(allsixes.roll, at, "2d6", dice=value, seed=value)
            refused(allsixes.roll, at, "2d6", dice=[value, 1])


@pytest.mark.parametrize("game", odd.SETUP)
def test_every_word_in_play(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    opened(game).close()
    session, statuses = Session(playing=True), set()
    for path, command in commands().items():
        if command.takes_over or (len(path) > 1 and path[0] != game):
            continue
        syntax = command.syntax()
        parameters = [*syntax.places, *dict.fromkeys(syntax.flags.values())]
        for parameter in (each for each in parameters if each.name != "db"):
            option = [] if parameter.input.positional else [flag(parameter)]
            before = ["Ada"] * (sum(each.required for each in parameters) - (not option))
            for text in ["\udcff", "\0", *some(odd.TYPED, f"{path}{parameter.name}", 3)]:
                out, errors = io.StringIO(), io.StringIO()
                words = [*path, "--campaign", game, *before, *option, text]
                where = (path, parameter.name, ascii(text[:20]))
                try:
                    status = Shell(session, out, errors).answer(words.copy)
                except Exception as error:
                    raise AssertionError(where) from error
                if status and errors.getvalue():
                    require_readable(errors.getvalue(), where)
                statuses.add(status)
    session.close()
    assert statuses == {0, 1, 2}
