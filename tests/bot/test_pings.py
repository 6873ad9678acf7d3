"""Nudges, and one ping for whatever starts to wait on a seat."""

import pytest

from allsixes.campaign.registry import read_command
from allsixes.service.library import Library
from allsixes.service.replay import RECENT
from tests.bot.guild import THREAD, boxes, controls, words


@pytest.fixture
def pinged(guild, heist):
    """Everyone opts in. It gives the names of those pinged since it was last called."""
    people = {each.id: each.name for each in (guild.gm, guild.ada, guild.sam)}
    for each in (guild.gm, guild.ada, guild.sam):
        each.slash("ping", on=True)
    read = 0

    def since():
        nonlocal read
        # Chat is no move of the GM's.
        heist.send("chat", text=(last := f"Caught up {next(guild.discord.ids)}"))
        guild.shown(last)
        new = guild.messages()[read:]
        read += len(new)
        return sorted(people[id_] for m in new for id_ in m["allowed_mentions"].get("users", ()))

    return since


@pytest.fixture
def as_player(db, heist):
    """Sends a command from a character's seat, as the browser would."""
    library = Library(db)
    table = library.table(library.find("Heist").id)

    def send(character, kind, /, **fields):
        view = table.view()
        table.send(read_command(kind, fields), view.campaign.cast.seats[view.find(character).id])

    yield send
    library.close()


def test_a_nudge_pings_and_its_button_writes_the_post_that_pings_the_gm(guild, heist, pinged):
    guild.sam.slash("ping", on=False)
    assert "Only the GM" in guild.ada.says("nudge")
    guild.gm.slash("nudge", say="The vault opens. @everyone")
    nudge = guild.shown("Over to you, Grub and Nettle")
    assert words(nudge).count("The vault opens.") == 1
    assert [each["label"] for each in controls(nudge)] == ["Post as Grub", "Post as Nettle"]
    assert pinged() == ["Ada"]

    assert "for Grub's player" in words(guild.sam.press(nudge, "Post as Grub").answer)
    form = guild.ada.press(nudge, "Post as Grub")
    assert [box["style"] for box in boxes(form).values()] == [2]
    guild.ada.submit(form, "I step in.\n\nCarefully.")
    assert guild.shown("Carefully.")["content"] == f"Your move, <@{guild.gm.id}>"
    guild.ada.slash("post", text="And look round.")
    assert pinged() == ["Gail"]
    assert "already been answered" in words(guild.ada.press(nudge, "Post as Grub").answer)
    assert "Over to you, Nettle" in guild.sam.says("waiting")


def test_a_post_is_kept_if_its_nudge_is_withdrawn_meanwhile(guild, heist):
    guild.gm.slash("nudge", who="Grub")
    form = guild.ada.press(guild.shown("Over to you"), "Post as Grub")
    guild.gm.slash("nudge", withdraw=True)
    guild.ada.submit(form, "I was nearly done.")
    assert heist.log(1)[0]["text"] == "Grub: I was nearly done."


def test_a_roll_pings_each_seat_that_it_passes_to(guild, heist, pinged):
    guild.ada.slash("shoes ask", trait="baker")
    assert pinged() == ["Gail"]
    heist.send("shoes.oppose", character="Grub", against="Nettle")
    assert pinged() == ["Sam"]


def test_a_held_roll_pings_once_and_never_whoever_held_it(guild, heist, pinged):
    heist.send("shoes.xp", character="Grub", add=2)
    heist.send("shoes.roll", character="Grub", trait="baker", vs=1, hold=True, dice=[2, 3, 4])
    assert pinged() == ["Ada"]
    heist.send("shoes.xp", character="Grub", add=1)
    assert pinged() == []
    heist.send("cancel", character="Grub")
    heist.send("shoes.standing", vs=1)
    guild.ada.slash("shoes roll", trait="baker", hold=True)
    assert pinged() == []


def test_being_given_a_character_who_is_waited_on_pings_with_the_reason(guild, heist, pinged):
    heist.send("shoes.create", name="Pip", adjective="shy", profession="page")
    heist.send("nudge", characters=["Pip"], say="Well?")
    assert pinged() == []
    heist.send("assign", character="Pip", seat="Sam")
    assert pinged() == ["Sam"]
    assert "Post as Pip" in str(controls(guild.shown('Over to you, Pip: "Well?"')))


def test_what_the_channel_cant_see_pings_nobody(guild, heist, pinged):
    heist.send("shoes.create", name="Shade", adjective="dim", profession="spy", hidden=True)
    heist.send("shoes.call", characters=["Shade"], vs=1)
    heist.send("nudge", characters=["Grub"])
    assert pinged() == ["Ada"]
    heist.send("shoes.roll", character="Grub", trait="baker", vs=1, secret=True, dice=[2, 2, 2])
    assert pinged() == []


@pytest.mark.parametrize("chatter", [0, RECENT])
def test_catching_up_pings_once_for_what_still_waits(guild, heist, pinged, as_player, chatter):
    heist.send("nudge")
    assert pinged() == ["Ada", "Sam"]
    guild.kill()
    heist.send("shoes.call", vs=1)
    heist.send("cancel", character="Nettle")
    as_player("Nettle", "post", text="I slip away.")
    as_player("Grub", "chat", text="Back tomorrow")
    for _ in range(chatter):
        as_player("Nettle", "chat", text="Anyone?")
    guild.start()
    guild.shown("Back tomorrow")
    assert pinged() == ["Ada", "Gail"]
    guild.kill()
    guild.start()
    assert pinged() == []


def test_binding_a_second_channel_leaves_the_gms_pings_on(guild, heist):
    gm = guild.gm
    gm.slash("ping", on=True)
    gm.within(THREAD).slash("campaign bind", link=gm.says("link").split()[-1])
    guild.ada.slash("shoes ask", trait="baker")
    assert guild.shown("asks to roll", THREAD)["content"] == f"Your move, <@{gm.id}>"
