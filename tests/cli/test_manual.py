"""The manual's terminal examples are followed in order, as one reader would."""

import re
import shlex
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE))


def test_the_examples_can_be_followed(play, shell, migrated, tmp_path, monkeypatch):
    evening = blocks("terminal", "console")
    typed = re.findall("^> (.*)", evening, re.MULTILINE)
    assert typed
    assert "".join(f"> {line}\n{play.text(line)}" for line in typed) == evening

    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text("Rain\nFrogs\n", encoding="utf-8")
    for page in ("terminal", "files", "notation"):
        lines = re.findall("^allsixes (.*)", blocks(page, "sh"), re.MULTILINE)
        assert lines
        for line in lines:
            assert shell.text(shlex.split(line, comments=True))
