"""Finds a Chromium. `python -m tests.browser.finding` tries to download one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = (
    # The same engine with no browser around it, for which the tests need a quarter less time.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


def chromium(playwright):
    on_path = (shutil.which(name) for name in NAMES)
    places = (os.environ.get("CHROMIUM"), *on_path, playwright.chromium.executable_path)
    return next((place for place in places if place and Path(place).exists()), None)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = chromium(playwright)
    if not found:
        print("There is no Chromium for the browser tests. Trying to download one.")
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
