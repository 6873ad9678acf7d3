"""Two campaigns kept in step: each step goes to both, and what players get is compared."""

from collections import Counter
from itertools import zip_longest
from random import Random

from allsixes.campaign.state import GM
from tests.twins import facts
from tests.twins.book import Book

_TRIES_ALIKE, _TRIES = 15, 120


class Pair:
    def __init__(self, twins, seed):
        self.twins, self.book = twins, Book(twins)
        self.reached = Counter()
        self.steps = []
        self._random = Random(seed)

    def play(self, seat, kind, *fields, way="api", alike=False):
        """One command, with each twin's fields or the same for both. Gives whether it was stored.

        With `alike`, the dice that players don't see fall the same too, if they can.
        """
        fields = [fields[0], fields[-1]]
        cups, events = self._luck(seat, kind, fields, alike)
        # Only a GM's command may be refused for a secret's sake. Then the GM lets it be.
        parted = seat == GM.id and kind != "reveal" and _parted(events)
        if cups is None or parted or facts.undone_by(events[0] or ()) in self.book.settled:
            self.reached["a step left out"] += 1
            return False
        number = self.twins[0].truth.number + 1
        self.steps.append(f"{number}. seat {seat}, by {way}: {kind} {fields} {cups}")
        answers = [
            twin.send(way, seat, kind, *own)
            for twin, *own in zip(self.twins, fields, cups, strict=True)
        ]
        if seat != GM.id:
            self.compare({"the answer": answer} for answer in answers)
        self._hear()
        stored = self.twins[0].truth.number == number
        assert stored == bool(events[0]), f"{answers[0]}\n{self._story()}"
        if stored:
            unseen = not self.twins[0].table.log(self.twins[0].seen, 1, after=number - 1)
            self.book.note(number, kind, fields, events, unseen=unseen)
        if seat != GM.id:
            self.reached[f"a player's {'command' if stored else 'refusal'} by {way}"] += 1
            self.reached[f"a player's {kind}"] += 1
            if stored and not self.book.kept[number].opposed_alike:
                self.reached["a player's roll against differing numbers"] += 1
        return stored

    def play_apart(self, choose):
        """Each GM does something else, which players ought to know nothing of."""
        number = self.twins[0].truth.number + 1
        for twin in self.twins:
            cup = self._seed(), 0
            kind, fields = next(c for c in choose(twin) if twin.attempt(GM.id, *c, cup))
            self.steps.append(f"{number}. only in {twin.name}: {kind} {fields} {cup}")
            twin.send("api", GM.id, kind, fields, cup)
            self.reached[f"a hidden {kind}"] += 1
        self.book.apart.append(number)
        self._hear()

    def play_aside(self, case, *moves):
        """Each twin's move is a seat, a kind and fields. Those who are watched mustn't know."""
        self.steps.append(f"{self.twins[0].truth.number + 1}. aside: {moves}")
        for twin, move in zip(self.twins, moves, strict=True):
            twin.send_aside(*move)
        self.reached[case] += 1
        self._hear()

    def compare(self, seen):
        first, second = seen
        for name in first | second:
            one, other = first.get(name, ""), second.get(name, "")
            if one != other:
                at = next(n for n, (a, b) in enumerate(zip_longest(one, other)) if a != b)
                near = "\n".join(repr(text[max(at - 200, 0) : at + 200]) for text in (one, other))
                raise AssertionError(f"The twins differ in {name}:\n{near}\n{self._story()}")

    def _hear(self):
        assert len({twin.truth.number for twin in self.twins}) == 1, self._story()
        self.compare(twin.news() for twin in self.twins)

    def _luck(self, seat, kind, fields, alike):
        """Dice for each twin under which the results that players are meant to learn agree."""
        for attempt in range(_TRIES):
            strictly, seed = alike and attempt < _TRIES_ALIKE, self._seed()
            cups = (seed, 0), (seed, 0 if strictly or kind == "surprise" else self._seed())
            events, results = [], []
            for twin, own, cup in zip(self.twins, fields, cups, strict=True):
                events.append(twin.attempt(seat, kind, own, cup))
                results.append(facts.results(events[-1] or (), () if strictly else twin.hidden))
            if facts.agree(*results):
                return cups, events
        return None, events

    def _seed(self):
        return self._random.randrange(1, 10**9)

    def _story(self):
        return "\n".join(["The steps:", *self.steps])


def _parted(events):
    first, second = events
    return bool(first) != bool(second) or facts.undone_by(first or ()) != facts.undone_by(
        second or ()
    )
