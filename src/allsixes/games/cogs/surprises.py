"""What "Surprise me" draws from when a campaign has no tables of its own for it.

A list is one message, so that each language can choose words that suit a character of any gender.
"""

from itertools import permutations

from allsixes.messages import Words, joined, listed, msg

# untranslated: names
NAMES = """\
Wren
Odo
Isolde
Bram
Cato
Delphine
Emeka
Freya
Garrick
Hana
Ivo
Juniper
Kasim
Linnet
Marlow
Nadia
Osric
Petra
Quincy
Rosamund
Soren
Thea
Umberto
Vida
Wystan
Xiu
Yevgenia
Zephyr
Anouk
Tobias
"""

# The rules name no attributes. These five share out one set of values, so no draw is stronger.
_FIVE = msg("might"), msg("agility"), msg("wits"), msg("nerve"), msg("charm")
ATTRIBUTES = joined(
    (
        listed(joined(each, "=") for each in zip(three, ("2", "1", "-1"), strict=True))
        for three in permutations(_FIVE, 3)
    ),
    "\n",
)

PROFICIENCIES = msg("""\
climbing, storytelling
locks, lies
swords, haggling
archery, medicine
riding, cooking
sailing, history
tracking, music
stealth, manners
brawling, gossip
swimming, maps
knots, animals
running, law
throwing, gambling
carpentry, languages
foraging, weather
climbing, manners
locks, gossip
swords, maps
archery, animals
riding, law
sailing, gambling
tracking, languages
stealth, weather
brawling, storytelling
swimming, lies
knots, haggling
running, medicine
throwing, cooking
carpentry, history
foraging, music
""")

# None is among the proficiencies, so every character has three, and is expert in one (C3).
EXPERTISES = msg("""\
disguise
clockwork
poisons
escapes
forgery
acrobatics
riddles
traps
duelling
bargains
herbs
mimicry
codes
explosives
navigation
wrestling
pickpocketing
speeches
ruins
repairs
eavesdropping
flattery
tunnels
falconry
surgery
dancing
ambushes
smuggling
omens
reading faces
""")

DETAILS = msg("""\
Owes money in every town with a bridge.
Carries a key, and tries it in every lock.
Was declared dead once, and finds it handy.
Never sits with a door behind them.
Writes home weekly, and leaves out nearly everything.
Has a famous sister, and would rather not discuss it.
Wears a medal that was meant for someone else.
Counts stairs aloud.
Can sleep anywhere, and has.
Keeps a list of enemies, in pencil.
Was raised in a lighthouse, and still talks too loudly.
Gives every tool a name.
Has never turned down a bet or a second helping.
Is looking for the owner of one glove.
Hums when lying.
Left a good job in the middle of a sentence.
Trusts anyone whom a dog likes.
Has a scar, and a new story for it each time.
Apologises to furniture.
Is on the way to somewhere else, six years late.
Knows one song, and all forty verses of it.
Packs for every disaster but the one that happens.
Reads the last page first.
Promised to look after a plant, and has brought it along.
Remembers every face and no names.
Was somebody's chosen one, until they chose again.
Mends things without being asked, or thanked.
Is calm in a crisis and useless at breakfast.
Takes notes for a memoir, during the events.
Always knows where north is, and says so.
""")

SURPRISES: dict[str, Words] = {
    "name": NAMES,
    "attributes": ATTRIBUTES,
    "proficiencies": PROFICIENCIES,
    "expertises": EXPERTISES,
    "details": DETAILS,
}
