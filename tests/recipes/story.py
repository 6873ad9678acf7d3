WEIGHTS = {"page": 3, "show": 2}


def _known_page(p, kind=None):
    pages = p.view.campaign.story.pages.values()
    page = p.pick(each for each in pages if kind in (None, each.kind))
    return p.pick([page.id, page.title]) if page else p.word()


def _seats(p):
    return p.some(p.view.campaign.seats, 2)


def _page(p):
    text = "\n".join(p.word() for _ in range(p.number(1, 4)))
    npcs = [each.id for each in p.some(p.view.campaign.cast, 3) if each.npc]
    gms = {"gm_notes": p.maybe(p.gms_secret()), "npcs": p.maybe(npcs, 0.7)}
    if p.chance(0.4):
        return {"page": _known_page(p), p.pick(["text", "add"]): text, **gms}
    kind = p.pick(["scene", "scene", "handout", "note", "table", "table"])
    return {"title": f"{p.word()} {p.number(1, 30)}", "kind": kind, "text": text, **gms}


def _picture(p):
    return {**p.pick([{"page": _known_page(p)}, {"character": p.ref()}]), "remove": True}


def _post(p):
    return {"text": p.word() + p.pick(["", " [[1d6]]"]), "character": p.maybe(p.ref(), 0.7)}


RECIPES = {
    "page": _page,
    "show": lambda p: {"page": _known_page(p), "seats": p.maybe(_seats(p))},
    "move_page": lambda p: {"page": _known_page(p), "before": p.maybe(_known_page(p), 0.7)},
    "put_away": lambda p: {"page": _known_page(p), "back": p.chance(0.4)},
    "draw": lambda p: {"page": _known_page(p, "table"), "secret": p.chance(0.3)},
    "surprise": lambda p: {"name": p.maybe(p.name())},
    "picture": _picture,
    "post": _post,
    "mend": lambda p: {"text": _post(p)["text"], "entry": p.maybe(p.entry())},
    "whisper": lambda p: {"text": p.gms_secret(), "seats": _seats(p)},
    "pause": lambda p: {},
    "resume": lambda p: {},
}
