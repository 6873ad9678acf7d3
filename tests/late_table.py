"""A campaign in its third hour, played through real commands. It is the same every time.

Five players with long sheets, twelve NPCs, a clock, 300 entries, and two rolls waiting.
"""

from itertools import count, cycle

from allsixes.campaign.registry import read_command
from allsixes.campaign.state import GM
from allsixes.dice import SeededDice

ENTRIES = 300

PLAYERS = {
    "Priyanka Raghunathan-Okafor": "Marguerite Thistlewood-Pike",
    "Sam": "Grub",
    "Maximilian von Hohenberg": "Brother Bartholomew the Unready",
    "Zoë": "Nettle",
    "Tom (on his sister's phone)": "Captain Ondine Saltmarsh",
}
"""Each seat's name, and its character's."""

# An adjective and a profession, then what grew from them. Each dot is one step down the tree.
_TRAITS = (
    """nosy; .eavesdropping; ..listening at keyholes; ...hearing what the butler didn't say;
    ..reading lips; .rummaging; ..finding the false bottom; .gossip; ..starting a rumour;
    ...a rumour that comes back improved; librarian; .shushing; ..the withering look;
    ...silencing an entire ballroom; .old maps; ..secret passages; .climbing ladders;
    ..riding the rolling ladder; do nearly anything; .running in skirts""",
    """clumsy; .falling over; ..falling on someone; ...falling on exactly the right person;
    .dropping things; ..lucky breakage; .apologising; baker; .kneading; ..punching dough;
    ...punching guards; .pie fu; ..custard at forty paces; ...the double-crusted ricochet;
    .early rising; .bribery by bun; ..hot cross diplomacy; do nearly anything; .hiding;
    ..hiding in flour sacks""",
    """timid; .cowering; ..looking too pitiful to hit; .fleeing; ..fleeing in sandals;
    ...fleeing towards the danger by mistake; .fainting; monk; .chanting; ..very long sermons;
    ...preaching until the guards nod off; .brewing; ..judging ale; .bell ringing;
    ..swinging on ropes; .illumination; ..forgery; ...the bishop's signature;
    do nearly anything; .beekeeping""",
    """greedy; .haggling; ..haggling with the dead; .counting coins; ..appraising at a glance;
    .deep pockets; ..always having one more spoon; ratcatcher; .traps; ..cheese lore;
    ..snares; ...catching things much bigger than rats; .sewers; ..holding her breath;
    .whistling; ..rat whispering; ...commanding the swarm; do nearly anything; .biting;
    .picking locks""",
    """loud; .bellowing; ..giving orders; ...being obeyed by total strangers; .sea shanties;
    ..a chorus that nobody can resist; .boasting; smuggler; .knots; ..untying herself;
    .rowing; ..rowing with one oar; .false papers; ..an honest face; .cutlass;
    ..duelling on the stairs; ...the chandelier manoeuvre; do nearly anything; .swimming;
    .reading the weather""",
)
_DICES = (
    ("borrowed opera glasses", "smelling salts", "twisted ankle"),
    ("grandmother's rolling pin", "bag of flour", "covered in treacle"),
    ("relic of Saint Odo", "flask of abbey ale", "dreadful hiccups"),
    ("Biscuit the terrier", "ripe cheese", "smells of the sewer"),
    ("magnificent hat", "powder and shot", "wanted in three ports"),
)
_ATTRIBUTES = ("might", "agility", "wits", "presence", "resolve", "craftsmanship")
_PROFICIENCIES = """climbing, locks, swords, clockwork repair, etiquette of the high court,
    sleight of hand, navigation, first aid, haggling, riding, alchemy, forgery, stealth,
    piloting lighter-than-air craft, history, tracking, explosives, swimming, cards,
    ancient and forgotten languages, archery, disguise"""

# Each one's name, what it has in Roll for Shoes, and what in COGS.
_NPCS = (
    ("Guard", "halberd 3, staying awake 1", "might +2, wits -1, halberds"),
    ("Guard dog", "bite 3, sniff 2", "might +1, agility +2, tracking expert"),
    (
        "The Dowager Duchess of Underhollow",
        "withering remarks 5, knowing everyone's mother 4, cane 2",
        "presence +4, wits +2, might -2, etiquette expert, canes",
    ),
    ("Mr Quill", "ledgers 4, lying 3", "wits +3, forgery expert"),
    ("Cook", "ladle 3, shouting 3", "might +1, presence +1, cookery"),
    ("Swarm of clockwork wasps", "sting 2, getting everywhere 4", "agility +3, flying"),
    ("Old Meg the ferrywoman", "rowing 4, riddles 3", "resolve +2, navigation expert"),
    ("Inspector Halloran", "deduction 4, whistle 2", "wits +3, resolve +1, law, pistols"),
    ("Stable boy", "horses 2", "agility +1, riding"),
    ("The thing in the cistern", "grab 5, lurk 4", "might +5, stealth expert"),
)
_OFF_STAGE = ("Cook", "Old Meg the ferrywoman", "Inspector Halloran", "Stable boy")
_HIDDEN = "The thing in the cistern"

_TRIES = (
    "I slip past while the guard is yawning",
    "I talk the Duchess into showing us the cellar",
    "",
    "I vault the banister and land on the dessert trolley, as if I had meant to all along",
    "I try the little brass key",
    "",
    "I keep the dog busy",
)
_CHAT = ("Ha!", "Wait, who has the key?", "Back in two minutes", "That dog has it in for me")
_NARRATION = (
    "The orchestra falters. Somewhere below the ballroom, a pump has stopped.",
    "The cellar door gives at last, and cold air rolls up the steps. The lantern shows racks of "
    "bottles, a row of wet footprints much too large for any of the servants, and at the far end "
    "the black mouth of the cistern, where the water is still rocking from side to side.",
    "Mr Quill closes his ledger and smiles at nobody.",
)


