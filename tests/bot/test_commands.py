"""The slash commands that are derived from command classes, and the few that differ."""

import allsixes
from allsixes.campaign.registry import all_commands
from tests.bot import limits


def test_every_command_has_its_slash_command_within_discords_limits(guild):
    guild.start()
    put = guild.discord.commands
    assert [fault for each in put for fault in limits.command_faults(each)] == []
    leaves = {each["name"]: each for each in put}
    leaves |= {f"{g['name']}.{e['name']}": e for g in put for e in g["options"] if e["type"] == 1}
    moved = {"rules": "campaign.rule", "real_dice": "campaign.real-dice"}
    for kind, command in all_commands().items():
        leaf = leaves.get(moved.get(kind, kind.replace("_", "-")))
        assert bool(leaf) == command.in_discord, kind
        assert not leaf or leaf["description"].startswith("GM: ") != command.for_players, kind
    roll = leaves["shoes.roll"]["options"]
    for_gm = [each["description"].startswith("GM: ") for each in roll]
    assert roll[0]["name"] == "trait"
    assert for_gm == sorted(for_gm)
    assert "real_dice" not in [each["name"] for each in leaves["shoes.ask"]["options"]]


def test_lists_are_typed_with_commas_and_a_name_may_still_hold_one(guild, heist):
    gm, ada = guild.gm, guild.ada
    for name in ("Flour, sifted", "Eggs", "Milk"):
        gm.slash("shoes dices", character="Grub", name=name, level=1)
    for typed in ("Flour, sifted", "Flour, sifted 1", "flour, si"):
        assert "Flour, sifted" in ada.says("shoes roll", trait="baker", with_dices=typed)
    both = ada.says("shoes roll", trait="baker", with_dices="Eggs, Milk")
    assert "Eggs" in both
    assert "Milk" in both

    gm.slash("rename", character="Nettle", name="Nettle, the Elder")
    assert "Nettle, the Elder" in guild.sam.says("sheet", character="Nettle, the")
    (who,) = gm.suggestions("shoes call", "who", who="Grub, Ne").values()
    gm.slash("shoes call", vs=1, who=who)
    called = [each["character"] for each in heist.waiting() if each["command"] == "shoes.answer"]
    assert called == ["Grub", "Nettle, the Elder"]


def test_a_refusal_calls_a_field_by_its_option(guild, heist):
    assert '"value" can be at most' in guild.gm.says("counter", name="gold", value=10**10)
    assert '"entry" must be at least 1' in guild.gm.says("cogs call-off", entry=0)


def test_a_new_name_keeps_its_own_spelling(guild, heist):
    guild.gm.slash("counter", name="gOLD", character="Nettle", value=1, hidden=True)
    guild.gm.slash("counter", name="Gold", character="Grub", value=1)
    assert heist.sheet("Grub")["counters"][0]["name"] == "Gold"
    assert list(guild.gm.suggestions("counter", "name", character="Grub")) == ["Gold"]
    assert guild.ada.suggestions("counter", "name", character="Nettle") == {}


def test_xp_is_taken_with_a_minus(guild, heist):
    for add in (3, -2):
        guild.gm.slash("shoes xp", character="Grub", add=add)
    assert heist.sheet("Grub")["xp"] == 1
    assert "__XP__ 1" in guild.ada.says("sheet")


def test_the_wild_die_is_a_number_and_a_contest_takes_names(guild):
    guild.start()
    gm = guild.gm
    gm.slash("campaign start", name="Cliffs", game="COGS")
    for name in ("Wren", "Moss", "Ash"):
        gm.slash("cogs create", name=name)
    told = gm.says("cogs roll", character="Wren", advantage=True, dice="3 4", wild=5)
    assert "`5`✓ (wild)" in told
    gm.slash("cogs contest", who="wren, Ash")
    with allsixes.open_campaign("Cliffs") as cliffs:
        assert [each["character"] for each in cliffs.waiting()] == ["Wren", "Ash"]
