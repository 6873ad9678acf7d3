"""Restarts, repeats, a slow database, and all the ways in which Discord says no."""

import json
import shlex
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import allsixes
from tests.bot import limits
from tests.bot.guild import CHANNEL, COMMAND, THREAD, words
from tests.bot.server import DEFERRED


def rolls(campaign):
    return [
        entry
        for entry in campaign.log()
        if entry["command"].startswith(("shoes.roll", "shoes.answer"))
    ]


def test_a_button_and_a_modal_outlast_a_restart_and_the_channel_catches_up(guild, heist):
    heist.send("shoes.roll", character="Nettle", trait="thief", vs=0, dice="6 6 6 1 1 1")
    modal = guild.sam.press(guild.shown("Nettle may name"), "new trait")
    guild.gm.slash("shoes call", vs=1, who="Grub", trait="baker")
    call = guild.shown("The GM calls")
    guild.ada.slash("waiting")
    guild.kill()
    for n in range(25):
        heist.send("narrate", text=f"Meanwhile {n}.")
    before = len(guild.messages())
    guild.start()
    guild.shown("Meanwhile 24.")
    assert len(guild.messages()) - before <= 4
    guild.ada.press(call, "Throw for Grub")
    guild.sam.submit(modal, "Lurking")
    guild.shown("Nettle learns Lurking")
    assert guild.entries() == [entry["entry"] for entry in heist.log()][2:]


def test_a_repeated_interaction_rolls_once_even_across_a_resume(guild, heist):
    rolled = guild.ada.slash("shoes roll", trait="baker")
    guild.discord.drop_connection()
    guild.discord.until(lambda: guild.discord.logins == 2)
    guild.discord.interact(rolled.payload)
    guild.discord.until(lambda: guild.discord.refusals)
    guild.gm.slash("note", text="Done")
    guild.shown("Done")
    assert len(rolls(heist)) == 1
    assert guild.entries() == sorted(set(guild.entries()))


def test_a_locked_database_is_answered_in_time_and_loses_nothing(guild, heist, db):
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        asked = guild.ada.begin(
            COMMAND, guild.ada._command("shoes roll", {"trait": "baker", "say": "Slow"})
        )
        guild.discord.until(lambda: asked.kind == DEFERRED)
        guild.sam.suggestions("shoes roll", "trait")
    assert "Slow" in words(guild.ada.finish(asked).answer)
    guild.shown("Slow")
    assert len(rolls(heist)) == 1


@pytest.mark.parametrize(
    "trouble",
    [
        (403, {"message": "Missing Permissions", "code": 50013}),
        (429, {"message": "You are being rate limited.", "retry_after": 0.5, "global": False}),
    ],
    ids=["permission", "rate"],
)
def test_a_channel_in_trouble_loses_no_roll_and_stops_no_other(guild, heist, trouble):
    guild.gm.within(THREAD).slash("campaign start", name="Cliffs", game="COGS")
    guild.shown("Nettle joins")
    guild.discord.troubles[CHANNEL] = trouble
    heist.send("shoes.roll", character="Grub", trait="baker", say="From afar")
    guild.discord.until(lambda: guild.discord.refusals)
    assert "From here" in guild.ada.says("shoes roll", trait="baker", say="From here")
    with allsixes.open_campaign("Cliffs") as other:
        other.send("narrate", text="All is well")
    guild.shown("All is well", THREAD)
    del guild.discord.troubles[CHANNEL]
    guild.shown("From here")
    assert guild.entries() == [entry["entry"] for entry in heist.log()][2:]


def test_a_deleted_channel_is_let_go_and_its_campaign_kept(guild, heist, db):
    guild.discord.troubles[CHANNEL] = 404, {"message": "Unknown Channel", "code": 10003}
    heist.send("shoes.roll", character="Grub", trait="baker")
    guild.discord.until(lambda: guild.discord.refusals)
    link = subprocess.run(
        [sys.executable, "-m", "allsixes", "link", "--json"], capture_output=True, check=True
    )
    guild.gm.within(THREAD).slash("campaign bind", link=json.loads(link.stdout)["code"])
    guild.ada.within(THREAD).slash("shoes roll", trait="baker", say="Moved")
    guild.shown("Moved", THREAD)
    assert len(rolls(heist)) == 2
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("SELECT id FROM channels").fetchall() == [(THREAD,)]


def test_a_button_of_an_unbound_campaign_explains_itself(guild, heist):
    guild.gm.slash("shoes call", vs=1)
    call = guild.shown("The GM calls")
    guild.gm.slash("campaign unbind")
    guild.gm.slash("campaign start", name="Next", game="Roll for Shoes")
    assert "no longer in this channel" in words(guild.gm.press(call, "Grub").answer)


@pytest.mark.parametrize(
    ("token", "advice"), [("", "Put the bot's token"), ("wrong", "refused the token")]
)
def test_with_no_token_or_a_wrong_one_it_says_what_to_do(guild, token, advice):
    done = subprocess.run(**guild.command(token=token), capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert advice in done.stderr
    assert "Traceback" not in done.stderr


def test_without_the_extra_it_says_how_to_install_it():
    without = (
        "import sys; sys.modules['discord'] = None; from allsixes.cli.main import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", without, "discord"], capture_output=True, text=True, check=False
    )
    assert done.returncode == 1
    advised = shlex.split(done.stderr.partition("Run: ")[2])
    assert advised == [sys.executable, "-m", "pip", "install", "allsixes[discord]"]


def test_it_prints_its_invitation_and_stops_with_the_table_on_ctrl_c(guild):
    printed = guild.start("--serve", "--port", "0")
    assert printed["invitation"].startswith("https://discord.com/oauth2/authorize?client_id=9")
    assert "/host/" in printed["host_link"]
    guild.bot.send_signal(signal.SIGINT)
    assert guild.bot.wait(30) == 0


def test_the_local_server_notices_broken_limits():
    button = {"custom_id": "same", "label": "x"}
    message = {
        "embeds": [{"description": "x" * 4_000}] * 2,
        "components": [{"components": [button] * 2}],
    }
    assert limits.message_faults(message) == [
        "A message has too much in its embeds",
        "A message repeats an id, or has a long one",
        "A message could ping anyone",
    ]
