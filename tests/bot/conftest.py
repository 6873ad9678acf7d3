import pytest

import allsixes
from tests.bot.guild import Guild


@pytest.fixture
def guild(migrated):
    guild = Guild()
    yield guild
    guild.close()


@pytest.fixture
def heist(guild):
    """Roll for Shoes in the channel, with Ada's Grub and Sam's Nettle; and the same from Python."""
    guild.start("--public-url", "https://dice.example")
    guild.gm.slash("campaign start", name="Heist", game="Roll for Shoes")
    guild.ada.slash("shoes create", adjective="clumsy", profession="baker", name="Grub")
    guild.sam.slash("shoes create", adjective="greedy", profession="thief", name="Nettle")
    with allsixes.open_campaign("Heist") as campaign:
        yield campaign
