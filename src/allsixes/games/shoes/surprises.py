"""What "Surprise me" draws from when a campaign has no tables of its own for it.

A list is one message, so that each language can choose words that suit a character of any gender.
"""

from allsixes.messages import Words, msg

# untranslated: names
NAMES = """\
Agnes
Bodkin
Clem
Dorrit
Ezra
Fen
Grub
Hob
Inka
Jasper
Kiki
Lark
Mabel
Nobby
Olu
Pip
Quill
Rook
Sukie
Tariq
Ulla
Vesper
Wick
Ximena
Yara
Zuzu
Barnaby
Midge
Priya
Tansy
"""

ADJECTIVES = msg("""\
nosy
clumsy
damp
fearless
pompous
sleepy
ravenous
polite
slippery
loud
lucky
gloomy
tiny
enormous
stubborn
dashing
forgetful
thrifty
jumpy
ancient
sticky
honest
dramatic
patient
reckless
fussy
bendy
smug
inconspicuous
overdressed
""")

PROFESSIONS = msg("""\
baker
burglar
dentist
goatherd
knight
librarian
pirate
plumber
wizard
wrestler
butler
spy
gravedigger
juggler
lawyer
beekeeper
blacksmith
detective
ferryman
fortune teller
hermit
inventor
nanny
opera singer
rat catcher
referee
tailor
tax collector
tour guide
food taster
""")

SURPRISES: dict[str, Words] = {"name": NAMES, "adjective": ADJECTIVES, "profession": PROFESSIONS}
CLASSIC_SURPRISES = {"name": NAMES}
