"""The templates: ours, each game's, and a default for each one that a game leaves out."""

from collections.abc import MutableMapping
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import segno
from jinja2 import DictLoader, Environment, StrictUndefined, Template
from markupsafe import Markup

from allsixes.campaign.story.shelf import KINDS
from allsixes.games.card import Card
from allsixes.games.catalog import choices, games, resources
from allsixes.games.charts import SIDES
from allsixes.games.game import Game
from allsixes.games.switches import spell
from allsixes.languages import LANGUAGES
from allsixes.messages import dice_count, either, language, number, percent, together
from allsixes.service import pictures
from allsixes.service.files import importer
from allsixes.service.seat_requests import known_as
from allsixes.web.assets import game_urls, static_prefix
from allsixes.web.browser_part import browser_part
from allsixes.web.compiler import Compiler
from allsixes.web.direction import in_order, isolated
from allsixes.web.guards import MAX_UPLOAD_MB
from allsixes.web.html_messages import add_messages
from allsixes.web.prose import pages_named, prose
from allsixes.web.render_cache import cached_macro

_FOLDER = Path(__file__).with_name("templates")


@cache
def template(name: str) -> Template:
    return _environment().get_template(name)


def designed(game: Game[Any], name: str) -> bool:
    """Whether the game has this template of its own."""
    return f"{name}.html" in _own_templates(game.name)


def has_odds(game: Game[Any]) -> bool:
    return bool(game.odds or browser_part(game.name).explorers)


def whole_percent(chance: Fraction) -> str:
    whole, written = round(chance * 100), language().percent
    if chance in (0, 1) or 0 < whole < 100:
        return written(str(whole))
    return ">" + written("99") if whole else "<" + written("1")


def drawn(card: Card) -> Markup:
    macros: Any = template("cards.html").module
    return Markup(macros.card(card))


@lru_cache(maxsize=256)
def _qr(url: str) -> Markup:
    code = segno.make(url, error="m")
    return Markup(
        code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None)
    )


class _Environment(Environment):
    code_generator_class = Compiler

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's chained mapping is walked at every import, which is a tenth of drawing a board.
        return {**self.globals, **(d or {})}


@cache
def _own_templates(game: str) -> dict[str, str]:
    found = (each for each in resources(game, "templates") if each.name.endswith(".html"))
    return {each.name: each.read_bytes().decode(errors="replace") for each in found}


def _sources() -> dict[str, str]:
    # Read once, or every board would look on the disk for the parts that its game lacks.
    paths = _FOLDER.rglob("*.html")
    sources = {path.relative_to(_FOLDER).as_posix(): path.read_text("utf-8") for path in paths}
    defaults = {path.name: path.read_text("utf-8") for path in _FOLDER.glob("defaults/*.html")}
    for game in games():
        for name, source in (defaults | _own_templates(game)).items():
            sources.setdefault(f"{game}/{name}", source)
    return sources


@cache
def _environment() -> Environment:
    environment = _Environment(
        loader=DictLoader(_sources()),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    environment.filters.update(percent=percent, together=together, either=either, spell=spell)
    environment.filters.update(dice_count=dice_count, whole_percent=whole_percent, qr=_qr)
    environment.filters.update(cached_macro=cached_macro, in_order=in_order, isolated=isolated)
    environment.filters.update(prose=prose, pages_named=pages_named)
    environment.filters.update(paired=lambda names: [(name, name) for name in names])
    environment.tests.update(waits_on=lambda pending, view: view.answers(pending))
    environment.globals.update(static=static_prefix(), game_urls=game_urls, drawn=drawn)
    environment.globals.update(MAX_UPLOAD_MB=MAX_UPLOAD_MB, choices=choices())
    environment.globals.update(MAX_PICTURE_MB=pictures.MAX_MB, PAGE_KINDS=KINDS, known_as=known_as)
    environment.globals.update(designed=designed, has_odds=has_odds, sources=importer.sources)
    environment.globals.update(SIDES=list(SIDES.values()), number=number)
    environment.globals.update(LANGUAGES=LANGUAGES, language=language)
    for game in games():
        functions = browser_part(game).functions
        environment.globals.update({f"{game}_{name}": each for name, each in functions.items()})
    add_messages(environment)
    return environment
