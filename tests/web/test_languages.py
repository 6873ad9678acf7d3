"""Who is spoken to in which language, and what stays English."""

import json
import re
from datetime import date
from fractions import Fraction

import pytest

from allsixes.campaign import reports
from allsixes.languages import LANGUAGES
from allsixes.messages import decimal, dice_count, either, msg, percent, speaking, together
from allsixes.service import translations
from allsixes.service.translations import language_of
from allsixes.web.language import COOKIE
from tests.web.hearing import hear

OTHERS = [tag for tag in LANGUAGES if tag != "en"]


def said(tag, words):
    with speaking(language_of(tag)):
        return str(words)


def tag_of(page):
    return re.search(r'<html lang="([\w-]+)"', page)[1]


@pytest.mark.parametrize(
    ("asked", "tag"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("en-GB,de;q=0.5", "en"),
        ("it, FR-ca;q=0.7", "fr"),
        ("es-419", "es"),
        ("pt-PT", "pt-BR"),
        ("ja", "en"),
        ("*", "en"),
        (";;,-,q=", "en"),
    ],
)
def test_a_browser_gets_the_first_of_its_languages_that_we_have(hall, asked, tag):
    assert tag_of(hall.stranger().reading(asked).http.get("/").text) == tag


def test_a_choice_outranks_the_browser_until_it_is_the_browsers_own(grub):
    grub.reading("de").http.headers["referer"] = f"http://elsewhere.test/{grub.base}/panel/menu"
    assert grub.post("/language", language="fr").json() == {"go": grub.base}
    assert tag_of(grub.page()) == "fr"
    assert grub.post("/language", language="tlh").status_code == 404
    grub.post("/language", language="de")
    assert COOKIE not in grub.http.cookies
    assert tag_of(grub.reading("es").page()) == "es"
    grub.http.cookies.set(COOKIE, "../tlh")
    assert tag_of(grub.page()) == "es"


def test_one_roll_reaches_each_phone_in_its_own_language(gm, grub, nettle):
    number = gm.do("chat", text="Go")
    with (
        grub.reading("de").socket(f"?after={number}") as german,
        nettle.reading("es").socket(f"?after={number}") as spanish,
        gm.socket(f"?after={number}") as english,
    ):
        roll = {"character": "Grub", "trait": "do nearly", "vs": "1", "dice": "5", "vs_dice": "2"}
        entry = gm.do("shoes.roll", **roll)
        feeds = {"de": hear(german, entry), "es": hear(spanish, entry), "en": hear(english, entry)}
    for words in (msg("{name} succeeds", name="Grub"), msg("do nearly anything")):
        for tag, news in feeds.items():
            assert [each for each in feeds if said(each, words) in news["feed"]] == [tag]


def test_the_starting_trait_answers_to_the_readers_name_for_it(hall, gm, grub):
    name = said("de", msg("do nearly anything"))
    gm.reading("de").do("shoes.roll", character="Grub", trait=name[:5], vs="1")
    gm.do("shoes.call", **{"characters[]": "Grub"}, trait=name.upper(), vs="1")
    gm.do("shoes.trait", character="Grub", name=name, rename=name, level="2")
    view = hall.table(gm).view()
    assert "do nearly anything 2" in str(view.pending[0].text)
    traits = reports.of_sheet(view, view.find("Grub"))["traits"]
    assert [each["name"] for each in traits] == ["clumsy", "baker", "do nearly anything"]
    refusal = gm.attempt("shoes.roll", character="Grub", trait="zzz", vs="1").json()["error"]
    assert name in refusal


def test_the_big_screen_speaks_the_campaigns_language_which_starts_as_the_gms(hall):
    gm = hall.host().reading("fr")
    gm.base = gm.post("/campaigns", name="Casse", game="cogs").json()["go"]
    assert tag_of(gm.reading("de").fetch("/screen").text) == "fr"
    with gm.socket("?after=1&screen=true") as screen:
        news = hear(screen, gm.do("language", language="portugues"))
    assert (news["language"], tag_of(gm.fetch("/screen").text)) == ("pt-BR", "pt-BR")
    gm.do("undo")
    assert (tag_of(gm.fetch("/screen").text), tag_of(gm.page())) == ("fr", "de")


