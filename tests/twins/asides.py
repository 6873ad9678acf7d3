"""What some seats know and others don't. Each twin's GM and confidants keep different secrets."""

from allsixes.campaign.state import GM
from allsixes.service.pictures import Picture
from tests.twins.plots import Plots


class Asides(Plots):
    def plots(self):
        return [
            *super().plots(),
            self.whisper,
            self.hand_out,
            self.conspire,
            self.inherit,
            self.pause,
        ]

    def whisper(self):
        (kim, lee), words = self.first.confidants, self._words()
        moves = [
            (seat, "whisper", {"text": f"rope {word}", "seats": to})
            for word, (seat, to) in zip(
                words,
                self.p.random.sample([(kim, [lee]), (lee, []), (GM.id, [kim])], 2),
                strict=True,
            )
        ]
        self.pair.play_aside("a whisper between others", *moves)
        self._look_for(words)
        note = GM.id, "note", {"text": words[1], "private": True}
        self.pair.play_aside("a whisper in only one twin", moves[0], note)

    def hand_out(self):
        """A page with a picture is shown to one confidant, rewritten, and then shown to all."""
        words, page = self._words(), self.first.truth.number + 1
        pictures = [Picture(word.encode()) for word in words]
        kind = self.p.pick(["scene", "handout", "table"])
        written = ({"title": w, "text": f"rope {w}", "gm_notes": w, "kind": kind} for w in words)
        self.pair.play_aside("a hidden page", *((GM.id, "page", each) for each in written))
        pictured = ((GM.id, "picture", {"page": page}, each) for each in pictures)
        self.pair.play_aside("a hidden picture", *pictured)
        shown = ((GM.id, "show", {"page": page, "seats": [s]}) for s in self.first.confidants)
        self.pair.play_aside("a page shown to another", *shown)
        self._look_for(words, page, pictures)

        same = {"page": page, "title": f"Page {page}", "text": "rope\nluck"}
        self.pair.play_aside("a hidden edit", *[(GM.id, "page", same)] * 2)
        public = Picture(f"public {page}".encode())
        self.pair.play_aside("a hidden picture", *[(GM.id, "picture", {"page": page}, public)] * 2)
        seats = self.p.pick([[], list(self.first.players)])
        if self._gm("show", {"page": page, "seats": seats}):
            self.pair.reached["a page with a secret past, shown"] += 1
        self._look_for(words, page, [*pictures, public])

    def conspire(self):
        """One confidant keeps a page, and shares it with the other."""
        (kim, lee), words, page = self.first.confidants, self._words(), self.first.truth.number + 1
        pairs = [(kim, lee), (lee, kim)]
        written = (
            (a, "page", {"title": w, "text": "rope"})
            for (a, _), w in zip(pairs, words, strict=True)
        )
        self.pair.play_aside("another player's page", *written)
        shared = ((a, "show", {"page": page, "seats": [b]}) for a, b in pairs)
        self.pair.play_aside("a page shared between others", *shared)
        self._look_for(words, page)

    def inherit(self):
        """A character has a secret while a confidant plays it, and then comes back."""
        (seat, member), words = self._player_and_character(), self._words()
        who = {"character": member and member.id}
        if not (seat and self._gm("assign", {**who, "seat": self.first.confidants[0]})):
            return
        noted = ((GM.id, "describe", {**who, "secret": w, "gm_notes": w}) for w in words)
        self.pair.play_aside("another's secret", *noted)
        self._look_for(words)
        self._gm("describe", {**who, "secret": "the same in both"})
        self.book.settled.add(self.first.truth.number)
        self._gm("assign", {**who, "seat": seat})
        self._look_for(words)

    def pause(self):
        """Here the GM is watched too."""
        self.pair.play_aside("a pause by another", *((s, "pause", {}) for s in self.first.players))
        self.pair.compare(twin.newest_for_the_gm() for twin in self.twins)

    def _words(self):
        return [f"aside{self.first.truth.number}{twin.name[0]}z" for twin in self.twins]

    def _look_for(self, words, page=1, pictures=()):
        seat, digests = self.p.pick(self.first.players), [each.digest for each in pictures]
        looks = (twin.looking(seat, [*words, "rope"], [page], digests) for twin in self.twins)
        self.pair.compare(looks)
        guess = self.p.pick([*words, "aside"])
        kind = self.p.pick(["show", "draw", "put_away", "move_page"])
        self._as_player(seat, kind, {"page": guess})
        if self.p.chance(0.3):
            self._as_player(seat, "page", {"title": f"{words[0]} too", "text": "luck"})
