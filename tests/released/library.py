"""Python's public names, what they give, and the dice of a seed."""

import importlib
import inspect
import pkgutil
from types import UnionType
from typing import Union, get_args, get_origin, get_type_hints

import allsixes
from allsixes import kit
from allsixes.games import cogs, shoes
from tests.released.shapes import faces, shape

ROLL = ["total", "reading", "label", "terms", "target", "success", "rolls"]
TERM = ["reading", "total", "sides", "dice"]
DIE = ["face", "value", "kept", "rerolled", "exploded", "extra", "counted"]
ODDS = ["mean", "tail", "success", "mean_exact", "median", "spread", "reading", "label"]
SHOES = ["dice", "extra", "successes", "outcome", "xp_gained", "trait_price"]
SHOES += ["opposing_dice", "opposing_extra", "opposing_successes"]
COGS = ["pairs", "wild", "natural", "total", "snake_eyes", "seraph_eyes", "outcome"]
METHODS = ["send", "sheet", "sheets", "waiting", "log", "close"]
METHODS += ["odds", "story", "search", "add_picture", "picture"]
CLASSIC = {"edition": "classic"}
SEEDS = [0, 1, 7, 2**32 + 5, 10**17]
NOTATION = ["12d6", "3d20+2d8", "d%", "6dF", "8d6!", "6d4!!", "6d4!p", "6d6r1", "6d4rr<3"]
NOTATION += ["(1d4)d6", "{2d6,2d10}kh1", "3 4d6kh3", "1d20; 2d7", "2d1000000", "40d2"]


def names(folder):
    surface = {"import *": {name: {} for name in allsixes.__all__}}
    surface["allsixes.kit"] = {name: {} for name in kit.__all__}
    surface["allsixes.Error"] = {"class": {"an exception": issubclass(allsixes.Error, Exception)}}
    surface["codes of allsixes.Error"] = {code: {} for code in _codes()}
    with allsixes.open_campaign("Names", db=folder / "names.db", game="shoes") as campaign:
        owners = {
            "allsixes": (allsixes, ["roll", "odds", "open_campaign"]),
            "shoes": (shoes, ["roll", "odds", "rewards", "evening"]),
            "cogs": (cogs, ["roll", "odds", "across_drs"]),
            "campaign": (campaign, METHODS),
            "odds": (allsixes.odds("2d6"), ["chance", "at_least", "chances"]),
        }
        for owner, (holder, public) in owners.items():
            for name, function in _attributes(holder, public).items():
                surface[f"{owner}.{name}()"] = _signature(function)
    return surface | {f"result of {call}": shape(result) for call, result in _results().items()}


def _codes():
    """Some can't be provoked in a moment, so they are read from the classes, wherever those are."""
    for module in pkgutil.walk_packages(allsixes.__path__, "allsixes."):
        if not module.name.endswith("__main__") and ".migrations" not in module.name:
            importlib.import_module(module.name)
    kinds = [allsixes.Error]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return sorted({kind.code for kind in kinds[1:]})


def _signature(function):
    parts, hints = {}, get_type_hints(function)
    for place, each in enumerate(inspect.signature(function).parameters.values(), 1):
        hint = hints.get(each.name, object)
        kinds = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
        traits = {"takes": sorted((get_origin(kind) or kind).__name__ for kind in kinds)}
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            traits["position"] = place
        if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
            traits["by name"] = True
        if each.kind in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            parts["**" if each.kind is each.VAR_KEYWORD else "*"] = {}
        elif each.default is each.empty:
            parts[each.name] = {**traits, "required": True}
        else:
            parts[each.name] = {**traits, "default": repr(each.default)}
    return parts


def _attributes(holder, public):
    return {name: getattr(holder, name) for name in public if hasattr(holder, name)}


def _roll(result, *, outer=True):
    found = _attributes(result, ROLL)
    terms = [_attributes(term, TERM) for term in found["terms"]]
    for term in terms:
        term["dice"] = type(term["dice"])(_attributes(die, DIE) for die in term["dice"])
    found["terms"] = type(found["terms"])(terms)
    inner = (_roll(each, outer=False) for each in found["rolls"] if outer)
    return {**found, "rolls": type(found["rolls"])(inner)}


