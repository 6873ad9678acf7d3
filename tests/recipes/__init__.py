"""Random fields for every command. Each recipe takes a `RandomPlay`; None leaves a field out."""

from tests.recipes import cogs, shared, shoes

RECIPES = shared.RECIPES | shoes.RECIPES | cogs.RECIPES
WEIGHTS = shared.WEIGHTS | shoes.WEIGHTS | cogs.WEIGHTS
