"""What is for some seats only never reaches the channel, and a pause names nobody."""

import json

import pytest

from tests.bot import mishaps
from tests.bot.guild import CHANNEL, THREAD, Member, boxes, words
from tests.bot.server import EPHEMERAL, SEND


def test_a_whisper_goes_to_its_seats_and_the_gm_by_direct_message(guild, heist):
    gm, ada, sam = guild.gm, guild.ada, guild.sam
    ada.slash("ping", on=True)
    assert list(gm.suggestions("whisper", "to")) == ["Ada (Grub)", "Sam (Nettle)"]
    assert gm.slash("whisper", text="canary one", to="Grub").private
    assert f"From Heist, in <#{CHANNEL}>" in ada.is_sent("canary one")["content"]
    assert sam.slash("whisper", text="canary two").private
    gm.is_sent("canary two")
    heist.send("whisper", text="canary three", seats=["Ada"])
    ada.is_sent("canary three")
    gm.slash("whisper", text="canary four", to="Ada, Sam")
    sam.is_sent("canary four")
    ada.is_sent("canary four")

    assert [len(guild.discord.direct[each.id]) for each in (gm, ada, sam)] == [1, 3, 1]
    hers = ada.reads("whispers", "canary four")
    assert [word in hers for word in ("one", "two", "three")] == [True, False, True]
    assert "canary one" not in sam.says("whispers") + sam.says("search", words="canary")
    assert "no entry" in sam.says("read", entry=heist.log()[-2]["entry"])
    assert "Nothing has been" in Member(guild.discord, "Lurker").says("whispers")
    public = guild.everything(heist)
    assert [word for word in ("canary", "whisper", "<@") if word in public] == []


def test_a_players_label_is_one_seat_though_it_has_commas(guild, heist):
    guild.ada.slash("surprise", name="Zed")
    (label,) = guild.gm.suggestions("whisper", "to", to="Zed")
    assert label == "Ada (Grub, Zed)"
    assert "whispers to Ada:" in guild.gm.says("whisper", text="Psst", to=label)


def test_earlier_whispers_are_a_page_away(guild, heist):
    numbers = [heist.send("whisper", text=f"w{n}.", seats=["Ada"])["entry"] for n in range(12)]
    newest = guild.ada.reads("whispers", "w11.")
    assert f"set before to {numbers[2]}" in newest
    assert "w1." not in newest
    assert "w1." in guild.ada.says("whispers", before=numbers[2])


def test_closed_direct_messages_are_mentioned_with_the_next_command(guild, heist):
    guild.discord.closed.add(guild.ada.id)
    heist.send("whisper", text="canary", seats=["Ada", "Sam"])
    guild.sam.is_sent("canary")
    guild.discord.until(lambda: guild.discord.refusals)
    assert "canary" not in guild.everything(heist)
    rolled = guild.ada.slash("roll", expression="d6")
    (hint,) = guild.discord.until(lambda: rolled.follow_ups)
    assert hint["flags"] & EPHEMERAL
    assert "/whispers" in words(hint)
    assert "canary" in guild.ada.says("whispers")


def test_a_direct_message_that_hangs_holds_up_no_channel(guild, heist):
    guild.discord.mishaps["/users/@me/channels"] = hanging = [mishaps.silence]
    heist.send("whisper", text="canary", seats=["Ada"])
    assert "canary" not in guild.everything(heist)
    guild.discord.until(lambda: not hanging)
    assert "canary" not in guild.everything(heist)


def test_a_second_channel_or_a_stuck_one_sends_each_whisper_once(guild, heist):
    link = words(guild.gm.slash("link").answer).rpartition("/")[2]
    guild.gm.within(THREAD).slash("campaign bind", link=link)
    guild.discord.denied[CHANNEL] = SEND
    heist.send("narrate", text="Stuck")
    for text in ("canary one", "canary two"):
        guild.gm.slash("whisper", text=text, to="Ada")
        guild.ada.is_sent(text)
    guild.ada.slash("roll", expression="d6")
    guild.shown("Stuck")
    assert len(guild.discord.direct[guild.ada.id]) == 2
    assert "canary" not in json.dumps(guild.discord.public)


