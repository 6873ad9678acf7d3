from tests.recipes.fields import called, newcomer, secrecy, veils, waiting

WEIGHTS = {
    "shoes.create": 2,
    "shoes.roll": 10,
    "shoes.learn": 2,
    "shoes.dices": 2,
    "shoes.call": 2,
    "shoes.fumble": 2,
    "shoes.standing": 2,
}


def _shoes_create(p):
    fields, word = newcomer(p)
    if _classic(p) and p.chance(0.95):
        return fields
    return {**fields, "adjective": word(), "profession": word()}


def _shoes_bring(p):
    fields, word = newcomer(p)
    first = {"name": word(), "level": p.number(1, 3)}
    grown = {"name": word(), "level": p.number(2, 4), "parent": first["name"]}
    dices = [{"name": word(), "level": 2, "uses_up": True, "hinders": p.chance(0.5)}]
    dices = p.maybe(dices, 0.3)
    return {**fields, "traits": [first, grown], "dices": dices, "xp": p.number(0, 5)}


def _classic(p):
    return p.view.campaign.rules.get("edition") == "classic"


def _vs(p, share=1):
    """The GM's dice, or a fixed number, which the house edition refuses."""
    if p.chance(0.4 if _classic(p) else 0.02):
        return {"target": p.number(0, 14)}
    return {"vs": p.maybe(p.number(0, 4), share)}


def _pool(p):
    fallback = p.chance(0.3)
    trait = ("do any" if _classic(p) else "do nearly") if fallback else p.line("rollable")
    return {"character": p.ref(), "trait": trait, "dices": _dices(p), "hold": p.chance(0.2)}


def _dices(p):
    return [each.name for each in p.some(getattr(p.sheet, "dices", ()), 1)]


def _for_everyone(p, share, hidden):
    """The GM's dice, or an NPC in their place."""
    npc = p.pick(each for each in p.view.campaign.cast.active if each.npc)
    if npc and p.chance(0.3):
        return {"against": p.ref(npc), "against_trait": p.maybe(p.number(1, 3), 0.4)}
    return {**_vs(p, share), "hidden": p.chance(hidden)}


def _ending(p):
    return {**waiting(p), "positions": p.maybe(p.some([1, 2], 2), 0.4)}


def _opposition(p):
    if p.chance(0.25):
        return {"against": p.ref(p.someone()), "against_trait": p.maybe(p.number(1, 3), 0.4)}
    return {**_vs(p, 0.9), "hidden": p.chance(0.3), "unwanted": p.chance(0.2)}


def _shoes_trait(p):
    old = {"name": p.line("traits")}
    new = {"name": p.own_word(), "level": p.number(1, 4), "parent": p.maybe(p.number(1, 3))}
    change = p.pick([new, {**old, "remove": True}, {**old, "rename": p.own_word()}])
    return {"character": p.ref(), **change}


def _shoes_dices(p):
    name = p.line("dices") if p.chance(0.4) else p.own_word()
    change = {p.pick(["set", "add", "take"]): p.number(0, 3)}
    marks = {"uses_up": p.maybe(True, 0.6), "hinders": p.maybe(p.chance(0.8), 0.6)}
    return {"character": p.ref(), "name": name, **marks, **change}


RECIPES = {
    "shoes.create": _shoes_create,
    "shoes.bring": _shoes_bring,
    "shoes.learn": lambda p: {"character": p.ref(), "name": p.own_word()},
    "shoes.decline": lambda p: {"character": p.ref(), "offer": p.maybe(p.offer and p.offer.id)},
    "shoes.look": lambda p: {"character": p.ref(), "always": p.chance(0.3)},
    "shoes.dices": _shoes_dices,
    "shoes.xp": lambda p: {"character": p.ref(), p.pick(["add", "add", "take"]): p.number(1, 4)},
    "shoes.trait": _shoes_trait,
    "shoes.roll": lambda p: {**_pool(p), **_opposition(p), **secrecy(p), "dice": p.faces(3)},
    "shoes.throw": lambda p: {"pool": p.number(1, 4), **_vs(p), "xp": p.number(0, 3), **veils(p)},
    "shoes.ask": lambda p: {
        **_pool(p),
        "say": p.own_word(),
        "real_dice": p.chance(0.2),
        "against": p.maybe(p.ref(p.someone())),
    },
    "shoes.oppose": lambda p: {**waiting(p), **_opposition(p), "dices": _dices(p)},
    "shoes.call": lambda p: {
        "characters": called(p),
        **_for_everyone(p, 0.9, 0.4),
        "trait": p.maybe(p.number(1, 3)),
        "dices": _dices(p),
        "unwanted": p.chance(0.3),
    },
    "shoes.answer": lambda p: {**_pool(p), **waiting(p), "dice": p.faces(3)},
    "shoes.standing": lambda p: _for_everyone(p, 0.8, 0.5),
    "shoes.fumble": lambda p: {**waiting(p), "positions": p.some([1, 2], 2) or [1]},
    "shoes.stand": _ending,
    "shoes.resolve": _ending,
}