def test_what_programs_read_is_the_same_in_every_language(hall, gm, grub):
    gm.do("shoes.roll", character="Grub", trait="do nearly", vs="1", dice="2", vs_dice="5")
    gm.do("language", language="de")
    token, campaign = gm.token(), hall.table(gm).id
    ours = ["/export", "/adventure", "/rolls", "/character?character=4"]
    paths = [gm.base + each for each in ours] + ["/odds/dice.json?roll=3d6", "/openapi.json"]
    paths += [f"/odds.{kind}?game=shoes&chart=outcomes&pool=3&vs=2" for kind in ("csv", "json")]

    def answers(tag):
        got = [gm.reading(tag).http.get(path) for path in paths]
        got += [gm.api("GET", f"/campaigns/{campaign}{each}", token) for each in ("", "/log")]
        assert [each.status_code for each in got] == [200] * len(got)
        return [each.text for each in (*got, gm.api("GET", "/nowhere", token))]

    german = answers("de")
    assert german == answers("en")
    assert "Roll any dice" in german[5]
    assert json.loads(german[-1])["error"] == "There is nothing at this address."


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("en", "12.5%|<0.1%|1,234.50|a, b and c|a or b|30 December 2026"),
        ("de", "12,5 %|<0,1 %|1.234,50|a, b und c|a oder b|30. Dezember 2026"),
        ("es", "12,5 %|<0,1 %|1.234,50|a, b y c|a o b|30 de diciembre de 2026"),
        ("fr", "12,5 %|<0,1 %|1 234,50|a, b et c|a ou b|30 décembre 2026"),
        ("pt-BR", "12,5%|<0,1%|1.234,50|a, b e c|a ou b|30 de dezembro de 2026"),
    ],
)
def test_numbers_lists_and_dates_follow_the_locale(tag, expected):
    phrases = percent(Fraction(1, 8)), percent(Fraction(1, 10**6)), decimal(1234.5)
    words = [said(tag, each) for each in (*phrases, together("abc"), either("ab"))]
    words.append(language_of(tag).day(date(2026, 12, 30)))
    assert re.sub(r"\s", " ", "|".join(words)) == expected


def test_plurals_follow_the_locale():
    counted = [said(tag, dice_count(n)) for tag in ("es", "fr") for n in (0, 1, 20_000)]
    plain = [re.sub(r"\s", " ", each) for each in counted]
    assert plain == ["0 dados", "1 dado", "20.000 dados", "0 dé", "1 dé", "20 000 dés"]


def test_what_is_missing_unchecked_or_broken_falls_back_to_english(tmp_path, monkeypatch):
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    entries = 'msgid "Menu"\nmsgstr "Menü"\n\nmsgid "Say"\nmsgstr ""\n\n'
    entries += '#, fuzzy\nmsgid "Sheet"\nmsgstr "Laken"\n'
    (tmp_path / "good.po").write_text(header + entries, "utf-8")
    (tmp_path / "bad.po").write_bytes(b'msgid "Chat"\nmsgstr "\xff"')
    monkeypatch.setattr(translations, "_catalog_files", lambda _: sorted(tmp_path.glob("*.po")))
    spoken = translations._translation.__wrapped__("de")
    words = [spoken.gettext(each) for each in ("Menu", "Say", "Sheet", "Chat", "New")]
    assert words == ["Menü", "Say", "Sheet", "Chat", "New"]
    assert language_of("tlh").tag == "en"


@pytest.mark.parametrize("tag", OTHERS)
@pytest.mark.parametrize("game", ["shoes", "cogs"])
def test_surprises_are_drawn_from_lists_of_the_readers_own(hall, game, tag):
    table = hall.table(gm := hall.host(game).reading(tag))
    for field, results in table.game.surprises.items():
        theirs, english = (said(each, results).splitlines() for each in (tag, "en"))
        assert len(set(theirs)) == len(english)
        assert (theirs == english) == (field == "name")
    for _ in range(10):
        gm.do("surprise")
    assert len(table.view().campaign.cast.active) == 10
