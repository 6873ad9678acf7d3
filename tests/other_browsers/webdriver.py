"""As much of the WebDriver protocol as joining and rolling take."""

import base64
import os
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.other_browsers.programs import require
from tests.ports import spare_port

PATIENCE = 40
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class NotYet(Exception):
    """The page may still be loading, or the news on its way."""


def eventually(attempt):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return attempt()
        except (NotYet, httpx.ConnectError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


class Window:
    def __init__(self, http, session):
        self._http, self._session = http, session

    def _call(self, path, body=None):
        method = "GET" if body is None else "POST"
        answer = self._http.request(method, f"/session/{self._session}{path}", json=body)
        if answer.is_error:
            raise NotYet(path, body, answer.json()["value"]["message"])
        return answer.json()["value"]

    def _on(self, xpath, action, body=None):
        found = self._call("/element", {"using": "xpath", "value": xpath})[_ELEMENT]
        return self._call(f"/element/{found}/{action}", body)

    def open(self, url):
        self._call("/url", {"url": url})

    def run(self, script):
        return self._call("/execute/sync", {"script": script, "args": []})

    def resize(self, width, height):
        """The page, and not the window round it, as far as the browser allows."""
        outer = self._call("/window/rect")
        inner = self.run("return [innerWidth, innerHeight]")
        wanted = {
            "width": width + outer["width"] - inner[0],
            "height": height + outer["height"] - inner[1],
        }
        self._call("/window/rect", wanted)

    def click(self, xpath):
        eventually(lambda: self._on(xpath, "click", {}))

    def press(self, start):
        self.click(f'//button[starts-with(normalize-space(), "{start}")]')

    def pick(self, words):
        self.click(f'//label[.//input[@type="radio"]][contains(., "{words}")]//input')

    def fill(self, label, text):
        field = f'//label[starts-with(normalize-space(), "{label}")]//input'
        eventually(lambda: self._on(field, "clear", {}))
        self._on(field, "value", {"text": text})

    def sees(self, selector, words):
        def look():
            script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
            texts = self._call("/execute/sync", {"script": script, "args": [selector]})
            if not any(words in text for text in texts or ()):  # None while a page unloads.
                raise NotYet(selector, words, texts)

        eventually(look)

    def picture(self):
        time.sleep(1)  # For dice to land, and since WebKit gives the last frame that it drew.
        return base64.b64decode(self._call("/screenshot"))


@contextmanager
def _running(line, **options):
    """With whatever it starts."""
    with subprocess.Popen(line, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def _session(driver, capabilities, env, log):
    port = spare_port()
    with (
        log.open("w") as output,
        _running([driver, f"--port={port}"], env=os.environ | env, stdout=output, stderr=output),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as http,
    ):
        eventually(lambda: http.get("/status"))
        answer = http.post("/session", json={"capabilities": {"alwaysMatch": capabilities}})
        assert answer.is_success, (answer.text, log.read_text())
        session = answer.json()["value"]["sessionId"]
        try:
            yield Window(http, session)
        finally:
            http.delete(f"/session/{session}")


def firefox(home):
    driver, program = require("geckodriver", "firefox-esr")
    # No name resolves, so nothing can leave this machine.
    options = {"binary": program, "args": ["-headless"], "prefs": {"network.dns.disabled": True}}
    return _session(driver, {"moz:firefoxOptions": options}, {"HOME": str(home)}, home / "log")


@contextmanager
def webkit(home):
    driver, xvfb = require("WebKitWebDriver", "Xvfb")
    line = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]
    with ExitStack() as stack:
        display = stack.enter_context(_running(line, stdout=subprocess.PIPE, text=True))
        env = {"HOME": str(home), "DISPLAY": f":{display.stdout.readline().strip()}"}
        direct = {"proxy": {"proxyType": "direct"}}
        yield stack.enter_context(_session(driver, direct, env, home / "log"))
