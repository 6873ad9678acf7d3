"""The built wheel and the example game, installed outside the checkout, and played everywhere.

A third game that fails on import is installed beside them all the while.
"""

import json
import os
import re
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.bot import launching
from tests.bot.guild import Guild, words
from tests.bot.server import TOKEN
from tests.browser.conftest import DESKTOP, Evening
from tests.installation import ROOT, copy_of_source, declared, install, run, wheel

SCRIPT = """
import allsixes, json, teeter
with allsixes.open_campaign("Banquet") as campaign:
    odds = campaign.odds("teeter.roll", character="Odile", dare=3)
    rolled = campaign.send("teeter.roll", character="Odile", dare=2, dice=[1, 6])
    wobbles = [campaign.sheet("Odile")["wobbles"]]
    campaign.send("undo")
    wobbles.append(campaign.sheet("Odile")["wobbles"])
print(json.dumps([odds[0]["success"], rolled["text"], wobbles, allsixes.__file__, teeter.__file__]))
"""
# Follows every link, and sends every form with each of its buttons. Gives those that lead nowhere.
PRESS_EVERYTHING = """async () => {
  const seen = new Set([location.href]), posts = new Map(), dead = [];
  for (const address of seen) {
    const answer = await fetch(address);
    if (!answer.ok) dead.push(`${answer.status} ${address}`);
    if (!answer.headers.get("content-type").includes("html")) continue;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const whole = (place) => new URL(place.split("#")[0], address).href;
    for (const link of page.querySelectorAll("a[href]")) {
      const to = whole(link.getAttribute("href"));
      if (to.startsWith(location.href) || to.includes("game=teeter")) seen.add(to);
    }
    for (const button of page.querySelectorAll("form[action] button:not([type=button])")) {
      const form = button.form, fields = new URLSearchParams(new FormData(form, button));
      const to = whole(button.getAttribute("formaction") ?? form.getAttribute("action"));
      if (form.method === "get") seen.add(`${to}?${fields}`);
      else if (to.includes("/do/")) posts.set(`${to} ${fields}`, [to, fields]);
    }
  }
  // These use up what they and the others are about, so only one of each kind has to work.
  const worked = new Set(), refused = [];
  const drastic = ["claim", "assign", "undo", "retire", "seat.remove"];
  const last = ([to]) => drastic.findIndex((each) => to.includes(each));
  const headers = { "x-requested-with": "fetch" };
  for (const [to, body] of [...posts.values()].sort((a, b) => last(a) - last(b))) {
    const answer = await fetch(to, { method: "POST", body, headers });
    const { error } = await answer.json();
    const unfilled = answer.status === 422, kind = answer.status < 500 ? last([to]) : -1;
    if (answer.ok && kind >= 0) worked.add(kind);
    if (!(answer.ok || unfilled)) refused.push([kind, `${to} ${body}: ${error}`]);
  }
  dead.push(...refused.filter(([kind]) => !worked.has(kind)).map(([, why]) => why));
  return [dead, [...seen, ...posts.keys()].join(" ")];
}"""


class Installed:
    def __init__(self, folder):
        example = shutil.copytree(ROOT / "examples" / "teeter", folder / "teeter")
        source, self.home = copy_of_source(folder), folder / "elsewhere"
        self.python, self.program = install(self.home, wheel(source), example)
        for each in (source, example):
            shutil.rmtree(each)
        (site,) = self.home.glob("**/site-packages")
        declared(site, broken="broken_game:GAME")
        (site / "broken_game.py").write_text("raise SystemExit('half written')")

    def says(self, *words, given=""):
        return run(self.program, *words, folder=self.home, given=given)

    def start(self, *line, **more):
        environment = {**os.environ, "PYTHONPATH": "", **more}
        return subprocess.Popen(line, cwd=self.home, env=environment, stdout=subprocess.PIPE)


class InstalledEvening(Evening):
    def __init__(self, browser, installed):
        self.installed = installed
        super().__init__(browser)

    def start_server(self):
        serve = ["serve", "--json", "--port", str(self.port), "--public-url", self.url]
        self.server = self.installed.start(self.installed.program, *serve)
        self.host_link = json.loads(self.server.stdout.readline())["host_link"]


@pytest.fixture
def installed(tmp_path):
    return Installed(tmp_path)


@pytest.fixture
def evening(browser, installed):
    evening = InstalledEvening(browser, installed)
    yield evening
    for context in evening.contexts:
        context.close()
    evening.kill_server()
    assert evening.faults == []


def test_the_example_is_played_on_every_front_end(installed, evening):
    in_the_terminal(installed)
    from_python(installed)
    on_discord(installed)
    in_the_browser(evening)
    without_the_game(installed)


