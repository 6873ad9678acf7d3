"""The terminal: what its commands declare, and what the real program answers."""

import csv
import io
import json
import os
import runpy
import shlex
import socket
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import allsixes
from tests.released.campaigns import dot
from tests.released.shapes import faces, outcome, shape
from tests.released.steps import Script

EVERY_COMMAND = "every command"


def declared():
    """The one look inside. However the commands come to be wired, give these same traits."""
    from allsixes.cli.menu import commands
    from allsixes.cli.syntax import flags

    surface = {}
    for path, command in commands().items():
        syntax, parts = command.syntax(), {}
        for place, each in enumerate(syntax.places, 1):
            parts[f"argument {place}"] = _traits(each, syntax.takes_rest(each), opposed=False)
        for flag, each in syntax.flags.items():
            parts[flag] = _traits(each, each.many, opposed=len(flags(each)) > 1)
            parts[flag] |= {"opposite": True} if flag in flags(each)[1:] else {}
        surface[" ".join(path)] = parts
    shared = {
        flag: traits
        for flag, traits in surface["new"].items()
        if all(parts.get(flag) == traits for parts in surface.values())
    }
    own = {c: {p: t for p, t in parts.items() if p not in shared} for c, parts in surface.items()}
    return {EVERY_COMMAND: shared, **own}


def _traits(parameter, repeats, *, opposed):
    traits = {
        "takes": [parameter.type.__name__ if parameter.type in (int, bool) else "str"],
        "required": parameter.required or None,
        "repeats": repeats or None,
        "minimum": parameter.minimum,
        "maximum": parameter.maximum,
    }
    traits = {trait: value for trait, value in traits.items() if value is not None}
    if not parameter.required:
        # To whoever types, "", (), 0, False and None are alike, unless a flag has an opposite.
        traits["default"] = parameter.default if parameter.default or opposed else None
    return traits


def answers(folder):
    """Each step of the terminal's script, as its status and what it printed."""
    (folder / "junk.txt").write_text("Neither a database nor an export. " * 10)
    (folder / "dot.png").write_bytes(dot())
    # The terminal can't seat a player.
    with allsixes.open_campaign("Seated", db=folder / "seated.db", game="shoes") as campaign:
        campaign.send("seat.add", name="Sam")
        campaign.send("page", title="Letter", text="Come at once.")
    newer = {"format": "allsixes-campaign", "version": 9999}
    (folder / "newer.json").write_text(json.dumps(newer))
    return json.loads(_python(folder, "-m", __name__))


def played(folder):
    """The same for `play`, through a pipe. Each part is a sitting of its own."""
    sittings, said = {}, {}
    for part, name, line in Script("play"):
        sittings.setdefault(part, {})[name] = line
    for number, (part, lines) in enumerate(sittings.items()):
        words = ["-m", "allsixes", *part.split(), "--json", "--db", f"play{number}.db"]
        printed = _python(folder, *words, given="\n".join(lines.values()))
        said |= {name: (0, text) for name, text in zip(lines, printed.splitlines(), strict=False)}
    return said


def keys(said):
    return {name: outcome(_read(text), status=status) for name, (status, text) in said.items()}


def seeded(said):
    thrown = {name: faces(_read(text)) for name, (_, text) in said.items() if "--seed" in name}
    return {name: {"dice": dice} for name, dice in thrown.items() if dice}


def files(folder):
    """What the script saved, and the campaign played from Python, which has seats and chat."""
    export = ["export", "saved-seats.json", "--force", "--db", "python.db", "--campaign", "shoes"]
    _python(folder, "-m", "allsixes", *export)
    surface = {}
    for path in sorted(folder.glob("saved-*")):
        text = path.read_text("utf-8-sig")
        surface[path.name] = shape(json.loads(text) if path.suffix == ".json" else _read(text))
    return surface


def _read(text):
    """JSON, or else the columns of a CSV with their places."""
    try:
        return json.loads(text)
    except ValueError:
        header = next(csv.reader(io.StringIO(text.removeprefix("\ufeff"))), [])
        return {f"column {place}, {name}": "" for place, name in enumerate(header, 1)}


def _python(folder, *words, given=""):
    environment = {
        **os.environ,
        "ALLSIXES_DB": str(folder / "default.db"),
        "DISCORD_TOKEN": "",
        "PYTHONPATH": str(Path(__file__).parents[2]),
    }
    options = {"cwd": folder, "env": environment, "encoding": "utf-8", "timeout": 300}
    line = [sys.executable, *words]
    return subprocess.run(line, input=given, stdout=subprocess.PIPE, check=True, **options).stdout


def _run(words):
    """`python -m allsixes WORDS`, without paying for the imports each time."""
    sys.argv[1:], status = words, 0
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as out:
        try:
            runpy.run_module("allsixes", run_name="__main__")
        except SystemExit as stop:
            status = stop.code or 0
    out.seek(0)
    return status, out.read()


def _run_script():
    said = {}
    with socket.create_server(("127.0.0.1", 0)) as taken:
        script = Script("terminal", taken=taken.getsockname()[1])
        for part, name, line in script:
            shared = [] if part == "as typed" else ["--json", "--db", "a.db", "--campaign", part]
            said[name] = _run(shlex.split(line) + shared)
            script.hear(_read(said[name][1]))
    return said


if __name__ == "__main__":
    print(json.dumps(_run_script()))
