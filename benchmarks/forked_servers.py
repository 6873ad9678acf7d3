"""Starts a real server for each line that names a database, one after another.

It prints each one's process id and address, and then its exit status. Each is forked with the code
loaded and the routes built, which is most of a start. It opens the database afresh.
"""

import asyncio
import gc
import os
import sys
import tempfile
from contextlib import closing
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import httpx

from allsixes.service.integrity import check
from allsixes.service.library import Library
from allsixes.web import server
from allsixes.web.addresses import Reach
from allsixes.web.app import create_app
from allsixes.web.site import Site
from benchmarks.club import fill

_LOADED_LATE = (
    "allsixes.store.postgres",
    "sqlalchemy.dialects.postgresql.psycopg",
    "uvicorn.lifespan.on",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.auto",
)


def rehearse():
    """On a database of its own. Gives the routes, which FastAPI builds as requests pass them."""
    for name in _LOADED_LATE:
        import_module(name)
    with tempfile.TemporaryDirectory() as folder, closing(Library(Path(folder, "db"))) as library:
        list(fill(library, 2))
        check(library)
        site = Site(library, Reach(server.USUAL_PORT, None, []))
        app = create_app(site)
        visitor = httpx.AsyncClient(transport=httpx.ASGITransport(app))
        asyncio.run(visitor.get(f"{site.reach.url}/no/such/route"))
    return app.router.routes


def serve(place, routes):
    def with_built_routes(site):
        app = create_app(site)
        app.router.routes[:] = routes
        return app

    with patch.object(server, "create_app", with_built_routes):
        serving = server.Server(Library(place), port=0)
    print(os.getpid(), serving.site.reach.url, flush=True)
    serving.run()


if __name__ == "__main__":
    os.environ["ALLSIXES_BACKUPS"] = "off"
    built = rehearse()
    gc.freeze()
    for line in sys.stdin:
        if not (pid := os.fork()):
            sys.exit(serve(line.strip(), built))
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