@pytest.mark.parametrize("denied", [0, SEND])
def test_private_pages_and_an_unshown_tables_title_stay_out_of_the_channel(guild, heist, denied):
    gm, ada, sam = guild.gm, guild.ada, guild.sam
    guild.discord.denied[CHANNEL] = denied
    gm.slash("page", title="canary letter", text="canary ink", kind="handout")
    gm.slash("page", title="canary gm", text="Boom", kind="table")
    ada.slash("page", title="canary ada", text="Fizz", kind="table")
    assert gm.slash("show", page="canary letter", to="Ada").private
    ada.is_sent("canary ink")
    assert "canary ink" in ada.says("whispers")
    assert list(ada.suggestions("pages", "page")) == [
        "canary letter (Handout)",
        "canary ada (Table)",
    ]
    assert list(ada.suggestions("draw", "page")) == ["canary ada (Table)"]
    for line in ("pages", "page", "show", "draw", "put-away", "picture"):
        assert sam.suggestions(line, "page") == {}
    assert "no page called" in sam.says("pages", page="canary letter")
    assert "Nothing matches" in sam.says("search", words="ink")
    assert "`/pages` canary letter: canary **ink**" in ada.says("search", words="ink")
    assert "**canary letter** · Handout · only for Ada" in gm.says("pages")

    assert gm.slash("draw", page="canary gm").private
    assert ada.slash("draw", page="canary ada").private
    gm.slash("page", title="Weather", text="Hail", kind="table", gm_notes="canary")
    gm.slash("show", page="Weather")
    # Nothing secret changes, but the options still hold it.
    gm.slash("page", page="Weather", text="Sleet", gm_notes="canary")
    sam.slash("draw", page="Weather")
    for drawn in ("Boom", "Fizz", "Sam draws from Weather"):
        guild.shown(drawn)
    assert "canary" not in json.dumps([guild.messages(), sam.seen[-1]])


def test_a_sheet_has_its_secret_for_its_player_and_its_notes_for_the_gm(guild, heist):
    gm, ada = guild.gm, guild.ada
    assert ada.slash("describe", details="Floury", secret="canary heir").private
    gm.is_sent("Grub's secret changes")
    assert gm.slash("describe", character="Grub", gm_notes="canary doomed").private
    assert "Only the GM" in ada.says("describe", gm_notes="mine")
    known = ("Floury", "canary heir", "canary doomed")
    for member, count in ((gm, 3), (ada, 2), (guild.sam, 1)):
        sheet = member.says("sheet", character="Grub")
        assert [each for each in known if each in sheet] == list(known[:count])

    form = ada.slash("describe")
    assert [box["value"] for box in boxes(form).values()] == ["Floury", "canary heir"]
    ada.submit(form, {"Secret": ""})
    sheet = heist.sheet("Grub")
    assert (sheet["details"], sheet["secret"], sheet["gm_notes"]) == ("Floury", "", "canary doomed")
    assert "canary" not in guild.everything(heist)
    heist.send("describe", character="Grub", secret="*a* " * 4_999 + "END")
    assert ada.reads("sheet", "END").count("*a*") == 4_999


def test_a_pause_is_posted_by_the_bot_and_seats_nobody(guild, heist):
    asked = Member(guild.discord, "Shy").slash("pause")
    assert asked.private
    assert "under" not in guild.shown("Someone has paused")
    assert (heist.log()[-1]["by"], heist.story()["paused"]) == ("", True)
    assert "Shy" not in guild.everything(heist) + json.dumps(heist.log())
    assert "Only the GM" in guild.ada.says("resume")
    assert "Play goes on" in guild.gm.says("resume")

    # A roll straight after it would otherwise be answered with both.
    guild.ada.slash("pause")
    guild.ada.slash("roll", expression="d77")
    guild.shown("d77")
    assert ["under" in m for m in guild.messages() if "has paused" in words(m)] == [False, False]


def test_where_the_bot_may_not_post_no_command_carries_a_pause(guild, heist):
    guild.shown("Nettle joins")
    guild.discord.denied[CHANNEL] = SEND
    before = len(guild.messages())
    assert "needs: Send Messages" in guild.ada.says("pause")
    assert len(guild.messages()) == before
    for member, dice in ((guild.ada, "d77"), (guild.sam, "d88")):
        assert "The table is paused." in member.says("roll", expression=dice)
        guild.shown(dice)
    assert "has paused" not in json.dumps(guild.messages())
    assert {each["under"]["data"]["name"] for each in guild.messages()[before:]} == {"roll"}
