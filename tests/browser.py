"""`supervisor ui` in a sandbox, and a real Chromium to look at it."""

import contextlib
import json
import os
import shutil
import subprocess

from playwright.sync_api import sync_playwright

from tests.sandbox import SLEEP

# Chrome comes first because Ubuntu's Chromium is a snap, which starts only where snapd runs.
BROWSERS = (
    "google-chrome",
    "chromium",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


def find_chromium():
    """Return the browser that the variable CHROMIUM names, or else the first that is installed, or None."""
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


CHROMIUM = find_chromium()  # at import, as a test's environment is its own


@contextlib.contextmanager
def serving(box):
    """Gives the link with the token."""
    with subprocess.Popen(
        ["supervisor", "ui", "--json"],
        cwd=box.repo,
        env=box.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.terminate()
            assert server.communicate(timeout=30)[1] == ""


@contextlib.contextmanager
def browsing(box, url):
    assert CHROMIUM, "Chromium is missing: run `make test`, or set CHROMIUM to a browser's path"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET, env=box.env)
        page = browser.new_page(base_url=url.partition("/?")[0], viewport={"width": 1360, "height": 860})
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        page.goto(url)
        token = SLEEP.set(lambda seconds: page.wait_for_timeout(seconds * 1000))
        try:
            yield page
        finally:
            SLEEP.reset(token)
        browser.close()
        assert not errors
