"""The README's examples are run, and must print what it says."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from allsixes import errors
from allsixes.cli.menu import commands

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
TERMINAL = (ROOT / "docs" / "terminal.md").read_text(encoding="utf-8")


def block(language):
    (found,) = re.findall(rf"^```{language}\n(.*?)^```", README, re.DOTALL | re.MULTILINE)
    return found


def allsixes_program(*words, given=""):
    command = [sys.executable, "-m", "allsixes", *words]
    return subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)


def test_the_evening():
    lines = block("console").splitlines(keepends=True)
    typed = "".join(line[2:] for line in lines if line.startswith("> "))
    done = allsixes_program("play", given=typed)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "".join(line for line in lines if not line.startswith("> "))


def test_the_single_command():
    (line,) = re.findall(r"as in `allsixes (.+?)`", README)
    assert "to succeed" in allsixes_program(*line.split()).stdout


@pytest.mark.parametrize("game", ["shoes", "cogs", "odds"])
def test_a_games_page_can_be_followed(game):
    page = (ROOT / "docs" / f"{game}.md").read_text(encoding="utf-8")
    lines = re.findall(r"^allsixes (.+?)(?:# (.*))?$", page, re.MULTILINE)
    typed = (" ".join(f'"{word}"' for word in shlex.split(line)) for line, _ in lines)
    done = allsixes_program("play", given="\n".join(typed))
    assert (done.returncode, done.stderr) == (0, "")
    figures = re.findall(r"[\d.]+%|\d+/\d+|\+\d XP|Good news.*", "\n".join(n for _, n in lines))
    assert done.stdout
    assert [figure for figure in figures if figure not in done.stdout] == []


def test_the_python_examples_on_the_odds_page():
    failed, attempted = doctest.testfile(str(ROOT / "docs" / "odds.md"), module_relative=False)
    assert (failed, attempted) == (0, 4)


def test_the_python_example():
    example = doctest.DocTestParser().get_doctest(block("pycon"), {}, "README", "README.md", 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted
    assert not failed


def test_the_terminal_page_has_every_command_and_error_code():
    names = {path[-1] for path, command in commands().items() if not command.takes_over}
    kinds = (each for each in vars(errors).values() if isinstance(each, type))
    codes = {kind.code for kind in kinds if issubclass(kind, errors.Error)} - {errors.Error.code}
    assert names | codes <= set(re.findall(r"`([\w-]+)", TERMINAL))
