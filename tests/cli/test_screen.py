"""What is drawn, and what users' text can't do to it."""

import pytest

HOSTILE = "[bold red]x[/] [/nope] :smile: \x1b[2J\x1b]0;title\x07\x9b31m \u202eevil\rover"
SHOWN = r"[bold red]x[/] [/nope] :smile: \x1b[2J\x1b]0;title\x07\x9b31m \u202eevil\rover"
MARKUP = "[/b][red]{0}<b>"


@pytest.mark.parametrize("tty", [False, True])
def test_users_text_stays_text(shoes, tty, unstyled, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    shoes.text(["describe", "Grub", HOSTILE])
    for words in (
        ["note", HOSTILE],
        ["narrate", HOSTILE],
        ["roll", "Grub", "baker", "--vs", "1", "--say", HOSTILE],
        ["sheet"],
        ["log"],
    ):
        text = shoes.text(words, tty=tty)
        assert SHOWN in text
        assert not set("\x1b\x07\x9b\u202e\r") & set(unstyled(text) if tty else text)


@pytest.mark.parametrize("tty", [False, True])
def test_names_are_never_markup(play, tty):
    for line in (
        f"new {MARKUP} --game shoes",
        f"create {MARKUP} --adjective {MARKUP} --profession b",
        f"roll {MARKUP} {MARKUP} --vs 1",
        f"call {MARKUP} --vs 1",
        "campaigns",
        "sheet",
    ):
        assert MARKUP in play.text(line, tty=tty)


@pytest.mark.parametrize(
    "words",
    [
        ["\x1b[2J"],
        ["log", "--\x1b[2J"],
        ["log", "\x1b[2J"],
        ["roll", "\x1b[2J"],
        ["rules", "\x1b[2J=1"],
        ["rename", "Grub", "\x1b[2J"],
    ],
)
def test_a_refusal_repeats_no_escapes(shoes, words):
    said = shoes.say(words)
    assert said.status
    assert "\x1b" not in said.errors


@pytest.mark.parametrize("tty", [False, True])
def test_a_note_cannot_forge_a_log_entry(shoes, tty, unstyled):
    shoes.text(["note", "hello\n#99 12:00 Grub succeeds."])
    assert "\n  #99 12:00" in unstyled(shoes.text("log", tty=tty))


@pytest.mark.parametrize(("name", "value"), [("NO_COLOR", "1"), ("TERM", "dumb")])
def test_plain_text_on_request(shoes, monkeypatch, name, value):
    roll = "roll Grub baker --vs 1 --dice 6,4,2,1 --vs-dice 3"
    assert "\x1b[" in shoes.text(roll, tty=True)
    monkeypatch.setenv(name, value)
    text = shoes.text(roll, tty=True)
    assert "[6*!] [4*] [2] | [1] = 2 successes" in text
    assert text.isascii()
    assert "\x1b" not in text


def test_a_held_rolls_dice_are_numbered_for_fumbling(shoes, unstyled):
    shoes.text("xp Grub --add 2", "roll Grub baker --vs 1 --hold --dice 6,4,2 --vs-dice 3")
    rows = unstyled(shoes.text("fumble Grub 1", tty=True)).splitlines()
    assert rows[1].split() == ["╭──#1─╮┏━━#2━┓╭──#3─╮", "╭─────╮"]
    assert rows[6].split() == ["now", "1", "✓"]


def test_captions_keep_apart(cogs, unstyled):
    roll = "roll Wren --dr 7 --disadvantage --dice 6,6 --wild 3"
    assert " ✗ eye  ✗ eye " in unstyled(cogs.text(roll, tty=True))


def test_a_pool_too_wide_to_draw_is_written_out(shoes, unstyled):
    text = unstyled(shoes.text(f"roll 30 --vs 1 --dice {'2,' * 30} --vs-dice 4", tty=True))
    assert text.count("[2]") == 30
    assert text.count("┏") == 1


def test_long_lines_wrap_under_their_start_but_not_in_a_pipe(shoes, unstyled):
    words = [f"word{n}" for n in range(40)]
    first, *later = unstyled(shoes.text(["note", *words], tty=True)).splitlines()
    assert later
    assert all(row.startswith("  ") for row in later)
    assert " ".join([first, *later]).split()[1:-1] == words
    assert len(shoes.text(["note", *words]).splitlines()) == 1


def test_the_trait_tree(shoes):
    shoes.text(
        "trait Grub pies --set 4 --parent baker",
        "trait Grub flans --set 5 --parent pies",
        "trait Grub buns --set 4 --parent baker",
    )
    assert shoes.text("sheet Grub").splitlines()[3:7] == [
        "    baker               3",
        "    |- pies             4",
        "    |  `- flans         5",
        "    `- buns             4",
    ]


@pytest.fixture
def narrow(monkeypatch, unstyled):
    monkeypatch.setenv("COLUMNS", "50")
    return lambda desk, line: unstyled(desk.text(line, tty=True)).splitlines()


def test_a_grid_too_wide_for_the_window_becomes_several(shoes, narrow):
    rows = [row.split() for row in narrow(shoes, "odds --grid") if row.startswith("3 dice")]
    assert rows == [
        ["3", "dice", "87.5%", "69.0%", "52.0%", "37.9%", "26.8%", "18.6%"],
        ["3", "dice", "12.7%", "8.5%"],
    ]
    rows = narrow(shoes, "cogs odds --grid")
    titles = [row.replace("-", "").split() for row in rows if "--" in row]
    assert titles == [["Untrained", "Proficient"], ["Expert"]]
    assert [len(row.split()) for row in rows if row.startswith("7 ")] == [7, 4]


def test_a_pipe_gets_a_grid_whole(shoes):
    assert len(shoes.text("odds --grid --size 20").splitlines()) == 22


def test_each_outcome_and_reward_keeps_to_one_row(shoes, narrow):
    assert len(narrow(shoes, "odds 5 --vs 4")) == 1 + 3 + 3


def test_a_wide_hand_is_drawn_in_two_rows_with_its_pairs_whole(cogs, narrow):
    cogs.text("expertise Wren climbing")
    rows = narrow(cogs, "roll Wren --dr 7 --using climbing --advantage --dice 1,2,3,4,5,4 --wild 9")
    tops = [row for row in rows if set(row) & set("╭┏") or "╱─" in row]
    assert [row.count("╮") + row.count("┓") + row.count("╲") for row in tops] == [6, 1]


def test_words_with_little_room_go_under_their_column(cogs, narrow):
    rows = narrow(cogs, "help create")
    at = rows.index("  --proficiency PROFICIENCY")
    assert rows[at + 1] == "      Proficiencies, such as climbing. Repeatable."


def test_what_to_type_is_not_broken_across_lines(shoes, unstyled):
    shoes.text("xp Grub --add 1")
    text = shoes.text("roll Grub baker --vs 0 --dice 6,6,1,1,1", tty=True)
    assert "\n  learn Grub NEW-TRAIT" in unstyled(text)


def test_a_challenge_is_told_once(shoes):
    text = shoes.text("roll Grub baker --vs Mab")
    assert text.count("challenges") == 1
    assert "answer Mab [TRAIT]" in text
