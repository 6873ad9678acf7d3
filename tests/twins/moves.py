"""What the GMs and the players of the twins do, at random."""

from allsixes.campaign.registry import all_commands
from allsixes.campaign.state import GM
from tests.random_play import RandomPlay
from tests.recipes import RECIPES, WEIGHTS
from tests.twins import facts
from tests.twins.book import NUMBERS
from tests.twins.served import SLASH

_RANGES = {"dr": (5, 10), "vs": (0, 4), "target": (1, 7)}
_MOST_SEEN, _MOST_HIDDEN, _MOST_MASKED = 5, 3, 2
_ANSWERS = ("shoes.answer", "shoes.stand", "shoes.fumble", "shoes.resolve", "cogs.answer", "cancel")
_EDITS = {
    "shoes": ("shoes.trait", "shoes.dices", "shoes.xp", "shoes.learn", "shoes.decline"),
    "cogs": ("cogs.attribute", "cogs.modifier", "cogs.proficiency", "cogs.expertise"),
}


class Chooser(RandomPlay):
    """The recipes of random play, drawn from whichever view it is given."""

    seat = GM.id

    def kind(self, allowed):
        full = len(self.view.campaign.cast.active) >= _MOST_SEEN
        kinds = [
            k
            for k in self._kinds
            if allowed(k) and not (full and k.endswith(("create", "bring", "surprise")))
        ]
        waiting = [offer.kind for offer in self.view.pending if offer.kind in kinds]
        if waiting and self.chance(0.3):
            return self.pick(waiting)
        return self.random.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])[0]

    def aim(self, kind):
        """At something that waits, or at some character."""
        self._cast(kind)
        return self.member

    def fields(self, kind, view, member, *, gm=True, offer=None):
        self.view, self.member, self.offer, self.gm = view, member, offer, gm
        return {name: value for name, value in RECIPES[kind](self).items() if value is not None}

    def ref(self, member=None):
        member = member or self.member
        # The name of a hidden NPC means someone else in the other twin.
        return super().ref(member) if member and not member.hidden else getattr(member, "id", 9999)


