"""The API's OpenAPI description, in which each command has a path of its own.

One route serves them all, since a request is tried against every route in turn.
"""

from inspect import cleandoc
from typing import Any

from allsixes.campaign.registry import all_commands
from allsixes.games.command import Command
from allsixes.messages import msg

_AT = "/api/v1/campaigns/{campaign}"
_ODDS = msg("Its exact chances. There are none against anything hidden.")


def spell_out_commands(described: dict[str, Any]) -> None:
    paths, schemas = described["paths"], described["components"]["schemas"]
    # A command takes what its odds do, and a request id as joining does.
    del paths[f"{_AT}/commands/{{kind}}"]
    odds, joining = paths.pop(f"{_AT}/odds/{{kind}}")["post"], paths["/api/v1/join"]["post"]
    sending = {**odds, "parameters": odds["parameters"] + joining["parameters"]}
    for kind, command in all_commands().items():
        schemas[kind] = command.model_json_schema(ref_template="#/components/schemas/{model}")
        schemas |= schemas[kind].pop("$defs", {})
        paths |= _path("commands", kind, sending, _purpose(command))
        if command.has_forecast():
            paths |= _path("odds", kind, odds, str(_ODDS))


def _purpose(command: type[Command]) -> str:
    who = msg("Any seat may send it.") if command.for_players else msg("For the GM.")
    return "\n\n".join(
        filter(None, (str(command.about), cleandoc(command.__doc__ or ""), str(who)))
    )


def _path(family: str, kind: str, shared: dict[str, Any], description: str) -> dict[str, Any]:
    schema = {"$ref": f"#/components/schemas/{kind}"}
    operation = {
        **shared,
        "operationId": f"{family}.{kind}",
        "summary": kind,
        "description": description,
        "tags": [family],
        "parameters": [each for each in shared["parameters"] if each["name"] != "kind"],
        "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}},
    }
    return {f"{_AT}/{family}/{kind}": {"post": operation}}
