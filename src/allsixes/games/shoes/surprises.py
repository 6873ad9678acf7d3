"""What "Surprise me" draws from when a campaign has no tables of its own for it."""

NAMES = "Pip\nGrub"
SURPRISES = {"name": NAMES, "adjective": "nosy\ndamp", "profession": "baker\nbeadle"}
CLASSIC_SURPRISES = {"name": NAMES}
