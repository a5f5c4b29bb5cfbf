"""`make screenshots` makes the README's two pictures. Given a folder, it saves all views of 40 tasks."""

import asyncio
import os
import re
import sys
from pathlib import Path

from supervisor.dashboard.app import Dashboard
from supervisor.project.project import open_project
from tests import scene
from tests.browser import browsing, serving
from tests.sandbox import Sandbox
from tests.team import Team

VIEWS = [
    "",
    "tasks",
    "board",
    "graph",
    "spend",
    "messages",
    "report",
    "task/fix-rounding",
    "task/upgrade-django",
]


async def dashboard(box, size, keys):
    app = Dashboard(open_project(box.repo))
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys)
        await pilot.pause(1)
        # It would fetch its font from the internet.
        return re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.S)


def shoot(box, folder, everything):
    shots = {"dashboard": ((110, 32), [])}
    for key in "12345?no" if everything else "":
        shots[f"dashboard-{key}"] = ((80, 24), ["tab", *["down"] * 7, key])
    drawn = {name: asyncio.run(dashboard(box, *how)) for name, how in shots.items()}
    with serving(box) as url, browsing(box, url) as page:
        page.get_by_text("live", exact=True).wait_for()
        page.screenshot(path=folder / "ui.png")
        for look, width in (("light", 1360), ("dark", 1360), ("light", 390)) if everything else ():
            page.emulate_media(color_scheme=look)
            page.set_viewport_size({"width": width, "height": 860})
            for view in VIEWS:
                page.goto(f"/{view}")
                page.get_by_text("live", exact=True).wait_for()
                page.locator("[open] > [data-eager]:empty").first.wait_for(state="detached")
                page.screenshot(
                    path=folder / f"{look}-{width}-{view.replace('/', '-')}.png", full_page="/" in view
                )
        page.goto("about:blank")
        page.set_viewport_size({"width": 1360, "height": 1100})
        for name, svg in drawn.items():
            page.set_content(svg)
            page.locator("svg").first.screenshot(path=folder / f"{name}.png", omit_background=True)


box = Sandbox()
try:
    box.repo = box.new_repo("shop")
    team = Team(box)
    team.use_stand_in()
    os.environ.clear()
    os.environ.update(box.env)
    scene.stage(team)
    if sys.argv[1:]:
        scene.crowd(team)
    shoot(box, Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent, bool(sys.argv[1:]))
finally:
    box.close()
