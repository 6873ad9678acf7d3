"""Options and arguments, as people who know other programs expect them."""

import pytest


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("counter --set=-3 debt", "debt: -3"),
        ("counter old --set -3 debt", "old debt: -3"),
        ("counter debt --set 1 --set 2", "debt: 2"),
        ("counter --set 1 -- --debt", "--debt: 1"),
        ("note -- --private", "--private"),
        ("note -x --- y", "-x --- y"),
        ("roll -d1 --seed=1", "= -1"),
        ("shoes roll 1 --vs 0 --say --hold", '"--hold"'),
        ("shoes roll 1 --vs 0 --say=a=b", '"a=b"'),
    ],
)
def test_words_are_read(shoes, shell, line, text):
    assert text in shell.text(line)


@pytest.mark.parametrize("option", ["--json", "--help", "--campaign Nowhere", "--db other.db"])
def test_no_option_is_read_after_two_dashes(shoes, shell, option):
    assert shoes.text(f"note -- try {option}") == f"Note: try {option}  #4\n"
    assert shell.text(f"note -- try {option}") == f"Note: try {option}  #5\n"


def test_an_option_after_two_dashes_does_not_make_a_roll_the_games(shoes):
    assert shoes.data("roll -- 2d6 # --vs")["label"] == "--vs"


def test_the_last_of_two_opposites_wins(shoes):
    assert shoes.data("secrecy --hidden --shown --open --secret")["secrecy"] == {
        "hidden": False,
        "secret": True,
    }


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("create Pip -npc --adjective a --profession b", "Did you mean --npc?"),
        ("note hello --privat", "Did you mean --private?"),
        ("note hello --private=yes", "--private takes no value"),
        ("note hello --seed 1", 'no option "--seed"'),
        ("describe Grub", "TEXT is missing"),
        ("export a b", '"b" is left over'),
    ],
)
def test_bad_usage(shoes, line, text):
    said = shoes.say(line)
    assert said.status == 2
    assert text in said.errors


def test_a_refusal_is_given_the_option_that_it_lacks(cogs):
    said = cogs.say("call Wren")
    assert (said.status, said.errors) == (1, "This roll needs a DR. Add --dr N.\n")
