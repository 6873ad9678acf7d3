"""Installed away from its source, from a wheel or a git URL, the package still plays."""

import json
import shutil
from pathlib import Path

import pytest

from tests.installation import copy_of_source, install, run, wheel

EVENING = """\
new Bakery --game shoes
create Grub --adjective clumsy --profession baker
roll Grub baker --vs 1 --dice 1,1,1 --vs-dice 2
rules
"""


def git_url(source):
    if shutil.which("git") is None:
        pytest.skip("git isn't installed")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    git += ["-c", "commit.gpgsign=false", "-c", f"core.hooksPath={source / 'no-hooks'}"]
    for words in (["init"], ["add", "."], ["commit", "--message", "Copy the source"]):
        run(*git, *words, folder=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("origin", [wheel, git_url])
def test_an_installed_copy_plays(origin, tmp_path):
    home = tmp_path / "elsewhere"
    source = copy_of_source(tmp_path)
    python, program = install(home, origin(source))
    shutil.move(source, tmp_path / "gone")

    where = run(python, "-c", "import allsixes; print(allsixes.__file__)", folder=tmp_path)
    package = Path(where.strip()).parent
    assert package.is_relative_to(home)
    assert (package / "py.typed").is_file()
    assert list(package.glob("store/migrations/versions/format_*.py"))
    answers = run(program, "play", "--json", folder=tmp_path, given=EVENING).splitlines()
    assert [json.loads(answer).get("error") for answer in answers] == [None] * 4
    assert json.loads(run(program, "sheet", "Grub", "--json", folder=tmp_path))["xp"] == 2
