from tests.recipes.fields import called, newcomer, secrecy, veils, waiting

WEIGHTS = {
    "cogs.create": 2,
    "cogs.roll": 6,
    "cogs.contest": 3,
    "cogs.next": 2,
    "cogs.call": 2,
    "cogs.standing": 2,
}


def _cogs_create(p):
    fields, word = newcomer(p)
    known = [word(), word()]
    attributes = {word(): p.number(-2, 3), "grit": 1}
    return {
        **fields,
        "attributes": attributes,
        "proficiencies": known,
        "expertise": p.maybe(known[0]),
    }


def _attempt(p):
    return {
        "character": p.ref(),
        "attribute": p.maybe(p.line("attributes")),
        "using": p.maybe(p.line("proficiencies")),
    }


def _edge(p):
    return {"bonus": p.number(-2, 2), "advantage": p.chance(0.2), "disadvantage": p.chance(0.2)}


def _terms(p):
    return {"dr": p.maybe(p.number(3, 14), 0.9), "hidden": p.chance(0.3), **_edge(p)}


def _cogs_line(p, part, **fields):
    if p.chance(0.3):
        return {"character": p.ref(), "name": p.line(part), "remove": True}
    return {"character": p.ref(), "name": p.own_word(), **fields}


def _contest(p):
    members = p.some(p.view.campaign.cast.active, 5)
    return {
        "entrants": [{"character": p.ref(member), **_edge(p)} for member in members],
        "turn_order": p.chance(0.6),
        "wait": p.chance(0.5),
        "secret": p.chance(0.15),
    }


RECIPES = {
    "cogs.create": _cogs_create,
    "cogs.expertise": lambda p: {"character": p.ref(), "name": p.line("proficiencies")},
    "cogs.proficiency": lambda p: _cogs_line(p, "proficiencies", expert=p.chance(0.3)),
    "cogs.attribute": lambda p: _cogs_line(p, "attributes", value=p.number(-2, 3)),
    "cogs.modifier": lambda p: _cogs_line(p, "modifiers", value=-1, on=p.maybe("grit")),
    "cogs.lists": lambda p: {"attributes": [p.word()], "proficiencies": p.maybe([p.word()])},
    "cogs.roll": lambda p: {**_attempt(p), **_terms(p), **secrecy(p), "dice": p.faces(2)},
    "cogs.throw": lambda p: {
        "dr": p.number(3, 14),
        "training": p.maybe("expert"),
        **_edge(p),
        **veils(p),
    },
    "cogs.ask": lambda p: {
        **_attempt(p),
        "say": p.own_word(),
        "real_dice": p.chance(0.2),
        "advantage": p.chance(0.3),
    },
    "cogs.dr": lambda p: {**waiting(p), **_terms(p), "untrained": p.chance(0.2)},
    "cogs.call": lambda p: {"characters": called(p), "attribute": p.maybe("grit"), **_terms(p)},
    "cogs.answer": lambda p: {**_attempt(p), **waiting(p), "dice": p.faces(2)},
    "cogs.standing": lambda p: {"dr": p.maybe(p.number(3, 14), 0.8), "hidden": p.chance(0.5)},
    "cogs.contest": _contest,
    "cogs.call_off": lambda p: {
        "roll": p.maybe(p.pick(getattr(p.view.campaign.play, "contests", ())))
    },
    "cogs.next": lambda p: {},
    "cogs.end_order": lambda p: {},
}
