"""In a made-up language that brackets all our words, no page has one outside brackets."""

import html
import re
from gettext import NullTranslations

import pytest

from allsixes.campaign.state import GM
from allsixes.messages import speaking
from allsixes.service.files.adventure_file import ready
from allsixes.web.server import Server
from tests.random_play import RandomPlay
from tests.web.test_any_state import pages, seated

STEPS = 120
EVERY = 20
WORD = re.compile(r"[A-Za-z]{2,}")
OURS = re.compile("⟦[^⟦⟧]*[⟧…]|⟦[^⟦⟧]*\\.\\.\\.")  # The big screen cuts long lines short.
NOT_WORDS = re.compile(r"<code>[^<]*</code>|All Sixes|http://[^\s\"<]*")
READ_OUT = re.compile(r'\s(?:aria-label|placeholder|title|alt|data-confirm)="([^"]*)"')
NOT_PAGES = ("/older", "/recap", "/rolls", "/character", "/panel/search?words=r")
"""An excerpt that a search shows is cut between words, and so between brackets."""


class Bracketed(NullTranslations):
    """Arguments stay outside the brackets, so that English can't hide in one."""

    def gettext(self, message):
        return re.sub(r"(\{[^{}]*\})|[^{}]+", lambda found: found[1] or f"⟦{found[0]}⟧", message)

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)


@pytest.fixture
def hall(open_hall, monkeypatch):
    monkeypatch.setattr(Server, "run", speaking(Bracketed())(Server.run))
    return open_hall()


def unbracketed(page):
    page = NOT_WORDS.sub("", page)
    for each in ready().values():
        page = page.replace(each.pitch, "").replace(each.name, "")
    for text in (*re.split(r"<[^<>]*>", page), *READ_OUT.findall(page)):
        for word in WORD.findall(OURS.sub(" ", html.unescape(text))):
            yield word.casefold(), text


@pytest.mark.parametrize("game", ["shoes", "shoes classic", "cogs"])
def test_every_word_of_ours_is_translated(hall, game):
    gm = hall.host(game, name="Heist")
    table, name = hall.table(gm), game.split()[0]
    play, found = RandomPlay(table, 3, without=["surprise"]), {}

    def read(visitor, path):
        response = visitor.http.get(path)
        assert "⟦" in response.text, path
        found.update({word: (path, text) for word, text in unbracketed(response.text)})

    for number in range(1, STEPS + 1):
        play.step()
        if number % EVERY == 0:
            read(gm, gm.base)
    for seat in list(table.view().campaign.seats)[:2]:
        visitor = gm if seat == GM.id else seated(hall, gm, seat)
        for path in pages(table.view(seat)):
            if not path.startswith(NOT_PAGES):
                read(visitor, gm.base + path)
    for path in (
        "/",
        "/nowhere",
        f"/odds?game={name}",
        "/odds/dice?roll=3d6;d8",
        f"{gm.base}/print",
    ):
        read(gm, path)
    read(hall.stranger(), gm.invitation())

    typed = " ".join(str(value) for step in play.steps for value in step.fields.values())
    theirs = set(WORD.findall(f"Heist {GM.name} {typed}".casefold()))
    left = [f"{word} in {place}" for word, place in found.items() if word not in theirs]
    assert not left, "\n".join(left)
