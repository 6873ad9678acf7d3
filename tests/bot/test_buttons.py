"""A roll keeps its id from stage to stage, and its buttons must follow the stage."""

from zlib import crc32

import allsixes
from tests.bot.guild import PRESS, controls, words


def labels(message):
    return [button["label"] for button in controls(message)]


def test_a_button_from_a_stage_that_was_undone_explains_itself(guild, heist):
    heist.send("shoes.ask", character="Grub", trait="baker", hold=True)
    heist.send("shoes.oppose", character="Grub", vs=1)
    held = guild.shown("roll is held")
    heist.send("undo")
    assert "undone" in words(guild.ada.press(held, "fumbles").answer)


def test_the_gm_has_one_button_for_a_held_duel_and_it_outlasts_one_side_standing(guild, heist):
    for name in ("Grub", "Nettle"):
        heist.send("shoes.look", character=name, always=True)
    heist.send(
        "shoes.roll", character="Grub", trait="baker", against="Nettle", against_trait="thief"
    )
    held = guild.shown("roll is held")
    assert labels(held).count("GM: resolve") == 1
    guild.ada.press(held, "Grub stands")
    assert "for the GM" in words(guild.sam.press(held, "GM: resolve").answer)
    guild.gm.press(held, "GM: resolve")
    assert heist.log(1)[0]["state"] == "done"


def test_a_challenge_to_a_hidden_npc_gives_only_the_gm_a_button(guild, heist):
    heist.send("shoes.create", name="Shade", adjective="dim", profession="spy", hidden=True)
    heist.send("shoes.roll", character="Grub", trait="baker", against="Shade")
    assert labels(guild.shown("challenges someone unseen")) == []
    assert labels(guild.gm.slash("waiting").answer) == ["Throw for Shade"]


def test_changing_seats_keeps_a_wish_to_be_pinged(guild, heist):
    guild.ada.slash("ping", on=True)
    guild.ada.slash("seat", link=guild.sam.says("link").split()[-1])
    guild.gm.slash("shoes call", vs=1, who="Nettle")
    assert guild.shown("The GM calls")["content"] == f"Your move, <@{guild.ada.id}>"


def options(asked):
    return [each["label"] for each in controls(asked.answer)[0]["options"]]


def pick(member, asked, custom_id, *values):
    data = {"custom_id": custom_id, "component_type": 3, "values": list(values)}
    return member.finish(member.begin(PRESS, data, message=asked.answer))


def test_a_menu_has_the_highest_traits_first_with_their_chances(guild, heist):
    heist.send("shoes.trait", character="Grub", name="juggling", level=5)
    heist.send("shoes.call", characters=["Grub"], vs=2)
    offered = options(guild.ada.press(guild.shown("The GM calls"), "Throw for Grub"))
    assert offered[1] == "clumsy 3 · 52.0% to succeed"
    assert [label.split()[0] for label in offered] == ["juggling", "clumsy", "baker", "do"]


def test_a_long_name_leaves_room_for_what_a_button_does(guild, heist):
    heist.send("rename", character="Grub", name="G" * 80)
    heist.send("shoes.roll", character="G", trait="baker", vs=1, hold=True)
    stands, fumbles, _ = labels(guild.shown("roll is held"))
    assert stands.endswith(" stands")
    assert fumbles.endswith(" fumbles…")


def test_the_shoes_menus_that_the_first_release_posted_still_work(guild, heist):
    grub = heist.sheet("Grub")["id"]
    heist.send("shoes.xp", character="Grub", add=1)
    heist.send("shoes.look", character="Grub", always=True)
    call = heist.send("shoes.call", characters=["Grub"], vs=1)["entry"]
    asked = guild.ada.press(guild.shown("The GM calls"), "Throw for Grub")
    campaign, _, rest = controls(asked.answer)[0]["custom_id"].partition(":")
    assert rest == f"shoes.answer:{call}:{grub}:0"
    pick(guild.ada, asked, f"{campaign}:{rest}", "#1")
    assert heist.log(1)[0]["trait"] == "clumsy"

    heist.send("undo")
    held = heist.send("shoes.answer", character="Grub", trait="baker", dice="2 5 3")["entry"]
    asked = guild.ada.press(guild.ada.slash("waiting").answer, "fumbles")
    assert options(asked)[0] == "Die 2, showing 5"
    pick(guild.ada, asked, f"{campaign}:shoes.fumble:{held}:{grub}:0", "2")
    assert heist.sheet("Grub")["xp"] == 0


def test_the_cogs_menus_that_the_first_release_posted_still_work(guild):
    guild.start()
    gm, ada = guild.gm, guild.ada
    gm.slash("campaign start", name="Cliffs", game="COGS")
    ada.slash("cogs create", name="Wren", attributes="wits 1", expertise="locks")
    wits, locks, gone = (str(crc32(name) + 2) for name in (b"wits", b"locks", b"rope"))
    for choice, called in ((wits, {}), (1, {"attribute": "wits"})):
        gm.slash("cogs call", dr=7, **called)
        asked = ada.press(ada.slash("waiting").answer, "Throw for Wren")
        start = controls(asked.answer)[0]["custom_id"].rpartition(":")[0]
        if not called:
            asked = pick(ada, asked, f"{start}:0", wits)
            assert controls(asked.answer)[0]["custom_id"] == f"{start}:{wits}"
        assert options(asked)[0] == "None"
        assert options(asked)[1].startswith("locks, expert · ")
        assert "sheet has changed" in words(pick(ada, asked, f"{start}:{choice}", gone).answer)
        pick(ada, asked, f"{start}:{choice}", locks)
        with allsixes.open_campaign("Cliffs") as cliffs:
            assert (cliffs.log(1)[0]["bonus"], cliffs.log(1)[0]["training"]) == (1, "expert")
