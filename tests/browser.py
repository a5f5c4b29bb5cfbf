"""`supervisor ui` in a sandbox, and a real Chromium to look at it."""

import contextlib
import json
import shutil
import subprocess

from playwright.sync_api import sync_playwright

# At import, as a test's PATH is its own.
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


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
    assert CHROMIUM, "Chromium is missing: run `make test`"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET, env=box.env)
        page = browser.new_page(base_url=url.partition("/?")[0], viewport={"width": 1360, "height": 860})
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        page.goto(url)
        yield page
        browser.close()
        assert not errors
