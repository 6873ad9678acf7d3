"""Every command, in text and in JSON."""

import json

import pytest
from PIL import Image

from allsixes.cli import manual
from allsixes.cli.menu import commands
from allsixes.cli.router import route
from allsixes.cli.words import split

# Each line, something that its text says, and part of its JSON.
SHOES = [
    ("new Bakery --game shoes --rule ties=twist", "Bakery begins", {"entry": 1}),
    (
        "campaigns",
        "Roll for Shoes  current",
        {"campaigns": [{"name": "Bakery", "game": "shoes", "current": True}]},
    ),
    ("use bak", "Now playing Bakery", {"name": "Bakery"}),
    ("check", "All is sound", {"campaigns": [{"name": "Bakery", "entries": 1}]}),
    ("link", "seat at Bakery", {"seat": "GM"}),
    ("transfer other.db", "Copied Bakery", {"campaigns": ["Bakery"]}),
    ("rules", "[house rule] ties=twist", {"game": "shoes"}),
    ("rules ties=fail", "a tie is a failure", {"entry": 2}),
    ("create Grub --adjective clumsy --profession baker", "Grub joins", {"entry": 3}),
    ("create Mab --adjective sly --profession spy --hidden", "not shown in full", {"secret": True}),
    ("reveal Mab", "Mab", {"command": "reveal"}),
    ("roll Grub baker --vs 1 --dice 4,2,2 --vs-dice 5", "a tie fails. +1 XP", {"xp_gained": 1}),
    ("roll 2 --vs 1 --dice 4,5 --vs-dice 1", "2 successes against 0", {"outcome": "success"}),
    ("roll 2d6+1 --dice 3,4", "= 8", {"total": 8}),
    ("odds 1d2", "mean 1.5", {"mean": "3/2"}),
    ("odds 1 --vs 1", "28.6% to succeed", {"success": "2/7"}),
    ("odds Grub baker --vs 2", "2497/4802", {"pool": 3}),
    ("odds 3 --chance 50", "The nearest to 50%:\n3 dice against 2", {"vs": 2}),
    ("odds Grub do nearly anything --vs Mab:spy", "1 die against 3", {"pool": 1, "vs": 3}),
    (
        "odds --grid --size 1",
        "1 die  50.0%  28.6%",
        {"grid": [{"pool": 1, "vs": 0, "success": "1/2"}, {"pool": 1, "vs": 1, "success": "2/7"}]},
    ),
    ("evening --rolls 1 --vs 1", "0.31 (0 to 1)", {"simulated": 0}),
    ("call Grub --vs 1 --unwanted", "answer Grub [TRAIT]", {"command": "shoes.call"}),
    ("waiting", "Grub is called to roll", {}),
    ("answer Grub clumsy --dice 4,2,2 --vs-dice 2", "Fumble die 1 for 1 XP", {"state": "held"}),
    (
        "odds Grub",
        "1   1       100%",
        {
            "fumbles": [
                {"xp": 0, "positions": [], "failing": "0"},
                {"xp": 1, "positions": [1], "failing": "1"},
            ]
        },
    ),
    ("fumble Grub 1", "[4 fumbled]", {"fumbled": [1]}),
    ("resolve Grub", "Good news: Grub fails", {"outcome": "failure"}),
    ("undo", "resolve Grub", {"command": "undo"}),
    ("stand Grub", "Good news: Grub fails", {"state": "done"}),
    ("ask Grub do nearly anything", "oppose Grub --vs N", {"state": "waiting"}),
    ("oppose Grub --vs 0 --dice 6,2", "It's free", {"trait_price": 0}),
    ("learn Grub pie fu", "learns pie fu 2", {"command": "shoes.learn"}),
    ("standing --vs 0", "0 dice", {"command": "shoes.standing"}),
    ("roll Grub pie --dice 6,2,2", "For 1 XP, Grub could buy", {"trait_price": 1}),
    ("decline Grub", "Grub", {"command": "shoes.decline"}),
    ("look Grub", "Grub", {"command": "shoes.look"}),
    ("roll Grub baker --vs Mab", "answer Mab", {"state": "waiting"}),
    ("cancel Grub", "cancel", {"command": "cancel"}),
    ("dices Grub flour --set 2 --uses-up", "flour 2", {"command": "shoes.dices"}),
    ("xp Grub --add 2", "2 XP", {"command": "shoes.xp"}),
    ("xp Grub --history", "+2  = 3  from the GM", {}),
    ("language DEU", "language is now Deutsch", {"language": "de"}),
    ("language en", "language is now English", {"language": "en"}),
    ("secrecy --hidden", "you set is hidden", {"secrecy": {"hidden": True, "secret": False}}),
    ("secrecy", "Players see your rolls", {"secrecy": {"hidden": True, "secret": False}}),
    ("roll 2 --vs 1 --secret", "not shown in full", {"secret": True}),
    ("trait Grub juggling --set 2", "juggling 2", {"command": "shoes.trait"}),
    ("counter hp --for Grub --set 7", "hp: 7", {"command": "counter"}),
    ("describe Grub floury hands", "Grub", {"command": "describe"}),
    ("rename Grub Grubby", "Grubby", {"command": "rename"}),
    ("sheet Grubby", "`- pie fu", {"xp": 3, "details": "floury hands"}),
    ("retire Mab", "Mab", {"command": "retire"}),
    ("sheet", "Retired: Mab", {"retired": ["Mab"]}),
    ("narrate Night falls.", "Night falls.", {"command": "narrate"}),
    ("note -5 coins owed", "Note: -5 coins owed", {"command": "note"}),
    ("log --notes", "-5 coins owed", {}),
    ("scene The Cellar", "Scene: The Cellar", {"command": "scene"}),
    ("luck", "too few rolls to tell", {}),
    ("recap", "### The Cellar", {}),
    ("csv rolls.csv", "Saved rolls.csv", {}),
    ("print grub.html --character Grubby", "Saved grub.html", {}),
    ("backup copy.db", "Saved copy.db", {}),
    ("export all.json", "Saved all.json", {}),
    ("npc Guard dog: bite 3, sniff 2", "bite 3, sniff 2", {"name": "Guard dog"}),
    ("copy Guard dog", "Guard dog 2 joins", {"name": "Guard dog 2"}),
    ("stage Guard dog 2 --off", "goes off stage", {"off_stage": True}),
    ("counter alarm --max 6 --add 3 --players", "alarm: 3/6", {"max": 6, "players": True}),
    ("sheet", "Off stage: Guard dog 2", {}),
    ("surprise Pip", "Pip joins", {"name": "Pip"}),
    ("page Attic Dust. --kind scene --npc Guard dog", "(only for you)", {"kind": "scene"}),
    ("page Oracle Yes --kind table", "writes Oracle", {"title": "Oracle"}),
    ("page --page Oracle --add No, and worse", "edits Oracle", {"title": "Oracle"}),
    ("move-page Oracle --before Attic", "Oracle is moved", {"command": "move_page"}),
    ("pages", "Attic  next, only for you", {"put_away": []}),
    ("pages Ora", "2  No, and worse", {"dice": "1d2"}),
    ("show --next", "| Dust.", {"title": "Attic"}),
    ("draw Oracle --dice 2", "No, and worse", {"result": "No, and worse", "dice": [2]}),
    ("draw Oracle --secret", "not shown in full", {"secret": True}),
    ("put-away Oracle", "Oracle is put away", {"command": "put_away"}),
    ("picture map.png --page Attic", "Attic has a new picture", {"title": "Attic"}),
    ("picture map.webp --page Attic --save", "Saved map.webp", {}),
    ("picture --page Attic --remove", "Attic", {"picture": ""}),
    ("nudge Pip --say Well?", "post --as Pip TEXT", {"characters": ["Pip"]}),
    ("post I *sneeze*. --as Pip", "| I *sneeze*.", {"command": "post"}),
    ("mend I cough.", "| I cough.", {"command": "mend"}),
    ("describe Pip --secret is a spy", "Pip's secret changes", {"secret": True}),
    ("search dust", "Attic: Dust.", {"older": None}),
    ("pause", "To play on: resume", {"paused": True}),
    ("resume", "Play goes on", {"paused": False}),
    ("export plot.json --adventure", "Saved plot.json", {}),
    ("adventure", "Start one with: adventure NAME", {}),
    ("delete Bakery --yes", "Bakery is deleted", {"deleted": "Bakery"}),
    ("import all.json", "Bakery is imported", {"characters": ["Grubby", "Mab"]}),
]
COGS = [
    ("new Cliffs --game cogs", "Cliffs begins", {"entry": 1}),
    ("lists --attributes agility,wits", "agility", {"command": "cogs.lists"}),
    ("lists", "agility, wits", {"attributes": ["agility", "wits"]}),
    ("create Wren --attribute agility=2 --proficiency climbing", "agility +2", {"entry": 3}),
    ("create Ash", "Ash joins", {"entry": 4}),
    ("expertise Wren cl", "expert in climbing", {"command": "cogs.expertise"}),
    ("proficiency Ash locks", "locks", {"command": "cogs.proficiency"}),
    ("attribute Ash wits --value -1", "-1", {"command": "cogs.attribute"}),
    ("modifier Wren boots --value 1 --on agility", "boots", {"command": "cogs.modifier"}),
    ("sheet Wren", "boots  +1 on agility", {"name": "Wren"}),
    ("roll Wren --dr 9 --attribute ag --dice 3,3", "9 makes DR 9", {"natural": 6, "total": 9}),
    ("roll --dr 7 --dice 1,1", "Snake Eyes", {"outcome": "complicated_failure"}),
    ("odds --dr 7 --advantage", "forced_swap=false", {"success": "113/216"}),
    ("odds Wren --chance 60", "The nearest to 60%:\nDR 7", {"dr": 7}),
    ("odds --grid", "- Proficient -", {}),
    ("call Ash --dr 8", "answer Ash", {"command": "cogs.call"}),
    ("answer Ash --dice 4,4", "8 makes DR 8", {"outcome": "success"}),
    ("ask Ash --using locks", "dr Ash --dr N", {"command": "cogs.ask"}),
    ("dr Ash --dr 9 --dice 2,3,3,4", "7 misses DR 9", {"pairs": [[2, 3], [3, 4]]}),
    ("ask Ash --using locks", "dr Ash", {"command": "cogs.ask"}),
    ("dr Ash --dr 9 --untrained --dice 2,3", "no proficiency applies", {"using": None}),
    ("contest --wait", "Waiting for", {"state": "waiting"}),
    ("call-off", "The contest is cancelled", {"command": "cogs.call_off"}),
    ("standing --dr 8", "DR 8", {"command": "cogs.standing"}),
    (
        "contest Wren Ash --order --dice 3,4,3,4 --wild 2,9",
        "Ash goes first",
        {"order": ["Ash", "Wren"]},
    ),
    ("next", "Wren's turn", {"command": "cogs.next"}),
    ("order", "Wren  <- now", {"turn": "Wren", "round": 1}),
    ("order --end", "turn order", {"command": "cogs.end_order"}),
    ("npc Guard: might +2, wits -1, locks expert", "wits -1, locks (expert)", {"name": "Guard"}),
    ("ask Wren --attribute ag --advantage", "agility, with advantage", {"wants_advantage": True}),
]
EVENINGS = pytest.mark.parametrize("evening", [SHOES, COGS], ids=["shoes", "cogs"])


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (8, 6)).save("map.png")


