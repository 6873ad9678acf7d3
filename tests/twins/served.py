"""A twin behind the real server and bot: the ways in, and all that its players can get out."""

import json
import re
import time
from contextlib import ExitStack

from allsixes.campaign.state import GM
from allsixes.service.channels import Channels
from allsixes.service.credentials import Kind
from tests.twins import dice
from tests.twins.twin import Twin, newcomers

SLASH = {
    "shoes.roll": ("shoes roll", "character trait say against hold"),
    "shoes.answer": ("shoes answer", "character trait hold"),
    "shoes.create": ("shoes create", "name adjective profession details"),
    "cogs.roll": ("cogs roll", "character attribute using say"),
    "cogs.answer": ("cogs answer", "character attribute using"),
    "cogs.create": ("cogs create", "name details"),
    "roll": ("roll", "expression"),
    "claim": ("claim", "character"),
    "cancel": ("cancel", "character"),
    "undo": ("undo", "entry"),
}
"""A player's slash commands, with the options that are the command's own fields."""

_PANELS = ("menu", "invite", "create", "seat", "throw", "files", "notes", "counters", "waiting")
_PANELS += ("pages", "post", "whisper")
_ABOUT_ONE = ("panel/edit", "panel/sheet", "print", "character")
_PAGES = ("", "/rules", "/screen", "/news?after=0", "/recap", "/recap?evening=-1", "/rolls")
_PAGES += ("/luck", "/print", "/export", "/recap?secrets=true", "/rolls?secrets=true")
_PAGES += ("/previously", "/previously?secrets=true", "/adventure", "/odds")
_TOKENS_AND_TIMES = re.compile(
    r"/join/[\w-]+"
    r'|"request\\?" value=\\?"[\w-]+'
    r"|\d{4}-\d\d-\d\dT[\d:.]+"
    r'|<svg[^>]*class=\\?"(?:qr|segno).*?</svg>'  # The invitation's token, as a QR code.
)


