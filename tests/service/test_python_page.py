"""docs/python.md promises the public names, so it is held to the code."""

import doctest
import inspect
import re
from pathlib import Path

import allsixes
from allsixes.campaign.registry import all_commands
from allsixes.games import cogs, shoes
from allsixes.service.python_api import OpenCampaign

PAGE = Path(__file__).parents[2] / "docs" / "python.md"
NAMES, COMMAND_TABLES = PAGE.read_text(encoding="utf-8").split("\n## Commands\n")


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, NAMES.count(">>> "))


def test_every_public_name_is_listed_with_its_arguments():
    for prefix, module in {"allsixes": allsixes, "shoes": shoes, "cogs": cogs}.items():
        for name in module.__all__:
            value = getattr(module, name)
            arguments = "" if inspect.isclass(value) else _arguments(value)
            assert f"`{prefix}.{name}{arguments}`" in NAMES


def test_the_methods_are_the_real_ones():
    methods = {name for name in vars(OpenCampaign) if not name.startswith("_")}
    assert set(re.findall(r"^\| `(\w+)\(", NAMES, re.MULTILINE)) == methods


def test_the_commands_and_their_fields_are_the_real_ones():
    rows = re.findall(r"^\| `([\w.]+)` \|(.*?)\|(.*?)\|", COMMAND_TABLES, re.MULTILINE)
    listed = {kind: [set(re.findall(r"\w+", cell)) for cell in cells] for kind, *cells in rows}
    assert listed == {kind: _fields(command) for kind, command in all_commands().items()}


def _fields(command):
    needed = {name for name, each in command.parameters().items() if each.required}
    return [needed, set(command.parameters()) - needed]


def _arguments(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))
