"""Characters from other tools. A game's `importers` module lists those it reads, as `IMPORTERS`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from allsixes.games import catalog
from allsixes.messages import Words, msg
from allsixes.service.files.import_plan import ImportPlan
from allsixes.service.files.json_input import BadFile, is_broken, measure


@dataclass(frozen=True, kw_only=True)
class Importer:
    name: Words
    """The tool's, as in "This file from {name} has no characters in it"."""
    title: Words = ""
    """For lists, if the name alone doesn't say enough."""
    rules: Mapping[str, object] = field(default_factory=dict)
    """What a campaign must have to take its characters."""
    recognises: Callable[[object], bool]
    """By the shape of the parsed JSON, which may be huge."""
    read: Callable[[Any, ImportPlan], None]
    """A missing key or a value of the wrong type may simply raise."""


def importers() -> Iterator[tuple[str, Importer]]:
    """Each with its game, in the order that they are tried."""
    for game in catalog.games():
        if part := catalog.part(game, "importers"):
            yield from ((game, importer) for importer in part.IMPORTERS)


def read(file: object) -> ImportPlan | None:
    """None if no tool's shape fits."""
    found = (_read(file, game, each) for game, each in importers() if each.recognises(file))
    return next(found, None)


def _read(file: object, game: str, importer: Importer) -> ImportPlan:
    tool = importer.name
    plan = ImportPlan(tool, game, importer.rules)
    if is_broken(measure(file)):
        plan.left_behind.append(msg("Null or broken characters were replaced by \ufffd."))
    try:
        importer.read(file, plan)
    except KeyError as error:
        raise BadFile(
            msg("This looks like a file from {tool}, but lacks {key}.", tool=tool, key=str(error))
        ) from None
    except (TypeError, AttributeError):
        raise BadFile(
            msg("This looks like a file from {tool}, but part has the wrong shape.", tool=tool)
        ) from None
    if not plan.names:
        raise BadFile(msg("This file from {tool} has no characters in it.", tool=tool))
    return plan