class Served(Twin):
    def __init__(self, hall, guild, game, name, channel):
        self.hall, self.channel = hall, channel
        self.gm = hall.host(game, name)
        super().__init__(hall.library, hall.table(self.gm))
        for player, sheet in newcomers(game == "shoes").items():
            visitor = hall.player(self.gm, player=player, **sheet)
            self.players[max(self.table.view().campaign.seats)] = visitor
        # Before the channel is bound, or its first post would race with the first step.
        self.seat_confidants()
        self.tokens = {
            seat: each.token() for seat, each in {GM.id: self.gm, **self.players}.items()
        }

        self._guild, self._channels = guild, Channels(hall.library)
        self._in_discord = {}
        guild.gm.within(channel).slash("campaign bind", link=self._link(GM.id))
        for seat, member in zip(self.players, (guild.ada, guild.sam), strict=True):
            self._in_discord[seat] = member.within(channel)
            self._in_discord[seat].slash("seat", link=self._link(seat))
            self._in_discord[seat].slash("ping", on=True)

        self._look()
        self._heard, self._posts = self.truth.number, 0
        self._open, first = ExitStack(), next(iter(self.players.values()))
        self._sockets = {}
        for name, query in (("socket", ""), ("screen's socket", "&screen=true")):
            # The GM's own laptop drives the screen.
            opened = (self.gm if query else first).socket(f"?after={self._heard}{query}")
            self._sockets[name] = self._open.enter_context(opened)
            self._sockets[name].recv(timeout=30)

    def close(self):
        self._open.close()

    def send(self, way, seat, kind, fields, cup):
        dice.load(*cup)
        if way == "form":
            answer = self._read(self.players[seat].attempt(kind, **dict(_flat(fields))))
        elif way == "discord":
            answer = self._slash(seat, SLASH[kind][0], **fields)
        else:
            answer = self._api(seat, "POST", f"/commands/{kind}", content=json.dumps(fields))
        self._look()
        return answer

    def odds(self, seat, kind, fields):
        visitor = self.players[seat]
        form = visitor.post(f"{visitor.base}/forecast/{kind}", **dict(_flat(fields)))
        return {
            "odds on the form": self._read(form),
            "odds by the API": self._api(seat, "POST", f"/odds/{kind}", json=fields),
        }

    def news(self):
        """What the sockets and the channel bring of the last step."""
        newest, news = self.truth.number, {}
        for name, socket in self._sockets.items() if newest > self._heard else ():
            # Heartbeats, and a seat's coming, are messages too.
            while json.loads(message := socket.recv(timeout=30)).get("number") != newest:
                pass
            news[name] = self._plain(message)
        self._heard, deadline = newest, time.monotonic() + 30
        while self._channels.find(self.channel).posted < newest:
            assert time.monotonic() < deadline, "The bot has stopped posting."
            time.sleep(0.02)
        posts = self._guild.messages(self.channel)[self._posts :]
        self._posts += len(posts)
        shown = [[post[part] for part in ("content", "embeds", "components")] for post in posts]
        return news | {"channel": self._plain(json.dumps(shown))}

    def everything(self, seat, ids, names):
        """Every page and answer that changes nothing. Some `ids` and `names` are guesses."""
        visitor, newest = self.players[seat], self.truth.number
        paths = [*_PAGES, *(f"/panel/{name}" for name in _PANELS)]
        paths += [f"/older?before={newest - 20}", f"/screen/news?after={newest - 3}"]
        paths += [f"/{page}?character={id_}" for page in _ABOUT_ONE for id_ in ids]
        seen = {path: self._read(visitor.fetch(path)) for path in paths}
        seen["home"] = self._read(visitor.http.get("/"))
        seen["badges"] = self._read(visitor.http.get("/badges"))
        waiting = self.hall.site.notices.waiting(self.table.id, self.table.view(seat))
        seen["what a notice would say"] = repr([(each.key, str(each.text)) for each in waiting])
        seen["join"] = self._read(self.hall.stranger().http.get(visitor.invitation()))
        for path in ("/screen", "/recap", "/rolls", "/previously"):
            seen[f"the GM's handout {path}"] = self._read(self.gm.fetch(path))
        for path in ("", "/log?limit=500", "/log?limit=7"):
            seen[f"API {path}"] = self._api(seat, "GET", path)

        seen["/waiting"] = self._slash(seat, "waiting")
        seen["/pages"] = self._slash(seat, "pages")
        seen["/show page"] = self._suggested(seat, "show", "page")
        boxes = [("sheet", "character"), ("claim", "character"), ("reveal", "character")]
        boxes += [(f"{self.game} roll", "character")]
        own = "trait" if self.game == "shoes" else "using"
        for line, box in boxes:
            seen[f"/{line} {box}"] = self._suggested(seat, line, box)
        for name in (*names, *(f"#{id_}" for id_ in ids)):
            seen[f"/sheet {name}"] = self._slash(seat, "sheet", character=name)
            seen[f"{own} of {name}"] = self._suggested(
                seat, f"{self.game} roll", own, character=name
            )
        return seen

    def send_aside(self, *move):
        super().send_aside(*move)
        self.hall.site.news.tell(self.table.id, self.truth.number)

    def looking(self, seat, words, pages, digests):
        """For things that one twin has, or both, but not for this seat."""
        visitor, seen = self.players[seat], {}
        paths = [f"/panel/search?words={each}" for each in words]
        paths += [f"/panel/{name}?page={each}" for name in ("page", "write") for each in pages]
        paths += [f"/panel/{name}?entry={each}" for name in ("around", "post") for each in pages]
        paths += [f"/pictures/{each}" for each in digests]
        for each in words:
            seen[f"API search {each}"] = self._api(seat, "GET", f"/search?words={each}")
            seen[f"/search {each}"] = self._slash(seat, "search", words=each)
        for each in digests:
            seen[f"API picture {each}"] = self._api(seat, "GET", f"/pictures/{each}")
            newcomers = visitor.http.get(f"{visitor.invitation()}/pictures/{each}")
            seen[f"a newcomer's picture {each}"] = self._read(newcomers)
        return seen | {path: self._read(visitor.fetch(path)) for path in paths}

    def for_the_gm(self):
        paths = ("", "/recap?secrets=true", "/rolls?secrets=true")
        seen = {path: self._read(self.gm.fetch(path)) for path in paths}
        return seen | {"API": self._api(GM.id, "GET", "/log?limit=500")}

    def _link(self, seat):
        return self.hall.site.credentials.issue(Kind.LINK, self.table.id, seat)

    def _api(self, seat, method, path, **options):
        path = f"/campaigns/{self.table.id}{path}"
        visitor = self.players.get(seat, self.gm)
        return self._read(visitor.api(method, path, self.tokens[seat], **options))

    def _slash(self, seat, line, /, **options):
        answer = self._in_discord[seat].slash(line, **options).answer
        # Whether a result is its own public answer is a race with the relay. `news` has the post.
        stored = self.table.view().number > self.truth.number
        text = json.dumps([] if stored else [answer["embeds"], answer["components"]])
        assert "went wrong" not in text
        return self._plain(text)

    def _suggested(self, seat, line, box, /, **options):
        return json.dumps(self._in_discord[seat].suggestions(line, box, **options))

    def _read(self, response):
        assert response.status_code < 500, response.text
        assert response.status_code != 429, response.text
        return self._plain(f"{response.status_code} {response.text}")

    def _plain(self, text):
        """Ids, tokens and times are all that may differ. The campaign's name is one of its ids."""
        text = text.replace(self.table.id, "ID").replace(self.name, "NAME")
        return _TOKENS_AND_TIMES.sub("", text)


def _flat(fields):
    """As a form sends them."""
    for name, value in fields.items():
        if name == "attributes":
            yield from ((f"{name}.{key}", each) for key, each in value.items())
        elif name == "dice":
            yield name, " ".join(map(str, value))
        else:
            yield f"{name}[]" if isinstance(value, list) else name, value
