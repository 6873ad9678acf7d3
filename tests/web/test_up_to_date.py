"""Work is skipped and drawings are shared, yet a page always comes to what a fresh one shows."""

from contextlib import contextmanager
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest

from allsixes.messages import speaking
from allsixes.web import board, feed, render_cache
from allsixes.web.parts import NOTHING
from allsixes.web.site import Visit
from tests.made_up_language import made_up
from tests.random_play import RandomPlay

STEPS = 150
EVERY = 15
VOID = ("input", "img", "br", "hr")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = Element("page")
        self._open = [self.root]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        element = SubElement(self._open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in VOID:
            self._open.append(element)

    def handle_endtag(self, tag):
        if tag not in VOID:
            self._open.pop()

    def handle_data(self, data):
        if data.strip():
            SubElement(self._open[-1], "text").text = data

    def patch(self, html):
        """As the scripts do. An element or a stub that has no place on the page is an error."""
        for new in Page(html).root:
            for stub in new.findall(".//template[@data-same]"):
                _become(stub, self._find(stub.get("id")))
            _become(self._find(new.get("id")), new)

    def _find(self, id_):
        [found] = (each for each in self.root.iter() if each.get("id") == id_)
        return found


def _become(element, other):
    element.tag, element.attrib, element[:] = other.tag, other.attrib, list(other)


@contextmanager
def nothing_cached():
    def draw_anyway(_self, _key, draw, *given):
        return draw(*given)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(board, "kept_for", lambda table: render_cache.Kept())
        patch.setattr(render_cache.Shared, "__call__", draw_anyway)
        yield


class Socket:
    def __init__(self, site, table, seat):
        self.visit = lambda: Visit(site, table, table.view(seat), host=False)
        message, self.shown = feed.news(self.visit(), table.view().number, NOTHING)
        self.after, self.page = message["number"], Page(message["board"])

    def hear(self):
        visit = self.visit()
        message, shown = feed.news(visit, self.after, self.shown)
        with nothing_cached():
            assert (message, shown) == feed.news(visit, self.after, self.shown)
        self.page.patch(message["board"])
        self.after, self.shown = message["number"], shown
        return message

    def require_fresh(self):
        with nothing_cached():
            fresh = Page(feed.news(self.visit(), self.after, NOTHING)[0]["board"])
        assert tostring(self.page.root) == tostring(fresh.root)


@pytest.mark.parametrize("game", ["shoes", "cogs"])
def test_what_a_socket_is_sent_adds_up_to_a_fresh_page(hall, game, monkeypatch):
    gm = hall.host(game)
    table, here, sockets, patches = hall.table(gm), set(), {}, 0
    for name in ("Ada", "Sam"):
        gm.do("seat.add", name=name)
    monkeypatch.setattr(hall.site.news, "here", lambda campaign: set(here))
    play = RandomPlay(table, 2)
    for number in range(1, STEPS + 1):
        play.step()
        seats = list(table.view().campaign.seats)[:3]
        sockets = {s: sockets.get(s) or Socket(hall.site, table, s) for s in seats}
        if number % 7 == 0:
            here ^= {seats[number % len(seats)]}
        for place, socket in enumerate(sockets.values()):
            # The last is slow, and so hears of several entries at once.
            if place < 2 or number % 3 == 0:
                patches += bool(socket.hear()["board"])
            if number % EVERY == 0:
                socket.require_fresh()
    assert patches > STEPS / 2


def test_moving_a_page_changes_the_next_scene_though_the_stories_are_equal(hall, gm):
    for title in ("Cellar", "Attic"):
        gm.do("page", title=title, kind="scene")
    socket = Socket(hall.site, hall.table(gm), 1)
    gm.do("move_page", page="Attic", before="Cellar")
    assert "Attic" in socket.hear()["board"]


def test_nothing_that_was_drawn_in_one_language_is_sent_in_another(hall, gm, grub):
    entry = gm.do("shoes.roll", character="Grub", trait="baker", vs=1)
    visit = Visit(hall.site, hall.table(gm), hall.table(gm).view(), host=False)
    english = feed.news(visit, entry - 1, NOTHING)[0]
    with speaking(made_up()):
        other = feed.news(visit, entry - 1, NOTHING)[0]
        with nothing_cached():
            assert other == feed.news(visit, entry - 1, NOTHING)[0]
    assert all(other[key] != english[key] for key in ("board", "feed", "said"))
