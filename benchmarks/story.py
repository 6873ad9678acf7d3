"""Does a well-prepared campaign slow a roll, and is search quick? Exits 1 if a figure misses.

python -m benchmarks.story

docs/figures.md has the method.
"""

import pickle
import sys
import tempfile
import time
from base64 import b64encode
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from io import BytesIO
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image

from allsixes.campaign.decision import decide
from allsixes.campaign.entry import Entry
from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from allsixes.dice import SeededDice
from allsixes.service.library import Library
from allsixes.service.pictures import Picture
from allsixes.store.log import Log, Rows
from benchmarks.updates import PICKS, PLAYERS, SMALL, TERMS, Evening, fill

PAGES, PICTURES, ENTRIES = 500, 200, 50_000
TURNS, SEARCHES = 12, 15
ROLL_LIMIT, SEARCH_LIMIT = 1.2, 5.0
KINDS = ("scene", "handout", "note", "table")
QUERIES = {"a word that is nowhere": "xylophone", "a rare word": "marmalade", "a common one": "the"}
WORDS = "the a of door cellar goat pie duke’s café hides shouts under behind lantern rope".split()  # noqa: SIM905


def prose(random, words):
    return " ".join(random.choices(WORDS, k=words))


def picture(random):
    """Noise, which is as large as a photograph."""
    out = BytesIO()
    Image.frombytes("L", (600, 600), random.randbytes(600 * 600)).save(out, "WEBP", method=0)
    return Picture(out.getvalue())


def prepare(table, pictures):
    """Half of the pages are shown to the table, and a quarter to one player each."""
    seats, random = fill(table, *SMALL), Random(1)
    for n in range(PAGES if pictures else 0):
        page = {"page": f"Page {n}."}
        text = {"text": prose(random, 300), "gm_notes": prose(random, 100)}
        commands = [("page", {"title": page["page"], "kind": KINDS[n % 4], **text})]
        its = pictures[n : n + 1]
        commands += [("picture", {**page, "picture": each.digest}) for each in its]
        if n < PAGES * 3 // 4:
            commands.append(("show", {**page, "seats": [seats[n % PLAYERS]] * (n % 3 == 2)}))
        table.send_all([read_command(*each) for each in commands], its)
    return seats


def rolls(folder, game, pictures):
    with ExitStack() as stack:
        bare, full = (
            Evening(stack, folder / f"{game}{len(some)}.db", game, lambda t, p=some: prepare(t, p))
            for some in ([], pictures)
        )
        for _ in range(PLAYERS + 1):
            bare.sit_down()
            full.sit_down()
        turns = [(bare.turn("roll"), full.turn("roll")) for _ in range(TURNS + 1)][1:]
        ratio = median(big[0] / little[0] for little, big in turns)
        times = [median(turn[n][0] for turn in turns) * 1e3 for n in (0, 1)]
        print(f"{game}: a roll takes {times[0]:.1f} ms and {times[1]:.1f} ms, ratio {ratio:.2f}")
        shown = full.do(0, "show", page="Page 1.")
    with closing(Library(folder / f"{game}{PICTURES}.db")) as library:
        campaign = library.open("Evening").view().campaign
        state = pickle.dumps((campaign.story, campaign.cast, campaign.play))
    smallest = min(len(each.data) for each in pictures)
    traces = (part for each in pictures for part in (each.data, b64encode(each.data)))
    held = sum(part[-64:] in state for part in traces)
    print(
        f"{game}: showing a page with a picture of at least {smallest:,} bytes sends a seat "
        f"{shown:,}; the state is {len(state):,} bytes and holds {held} pictures"
    )
    return ratio <= ROLL_LIMIT and shown < smallest / 10 and not held


def play_long(table):
    """Two entries in five are rolls, and the rest are posts, narration, chat and whispers."""
    random, dice = Random(2), SeededDice(2)
    seats = prepare(table, [picture(random)])
    view, game, entries = table.view(), table.game.name, []
    campaign, seat = view.campaign, view.campaign.seats[seats[0]]
    roll = {"character": "Character number 0", **PICKS[game]}
    orders = cycle([f"{game}.roll", "post", f"{game}.roll", "narrate", "chat"] * 3 + ["whisper"])
    for number in range(view.number + 1, ENTRIES + 1):
        kind, sender = next(orders), seat
        text = prose(random, 50 if kind == "post" else 10) + " marmalade" * (number % 5_001 == 0)
        fields = {"text": text}
        if kind in ("narrate", f"{game}.roll"):
            sender = GM
            fields = fields if kind == "narrate" else {**roll, **TERMS[game], "say": text}
        # Each is decided against the same state, which a roll of this game leaves as it was.
        events = decide(campaign, read_command(kind, fields), sender, number, dice, None)
        entries.append(Entry(number, datetime.now(UTC), sender.id, kind, events))
    with table._log.database.writing() as connection:
        Log(connection, table.id).append_if_next([Rows.of(table.id, entry) for entry in entries])
    return seats


def timed(evening, path, seat):
    start = time.perf_counter()
    evening.get(evening.base + path, seat)
    return time.perf_counter() - start


def searches(folder):
    passed = True
    with ExitStack() as stack:
        evening = Evening(stack, folder / "long.db", "cogs", play_long)
        evening.http.timeout = 120
        evening.get(evening.base)
        for seat, whose in ((0, "the GM"), (1, "a player")):
            for name, words in QUERIES.items():
                paths = ("", f"/panel/search?words={words}")
                turns = [[timed(evening, path, seat) for path in paths] for _ in range(SEARCHES)]
                load, search = (median(turn[n] for turn in turns) for n in (0, 1))
                print(
                    f"{whose}, {name}: a page load takes {load * 1e3:.1f} ms and the search "
                    f"{search * 1e3:.1f} ms, ratio {search / load:.1f}"
                )
                passed &= search / load <= SEARCH_LIMIT
    return passed


def main():
    random = Random(0)
    pictures = [picture(random) for _ in range(PICTURES)]
    with tempfile.TemporaryDirectory() as folder:
        passed = [rolls(Path(folder), game, pictures) for game in PICKS]
        return all([searches(Path(folder)), *passed])


if __name__ == "__main__":
    sys.exit(not main())
