from tests.recipes.fields import waiting

WEIGHTS = {
    "undo": 5,
    "reveal": 4,
    "counter": 5,
    "cancel": 2,
    "assign": 3,
    "claim": 2,
    "describe": 2,
    "seat.add": 2,
    "rename": 2,
}


def _note(p):
    private = p.chance(0.5)
    return {"private": private, "text": p.entry_secret() if private else p.word()}


def _free_roll(p):
    secret = p.chance(0.5)
    label = p.entry_secret() if secret else p.word()
    dice = p.pick(["2d6+1", "2d6+1", "4d6kh3", "3d6!", "4dF", "d20+2 >= 11"])
    return {"expression": f"{dice} # {label}", "secret": secret, "dice": p.faces(2)}


def _counter(p):
    change = p.pick([{"remove": True}, *({how: p.number(0, 9)} for how in ("set", "add", "take"))])
    known = p.pick(p.view.campaign.counters.values())
    settings = {"max": p.maybe(p.number(0, 12)), "players": p.maybe(p.chance(0.8), 0.6)}
    if known and not (p.gm or known.hidden):
        return {"name": known.name, "character": known.owner and known.owner.id, **change}
    change |= settings
    if known and p.gm and p.chance(0.6):
        hidden = p.maybe(p.chance(0.5))
        owner = known.owner and known.owner.id
        return {"name": known.name, "character": owner, "hidden": hidden, **change}
    hidden = p.chance(0.5)
    name = p.counter_secret() if hidden else p.word()
    return {"name": name, "character": p.maybe(p.ref(), 0.7), "hidden": hidden or None, **change}


def _rename(p):
    hidden = p.member and p.member.hidden and p.chance(0.8)
    return {"character": p.ref(), "name": p.npc_name(p.member.id) if hidden else p.name()}


def _describe(p):
    private = {"secret": p.maybe(p.private_word(), 0.5), "gm_notes": p.maybe(p.gms_secret())}
    return {"character": p.ref(), "details": p.maybe(p.own_word(), 0.8), **private}


def _retire(p):
    retired = p.pick(member for member in p.view.campaign.cast if member.retired)
    back = retired and p.chance(0.5)
    return {"character": p.ref(retired if back else None), "back": bool(back)}


def _claim(p):
    cast = p.view.campaign.cast
    free = p.pick(member for member in cast.active if not (member.npc or member.id in cast.seats))
    return {"character": p.ref(p.maybe(free, 0.8))}


def _rules(p):
    switch = p.pick(p.view.campaign.game.switches)
    return {"rules": {switch.name: p.pick(switch.choices[:4])}}


def _reveal(p):
    hidden = p.pick(member for member in p.view.campaign.cast if member.hidden)
    return {"character": p.ref(hidden)} if p.chance(0.25) else {"entry": p.secret_entry()}


RECIPES = {
    "note": _note,
    "narrate": lambda p: {"text": p.word()},
    "scene": lambda p: {"title": p.word()},
    "chat": lambda p: {"text": p.word()},
    "roll": _free_roll,
    "counter": _counter,
    "rename": _rename,
    "describe": _describe,
    "retire": _retire,
    "cancel": waiting,
    "seat.add": lambda p: {"name": p.name()},
    "seat.remove": lambda p: {"seat": p.pick([*p.view.campaign.seats, p.name(), p.name()])},
    "claim": _claim,
    "assign": lambda p: {"character": p.ref(), "seat": p.maybe(p.pick(p.view.campaign.seats), 0.8)},
    "rules": _rules,
    "language": lambda p: {"language": "de" if p.chance(0.3) else "en"},
    "real_dice": lambda p: {"allowed": p.chance(0.6)},
    "secrecy": lambda p: {"hidden": p.maybe(p.chance(0.5), 0.7), "secret": p.chance(0.15)},
    "undo": lambda p: {"entry": p.maybe(p.entry(), 0.65)},
    "reveal": _reveal,
}
