"""One script of commands, sent from Python and to a real `allsixes serve`."""

import io
import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import partial

import httpx
from PIL import Image

import allsixes
from tests.released.shapes import outcome, shape
from tests.released.steps import Script

GAMES = {
    "shoes": {"game": "shoes"},
    "classic": {"game": "shoes", "rules": {"edition": "classic"}},
    "cogs": {"game": "cogs"},
    "story": {"game": "shoes"},
    "cogs-story": {"game": "cogs"},
}


def dot():
    Image.new("RGB", (8, 8)).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _play(front, begin):
    """`begin` starts a campaign, and gives a function that takes a step in it."""
    surface, script, steps = {}, Script("commands"), {}
    for part, name, line in script:
        if part not in steps:
            steps[part] = begin(part)
        command, _, fields = line.partition(" ")
        if taken := steps[part](command, json.loads(fields or "{}")):
            answer, status = taken
            script.hear(answer)
            surface[f"{front} {name}"] = outcome(answer, **status)
    return surface


def from_python(folder):
    with ExitStack() as stack:

        def begin(part):
            campaign = allsixes.open_campaign(part, db=folder / "python.db", **GAMES[part])
            return partial(_python_step, stack.enter_context(campaign))

        return _play("python", begin)


def _python_step(campaign, command, fields):
    try:
        if command == "look":
            read = {"sheets": campaign.sheets(), "waiting": campaign.waiting()}
            read |= {"story": campaign.story()}
            return {**read, "sheet": campaign.sheet("Grub"), "log": campaign.log(3)}, {}
        if command == "pictures":
            return campaign.add_picture(dot(), **fields), {}
        if command == "search":
            return campaign.search("pie"), {}
        if command.startswith("odds/") or command == "claim":
            return None
        return campaign.send(command, **fields), {}
    except allsixes.Error as error:
        return {"error": str(error), "code": error.code}, {}


@contextmanager
def serving(folder):
    """Gives what the server printed, and a client for it."""
    words = ["serve", "--json", "--port", "0", "--db", str(folder / "served.db")]
    line = [sys.executable, "-m", "allsixes", *words]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as server:
        try:
            printed = json.loads(server.stdout.readline())
            url = f"http://127.0.0.1:{printed['port']}"
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as http:
                yield printed, http
        finally:
            server.terminate()


def from_api(printed, http):
    surface = {"serve --json": shape(printed)}
    host = printed["host_link"].rpartition("/")[2]

    def call(name, path, token=host, body=None, **headers):
        method = "GET" if body is None else "POST"
        headers["authorization"] = f"Bearer {token}"
        response = http.request(method, f"/api/v1{path}", json=body, headers=headers)
        answer, status = response.json(), {"status": response.status_code}
        if name:
            surface[f"api {name}"] = outcome(answer, **status)
        return answer, status

    def begin(part):
        gm, _ = call(f"[{part}] start", "/campaigns", body={"name": part, **GAMES[part]})
        at, token = f"/campaigns/{gm['campaign']}", gm["token"]
        arrival = {"invitation": call(None, at, token)[0]["invitation"], "name": "Ada"}
        player = call(f"[{part}] join", "/join", body=arrival)[0]["token"]
        call("a player narrates", f"{at}/commands/narrate", player, {"text": "Hm"})
        call("no seat", at, "nobody")
        call("no such command", f"{at}/commands/dance", token, {})
        call("too long a page", f"{at}/log?limit=1000000000", token)
        call("too large a body", f"{at}/commands/note", token, {"text": "a" * 300_000})

        def step(command, fields):
            if command == "look":
                views = {"table": (at, token), "log": (f"{at}/log?limit=3", token)}
                views |= {"player's table": (at, player)}
                return {view: call(None, *ask)[0] for view, ask in views.items()}, {}
            if command == "pictures":
                sent = {"params": fields, "headers": {"authorization": f"Bearer {token}"}}
                response = http.post(f"/api/v1{at}/pictures", content=dot(), **sent)
                return response.json(), {"status": response.status_code}
            if command == "search":
                return call(None, f"{at}/search?words=pie", token)
            route = command if command.startswith("odds/") else f"commands/{command}"
            return call(None, f"{at}/{route}", player if command == "claim" else token, fields)

        return step

    answers = _play("api", begin)
    call("health", "/health")
    call("campaigns", "/campaigns")
    call("another name", "/health", host="elsewhere.example")
    call("another site", "/join", body={}, origin="https://elsewhere.example")
    return surface | answers
