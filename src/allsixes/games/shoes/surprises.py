"""What "Surprise me" draws from when a campaign has no tables of its own for it."""

# untranslated: a table's results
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

# untranslated: a table's results
ADJECTIVES = """\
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
"""

# untranslated: a table's results
PROFESSIONS = """\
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
"""

SURPRISES = {"name": NAMES, "adjective": ADJECTIVES, "profession": PROFESSIONS}
CLASSIC_SURPRISES = {"name": NAMES}