class Moves:
    def __init__(self, pair, seed):
        self.pair, self.book, self.twins = pair, pair.book, pair.twins
        self.first, self.game = self.twins[0], self.twins[0].game
        self.p = Chooser(self.first.table, seed)
        self._masked = set()
        """The NPCs whose sheets are kept the same in both twins, so that they can be revealed."""

    def any(self):
        moves = {self.player: 40, self.gm: 20, self.apart: 12, self.reveal: 7, self.undo: 3}
        moves |= {self.rival: 5, self.for_rival: 5, self.masked_npc: 3}
        self.p.random.choices(list(moves), list(moves.values()))[0]()

    # Players.

    def player(self):
        p = self.p
        p.view, anything = self.first.seen, p.chance(0.03)
        kind = p.kind(lambda kind: anything or all_commands()[kind].for_players)
        member = p.aim(kind)
        seat = self._seat(member)
        if seat is None and p.chance(0.7):
            seat, member = self._player_and_character()
        fields = p.fields(kind, p.view, member, gm=False, offer=p.offer)
        if p.chance(0.95):
            fields = {f: v for f, v in fields.items() if f not in all_commands()[kind].gm_fields}
        if p.chance(0.15) and (field := p.pick(sorted(fields.keys() & {"character", "against"}))):
            fields[field] = self.guess()
        if (
            p.chance(0.3)
            and self.book.apart
            and (field := p.pick(fields.keys() & {"entry", "roll"}))
        ):
            fields[field] = p.pick(self.book.apart[-5:])
        self._as_player(seat or p.pick(self.first.players), kind, fields, way="api" * anything)

    def guess(self):
        """At an NPC who is hidden in one twin or both."""
        npc = self.p.pick(npc for twin in self.twins for npc in twin.hidden.values())
        if npc is None:
            return self.p.name()
        return self.p.pick([npc.id, npc.name, npc.name, npc.name[:2], npc.name + "e"])

    def _as_player(self, seat, kind, fields, way=""):
        p = self.p
        way = way or p.pick(["form", "api", *["discord"] * (kind in SLASH)])
        typed = {field: _typed(field, value) for field, value in fields.items()}
        fields = fields if way == "api" else typed
        if way == "discord":
            fields = {f: v for f, v in fields.items() if f in SLASH[kind][1].split()}
        elif kind.endswith((".roll", ".answer")):
            self.pair.compare(twin.odds(seat, kind, typed) for twin in self.twins)
        return self.pair.play(seat, kind, fields, way=way, alike=p.chance(0.4))

    def _seat(self, member):
        seat = member and self.first.seen.campaign.cast.seats.get(member.id)
        return seat if seat in self.first.players else None

    def _player_and_character(self):
        cast = self.first.seen.campaign.cast
        member = self.p.pick(each for each in cast.active if self._seat(each))
        if member is None and (member := self.p.pick(cast.active)):
            self._gm("assign", {"character": member.id, "seat": self.p.pick(self.first.players)})
        return self._seat(member), member

    # Both GMs do the same, but for the numbers and names that they hide.

    def gm(self):
        p = self.p
        p.view = self.first.seen
        kind = p.kind(lambda kind: kind not in ("undo", "reveal"))
        fields = p.fields(kind, p.view, p.aim(kind), offer=p.offer)
        if kind == "seat.remove":
            fields["seat"] = p.name()
        if kind.endswith(("create", "bring")) and fields.get("hidden"):
            return self._mask(kind, fields)
        if kind == "counter" and (
            fields.get("character") == 9999 or not self.book.may_count(fields)
        ):
            return None
        return self._gm(kind, fields)

    def undo(self):
        newest = self.first.truth.number
        number = self.p.maybe(self.p.number(max(newest - 8, 1), newest), 0.7)
        if self._gm("undo", {"entry": number}):
            self.pair.reached["a GM's undo"] += 1

    def reveal(self, number=None):
        if number is None:
            secret = [n for n, kept in self.book.kept.items() if kept.events[0][0].audience == "gm"]
            allowed = [number for number in secret[-25:] if self.book.may_reveal(number)]
            number = self.p.pick(allowed)
        if why := self.book.may_reveal(number):
            stored = self._gm("reveal", {"entry": number})
            self.pair.reached[f"{why}: {'shown' if stored else 'refused'}"] += 1

    def masked_npc(self):
        npc = self.p.pick(npc for npc in self.first.hidden.values() if npc.id in self._masked)
        if npc:
            self._gm(*self._doing(self.first, npc))
        if not npc or self.p.chance(0.2):
            self._mask(*self._new_npc(self.first))

    def rival(self):
        """A hidden NPC, who needn't be the same one in each twin, meets the table."""
        p, member = self.p, self._player_and_character()[1]
        npcs = [p.pick(n for n in twin.hidden.values() if not n.retired) for twin in self.twins]
        if not (member and all(npcs)):
            return
        kind = p.pick(["call", *["contest" if self.game == "cogs" else "roll"] * 4])
        common = p.fields(f"{self.game}.{kind}", self.first.seen, member)
        if kind == "call":
            called = common["characters"] or [member.id]
            fields = [{**common, "characters": [*called, *p.some([npc.id], 1)]} for npc in npcs]
        elif kind == "contest":
            seen = common["entrants"][:2] or [{"character": member.id}]
            at = p.number(0, len(seen))
            unseen = ({"character": npc.id, "bonus": p.number(-1, 1)} for npc in npcs)
            fields = [{**common, "entrants": [*seen[:at], each, *seen[at:]]} for each in unseen]
        else:
            fields = self._duel(member, npcs, common)
        stored = self._gm(f"{self.game}.{kind}", *fields)
        self.pair.reached["an unseen rival"] += stored and kind != "call"

    def for_rival(self):
        """The GM acts for a hidden NPC in something that players see."""
        p, seen = self.p, {offer.id for offer in self.first.seen.pending}
        roll = p.pick(
            sorted(seen & {o.id for o in self.first.truth.pending if self._npc(self.first, o)})
        )
        offers = [
            next((o for o in twin.truth.pending if o.id == roll and self._npc(twin, o)), None)
            for twin in self.twins
        ]
        if not all(offers):
            return
        kind = offers[0].kind.replace("fumble", "stand") if p.chance(0.8) else "cancel"
        fields = []
        for twin, offer in zip(self.twins, offers, strict=True):
            npc = self._npc(twin, offer)
            trait = {"trait": self._trait(twin, npc)} if kind == "shoes.answer" else {}
            fields.append({"character": npc.id, "roll": roll, **trait})
        self._gm(kind, *fields)

    def _duel(self, member, npcs, common):
        p = self.p
        theirs = [self._trait(twin, npc) for twin, npc in zip(self.twins, npcs, strict=True)]
        attacks, at_once, hold = p.chance(0.6), p.chance(0.3), common["hold"]
        mine, fields = self._trait(self.first, member), []
        for npc, trait in zip(npcs, theirs, strict=True):
            sides = [(npc.id, trait), (member.id, mine)][:: 1 if attacks else -1]
            (roller, rolled), (against, opposed) = sides
            say = p.entry_secret() if attacks else "luck"
            fields.append(
                {"character": roller, "trait": rolled, "against": against, "say": say, "hold": hold}
                | ({"against_trait": opposed} if at_once else {})
            )
        return fields

    def _mask(self, kind, fields):
        if len(self._masked & self.first.hidden.keys()) < _MOST_MASKED:
            other = {**fields, "name": self.p.name(), "details": self.p.entry_secret()}
            if self._gm(kind, fields, other):
                self._masked.add(self.first.truth.number)

    def _gm(self, kind, *fields):
        first, second = fields[0], dict(fields[-1])
        number = next(iter(first.keys() & NUMBERS), None)
        if number and (first.get("hidden") or self.book.switches["hidden"]) and self.p.chance(0.8):
            values = self.p.random.sample(range(_RANGES[number][0], _RANGES[number][1] + 1), 2)
            first, second[number] = {**first, number: values[0]}, values[1]
            by_switch = not first.get("hidden")
        else:
            by_switch = False
        stored = self.pair.play(GM.id, kind, first, second, alike=self.p.chance(0.8))
        self.pair.reached["differing numbers under the switch"] += stored and by_switch
        return stored

    # Each GM does something else, out of sight.

    def apart(self):
        self.pair.play_apart(self._secrets)

    def _secrets(self, twin):
        p, view = self.p, twin.truth
        while True:
            p.gm = True
            npc, anyone = p.pick(twin.hidden.values()), p.pick(view.campaign.cast.active)
            what = p.pick(["note", "dice", "roll", "roll", "counter", "undo", "new", *["npc"] * 6])
            if what == "note":
                yield "note", {"text": p.entry_secret(), "private": True}
            elif what == "dice":
                yield "roll", {**p.fields("roll", view, None), "secret": True}
            elif what == "roll":
                kind = f"{self.game}.{p.pick(['roll', 'roll', 'roll', 'throw'])}"
                yield kind, {**p.fields(kind, view, anyone), "secret": True}
            elif what == "counter":
                known = p.pick(each for each in view.campaign.counters.values() if each.hidden)
                name, owner = (
                    (known.name, known.owner)
                    if known and p.chance(0.6)
                    else (p.counter_secret(), p.maybe(anyone, 0.7))
                )
                fields = {"name": name, "character": owner and owner.id, "add": p.number(1, 9)}
                yield "counter", {**fields, "hidden": True}
            elif what == "undo" and self.book.apart:
                yield "undo", {"entry": p.pick(self.book.apart[-4:])}
            elif what == "new" or not twin.hidden.keys() - self._masked:
                if len(twin.hidden.keys() - self._masked) < _MOST_HIDDEN:
                    yield self._new_npc(twin)
            elif npc.id in self._masked or p.chance(0.25):
                kind = p.pick(["rename", "rename", "describe"])
                yield (
                    kind,
                    p.fields(kind, view, npc) | ({"name": p.name()} if kind == "rename" else {}),
                )
            else:
                yield (
                    self._doing(twin, npc)
                    if p.chance(0.9)
                    else ("retire", {"character": npc.id, "back": npc.retired})
                )

    def _new_npc(self, twin):
        kind = f"{self.game}.create"
        while not (fields := self.p.fields(kind, twin.truth, None)).get("hidden"):
            pass
        return kind, {**fields, "name": self.p.name()}

    def _doing(self, twin, npc):
        """Something that concerns only this NPC."""
        p, view = self.p, twin.truth
        own = [
            each for each in facts.waiting(view.campaign.play) if facts.characters(each) == {npc.id}
        ]
        offer = p.pick(
            o
            for o in view.pending
            if o.rollers == (npc.id,) and any(getattr(each, "id", 0) == o.id for each in own)
        )
        if offer and p.chance(0.6):
            kind = p.pick([k for k in _ANSWERS if k.startswith((self.game, "cancel"))])
            return kind, {**p.fields(kind, view, npc, offer=offer), "roll": offer.id}
        kind = p.pick([*_EDITS[self.game], *[f"{self.game}.roll"] * 2, f"{self.game}.call"])
        fields = p.fields(kind, view, npc)
        if kind.endswith("call"):
            fields["characters"] = [npc.id]
        # Against a standing NPC that players know, it would be a duel, which they see.
        if kind in ("shoes.roll", "shoes.call") and not fields.keys() & NUMBERS:
            fields |= {"vs": 2} if getattr(view.campaign.play.standing, "who", None) else {}
        return kind, {f: v for f, v in fields.items() if not f.startswith("against")}

    def _trait(self, twin, member):
        trait = self.p.pick(twin.truth.campaign.play.sheets[member.id].rollable)
        return trait.id if trait else 1

    def _npc(self, twin, offer):
        hidden = twin.hidden
        mine = [offer.character] if offer.character in hidden else offer.rollers
        return next((hidden[id_] for id_ in mine if id_ in hidden), None)


def _typed(field, value):
    if field in ("seats", "npcs"):
        return [f"#{each}" for each in value]
    names = field in ("character", "against", "trait", "against_trait", "page", "before")
    return f"#{value}" if names and isinstance(value, int) else value