@EVENINGS
def test_an_evening_in_text(play, evening):
    for line, words, _ in evening:
        text = play.text(line)
        assert words in text, line
        assert text.isascii(), line


@EVENINGS
def test_an_evening_in_json(play, evening):
    for line, _, keys in evening:
        (answer,) = map(json.loads, play.text(f"{line} --json").splitlines())
        assert answer, line
        assert {key: answer.get(key) for key in keys} == keys, line


@EVENINGS
@pytest.mark.parametrize("width", [40, 80])
def test_an_evening_fits_the_window(play, evening, width, monkeypatch, unstyled):
    monkeypatch.setenv("COLUMNS", str(width))
    for line in [*(line for line, _, _ in evening), "help", "help roll", "log --all"]:
        # A recap is Markdown to copy, which wrapping would change.
        if line != "recap":
            assert max(map(len, unstyled(play.text(line, tty=True)).splitlines())) <= width, line


def test_the_evenings_try_every_command(play):
    tried = set()
    for line, _, _ in SHOES + COGS:
        tried.add(route(play.session, split(line)).path)
        play.text(line)
    # A whisper needs a player's seat, which the terminal can't add.
    play.seat("Sam", "Wren")
    tried.add(route(play.session, split(line := "whisper Psst. --to Wren")).path)
    assert "whispers to Sam" in play.text(line)
    assert tried == set(commands()) - {("play",), ("serve",), ("discord",)}


