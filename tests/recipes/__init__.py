"""Random fields for every command. Each recipe takes a `RandomPlay`; None leaves a field out."""

from tests.recipes import cogs, npcs, shared, shoes, story

RECIPES = shared.RECIPES | shoes.RECIPES | cogs.RECIPES | npcs.RECIPES | story.RECIPES
WEIGHTS = shared.WEIGHTS | shoes.WEIGHTS | cogs.WEIGHTS | story.WEIGHTS
