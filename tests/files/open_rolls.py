"""One of everything that can wait, and the commands that finish it."""

from tests.files.moves import send

NAMES = ["Held", "Rival", "Asker", "Called", "Bold", "Shy", "Lucky"]
SKILL = {"trait": "Skill"}


def leave_things_waiting(table):
    campaign = table.view().campaign
    # Random play may have left it on, and a secret roll can't wait.
    send(table, "secrecy", secret=False)
    if campaign.game.name == "cogs":
        _cogs(table)
    else:
        _shoes(table, campaign.rules["edition"] == "classic")
    send(table, "scene", title="To be continued")


def _shoes(table, classic):
    for name in NAMES:
        dices = [{"name": "Grog", "level": 1, "uses_up": True}]
        send(table, "shoes.bring", name=name, traits=[{"name": "Skill", "level": 2}], dices=dices)
        send(table, "shoes.xp", character=name, add=2)
    against = {"target": 5} if classic else {"vs": 2}
    for dice in ([6, 6], [6, 2]):
        explosions = [] if classic else [2] * dice.count(6)
        send(table, "shoes.roll", character="Lucky", **SKILL, vs=0, dice=dice + explosions)
    send(table, "shoes.standing", **against, hidden=True)
    send(table, "shoes.ask", character="Asker", **SKILL, dices=["Grog"])
    send(table, "shoes.call", characters=["Called"], **SKILL, **against, hidden=True)
    send(table, "shoes.roll", character="Bold", **SKILL, against="Shy")
    if not classic:
        duel = {"against": "Rival", "against_trait": "Skill", "dice": [6, 4, 5], "vs_dice": [6, 2]}
        send(table, "shoes.roll", character="Held", **SKILL, **duel, dices=["Grog"], hold=True)
        send(table, "shoes.fumble", character="Held", positions=[2])


def _cogs(table):
    for name in NAMES:
        send(table, "cogs.create", name=name, attributes={"grit": 1}, proficiencies=["Skill"])
    pair = [{"character": "Bold", "using": "Skill"}, {"character": "Shy", "advantage": True}]
    send(table, "cogs.contest", entrants=pair, turn_order=True)
    send(table, "cogs.standing", dr=8, hidden=True)
    send(table, "cogs.ask", character="Asker", using="Skill")
    send(table, "cogs.call", characters=["Called"], dr=9, attribute="grit", hidden=True)
    send(table, "cogs.contest", entrants=pair, wait=True)
    send(table, "cogs.answer", character="Bold")


def endings(campaign):
    if campaign.game.name == "cogs":
        return [
            ("cogs.next", {}),
            ("cogs.dr", {"character": "Asker"}),
            ("cogs.answer", {"character": "Called"}),
            ("cogs.answer", {"character": "Shy"}),
        ]
    held = [("shoes.resolve", {"character": "Held"})] * (campaign.rules["edition"] == "house")
    return [
        *(("shoes.learn", {"character": "Lucky", "name": name}) for name in ("One", "Two")),
        ("shoes.oppose", {"character": "Asker"}),
        ("shoes.answer", {"character": "Called"}),
        ("shoes.answer", {"character": "Shy", **SKILL}),
        *held,
    ]
