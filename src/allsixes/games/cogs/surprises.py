"""What "Surprise me" draws from when a campaign has no tables of its own for it."""

SURPRISES = {
    "name": "Wren\nOdo",
    "attributes": "wits=2, agility=1, might=-1\nmight=2, nerve=1, charm=-1",
    "proficiencies": "locks, lies\nclimbing, knots",
}
