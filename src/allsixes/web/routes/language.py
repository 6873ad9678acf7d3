"""Choosing this browser's language."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response

from allsixes.errors import NotFound
from allsixes.languages import LANGUAGES
from allsixes.messages import msg, quoted
from allsixes.web.callers import PublicSite, keep
from allsixes.web.forms import Form, word
from allsixes.web.language import COOKIE, asked_for
from allsixes.web.pages import go

router = APIRouter()


@router.post("/language")
def choose(site: PublicSite, request: Request, form: Form) -> Response:
    tag = word(form, "language")
    if tag not in LANGUAGES:
        raise NotFound(msg("There is no language called {name}.", name=quoted(tag)))
    # Only the path is taken, so this can't lead to another site.
    back = urlsplit(request.headers.get("referer", "")).path.partition("/panel/")[0]
    response = go(request, "/" + back.lstrip("/\\"))
    if tag == asked_for(request):
        response.delete_cookie(COOKIE)  # It follows the browser again.
    else:
        keep(request, response, COOKIE, tag)
    return response
