"""An outside game, found by a real entry point, that is later removed or broken."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest

import allsixes
from tests.installation import declared

pytestmark = pytest.mark.parametrize("either_db", ["sqlite"], indirect=True)

TEETER = Path(__file__).parents[2] / "examples" / "teeter" / "teeter.py"
START = """
import allsixes
with allsixes.open_campaign("Bistro", game="teeter") as campaign:
    campaign.send("teeter.create", name="Pip")
    campaign.send("teeter.roll", character="Pip", dice=[5, 2])
    campaign.send("undo")
"""
IMPORTERS = """
from allsixes.service.files.other_tools import Importer

def read(file, plan):
    for name in file["waiters"]:
        plan.add(name, [("teeter.create", {"name": name})])

IMPORTERS = [Importer(name="Rota", recognises=lambda file: "waiters" in file, read=read)]
"""


def run(*words):
    line = [sys.executable, "-m", "allsixes", *map(str, words), "--json"]
    done = subprocess.run(line, capture_output=True, check=False)
    assert b"Traceback" not in done.stderr
    return json.loads(done.stdout)


def served():
    """The host's home page, and each campaign from the API. A warm server's games are fixed."""
    line = [sys.executable, "-m", "allsixes", "serve", "--json", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as server:
        try:
            started = json.loads(server.stdout.readline())
            link, api = started["host_link"], f"{started['url']}/api/v1/campaigns"
            host = {"authorization": f"Bearer {link.rpartition('/')[2]}"}
            with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as http:
                listed = http.get(api, headers=host).json()["campaigns"]
                tables = {c["name"]: http.get(f"{api}/{c['id']}", headers=host) for c in listed}
                http.post(link, headers={"origin": started["url"]})
                return http.get(started["url"]), tables
        finally:
            server.kill()


def log_of(db):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(
            "SELECT entries.* FROM entries JOIN campaigns ON id = campaign "
            "WHERE name = 'Bistro' ORDER BY number"
        ).fetchall()


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Where the programs that a test starts find Teeter. It has a campaign, beside one of ours."""
    site = declared(tmp_path / "site", teeter="teeter:TEETER")
    (site / "teeter").mkdir()
    shutil.copy(TEETER, site / "teeter" / "__init__.py")
    monkeypatch.setenv("PYTHONPATH", str(site))
    subprocess.run([sys.executable, "-c", START], check=True)
    allsixes.open_campaign("Heist", game="cogs").close()
    return site


@pytest.mark.parametrize("cause", ["isn't installed", "broken (RuntimeError)"])
def test_its_campaign_is_refused_by_name_and_left_whole(site, db, tmp_path, cause):
    export, backup, elsewhere = (tmp_path / name for name in ("b.json", "backup.db", "other.db"))
    run("export", export, "--campaign", "Bistro")
    whole, kept = log_of(db), shutil.copytree(site, tmp_path / "kept")
    if cause == "isn't installed":
        shutil.rmtree(site)
    else:
        (site / "teeter" / "__init__.py").write_text("raise RuntimeError('no stilts')")

    def names_the_game(answer, code):
        assert answer["code"] == code
        assert "teeter" in answer["error"]
        assert cause in answer["error"]
        assert "no stilts" not in answer["error"]
        return answer["error"]

    refusal = names_the_game(run("note", "hm", "--campaign", "Bistro"), "game_missing")
    assert refusal.startswith("Bistro can't be opened")
    assert names_the_game(run("check"), "damaged").endswith("Sound: Heist.")
    names_the_game(run("import", export, "--name", "Copy"), "too_new")
    assert {each["name"] for each in run("campaigns")["campaigns"]} == {"Bistro", "Heist"}
    assert run("note", "still here", "--campaign", "Heist")["entry"] == 2

    home, tables = served()
    assert ("Bistro" in home.text, "Heist" in home.text) == (True, True)
    names_the_game(tables["Bistro"].json(), "game_missing")
    assert tables["Heist"].is_success

    run("backup", backup)
    assert run("transfer", elsewhere, "--campaign", "Bistro") == {"campaigns": ["Bistro"]}
    assert log_of(db) == log_of(backup) == log_of(elsewhere) == whole
    assert run("delete", "Bistro", "--yes") == {"deleted": "Bistro"}
    assert run("check") == {"campaigns": [{"name": "Heist", "entries": 2}]}

    shutil.copytree(kept, site, dirs_exist_ok=True)
    entries = run("log", "--db", elsewhere, "--campaign", "Bistro")["entries"]
    assert entries[-1]["text"] == "Entry 3 is undone. (Pip succeeds)"


def test_a_game_refuses_the_parts_that_it_lacks(site, tmp_path):
    file, here = tmp_path / "pip.json", ("--campaign", "Bistro")
    assert (
        "Teeter has no character files" in run("export", file, "--character", "Pip", *here)["error"]
    )
    assert not file.exists()
    head = {"format": "allsixes-character", "version": 1, "game": "teeter"}
    file.write_text(json.dumps({**head, "sheet": {"name": "Bo"}}))
    assert "Teeter has no character files" in run("import", file, *here)["error"]
    secrets = """
import allsixes
with allsixes.open_campaign("Bistro") as campaign:
    assert campaign.send("roll", expression="2d6", secret=True)["secret"]
    try:
        campaign.send("secrecy", secret=True)
    except allsixes.Error as error:
        print(error)
"""
    said = subprocess.run([sys.executable, "-c", secrets], capture_output=True, check=True)
    assert b"Teeter has no hidden or secret rolls" in said.stdout


def test_a_game_brings_its_own_importers(site, tmp_path):
    (site / "teeter" / "importers.py").write_text(IMPORTERS)
    (file := tmp_path / "rota.json").write_text('{"cooks": ["Bo"]}')
    assert run("import", file, "--campaign", "Bistro")["error"].endswith(" or Rota.")
    file.write_text('{"waiters": ["Bo", "Di"]}')
    assert run("import", file, "--campaign", "Bistro")["characters"] == ["Bo", "Di"]
