"""Forms derived from commands, and the default pages, tried on our own games."""

import re
from html.parser import HTMLParser

import pytest

from allsixes.campaign.state import GM
from allsixes.web import browser_part, environment
from allsixes.web.rates import Rate
from tests.random_play import CANARY, RandomPlay
from tests.web.conftest import FETCH
from tests.web.test_any_state import ID, seated


class Form(HTMLParser):
    """What a browser would send if nobody touched it."""

    def __init__(self, html, id_="command"):
        super().__init__()
        self.fields, self.options = {}, {}
        self.feed(re.search(f'<form id="{id_}".*?</form>', html, re.DOTALL)[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.action, self.forecast = given["action"], given.get("data-forecast")
        elif tag in ("input", "select"):
            self._name = given["name"]
            self.options.setdefault(self._name, [])
            if given.get("type") == "checkbox":
                self.options[self._name].append(given["value"])
            elif tag == "input":
                self.fields[self._name] = given["value"]
        elif tag == "option":
            self.options[self._name].append(given["value"])
            if "selected" in given:
                self.fields[self._name] = given["value"]

    def send(self, visitor, **typed):
        assert set(typed) <= set(self.options)
        return visitor.http.post(self.action, data=self.fields | typed, headers=FETCH)


def form(visitor, kind):
    return Form(visitor.fetch(f"/panel/command?kind={kind}").json()["html"])


def listed(visitor):
    return set(re.findall(r'kind=([\w.]+)"', visitor.fetch("/panel/commands").json()["html"]))


@pytest.fixture
def undesigned(monkeypatch):
    """Our games, as if they had come with no templates."""
    caches = (environment.template, environment._environment, environment._own_templates)
    caches += (browser_part.browser_part,)
    monkeypatch.setattr(browser_part.catalog, "part", lambda game, name: None)
    monkeypatch.setattr(environment, "resources", lambda game, folder: [])
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()


def test_a_seat_is_offered_what_it_may_send_and_a_form_can_hold(hall, gm, grub):
    commands = hall.table(gm).view().commands
    nested, idle = {"rules", "shoes.bring"}, {"cancel", "claim", "shoes.fumble", "stage"}
    idle |= {"show", "draw", "move_page", "put_away"}
    assert listed(gm) == set(commands) - nested - idle
    assert listed(grub) == {kind for kind in listed(gm) if commands[kind].for_players}
    for kind in ("shoes.xp", "cogs.roll", "nonsense", ""):
        assert grub.fetch(f"/panel/command?kind={kind}").status_code == 404


def test_a_player_is_asked_only_for_what_they_may_give(hall, gm, grub, nettle):
    roll = form(grub, "shoes.roll")
    assert not {"vs", "hidden", "secret", "dice", "vs_dice"} & set(roll.options)
    assert {"vs", "hidden", "secret", "dice", "vs_dice"} <= set(form(gm, "shoes.roll").options)
    assert "real_dice" not in form(grub, "shoes.ask").options
    assert len(roll.options["trait"]) == len(hall.table(gm).view().campaign.play.sheets[4].traits)
    assert "% to succeed" in grub.post(roll.forecast, **roll.fields).json()["html"]
    assert roll.send(grub).status_code == 200
    assert form(gm, "real_dice").send(gm, allowed="true").status_code == 200
    assert "dice" in form(grub, "shoes.roll").options


def test_a_field_that_is_left_alone_changes_nothing(hall):
    gm = hall.host("cogs")
    lists = form(gm, "cogs.lists")
    assert lists.send(gm, **{"attributes,?": "wits, might"}).status_code == 200
    assert lists.send(gm, **{"proficiencies,?": "locks"}).status_code == 200
    kept = hall.table(gm).view().campaign.play.lists
    assert (kept.attributes, kept.proficiencies) == (("wits", "might"), ("locks",))


def test_a_refusal_names_a_field_by_its_label(gm):
    refused = form(gm, "seat.add").send(gm)
    assert refused.json()["error"] == '"Their name" is missing.'
    assert gm.attempt("seat.add").json()["error"] == '"name" is missing.'


def test_default_pages_play_a_call_through(undesigned, hall):
    gm = hall.host("shoes")
    grub = hall.player(gm, name="Grub", adjective="clumsy", profession="baker")
    assert "Call for a roll</a>" not in gm.page()
    assert Form(grub.page(), "roll-4-form").send(grub).status_code == 200
    call = form(gm, "shoes.call").send(gm, vs="1").json()["entry"]
    answer = Form(grub.page(), f"prompt-shoes-answer-{call}-4-form-1")
    assert answer.send(grub, trait=answer.options["trait"][1]).status_code == 200
    assert not [each for each in hall.table(gm).view().pending if each.id == call and each.rollers]


@pytest.mark.parametrize("game", ["shoes", "cogs"])
def test_default_pages_draw_throughout_random_play(undesigned, hall, game):
    gm = hall.host(game)
    hall.site.reads = Rate(per_second=1e6, burst=10**6)
    gm.do("seat.add", name="Ada")
    table = hall.table(gm)
    play, as_player = RandomPlay(table, 2), 0
    for number in range(1, 121):
        step = play.step()
        for seat in list(step.gm.campaign.seats)[:2] if number % 20 == 0 else ():
            visitor, view = seated(hall, gm, seat), table.view(seat)
            paths = ["", "/print", "/panel/create"]
            for each in view.characters[:1] or [m.id for m in view.campaign.cast if view.seat.gm]:
                paths += [f"/print?character={each}", f"/panel/edit?character={each}"]
                paths += [f"/panel/sheet?character={each}"]
            if number % 60 == 0:
                paths += [f"/panel/command?kind={kind}" for kind in listed(visitor)]
            for path in paths:
                page = visitor.http.get(gm.base + path)
                assert page.status_code == 200, (number, path)
                assert len(ids := ID.findall(page.text)) == len(set(ids)), (number, path)
                assert seat == GM.id or not step.secrets & set(CANARY.findall(page.text))
            as_player += seat != GM.id
    assert as_player