def in_the_terminal(installed):
    lines = """new Banquet --game teeter
        create Odile
        teeter odds 3
        roll Odile 3 --dice 1,1,1
        up Odile
        undo
        print odile.html --character Odile
        export banquet.json
        import banquet.json --name Encore
        sheet Odile
        use Banquet
        up Odile"""
    printed = installed.says("play", given=lines)
    assert "70.4% to succeed" in printed
    assert "Odile fails. 3 wobbles so far." in printed
    assert re.search(r"Entry 4 is undone.*\n.*Odile has toppled.\n +up Odile", printed)
    assert re.search(r"Encore is imported.*Wobbles +3.*Odile stands tall", printed, re.DOTALL)
    assert re.search("Odile.*Balance.*Wobbles", (installed.home / "odile.html").read_text(), re.S)


def from_python(installed):
    *results, ours, theirs = json.loads(run(installed.python, "-c", SCRIPT, folder=installed.home))
    assert results == ["19/27", "Odile succeeds. 1 wobble so far.", [1, 0]]
    assert all(Path(each).is_relative_to(installed.home) for each in (ours, theirs))


def on_discord(installed):
    code = json.loads(installed.says("link", "--json"))["code"]
    with closing(Guild()) as guild:
        line = [launching.__file__, str(guild.discord.port), "discord", "--json"]
        guild.bot = installed.start(installed.python, "-P", *line, DISCORD_TOKEN=TOKEN)
        assert "invitation" in json.loads(guild.bot.stdout.readline())
        assert "/teeter create" in guild.gm.says("campaign bind", link=code)
        guild.ada.slash("teeter create", name="Bruno")
        assert "70.4%" in guild.ada.says("teeter odds", dare=3)
        guild.gm.slash("teeter roll", character="Bruno", dare=3, dice="1 1 1")
        assert "get up first" in guild.ada.says("teeter roll")
        guild.ada.press(guild.shown("Bruno has toppled"), "Get Bruno up")
        assert "Wobbles 0" in guild.ada.says("sheet")
        assert re.search("Bruno (succeeds|fails)", words(guild.ada.slash("teeter roll").answer))
        assert "is undone" in guild.gm.says("undo")


def in_the_browser(evening):
    gm = evening.visitor(DESKTOP)
    gm.goto(evening.host_link)
    gm.get_by_role("link", name="Banquet").click()
    evening.invitation = gm.locator("#gather .copy input").input_value()
    player = evening.join({"Character's name": "Cleo"})

    expect(player.locator("#dock .forecast")).to_contain_text("55.6% to succeed")
    player.get_by_role("button", name="Roll (Cleo)").click()
    expect(gm.locator("#feed .entry").first).to_contain_text(re.compile("Cleo (succeeds|fails)"))
    gm.locator("#feed .entry").first.get_by_role("button", name="Undo").click()
    expect(player.locator("#feed")).to_contain_text(re.compile(r"Undone\s*\(Cleo"))

    evening.installed.says("teeter", "roll", "Cleo", "3", "--dice", "1,1,1")
    player.get_by_role("button", name="Get Cleo up").click()
    expect(player.locator("#waiting .prompt")).to_have_count(0)

    table = gm.url
    gm.goto(f"{table}/panel/files")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Export it").click()
    gm.get_by_role("link", name="Print Cleo").click()
    expect(gm.locator("main")).to_contain_text(re.compile("Cleo.*Wobbles", re.DOTALL))
    gm.goto(f"{evening.url}/odds?game=teeter&dare=3")
    expect(gm.locator("#answers")).to_contain_text("19/27")
    gm.goto(evening.url)
    gm.get_by_text("Or bring a campaign").click()
    gm.get_by_label("Call it").fill("Matinee")
    gm.get_by_label("The file").set_input_files(download.value.path())
    gm.get_by_role("button", name="Import").click()
    gm.get_by_role("link", name="Open Matinee").click()
    expect(gm.locator(".member h3")).to_have_text(["Odile", "Bruno", "Cleo"])

    gm.goto(table)
    for page in (player, gm):
        dead, tried = page.evaluate(PRESS_EVERYTHING)
        assert dead == []
        assert all(each in tried for each in ("/do/teeter.roll", "/print", "/recap", "/odds"))


def without_the_game(installed):
    installed.says("export", "before.json")
    (entry_points,) = installed.home.glob("**/teeter-*.dist-info/entry_points.txt")
    declaration = entry_points.read_text()
    entry_points.write_text("")
    lines = "sheet\nnew Bakery --game shoes\ncogs odds --dr 7\nnew Mess --game broken\nuse Banquet"
    refused, *others, broken, again = map(
        json.loads, installed.says("play", "--json", given=lines).splitlines()
    )
    assert refused == again
    assert re.search("Banquet.*teeter.* isn't installed", refused["error"])
    assert [each.get("error") for each in others] == [None, None]
    assert "broken is installed, but broken" in broken["error"]
    helped = json.loads(installed.says("play", "--json", given="help broken"))
    assert helped["error"] == broken["error"]

    entry_points.write_text(declaration)
    installed.says("export", "after.json", "--campaign", "Banquet")
    before, after = (installed.home / f"{name}.json" for name in ("before", "after"))
    assert before.read_bytes() == after.read_bytes()