def _odds(text):
    odds = allsixes.odds(text)
    asked = {"chance": odds.chance(7), "at_least": odds.at_least(7), "chances": odds.chances()}
    return _attributes(odds, ODDS) | asked


def _results():
    texts = ["4d6r1!kh3 vs 9 # aim", "4dF", "2 5d6>=4f1"]
    return {
        **{f"roll({text})": _roll(allsixes.roll(text, seed=1)) for text in texts},
        **{f"odds({text})": _odds(text) for text in ["2d6", "2d6! vs 7"]},
        "a Shoes success": _attributes(shoes.roll(1, 1, dice=[6, 6, 2], vs_dice=[6, 2]), SHOES),
        "a Shoes failure": _attributes(shoes.roll(2, 1, dice=[2, 3], vs_dice=[5]), SHOES),
        "a classic roll": _attributes(shoes.roll(2, target=4, dice=[2, 3], rules=CLASSIC), SHOES),
        "Shoes odds": shoes.odds(3, 2, rules={"ties": "twist"}),
        "classic odds": shoes.odds(2, target=7, rules=CLASSIC),
        "a Shoes evening": shoes.evening(vs=2, rolls=5),
        "Shoes rewards": shoes.rewards(3, 2, xp=2),
        "COGS across DRs": cogs.across_drs(),
        "a COGS roll": _attributes(cogs.roll(8, dice=[3, 4]), COGS),
        "a wild die": _attributes(cogs.roll(8, advantage=True, dice=[6, 6], wild=6), COGS),
        "COGS odds": cogs.odds(8),
    }


def seeded(folder):
    surface = {}
    for seed in SEEDS:
        rolls = {text: allsixes.roll(text, seed=seed).terms for text in NOTATION}
        thrown = {text: [[d.face for d in t.dice] for t in terms] for text, terms in rolls.items()}
        paper = {
            "shoes": shoes.roll(9, 8, seed=seed),
            "shoes, half typed": shoes.roll(2, 8, dice=[2, 3], seed=seed),
            "classic": shoes.roll(4, 3, seed=seed, rules=CLASSIC),
            "cogs": cogs.roll(8, seed=seed),
            "cogs proficient": cogs.roll(8, training="proficient", disadvantage=True, seed=seed),
            "cogs expert": cogs.roll(8, training="expert", advantage=True, seed=seed),
        }
        dice = ["dice", "extra", "opposing_dice", "opposing_extra", "pairs", "wild"]
        surface[f"seed={seed}"] = {
            "allsixes.roll": thrown,
            **{f"paper {name}": _attributes(result, dice) for name, result in paper.items()},
        }
        for game, commands in _SEEDED.items():
            db = folder / "seeded.db"
            with allsixes.open_campaign(f"{game} {seed}", db=db, game=game, seed=seed) as campaign:
                sent = {
                    f"{place} {kind}": faces(campaign.send(kind, **fields))
                    for place, (kind, fields) in enumerate(commands, 1)
                }
            surface[f"open_campaign(game={game}, seed={seed})"] = {
                k: v for k, v in sent.items() if v
            }
    return surface


_SEEDED = {
    "shoes": [
        ("shoes.bring", {"name": "Grub", "traits": [{"name": "baker", "level": 7}]}),
        ("shoes.roll", {"character": "Grub", "trait": "baker", "vs": 6}),
        ("roll", {"expression": "3d20"}),
        ("shoes.roll", {"character": "Grub", "trait": "baker", "vs": 6, "hold": True}),
        ("shoes.resolve", {"character": "Grub"}),
        ("shoes.throw", {"pool": 5, "vs": 4}),
    ],
    "cogs": [
        ("cogs.create", {"name": "Wren", "proficiencies": ["ropes"]}),
        ("cogs.create", {"name": "Ash"}),
        ("cogs.roll", {"character": "Wren", "dr": 8, "using": "ropes", "advantage": True}),
        ("cogs.contest", {"entrants": [{"character": "Wren"}, {"character": "Ash"}]}),
        ("cogs.throw", {"dr": 8, "training": "expert"}),
    ],
}
