"""Fills a database with tables in mid-campaign, and prints what a client needs to sit at them.

python -m benchmarks.club DATABASE TABLES

A few are played through real commands, and the rest are copies of their rows. The first release
must be able to run this too, so it uses only the commands and names that both have.
"""

import json
import random
import secrets
import sys
from contextlib import closing
from hashlib import sha256
from itertools import cycle, islice, product
from string import ascii_lowercase

from sqlalchemy import bindparam, func, select

from allsixes.campaign.state import GM
from allsixes.dice import SeededDice
from allsixes.service.library import Library
from allsixes.store.schema import campaigns, invitations, metadata, tokens

try:
    from allsixes.campaign.registry import read_command

    CHAT_BOX = "line"
except ModuleNotFoundError:
    from allsixes.campaign.deciding import read_command

    CHAT_BOX = "chat"

PLAYED, HISTORY = 8, 40
MARK = "qqq"
"""Ends names. Each copy has other letters there, or tables would share what is cached for one."""

CHARACTERS = {"Priyanka": "Marguerite", "Sam": "Grub", "Max": "Brother Odo", "Zoë": "Nettle"}
NPCS = ("Guard", "The Dowager Duchess", "Mr Quill")
SKILLS = """eavesdropping, reading lips, finding the false bottom, starting a rumour, old maps,
    the withering look, climbing ladders, falling on someone, punching dough, bribery by bun,
    hiding in flour sacks, very long sermons, swinging on ropes, forgery, haggling with the dead,
    rat whispering, picking locks, sea shanties, rowing with one oar, duelling on the stairs,
    clockwork repair, first aid, navigation, alchemy"""
BELONGINGS = ("opera glasses", "rolling pin", "magnificent hat")
ATTRIBUTES = ("might", "agility", "wits", "presence", "resolve", "craft")
TRIES = ("I slip past while the guard is yawning", "", "I try the little brass key")


class Evening:
    def __init__(self, library, game, seed):
        self.table = library.create(f"Table {MARK} {seed}", game, {})
        self.game, self.chance, self.dice = game, random.Random(seed), SeededDice(seed)
        self.seats, self.rolls = [GM.id], []
        make = self.shoes if game == "shoes" else self.cogs
        for player, name in CHARACTERS.items():
            self.seats.append(seat := self.send("seat.add", name=f"{player} {MARK}"))
            character, ways = make(f"{name} {MARK}", self.chance.randint(10, 20))
            self.send("assign", character=character, seat=seat)
            self.send("counter", name="hit points", character=character, set=12)
            tries = zip(ways, cycle(TRIES))
            self.rolls.append([{"character": f"#{character}", "say": s, **way} for way, s in tries])
        for name in NPCS:
            make(f"{name} {MARK}", 3, npc=True)
        self.send(f"{game}.standing", **({"vs": 2} if game == "shoes" else {"dr": 9}))
        self.send("scene", title=f"The ball at {MARK}")
        self.send("counter", name=f"Alarm {MARK}", set=3)
        for turn in range(HISTORY):
            seat = self.seats[1 + turn % 4]
            if turn % 5 == 4:
                self.send("chat", seat, text="Wait, who has the key?")
            else:
                self.send(f"{game}.roll", seat, **self.chance.choice(self.rolls[turn % 4]))

    def send(self, kind, seat=GM.id, /, **fields):
        self.number = self.table.send(read_command(kind, fields), seat, dice=self.dice)[0].number
        return self.number

    def skills(self, count):
        return [f"{each.strip()} {MARK}" for each in self.chance.sample(SKILLS.split(","), count)]

    def shoes(self, name, size, npc=False):
        traits = []
        for skill in self.skills(size):
            parent = self.chance.choice(traits) if len(traits) > 2 else {"name": None, "level": 1}
            level = min(parent["level"] + 1, 5)
            traits.append({"name": skill, "level": level, "parent": parent["name"]})
        dices = [] if npc else [{"name": f"{each} {MARK}", "level": 1} for each in BELONGINGS]
        character = self.send("shoes.bring", name=name, traits=traits, dices=dices, xp=3, npc=npc)
        return character, [{"trait": f"#{n + 1}"} for n in range(size)]

    def cogs(self, name, size, npc=False):
        known = self.skills(size)
        attributes = {each: self.chance.randint(-1, 3) for each in ATTRIBUTES}
        sheet = {"attributes": attributes, "proficiencies": known, "expertise": known[0]}
        character = self.send("cogs.create", name=name, npc=npc, **sheet)
        for each, on in () if npc else zip(BELONGINGS[:2], ATTRIBUTES, strict=False):
            self.send("cogs.modifier", character=character, name=f"{each} {MARK}", value=1, on=on)
        return character, [{"attribute": a, "using": k} for a, k in zip(cycle(ATTRIBUTES), known)]


def copying(table):
    """The statement that copies one campaign's rows of this table to another."""
    changed = {"campaign": bindparam("new")} | {
        name: func.replace(table.c[name], MARK, bindparam("mark"))
        for name in ("events", "words")
        if name in table.c
    }
    rows = select(*(changed.get(column.name, column) for column in table.c))
    return table.insert().from_select(
        table.c.keys(), rows.where(table.c.campaign == bindparam("old"))
    )


def fill(library, count):
    games = islice(cycle(("shoes", "cogs")), min(count, PLAYED))
    evenings = [Evening(library, game, seed) for seed, game in enumerate(games)]
    marks = (mark for each in product(ascii_lowercase, repeat=3) if (mark := "".join(each)) != MARK)
    logs = [
        copying(table) for table in metadata.sorted_tables if table.name in ("entries", "words")
    ]
    with library.database.writing() as connection:
        for evening, mark in islice(zip(cycle(evenings), marks), count):
            new, name = secrets.token_hex(6), f"table {mark}"
            listing = {"id": new, "name": name, "folded_name": name, "game": evening.game}
            connection.execute(campaigns.insert(), listing)
            for statement in logs:
                connection.execute(statement, {"old": evening.table.id, "new": new, "mark": mark})
            invitation, *held = (secrets.token_urlsafe(16) for _ in range(6))
            connection.execute(invitations.insert(), {"campaign": new, "token": invitation})
            devices = [
                {
                    "digest": sha256(t.encode()).hexdigest(),
                    "kind": "device",
                    "campaign": new,
                    "seat": s,
                }
                for t, s in zip(held, evening.seats, strict=True)
            ]
            connection.execute(tokens.insert(), devices)
            yield {
                "campaign": new,
                "game": evening.game,
                "number": evening.number,
                "tokens": held,
                "chat_box": CHAT_BOX,
                "rolls": json.loads(json.dumps(evening.rolls).replace(MARK, mark)),
            }


if __name__ == "__main__":
    with closing(Library(sys.argv[1])) as opened:
        print(json.dumps(list(fill(opened, int(sys.argv[2])))))
