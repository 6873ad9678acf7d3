"""NPCs made in a line, copied, and moved on and off stage."""

from tests.recipes.fields import newcomer


def _line(p, *forms):
    fields, word = newcomer(p)
    listed = ", ".join(form.format(word(), p.number(1, 4)) for form in p.some(forms, 3))
    return {"line": f"{fields['name']}: {listed}", "hidden": fields.get("hidden")}


def _copy(p):
    """Not of a hidden NPC, since revealing the copy would tell the original's canaries."""
    shown = p.pick(member for member in p.view.campaign.cast if not member.hidden)
    return {"character": shown.id if shown else "Nobody", "name": p.maybe(p.name())}


def _stage(p):
    npc = p.maybe(p.pick(member for member in p.view.campaign.cast.active if member.npc), 0.9)
    return {"character": p.ref(npc), "off": not (npc and npc.off_stage and p.chance(0.9))}


RECIPES = {
    "shoes.npc": lambda p: _line(p, "{0} {1}", "{0}", "{1} {0}", "{0}={1}"),
    "cogs.npc": lambda p: _line(p, "{0} +{1}", "{0} \u2212{1}", "{0}", "{0} expert"),
    "copy": _copy,
    "stage": _stage,
}
