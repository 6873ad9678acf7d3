"""Shorthand for making files and bringing them in."""

import json
from pathlib import Path

from allsixes.campaign import reports
from allsixes.campaign.registry import read_command
from allsixes.dice import SeededDice
from allsixes.service.files import campaign_file
from allsixes.service.files.importer import import_file
from tests.random_play import EDITIONS, RandomPlay

FIXTURES = Path(__file__).parents[1] / "fixtures"


def send(table, kind, /, **fields):
    return table.send(read_command(kind, fields), dice=SeededDice(1))[0]


def played(library, edition, seed, steps):
    table = library.create(f"{edition} {seed}", *EDITIONS[edition])
    play = RandomPlay(table, seed)
    for _ in range(steps):
        play.step()
    return table


def exported(table):
    return "".join(campaign_file.export(table))


def bring(library, file, name=None, into=None):
    data = file if isinstance(file, bytes) else json.dumps(file).encode()
    return import_file(library, data, name, into)


def left_behind(imported):
    return [str(line) for line in imported.left_behind]


def sample(tool):
    return json.loads((FIXTURES / "other_tools" / f"{tool}.json").read_bytes())


def sheets(table):
    view = table.view()
    return [reports.of_sheet(view, member) for member in view.campaign.cast]


def as_json(table):
    view = table.view()
    log = [reports.of_entry(view, entry) for entry in table.history(view)]
    return {"sheets": sheets(table), "waiting": reports.of_waiting(view), "log": log}


def prepared(table):
    view = table.view()
    pages, counters = reports.of_story(view)["pages"], reports.of_counters(view, None)
    return {"sheets": sheets(table), "pages": pages, "counters": counters}
