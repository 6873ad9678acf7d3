"""Groups of fields that several commands take."""


def newcomer(p):
    """The fields that both games share, and where the words on the new sheet come from."""
    if p.gm and p.chance(0.5):
        # An ordinary name lets a player pick the same one.
        name = p.npc_name() if p.chance(0.7) else p.name()
        return {"name": name, "hidden": True, "details": p.npc_secret()}, p.npc_secret
    return {"name": p.name(), "npc": p.maybe(True, 0.2), "details": p.word()}, p.word


def waiting(p):
    return {"character": p.ref(), "roll": p.maybe(p.offer and p.offer.id)}


def secrecy(p):
    secret = p.chance(0.25)
    return {"secret": secret, "say": p.entry_secret() if secret else p.own_word()}


def veils(p):
    return {"hidden": p.chance(0.3), "secret": p.chance(0.3)}


def called(p):
    return [p.ref(member) for member in p.some(p.view.campaign.cast.active, 3)]
