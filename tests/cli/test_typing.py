"""From the words typed to the command that is meant."""

import json

import pytest

from allsixes.cli.words import for_shell, quote, split


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('a "b c" d', ["a", "b c", "d"]),
        ("O'Hara's back\\slash", ["O'Hara's", "back\\slash"]),
        ('--vs "Old Tom":"pie fu"', ["--vs", "Old Tom:pie fu"]),
        ("\u201cOld Tom\u201d \u2014vs 2", ["Old Tom", "--vs", "2"]),
        ('a "" b', ["a", "", "b"]),
    ],
)
def test_splitting(line, words):
    assert split(line) == words


@pytest.mark.parametrize("name", ["Old Tom", "O'Hara", 'Jo "Ace" Li', "a:b", "Zoë", "back\\slash"])
def test_a_hint_can_be_typed_back(shoes, name):
    shoes.text(["create", name, "--adjective", "a", "--profession", "b"])
    assert shoes.data(f"sheet {quote(name)}")["name"] == name
    assert shoes.data(f"roll Grub baker --vs {quote(name)}:b")["state"] == "done"


def test_hints_for_the_shell_hold_nothing_that_it_would_run():
    assert [for_shell(name) for name in ("Grub", "O'Hara", "$(date)")] == [
        "Grub",
        '"O\'Hara"',
        "'$(date)'",
    ]


def test_whole_names_need_no_quotes_at_the_prompt(shoes):
    shoes.text("create Old Tom --adjective deaf --profession smith")
    shoes.text("roll Old Tom do nearly anything --vs 0 --dice 6,1", "learn Old Tom nap")
    assert "nap" in [each["name"] for each in shoes.data("sheet Old Tom")["traits"]]
    assert "from Old Tom and Mab" in shoes.text("call Old Tom Mab --vs 1")


def test_a_nameless_character_can_roll_its_profession(shoes):
    shoes.text("create --adjective tall --profession cook")
    assert "Tall Cook, cook 3" in shoes.text("roll tall cook --vs 1")


def test_a_copy_needs_no_quotes_beside_its_original(shoes):
    shoes.text("npc Guard: halberd 3", "copy Guard", "npc Guard dog: bite 3")
    assert "Guard 2, halberd 3" in shoes.text("roll Guard 2 halberd --vs 1")
    assert "Guard dog goes off stage" in shoes.text("stage Guard dog --off")
    shoes.text("call Guard 2 Grub --vs 1", "xp Guard --add 1")
    assert "Guard 2, halberd 3" in shoes.text("answer Guard 2 halberd")
    shoes.text("roll Guard halberd --vs 1 --hold --dice 2,5,2")
    assert "Guard fumbles" in shoes.text("fumble Guard 2")


def test_a_shorter_whole_name_wins(shoes):
    shoes.text("create Grub Junior --adjective a --profession b", "rename Grub Junior Senior")
    assert "Grub Junior" in [each["name"] for each in shoes.data("sheet")["sheets"]]
    assert shoes.data("sheet Junior Senior")["profession"] == "baker"


@pytest.mark.parametrize(
    "line",
    [
        "{shared} shoes roll Grub baker --vs 1",
        "shoes {shared} roll Grub baker --vs 1",
        "shoes roll {shared} Grub baker --vs 1",
        "shoes roll Grub {shared} baker --vs 1",
        "shoes roll Grub baker --vs 1 {shared}",
    ],
)
@pytest.mark.parametrize("joint", [" ", "="])
def test_shared_options_go_anywhere(shell, db, tmp_path, line, joint):
    other = f'--db{joint}"{tmp_path / "other.db"}"'
    shell.text(
        f"{other} new One --game shoes",
        f"{other} shoes create Grub --adjective clumsy --profession baker",
        f"{other} new Two --game cogs",
    )
    answer = shell.text(line.format(shared=f"{other} --json --campaign{joint}One"))
    assert json.loads(answer)["entry"] == 3
    assert not db.exists()


def test_another_campaign_for_one_line_decides_the_game(shoes):
    shoes.text("new Cliffs --game cogs", "use Bakery")
    assert shoes.data("create Wren --campaign Cliffs")["command"] == "cogs.create"
    assert shoes.data("note here")["entry"] == 4


