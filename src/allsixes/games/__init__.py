"""The rules of each game, and the small vocabulary in which they talk to a campaign."""
