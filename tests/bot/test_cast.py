"""NPCs, counters and requests for advantage, by slash command and by button."""

import pytest

import allsixes
from tests.bot.guild import controls


def test_the_gm_makes_copies_and_stages_npcs(guild, heist):
    assert "bite 3" in guild.gm.says("shoes npc", line="Dog: bite 3")
    assert "Dog 2 joins" in guild.gm.says("copy", character="Dog")
    assert "goes off stage" in guild.gm.says("stage", character="Dog 2", off=True)
    assert "off stage" in guild.ada.says("sheet", character="Dog 2")
    assert "Only the GM" in guild.ada.says("copy", character="Dog")
    assert guild.gm.slash("shoes npc", line="Lurker", hidden=True).answer["flags"] & 64


def test_an_npc_opposes_and_a_dices_hinders(guild, heist):
    guild.gm.slash("shoes npc", line="Dog: bite 3, sniff 2")
    guild.gm.slash("shoes dices", character="Grub", name="Sprain", level=1, hinders=True)
    assert "Dog" in guild.gm.says("shoes standing", against="Dog", against_trait="sniff")
    assert "sniff 2" in guild.ada.says("shoes roll", trait="baker")
    hindered = guild.ada.says("shoes roll", trait="baker", with_dices="Sprain")
    assert "Sprain 1, against Grub" in hindered
    assert "bite 3" in guild.gm.says("shoes call", against="Dog")


def test_a_player_changes_their_own_counter(guild, heist):
    guild.gm.slash("counter", name="hp", character="Grub", value=5, max=6, players=True)
    guild.gm.slash("counter", name="doom", value=1, hidden=True, players=True)
    assert list(guild.ada.suggestions("counter", "name").values()) == ["hp"]
    assert guild.sam.suggestions("counter", "name") == {}
    assert "Grub's hp: 4/6 (-1)" in guild.ada.says("counter", name="hp", take=1)
    assert "Only Grub's player" in guild.sam.says("counter", name="hp", character="Grub", take=1)


@pytest.mark.parametrize(("answer", "edge"), [("Yes", "advantage"), ("No", "none")])
def test_the_gms_button_grants_or_denies_advantage(guild, answer, edge):
    guild.start()
    guild.gm.slash("campaign start", name="Cliffs", game="COGS")
    guild.ada.slash("cogs create", name="Wren", attributes="agility 1")
    assert "changed it from +1" in guild.ada.says("cogs attribute", name="agility", value=2)
    assert "locks (expert)" in guild.gm.says("cogs npc", line="Guard: might +2, locks expert")
    guild.ada.slash("cogs ask", attribute="agility", advantage=True)
    menu = guild.gm.press(guild.shown("asks to roll agility, with advantage"), "set the DR")
    assert [option["label"] for option in controls(menu.answer)[0]["options"]] == ["Yes", "No"]
    guild.gm.submit(guild.gm.choose(menu, answer), "8")
    with allsixes.open_campaign("Cliffs") as campaign:
        rolled = campaign.log(1)[0]
    assert (rolled["state"], rolled["dr"], rolled["edge"]) == ("done", 8, edge)
