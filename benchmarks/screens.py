"""The dashboard and the web UI: how soon they show a change, and what they cost."""

import statistics

import httpx
import psutil

from benchmarks.harness import Figure, fill, medians, sandbox, seconds, share_of_a_core
from tests.browser import browsing, serving
from tests.sandbox import until
from tests.team import Team

CHANGES = 11


def first_page(installed):
    with sandbox(installed) as small, sandbox(installed) as large:
        fill(small, tasks=10)
        fill(large, tasks=500, events=100_000)
        with serving(large) as big, serving(small) as little:
            clients = [httpx.Client(base_url=url.partition("/?")[0]) for url in (big, little)]
            for client, url in zip(clients, (big, little), strict=True):
                client.get(url)
            for path in ("/", "/tasks"):
                many, few = medians(*(lambda c=c, path=path: c.get(path).raise_for_status() for c in clients))
                name = f"Page {path}, 500 tasks and 100,000 events / 10"
                yield Figure(name, many / few, 3, "x", f"{many * 1000:.0f} ms / {few * 1000:.0f} ms")


def delays(team, name, shown):
    """From a write to the store until `shown` sees it."""

    def change(reason):
        team.sql(f"UPDATE tasks SET reason = '{reason}' WHERE name = 't0'")
        until(lambda: shown(reason))

    times = [seconds(lambda n=n: change(f"{name[:3]}-{n}-end")) for n in range(CHANGES)]
    slowest = f"slowest of {CHANGES}: {max(times):.2f} s"
    return Figure(f"From a change to the {name} showing it", statistics.median(times), 1, "s", slowest)


def measure(installed):
    yield from first_page(installed)
    with sandbox(installed) as box:
        team = Team(box)
        fill(box, tasks=50)
        box.tmux("new-session", "-d", "-x", "120", "-y", "40", "-n", "dashboard", "supervisor", "dashboard")
        until(lambda: "t0" in team.screen("dashboard"))
        yield delays(team, "dashboard", lambda text: text in team.screen("dashboard"))
        dashboard = psutil.Process(int(box.tmux("list-panes", "-F", "#{pane_pid}")))
        yield Figure("Idle dashboard, 50 tasks: share of a core", share_of_a_core(dashboard), 3, "%")
        with serving(box) as url, browsing(box, url) as page:
            page.goto("/tasks")
            page.get_by_text("live", exact=True).wait_for()
            yield delays(team, "web UI", lambda text: page.get_by_text(text).count())
