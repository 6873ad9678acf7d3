"""Games from other packages: one that is plain, one that asks a lot, and some that can't work."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bot.guild import SUBMIT, THREAD, controls, words
from tests.installation import declared

TEETER = Path(__file__).parents[2] / "examples/teeter/teeter.py"
ODD = """
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import create_model

from allsixes import kit


def game(name, count=1, fields=0, **more):
    about = kit.Input("x" * 200)
    options = {f"f{n}": (Annotated[int, about], 0) for n in range(fields)}
    commands = [create_model("Do", __base__=kit.GameCommand, **options) for _ in range(count)]
    for n, command in enumerate(commands):
        command.kind = f"{name}.do_{n}"
    parts = {"commands": commands, "events": [], "evolve": lambda state, event: state, **more}
    return kit.Game(name=name, title=name, empty=(), **parts)


@dataclass(frozen=True)
class Ordered(kit.CharacterEvent):
    stored_as = "inn.ordered"
    order: str


class Enter(kit.GameCommand):
    kind = "inn.enter"
    for_players = True
    name: kit.NewName

    def decide(self, state, ctx):
        yield from ctx.admit(kit.Member(ctx.number, self.name))


class Order(kit.GameCommand):
    kind = "inn.order_up"
    for_players = True
    guest: kit.Actor
    drink: Literal["ale", "tea"]
    mugs: Annotated[int, kit.Input(option="count")] = 1
    toast: str = ""

    def decide(self, state, ctx):
        member = ctx.own(self.guest)
        yield Ordered(member.audience, member.who, f"{self.mugs} {self.drink} {self.toast}")


class Toast(Order):
    kind = "inn.toast"
    in_discord = False


def pending(state, cast):
    actions = (
        kit.Action(Order.kind, "Order", ("drink", "mugs")),
        kit.Action(Toast.kind, "Toast", ("toast", "drink")),
    )
    return [kit.Pending(Order.kind, each.id, each.id, "Thirsty.", actions) for each in cast.active]


inn = game(
    "inn",
    commands=[Enter, Order, Toast],
    events=[Ordered],
    create=Enter,
    pending=pending,
    card=lambda event: kit.Card(f"Served {event.order}"),
)
sheet = game("sheet")
crowded = game("crowded", count=26)
wide = game("wide", fields=26)
wordy = game("wordy", count=5, fields=20)
"""
UNFIT = ["sheet", "crowded", "wide", "wordy"]
PARTS = {
    "cracked": "1 / 0",
    "warped": "from allsixes.bot.slash import *\nPART = Part([Slash('warped No', 'No', print)])",
}


@pytest.fixture
def site(tmp_path, monkeypatch):
    site = tmp_path / "site"
    site.mkdir()
    shutil.copy(TEETER, site)
    (site / "odd.py").write_text(ODD)
    points = {"teeter": "teeter:TEETER", **{name: f"odd:{name}" for name in ("inn", *UNFIT)}}
    for name, part in PARTS.items():
        (site / name).mkdir()
        (site / name / "__init__.py").write_text(f"import odd\nGAME = odd.game({name!r})")
        (site / name / "discord.py").write_text(part)
        points[name] = f"{name}:GAME"
    declared(site, **points)
    monkeypatch.setenv("PYTHONPATH", str(site))
    return site


def start(guild):
    """In a fresh process, since each looks for games only once."""
    guild.bot = subprocess.Popen(**guild.command("--json"), stdout=subprocess.PIPE)
    assert b"invitation" in guild.bot.stdout.readline()


def test_a_game_with_no_code_for_discord_is_played_there(guild, site):
    start(guild)
    gm, ada = guild.gm, guild.ada
    assert "55.6%" in ada.says("teeter odds")
    opened = gm.says("campaign start", name="Café", game="Teeter")
    assert "Join with /teeter create, then /teeter roll." in opened
    assert "Use /teeter create, or /claim." in ada.says("teeter roll")
    ada.slash("teeter create", name="Pip")
    assert '"dare" can be at most 6' in ada.says("teeter roll", dare=7)
    gm.slash("campaign real-dice", allowed=True)
    ada.slash("teeter roll", dice="1 5")
    guild.shown("Pip succeeds")
    assert "Wobbles 1" in ada.says("sheet")
    gm.slash("undo")
    assert "Wobbles 0" in ada.says("sheet")
    ada.slash("teeter roll", dare=3, dice="1 1 1")
    toppled = guild.shown("Pip has toppled")
    assert "for Pip's player" in words(guild.sam.press(toppled, "Get Pip up").answer)
    ada.press(toppled, "Get Pip up")
    assert "Wobbles 0" in ada.says("sheet")
    assert "already been answered" in words(ada.press(toppled, "Get Pip up").answer)


def test_an_action_asks_by_menu_and_by_modal(guild, site):
    start(guild)
    ada = guild.ada
    assert guild.gm.says("campaign start", name="Inn", game="inn").endswith("with /inn enter.")
    ada.slash("inn enter", name="Pip")
    assert "Served 2 ale" in ada.says("inn order-up", drink="ale", count=2)
    waiting = ada.slash("waiting").answer
    menu = ada.press(waiting, "Order")
    assert [each["label"] for each in controls(menu.answer)[0]["options"]] == ["ale", "tea"]
    assert "Served 3 tea" in words(ada.submit(ada.choose(menu, "tea"), "3").answer)

    modal = ada.press(waiting, "Toast").answer
    boxes = [
        {"type": 18, "component": {**label["component"], "value": text}}
        for label, text in zip(modal["components"], ("Cheers", "ale"), strict=True)
    ]
    sent = ada.begin(SUBMIT, {"custom_id": modal["custom_id"], "components": boxes})
    assert "Served 1 ale Cheers" in words(ada.finish(sent).answer)


def test_a_game_that_discord_would_refuse_stops_no_other(guild, site, capfd):
    start(guild)
    groups = {each["name"]: each["options"] for each in guild.discord.commands}
    assert not {"crowded", "wide", "wordy"} & set(groups)
    assert [each["name"] for each in groups["sheet"]] == ["character"]
    assert [each["name"] for name in PARTS for each in groups[name]] == ["do-0", "do-0"]
    first = next(each for each in groups["campaign"] if each["name"] == "start")
    offered = [each["name"] for each in first["options"][1]["choices"]]
    assert offered[3:] == ["cracked", "inn", "Teeter", "warped"]
    logged = capfd.readouterr().err
    assert all(f"{name} is left out of Discord" in logged for name in UNFIT)
    assert all(f"{name} is played without its" in logged for name in PARTS)


def test_a_channel_whose_game_is_gone_says_so_and_can_be_unbound(guild, site):
    start(guild)
    guild.gm.slash("campaign start", name="Café", game="Teeter")
    guild.kill()
    subprocess.run([sys.executable, "-m", "allsixes", "note", "-c", "Café", "Unposted"], check=True)
    shutil.rmtree(site)
    start(guild)
    for line, options in (("sheet", {}), ("roll", {"expression": "d6"})):
        refusal = guild.ada.says(line, **options)
        assert "Café can't be opened" in refusal
        assert '"teeter" isn\'t installed' in refusal
    assert guild.ada.suggestions("sheet", "character") == {}
    guild.sam.within(THREAD).slash("campaign start", name="Cliffs", game="COGS")
    guild.sam.within(THREAD).slash("note", text="All is well")
    guild.shown("All is well", THREAD)
    assert "Only the GM" in guild.ada.says("campaign unbind")
    assert "Café is no longer played here" in guild.gm.says("campaign unbind")
    assert "Next is played here" in guild.gm.says("campaign start", name="Next", game="COGS")
