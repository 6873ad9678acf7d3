"""What lets a browser install the table, and show something when the server is off."""

import json

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from allsixes.messages import language, msg
from allsixes.web.assets import STATIC, static_prefix
from allsixes.web.pages import page

router = APIRouter()

_FOR_ASLEEP = (
    "page.css",
    "forms.css",
    "dice.css",
    "table.css",
    "six.svg",
    "icon-192.png",
    "asleep.js",
    "paste.js",
)


@router.get("/manifest.webmanifest")
def manifest() -> Response:
    icon = {"type": "image/png", "purpose": "any maskable"}  # untranslated: a manifest's own words
    described = {
        "id": "/",
        "name": str(msg("All Sixes")),
        "start_url": "/?app",
        "scope": "/",
        "display": "standalone",
        "background_color": "#153b30",
        "theme_color": "#153b30",
        "icons": [
            {**icon, "src": f"{static_prefix()}/icon-{size}.png", "sizes": f"{size}x{size}"}
            for size in (192, 512)
        ],
    }
    return JSONResponse(described, media_type="application/manifest+json")


@router.get("/worker.js")
def worker() -> Response:
    """Its address is fixed. A change of release or language changes its text, which replaces it."""
    kept = ["/asleep", *(f"{static_prefix()}/{name}" for name in _FOR_ASLEEP)]
    settings = json.dumps({"release": static_prefix(), "kept": kept, "language": language().tag})
    script = (STATIC / "worker.js").read_text("utf-8").replace("SETTINGS", settings)
    return Response(script, media_type="text/javascript")


@router.get("/asleep")
def asleep() -> Response:
    return page("asleep.html")
