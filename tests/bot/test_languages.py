"""A reader's own language for what only they see, and the campaign's for what the channel sees."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

import allsixes
from allsixes.messages import msg, speaking
from allsixes.service.translations import language_of
from tests.bot import limits, mishaps
from tests.bot.guild import CHANNEL, COMMAND, THREAD, Guild, boxes, controls, words
from tests.bot.launching_made_up import BROKEN, ENDLESS
from tests.bot.server import DEFERRED, VIEW


@pytest.fixture
def marked(migrated):
    """The GM reads French, Ada German and Sam Spanish."""
    guild = Guild("tests.bot.launching_made_up")
    guild.gm.locale, guild.ada.locale, guild.sam.locale = "fr", "de", "es-419"
    yield guild
    guild.close()


@pytest.fixture
def table(marked):
    begin(marked)
    with allsixes.open_campaign("Heist") as campaign:
        yield campaign


def begin(guild):
    guild.start("--public-url", "https://dice.example")
    guild.gm.slash("campaign start", name="Heist", game="Roll for Shoes")
    guild.ada.slash("shoes create", adjective="clumsy", profession="baker", name="Grub")
    guild.sam.slash("shoes create", adjective="greedy", profession="thief", name="Nettle")


def spoken(*sent):
    """The languages that can be found anywhere in these."""
    shown = [{**each, "under": None} for each in sent]
    return set(re.findall(r"(de|es|fr|pt-BR)»", json.dumps(shown, ensure_ascii=False, default=str)))


def test_each_reads_their_own_and_the_channel_the_campaigns(marked, table):
    gm, ada, sam = marked.gm, marked.ada, marked.sam
    ada.slash("ping", on=True)
    gm.slash("shoes call", vs=1)
    call = marked.shown("The GM calls")
    assert call["content"] == f"fr»Your move, <@{ada.id}>"
    assert controls(call)[0]["label"].startswith("fr»Throw for")

    for member, tag in ((ada, "de"), (sam, "es"), (gm, "fr")):
        private = [
            member.slash("sheet", character="Grub"),
            member.slash("waiting"),
            member.slash("read", entry=table.log(1)[0]["entry"]),
            member.slash("shoes roll", character="Nobody", trait="baker"),
            member.slash("post"),
            member.press(call, "Grub"),
            member.press(call, "Nettle"),
        ]
        assert [spoken(each.answer) for each in private] == [{tag}] * len(private)
    assert 'de»de»"entry" must be at least 1' in ada.says("undo", entry=0)

    assert not ada.choose(ada.press(call, "Grub"), "baker").private
    table.send("narrate", text="From afar")
    marked.shown("From afar")
    assert all(spoken(each) == {"fr"} for each in marked.messages())

    assert "de»Only the GM" in ada.says("language", language="Deutsch")
    (label,) = gm.suggestions("language", "language", language="portu")
    assert spoken(gm.slash("language", language=label).answer) == {"pt-BR"}
    assert spoken(sam.slash("roll", expression="d6").answer) == {"pt-BR"}
    link = gm.says("link").split()[-1]
    assert spoken(gm.within(THREAD).slash("campaign bind", link=link).answer) == {"pt-BR"}
    assert spoken(gm.slash("campaign unbind").answer) == {"pt-BR"}
    assert spoken(ada.slash("roll", expression="2d6>=7").answer) == {"de"}
    ada.locale = "ja"
    assert "\nThis channel has no campaign." in ada.says("sheet")


def test_a_direct_message_goes_by_the_last_command(marked, table, db):
    gm, ada, sam = marked.gm, marked.ada, marked.sam
    gm.slash("whisper", text="First", to="Ada, Sam")
    assert [spoken(each.is_sent("First")) for each in (ada, sam)] == [{"de"}, {"es"}]
    assert "de»GM" in words(ada.is_sent("First"))
    ada.slash("ping", on=True)
    ada.locale = "pt-BR"
    ada.slash("odds", expression="d6")
    table.send("whisper", text="Second", seats=["Ada"])
    assert spoken(ada.is_sent("Second")) == {"pt-BR"}
    gm.slash("shoes call", vs=1, who="Grub")
    assert ada.id in marked.shown("The GM calls")["content"]
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert ada.slash("waiting").kind != DEFERRED, "It wrote a language that hadn't changed."

    marked.discord.closed.add(sam.id)
    gm.slash("whisper", text="Third", to="Sam")
    marked.discord.until(lambda: marked.discord.refusals)
    marked.everything(table)
    asked = sam.slash("waiting")
    (missed,) = marked.discord.until(lambda: asked.follow_ups)
    assert words(missed).strip().startswith("es»A direct message couldn't")


def test_trouble_is_told_in_the_language_of_whoever_sees_it(marked, db, capfd):
    begin(marked)
    gm, ada, discord = marked.gm, marked.ada, marked.discord
    marked.shown("Nettle joins")
    discord.denied[CHANNEL] = VIEW
    ada.slash("pause")
    gm.slash("roll", expression="d6 # Catching up")
    marked.shown("Catching up")
    for asked, tag in ((ada.slash("roll", expression="d6"), "fr"), (ada.slash("sheet"), "de")):
        assert f"{tag}»The table is paused" in asked.answer["content"]
        assert spoken(asked.answer) == {tag}
    discord.denied.clear()
    gm.slash("resume")

    discord.mishaps["/messages"] = [mishaps.status(400)]
    with allsixes.open_campaign("Heist") as campaign:
        campaign.send("narrate", text="Filtered")
    marked.shown("fr»Discord refused to show")

    link = gm.says("link").split()[-1]
    elsewhere = ada.within(THREAD)
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        slow = elsewhere.begin(COMMAND, elsewhere._command("campaign bind", {"link": link}))
        discord.until(lambda: slow.kind == DEFERRED)
    assert spoken(elsewhere.finish(slow).answer) == {"de"}
    assert "fr»For Ada:" in words(marked.shown("is played here", THREAD))
    assert all(spoken(message) == {"fr"} for _, message in discord.public)

    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("ALTER TABLE accounts RENAME TO gone")
    assert "de»The database can't be used" in ada.says("sheet")
    logged = capfd.readouterr().err
    assert "accounts" in logged
    assert "»" not in logged


def test_our_names_are_translated_and_can_be_picked(marked, table):
    gm, ada = marked.gm, marked.ada
    label = "de»do nearly anything 1"
    offered = ada.suggestions("shoes roll", "trait")
    assert label in ada.says("sheet")
    for sent in (label, offered[label], "do nearly anything"):
        assert "fr»do nearly anything 1" in ada.says("shoes roll", trait=sent)
        assert table.log(1)[0]["trait"] == "do nearly anything"
    (theirs,) = gm.suggestions("shoes call", "trait", trait="nearly").values()
    gm.slash("shoes call", vs=1, who="Grub", trait=theirs)
    assert not ada.press(marked.shown("The GM calls"), "Grub").private
    gm.slash("shoes call", vs=1, who="Grub", say="Again")
    assert not ada.choose(ada.press(marked.shown("Again"), "Grub"), label).private
    assert table.log(1)[0]["trait"] == "do nearly anything"
    assert "de»You are seated as de»GM." in ada.says("seat", link=gm.says("link").split()[-1])


def test_numbers_follow_the_reader_and_bars_stay_in_line(marked):
    marked.start()
    assert "mean 12,24" in marked.gm.says("odds", expression="4d6kh3")
    assert "10\u202f000" in marked.gm.says("roll", expression="10001d6")
    told = marked.ada.says("odds", expression="d2000>=2")
    rows = re.findall(r"^`.*`$", told, re.MULTILINE)
    assert ">99,9\xa0%" in rows[1]
    assert len({row.index("%") for row in rows}) == 1 < len(rows)


def test_commands_are_described_in_each_language(marked):
    marked.start()
    put = {each["name"]: each for each in marked.discord.commands}
    described = put["sheet"]["description_localizations"]
    tags = {"de": "de", "es-ES": "es", "es-419": "es", "fr": "fr", "pt-BR": "pt-BR"}
    assert described.keys() - {"hi"} == tags.keys()
    assert all(described[key] == f"{tag}»See a character's sheet." for key, tag in tags.items())
    kind = next(each for each in put["page"]["options"] if each["name"] == "kind")["choices"][0]
    assert (kind["name"], kind["value"]) == ("scene", "scene")
    assert kind["name_localizations"]["de"] == "de»Scene"


def test_no_translation_is_too_long_or_too_broken_to_start_with(marked, monkeypatch):
    monkeypatch.setenv("ODD_LANGUAGES", "1")
    marked.gm.locale = marked.ada.locale = ENDLESS
    begin(marked)
    shoes = next(each for each in marked.discord.commands if each["name"] == "shoes")
    assert 7_800 < limits.command_size(shoes) <= 8_000
    assert all(ENDLESS in each["description_localizations"] for each in shoes["options"])
    assert not any(BROKEN in each["description_localizations"] for each in shoes["options"])
    gm, ada = marked.gm, marked.ada
    ada.slash("ping", on=True)
    marked.discord.denied[CHANNEL] = VIEW
    gm.slash("shoes call", vs=1)
    ada.choose(ada.press(marked.shown("The GM calls"), "Grub"), "baker")
    marked.discord.denied.clear()
    assert len(boxes(gm.slash("page"))) == 3
    ada.slash("sheet")
    gm.slash("note", text="Hidden", private=True)
    with allsixes.open_campaign("Heist") as campaign:
        for _ in range(5):
            campaign.send("note", text="Gone")
            campaign.send("undo")
        marked.everything(campaign)


def test_the_real_catalogs_are_used(guild):
    guild.gm.locale, guild.ada.locale = "pt-BR", "de"
    guild.start()
    guild.gm.slash("campaign start", name="Heist", game="Roll for Shoes")
    with speaking(language_of("de")):
        assert guild.ada.says("waiting").strip() == str(msg("Nothing is waiting."))
    assert "52,0" in guild.ada.says("shoes odds", pool=3, vs=2)