def test_every_command_has_help(shell):
    for path, command in commands().items():
        text = shell.text(["help", *path])
        assert text.startswith(f"allsixes {' '.join(path)}")
        assert str(command.about) in text
        assert text == shell.text([*path, "--help"])


@pytest.mark.parametrize("game", ["shoes", "cogs"])
def test_the_examples_in_help_work(request, game):
    desk = request.getfixturevalue(game)
    desk.seat("Pip", desk.session.names()[0])
    titles = ("Complications", "Oracle", "Letter", "Cellar", "Attic")
    desk.text(*(f"page {title} Yes --kind table" for title in titles))
    lines = [
        f"{path[-1]} {example}"
        for path, command in reversed(commands().items())
        for example in manual.examples(command)
        if path[:-1] in ((), (game,))
    ]
    assert len(lines) > 5
    order = {"page": -1, "new": 1}
    for line in sorted(lines, key=lambda line: order.get(line.split()[0], 0)):
        assert desk.say(line).errors == ""


def test_help_at_the_prompt_gives_both_meanings_of_roll(shoes):
    text = shoes.text("help roll")
    assert "roll EXPR" in text
    assert "Example: roll Grub baker --vs 2" in text


def test_json_lists_what_waits_and_the_whole_log(shoes):
    shoes.text("call Mab --vs 2", *(f"note {n}" for n in range(25)))
    assert [each["character"] for each in shoes.data("waiting")["waiting"]] == ["Mab"]
    assert [each["entry"] for each in shoes.data("log")["entries"]] == list(range(1, 30))
    assert "Earlier: log --before 10" in shoes.text("log")


def test_the_log_says_where_dice_came_from(shoes):
    shoes.text("roll 1d6 --dice 3", "roll 1d6 --seed 1", "roll 1d6")
    typed, seeded, thrown = (line for line in shoes.text("log").splitlines() if "1d6:" in line)
    assert typed.endswith("(real dice)")
    assert seeded.endswith("(seeded)")
    assert "(" not in thrown


def test_odds_between_characters_are_those_of_the_roll(shoes):
    shoes.text("rules gm_explodes=false", "dices Grub flour --set 2")
    named = shoes.data("odds Grub baker --with flour --vs Mab:guard")
    assert named == shoes.data("odds 5 --vs 3 --duel") != shoes.data("odds 5 --vs 3")
