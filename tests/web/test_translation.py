"""In the made-up language, every Latin word is one that a person typed."""

import html
import re

import pytest

from allsixes.campaign.state import GM
from allsixes.games.shoes.trait_names import STARTING
from allsixes.languages import LANGUAGES
from allsixes.messages import speaking
from allsixes.service.files.adventure_file import ready
from tests import made_up_language
from tests.made_up_language import TAG, made_up
from tests.random_play import RandomPlay
from tests.web.hearing import hear
from tests.web.test_any_state import pages, seated

STEPS = 120
EVERY = 20
WORD = re.compile(r"[A-Za-z]{2,}")
NOT_WORDS = re.compile(r"<code>[^<]*</code>|All Sixes|http://[^\s\"<]*")
READ_OUT = re.compile(r'\s(?:aria-label|placeholder|title|alt|data-confirm)="([^"]*)"')
FOR_PROGRAMS = ("/rolls", "/character")


@pytest.fixture
def hall(open_hall, monkeypatch):
    made_up_language.offer(monkeypatch)
    return open_hall()


def latin(page):
    page = NOT_WORDS.sub("", page)
    for each in ready().values():
        page = page.replace(each.pitch, "").replace(each.name, "")
    for text in (*re.split(r"<[^<>]*>", page), *READ_OUT.findall(page)):
        for word in WORD.findall(html.unescape(text)):
            yield word.casefold(), text


def typed_in(play):
    typed = " ".join(str(value) for step in play.steps for value in step.fields.values())
    # Whoever types these means the trait, which is ours to translate.
    typed = re.sub("|".join(STARTING), "", typed, flags=re.IGNORECASE)
    return set(WORD.findall(" ".join(["Heist", typed, *LANGUAGES.values()]).casefold())) - {"gm"}


@pytest.mark.parametrize("game", ["shoes", "shoes classic", "cogs"])
def test_no_english_is_left_on_a_server_that_also_speaks_it(hall, game):
    gm = hall.host(game, name="Heist")
    table, name = hall.table(gm), game.split()[0]
    play, found = RandomPlay(table, 3, without=["surprise"]), {}

    def note(place, page):
        found.update({word: (place, text) for word, text in latin(page)})

    def read(visitor, path):
        # Whatever is cached without its language is now English.
        visitor.reading("en").http.get(path)
        response = visitor.reading(TAG).http.get(path)
        page = (
            response.json()["html"] if "json" in response.headers["content-type"] else response.text
        )
        assert re.search("[\u05d0-\u05ea]", page), path
        note(path, page)

    with gm.reading("en").socket("?after=1") as english, gm.reading(TAG).socket("?after=1") as ours:
        for number in range(1, STEPS + 1):
            if play.step().entry:
                hear(english, table.view().number)
                news = hear(ours, table.view().number)
                note(
                    "news", " ".join([news["board"], news["feed"], news["changed"], *news["said"]])
                )
            if number % EVERY == 0:
                read(gm, gm.base)
    gm.do("language", language=TAG)
    for seat in list(table.view().campaign.seats)[:2]:
        visitor = gm if seat == GM.id else seated(hall, gm, seat)
        for path in pages(table.view(seat)):
            if not path.startswith(FOR_PROGRAMS):
                read(visitor, gm.base + path)
    odds = f"/odds?game={name}", f"{gm.base}/odds?preview", "/odds/dice?roll=3d6;d8"
    for path in ("/", "/nowhere", "/asleep", *odds, "/odds/dice?roll=3d", f"{gm.base}/print"):
        read(gm, path)
    read(hall.stranger(), gm.invitation())

    theirs = typed_in(play)
    left = [f"{word} in {place}" for word, place in found.items() if word not in theirs]
    assert not left, "\n".join(left)


@pytest.mark.parametrize("game", ["shoes", "shoes classic", "cogs"])
def test_no_english_is_left_in_a_refusal(hall, game):
    play = RandomPlay(hall.table(hall.host(game)), 5, without=["surprise"])
    with speaking(made_up()):
        refusals = [str(step.refusal) for _ in range(400) if (step := play.step()).refusal]
    assert len(set(refusals)) > 40
    # A field, value, type or command that a program got wrong is named as the program knows it.
    unquoted = (re.sub(r'"[^"]*"|(shoes|cogs) \w+', "", each) for each in refusals)
    theirs = typed_in(play) | {"true", "false", "list", "dict", "str", "int", "float", "bool"}
    assert not {text for each in unquoted for word, text in latin(each) if word not in theirs}
