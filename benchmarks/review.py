"""How soon the review page shows a large change, against a small one."""

from benchmarks.harness import Figure, in_turns, sandbox, seconds
from tests.browser import browsing, serving
from tests.team import DONE, Team

SIZES = {"large": 500, "small": 5}  # files, of 100 lines each


def measure(installed):
    with sandbox(installed) as box:
        team = Team(box)
        team.use_stand_in()
        for name, files in SIZES.items():
            write = (
                f'for n in $(seq {files}); do seq 100 | sed "s/.*/value_$n = total(&)/" > {name}_$n.py; done'
            )
            team.script(name, f"RUN: {write}\n{DONE}")
        team.write(**{name: {} for name in SIZES})
        box.supervisor("--wait")
        with serving(box) as url, browsing(box, url) as page:

            def show(name):
                page.goto(f"/task/{name}#diff")
                page.locator(".line").first.wait_for()
                page.evaluate("new Promise(requestAnimationFrame)")
                assert page.locator(".files li").count() == SIZES[name]

            def time_to_show(name):
                taken = seconds(lambda: show(name))
                # Or the rest of this page's loading would count against the next one.
                page.locator("[data-eager]:empty").first.wait_for(state="detached")
                page.get_by_text("live", exact=True).wait_for()
                page.goto("about:blank")
                return taken

            large, small = in_turns(time_to_show, SIZES, 11)
        detail = f"{large * 1000:.0f} ms / {small * 1000:.0f} ms"
        yield Figure("Review page, 500 files and 50,000 lines / 5 files", large / small, 3, "x", detail)