@pytest.mark.parametrize("desk", ["play", "shell"])
def test_a_hint_about_another_campaign_can_be_pasted(shoes, request, desk):
    shoes.text("new Two Towers --game cogs", "create Wren", "use Bakery")
    desk = request.getfixturevalue(desk)
    hint = desk.text('cogs call Wren --dr 7 --campaign "Two Towers"').splitlines()[-1]
    assert desk.data(hint.strip().removeprefix("allsixes "))["command"] == "cogs.answer"


def test_importing_into_another_campaign_leaves_the_current_one(shoes, shell, tmp_path):
    file = f'"{tmp_path / "grub.json"}"'
    shoes.text(f"export {file} --character Grub", "new Other --game shoes", "use Bakery")
    assert shoes.data(f"import {file} --campaign Other")["name"] == "Other"
    assert shoes.data("note here")["entry"] == 4
    assert shell.data("note there")["entry"] == 5


def test_the_hint_for_earlier_notes_gives_only_notes(shoes):
    shown = shoes.text("note one", "narrate rain", "note two", "log --notes --last 1")
    earlier = shoes.data(shown.splitlines()[0].removeprefix("Earlier: "))
    assert [each["entry"] for each in earlier["entries"]] == [4]


def test_an_open_play_keeps_its_own_campaign(shoes, shell):
    shell.text("new Elsewhere --game cogs")
    assert shoes.data("note here")["entry"] == 4
    assert shell.data("note there")["entry"] == 2


@pytest.mark.parametrize(
    "line", ["roll -1d6 + 2", "odds 2d6", "shoes roll 3 --vs 2", "cogs odds --dr 7", "help"]
)
def test_dice_and_odds_make_no_database(shell, db, line):
    assert "entry" not in shell.data(line)
    assert not db.exists()


def test_a_free_roll_is_logged_only_inside_play(shoes, shell):
    assert "entry" not in shell.data("roll 2d6")
    assert shoes.data("roll 2d6")["entry"] == 4


def test_odds_follow_the_campaign_and_then_the_option(shoes, shell):
    shoes.text("rules ties=twist")
    assert shell.data("shoes odds 1 --vs 1")["outcomes"]["tie"] != "0"
    assert shell.data("shoes odds 1 --vs 1 --rule ties=fail")["outcomes"].get("tie", "0") == "0"
    assert shoes.data("odds --dr 7")["success"] == "7/12"


def test_a_seed_repeats(shell):
    first, again, other = (shell.data(f"roll 50d6 --seed {seed}") for seed in (1, 1, 2))
    assert first == again != other


def test_a_value_needs_no_quotes_at_the_prompt(shoes):
    shoes.text("create Old Tom --adjective very deaf --profession night guard")
    sheet = shoes.data("sheet Old Tom")
    assert (sheet["adjective"], sheet["profession"]) == ("very deaf", "night guard")
    text = shoes.text("roll Grub baker --vs Old Tom:night guard --say sneak past")
    assert '"sneak past"' in text
    assert "Old Tom, night guard 3" in text


def test_assignments_may_follow_one_option(cogs):
    made = cogs.text("create Pip --attribute wits=2 sleight of hand=1")
    assert made.startswith("Pip joins the story. wits +2, sleight of hand +1")


def test_faces_may_have_spaces_between_them(shoes):
    assert shoes.data("roll 3 --vs 1 --dice 4, 5 2 --vs-dice 1")["dice"] == [4, 5, 2]
    assert shoes.data("roll --dice 3 4 2d6 + 1")["total"] == 8


def test_an_option_before_the_arguments_takes_one_word(shoes):
    assert shoes.text("create --adjective nosy --profession cook Pip").startswith("Pip joins")
    assert "Grub, baker 3" in shoes.text("roll Grub --say hello baker --vs 1")
    assert "from Grub and Mab" in shoes.text("call Grub --vs 1 Mab")


def test_a_name_with_a_colon_holds_together_in_a_contest(cogs):
    cogs.text("create Unit:7 --attribute wits=1")
    said = cogs.text("contest unit:7:wits Wren:agility --dice 6,5,2,3")
    assert "In order: Unit:7, Wren." in said


def test_too_many_entrants_are_refused_before_any_is_looked_for(cogs):
    said = cogs.say("contest " + "Nobody:wits " * 201)
    assert "A contest can have 200 entrants." in said.errors
