"""The real server, with its dice loaded from the file $FACES, and a Wi-Fi that is only loopback."""

import os
import runpy
from pathlib import Path

from allsixes.dice import SystemDice
from allsixes.web import server

WIFI = "127.0.0.2"


def throw(_dice, count, _sides):
    file = Path(os.environ["FACES"])
    faces = file.read_text().split()
    file.write_text(" ".join(faces[count:]))
    return [int(faces[place]) for place in range(count)]


if __name__ == "__main__":
    SystemDice.throw = throw
    server.Server.__init__.__kwdefaults__["find_lan"] = lambda: [WIFI]
    runpy.run_module("allsixes", run_name="__main__")
