"""Runs of steps that chance alone would seldom bring together."""

from tests.twins.moves import Moves


class Plots(Moves):
    def round(self, length):
        """That many moves at random, with each plot somewhere among them."""
        moves = [*self.plots(), *[self.any] * length]
        self.p.random.shuffle(moves)
        for move in moves:
            move()

    def plots(self):
        return [self.take_a_name, self.reveal_twice, self.ambush, self.unmask, self.confide]

    def take_a_name(self):
        """A player takes the name that an NPC has in one twin, and later gives it back."""
        p, (seat, member) = self.p, self._player_and_character()
        holder = p.pick(self.twins)
        npc = p.pick(holder.hidden.values())
        if not (seat and npc):
            return
        if not self._as_player(seat, "rename", {"character": member.id, "name": npc.name}):
            return
        number = self.first.truth.number

        def meanwhile(twin):
            if twin is holder:
                old = {"character": npc.id, "name": p.pick([member.name, p.name()])}
                yield "rename", old
                yield "describe", {"character": npc.id, "details": "unmasked"}
            yield from self._secrets(twin)

        self.pair.play_apart(meanwhile)
        undone = self._as_player(seat, "undo", {"entry": number} if p.chance(0.5) else {})
        self.pair.reached["a secret name taken and given back"] += undone

    def reveal_twice(self):
        """A secret roll against a standing number that differs."""
        p, (seat, member) = self.p, self._free_to_roll()
        if not seat:
            return
        if not self.book.standing_differs:
            self._gm("secrecy", {"hidden": True})
            self._gm(f"{self.game}.standing", {"dr" if self.game == "cogs" else "vs": 3})
        if self._gm(f"{self.game}.roll", {**self._roller(self.first, member), "secret": True}):
            number = self.first.truth.number
            self.reveal(number)
            self.reveal(p.pick([number, self.first.truth.number]))
        self._as_player(seat, f"{self.game}.roll", self._roller(self.first, member))

    def ambush(self):
        """Something befalls a hidden NPC, in one twin, while a player has yet to answer it."""
        p, (seat, member) = self.p, self._free_to_roll()
        free = [[n for n in t.hidden.values() if n.id not in self._masked] for t in self.twins]
        npcs = [p.pick(npc for npc in each if not npc.retired) for each in free]
        if not (seat and all(npcs)):
            return
        if self.book.switches["secret"]:
            self._gm("secrecy", {"secret": False})
        rollers = [self._roller(twin, npc) for twin, npc in zip(self.twins, npcs, strict=True)]
        if self.game == "shoes":
            kind, fields = "shoes.roll", [{**each, "against": member.id} for each in rollers]
        else:
            entrants = ([each, {"character": member.id}] for each in rollers)
            kind, fields = "cogs.contest", [{"entrants": each, "wait": True} for each in entrants]
        if not self._gm(kind, *fields):
            return
        number, victim = self.first.truth.number, p.pick(self.twins)
        roller = rollers[self.twins.index(victim)]

        def meanwhile(twin):
            npc = {"character": roller["character"]}
            if twin is victim and self.game == "shoes":
                if p.chance(0.5):
                    yield "shoes.roll", {**roller, "vs": 1, "hold": True}
                rolled = twin.truth.campaign.play.rolls[number, 0].roller.trait
                yield "shoes.trait", {**npc, "name": rolled.name, "remove": True}
                yield "shoes.dices", {**npc, "name": rolled.name, "set": 0}
            elif twin is victim:
                yield "cogs.modifier", {**npc, "name": "wound", "value": -2}
            yield from self._secrets(twin)

        self.pair.play_apart(meanwhile)
        answer = {**self._roller(self.first, member), "roll": number}
        if self._as_player(seat, f"{self.game}.answer", answer, way=p.pick(["form", "api"])):
            self.pair.reached["an answer to a rival who has changed"] += 1
            self.reveal(self.first.truth.number)

    def unmask(self):
        """An NPC is revealed under one name. Those that it had before stay secret."""
        p = self.p
        self._masked = {npc for npc in self._masked if self._only_masked(npc)}
        if not self._masked:
            self.masked_npc()
        if npc := p.pick(sorted(self._masked)):
            self._gm("rename", {"character": npc, "name": f"{p.name()} {npc}"})
            self._gm("describe", {"character": npc, "details": p.word(), "secret": ""})
            if self.book.may_introduce(npc):
                shown = self._gm("reveal", {p.pick(["character", "entry"]): npc})
                self.pair.reached["a reveal of an NPC: shown"] += shown
            self._masked.remove(npc)

    def confide(self):
        """A secret that both twins share is revealed, right after one that they don't."""
        kind = self.p.pick(["note", "roll"])
        flag = "private" if kind == "note" else "secret"
        if self._gm(kind, {**self.p.fields(kind, self.first.seen, None), flag: True}):
            number = self.first.truth.number
            self.apart()
            self.reveal(number)

    def _only_masked(self, npc):
        """Whether it is still hidden, and luck has left its sheets the same."""
        first, second = (twin.truth.campaign.play.sheets.get(npc) for twin in self.twins)
        return npc in self.first.hidden and first == second

    def _free_to_roll(self):
        seat, member = self._player_and_character()
        if seat and any(o.thrown and member.id in o.rollers for o in self.first.seen.pending):
            self._gm("cancel", {"character": member.id})
        return seat, member

    def _roller(self, twin, member):
        trait = {"trait": self._trait(twin, member)} if self.game == "shoes" else {}
        return {"character": member.id, **trait}