def late_table(table, seed=1):
    """Plays a new campaign of either game on to the late table. Gives the players' seats.

    The second player has asked the GM for a roll, and the third has been called to make one.
    """
    evening = _Shoes(table, seed) if table.game.name == "shoes" else _Cogs(table, seed)
    evening.seat_players()
    evening.make_npcs()
    evening.play()
    return list(evening.seats.values())


class _Evening:
    def __init__(self, table, seed):
        self.table, self.dice = table, SeededDice(seed)
        self.game, self.view = table.game.name, table.view()
        self.seats = {}

    def send(self, kind, seat=GM.id, /, **fields):
        entry, self.view = self.table.send(read_command(kind, fields), seat, dice=self.dice)
        return entry.number

    def seat_players(self):
        for place, (player, name) in enumerate(PLAYERS.items()):
            seat = self.seats[name] = self.send("seat.add", name=player)
            self.make_character(place, name, seat)
            self.send("counter", name="hit points", character=name, set=12 - place, players=True)

    def make_npcs(self):
        for name, shoes, cogs in _NPCS:
            line = f"{name}: {shoes if self.game == 'shoes' else cogs}"
            self.send(f"{self.game}.npc", line=line, hidden=name == _HIDDEN)
        self.send("counter", name="hit points", character="Guard", set=6)
        self.send("copy", character="Guard")
        self.send("copy", character="Guard")
        for name in _OFF_STAGE:
            self.send("stage", character=name, off=True)

    def play(self):
        self.send(f"{self.game}.standing", **self.opposition)
        self.send("scene", title="The ball at Underhollow")
        self.send("counter", name="The alarm is raised", set=3, max=6)
        tries, chat, narration = cycle(_TRIES), cycle(_CHAT), cycle(_NARRATION)
        for turn, (name, seat) in zip(count(), cycle(self.seats.items())):
            left = ENTRIES - 2 - self.view.number
            if left <= 0:
                break
            if left > 2 and turn % 11 == 10:
                self.send("narrate", text=next(narration))
            elif left == 2 or (left > 2 and turn % 7 == 6):
                self.send("chat", seat, text=next(chat))
            elif left > 2 and turn % 23 == 22:
                self.send("counter", seat, name="hit points", character=name, take=1)
            else:
                fields = self.attempt(name, turn)
                self.send(f"{self.game}.roll", seat, character=name, say=next(tries), **fields)
        _, asks, called, *_ = self.seats
        say = "I swing across on the chandelier"
        self.send(f"{self.game}.ask", self.seats[asks], character=asks, say=say, **self.request)
        say = "The floor tilts towards the cistern"
        self.send(f"{self.game}.call", characters=[called], say=say, **self.opposition)

    def sheet(self, name):
        return self.view.campaign.play.sheets[self.view.find(name).id]


class _Shoes(_Evening):
    @property
    def opposition(self):
        return {"vs": 2}

    @property
    def request(self):
        return {"trait": "falling on someone"}

    def make_character(self, place, name, seat):
        """The GM writes in the traits, since the dice would take thousands of rolls to."""
        lines = [each.strip() for each in _TRAITS[place].split(";")]
        adjective, profession, _ = (each for each in lines if each[0] != ".")
        self.send("shoes.create", seat, name=name, adjective=adjective, profession=profession)
        levels, path = {each.name: each.level for each in self.sheet(name).traits}, []
        for line in lines:
            trait = line.lstrip(".")
            depth = len(line) - len(trait)
            path[depth:] = [trait]
            if depth:
                level, parent = levels[path[0]] + depth, path[-2]
                self.send("shoes.trait", character=name, name=trait, level=level, parent=parent)
        lasting, used_up, hindrance = _DICES[place]
        self.send("shoes.dices", character=name, name=lasting, set=2)
        self.send("shoes.dices", character=name, name=used_up, set=3, uses_up=True)
        self.send("shoes.dices", character=name, name=hindrance, set=1, hinders=True)
        self.send("shoes.xp", character=name, add=2 + place, reason="last week's cliffhanger")

    def attempt(self, name, turn):
        traits = self.sheet(name).traits
        return {"trait": traits[(turn * 7 + turn // 5) % len(traits)].id}


class _Cogs(_Evening):
    @property
    def opposition(self):
        return {"dr": 9}

    @property
    def request(self):
        return {"attribute": "agility", "advantage": True}

    def make_character(self, place, name, seat):
        attributes = {each: (at * 2 + place) % 5 - 1 for at, each in enumerate(_ATTRIBUTES)}
        known = [each.strip() for each in _PROFICIENCIES.split(",")][place * 2 :][:14]
        sheet = {"attributes": attributes, "proficiencies": known, "expertise": known[3]}
        self.send("cogs.create", seat, name=name, **sheet)
        terms = ({"value": 2, "on": "wits"}, {"value": 1, "on": "resolve"}, {"value": -1})
        for modifier, each in zip(_DICES[place], terms, strict=True):
            self.send("cogs.modifier", character=name, name=modifier, **each)

    def attempt(self, name, turn):
        known = self.sheet(name).proficiencies
        using = known[turn % len(known)].name if turn % 3 else None
        return {"attribute": _ATTRIBUTES[turn % len(_ATTRIBUTES)], "using": using}
