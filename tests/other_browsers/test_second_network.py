"""A phone on another machine, as near as one machine comes to it.

The host and the phone each get a network namespace, joined by a veth pair and to nothing else.
"""

import json
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.conftest import DESKTOP, NO_BROWSER, PATIENCE, PHONE
from tests.browser.finding import chromium
from tests.other_browsers.programs import require

HOST_ADDRESS, PHONE_ADDRESS = "192.168.77.1", "192.168.77.2"
NO_NAMESPACES = "Network namespaces can't be made here. Run as root, or allow user namespaces."


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def start(stack, line):
    """Gives it with its first line, and ends it after the test."""
    process = stack.enter_context(subprocess.Popen(line, stdout=subprocess.PIPE, text=True))
    stack.callback(process.kill)
    return process, process.stdout.readline()


@pytest.fixture
def machines(stack):
    """For the host and the phone, the words that run a program there."""
    ip, unshare, nsenter = require("ip", "unshare", "nsenter")

    def machine(*making):
        holder, ready = start(stack, [*making, "sh", "-c", "echo up; exec sleep 600"])
        if not ready:
            pytest.fail(NO_NAMESPACES, pytrace=False)
        return holder.pid, [nsenter, f"--target={holder.pid}", "-U", "-n", "--preserve-credentials"]

    _, host = machine(unshare, "--map-root-user", "--net")
    other, phone = machine(*host, unshare, "--net")
    cable = f"link add wlan0 type veth peer name wlan0 netns {other}"
    subprocess.run([*host, ip, *cable.split()], check=True)
    for inside, address in ((host, HOST_ADDRESS), (phone, PHONE_ADDRESS)):
        for words in ("link set lo up", f"address add {address}/24 dev wlan0", "link set wlan0 up"):
            subprocess.run([*inside, ip, *words.split()], check=True)
    return host, phone


def page_on(stack, playwright, inside, script, viewport):
    """Playwright talks to a browser by pipes, which cross namespaces."""
    path = chromium(playwright) or pytest.fail(NO_BROWSER, pytrace=False)
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*inside, path])} "$@"\n')
    script.chmod(0o755)
    browser = playwright.chromium.launch(executable_path=script, args=["--no-proxy-server"])
    stack.callback(browser.close)
    page = browser.new_page(viewport=viewport)
    page.set_default_timeout(PATIENCE)
    return page


def test_a_phone_joins_and_rolls_by_the_qr_code(stack, machines, migrated, tmp_path):
    (zbarimg,), (host, elsewhere) = require("zbarimg"), machines
    _, started = start(stack, [*host, sys.executable, "-m", "allsixes", "serve", "--json"])
    served = json.loads(started)
    playwright = stack.enter_context(sync_playwright())
    expect.set_options(timeout=PATIENCE)
    gm = page_on(stack, playwright, host, tmp_path / "laptop", DESKTOP)
    phone = page_on(stack, playwright, elsewhere, tmp_path / "phone", PHONE)

    gm.goto(served["host_link"])
    gm.get_by_role("radio", name=re.compile("^Roll for Shoes")).check()
    gm.get_by_role("button", name="Open the table").click()
    on_the_network = served["url"].replace("127.0.0.1", HOST_ADDRESS)
    with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
        phone.goto(on_the_network)

    gm.get_by_role("button", name="Let phones in").click()
    expect(gm.get_by_role("img", name="QR code for the invitation link")).to_be_in_viewport(ratio=1)
    gm.screenshot(path=tmp_path / "laptop.png")
    scanning = [zbarimg, "--quiet", "--raw", "--nodbus", tmp_path / "laptop.png"]
    invitation = subprocess.run(scanning, capture_output=True, text=True, check=True).stdout.strip()
    assert invitation.startswith(f"{on_the_network}/join/")

    phone.goto(invitation)
    assert not phone.evaluate("isSecureContext")
    phone.get_by_label("An adjective").fill("clumsy")
    phone.get_by_label("A profession").fill("baker")
    phone.get_by_role("button", name="Sit down").click()
    expect(phone.locator("#connection")).to_have_text("Live")
    phone.get_by_role("radio", name="Sheet").check()
    phone.get_by_role("radio", name=re.compile("^baker")).check()
    phone.get_by_role("button", name=re.compile("^Roll")).click()
    for page in (phone, gm):
        expect(page.locator("#feed .entry .result")).to_contain_text("baker 3")
