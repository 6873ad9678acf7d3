"""The tutorial is followed step by step, and the kit is what its page says."""

import ast
import dataclasses
import os
import re
import shlex
import subprocess
import sys
import tomllib

from allsixes import kit
from tests.installation import ROOT, declared

EXAMPLE = ROOT / "examples" / "teeter"
TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
PAGE = (ROOT / "docs" / "kit.md").read_text("utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", TUTORIAL, re.DOTALL | re.MULTILINE)


def steps():
    """Each console block, with the file as its reader has it by then. The last is the end."""
    code, arguments = [], {}
    for language, text in BLOCKS:
        if language == "diff" or text.startswith("TEETER"):
            arguments |= dict(re.findall(r"^\+?    (\w+)=(.*),$", text, re.MULTILINE))
        elif language == "python":
            code.append(text)
        elif language == "console":
            game = ", ".join(f"{name}={value}" for name, value in arguments.items())
            yield "\n".join([*code, f"TEETER = kit.Game[State]({game})"]), text


def test_each_step_of_the_tutorial_prints_what_it_says(tmp_path):
    project = tomllib.loads(next(text for language, text in BLOCKS if language == "toml"))
    site = declared(tmp_path / "site", **project["project"]["entry-points"]["allsixes.games"])
    environment = {**os.environ, "PYTHONPATH": str(site)}
    for source, console in steps():
        (site / "teeter.py").write_text(source)
        printed = ""
        for line in re.findall(r"^\$ (.*)", console, re.MULTILINE):
            words = [sys.executable, "-m", *shlex.split(line)]
            done = subprocess.run(words, env=environment, capture_output=True, encoding="utf-8")
            printed += f"$ {line}\n{done.stdout}{done.stderr}"
        assert printed == console


def test_the_tutorial_ends_at_the_example():
    *_, (source, _) = steps()
    _docstring, *example = ast.parse((EXAMPLE / "teeter.py").read_text()).body
    assert list(map(ast.dump, ast.parse(source).body)) == list(map(ast.dump, example))
    assert ("toml", (EXAMPLE / "pyproject.toml").read_text()) in BLOCKS


def test_the_example_is_tiny_and_imports_only_the_kit():
    source = (EXAMPLE / "teeter.py").read_text()
    assert (source + (EXAMPLE / "pyproject.toml").read_text()).count("\n") < 150
    imported = set(re.findall(r"^\s*(?:from|import) ([\w.]+)", source, re.MULTILINE))
    outside = {name for name in imported if name.split(".")[0] not in sys.stdlib_module_names}
    assert outside == {"allsixes", "allsixes.kit"}
    assert re.findall("from allsixes import (.*)", source) == ["kit"]


def test_the_page_lists_the_kits_names_and_a_games_arguments():
    firsts = " ".join(re.findall(r"^\| (`.*?) \|", PAGE, re.MULTILINE))
    listed = set(re.findall(r"`([\w.]+)", firsts)) | {"Game"}
    arguments = {each.name for each in dataclasses.fields(kit.Game)}
    of_context = {name for name in listed if name.startswith("ctx.")}
    assert listed - arguments - of_context == set(kit.__all__)
    known = {*dir(kit.Context), *(each.name for each in dataclasses.fields(kit.Context))}
    assert {name.removeprefix("ctx.") for name in of_context} <= known


def test_the_pages_calls_have_their_arguments_in_order():
    calls = re.findall(r"`([A-Z]\w+)\((.*?)\)`", PAGE.replace("=()", "=_"))
    assert len(calls) > 10
    for name, written in calls:
        fields = [each.name for each in dataclasses.fields(getattr(kit, name))]
        positional = [each for each in written.split(", ") if "=" not in each]
        assert fields[: len(positional)] == positional, name
        assert set(re.findall(r"(\w+)=", written)) <= set(fields), name
