"""Ten times the tasks, and many processes that send at once."""

import json

from benchmarks.harness import Figure, fill, in_turns, medians, sandbox

PASS = """
import time
from supervisor.project.project import open_project
from supervisor.board import scheduler
from supervisor.tasks import readiness
store, times = open_project().store, []
store.rows("UPDATE tasks SET state = 'queued'")
for _ in range(7):
    began = time.perf_counter()
    scheduler.plan(readiness.Board(store.tasks(), [], store.settings()), time.time())
    times.append(time.perf_counter() - began)
print(min(times))  # whatever else the machine does can only add to a time
"""
SEND = """
import sys
from supervisor.api import Supervisor
team = Supervisor()
for i in range(100):
    team.send("t0", f"{sys.argv[1]}-{i}", priority="low")
"""


def measure(installed):
    with sandbox(installed) as small, sandbox(installed) as large:
        fill(small, tasks=1000)
        fill(large, tasks=10000)
        for command in (["next"], ["search", "thing", "999."]):
            many, few = medians(
                *(lambda box=box, c=command: box.supervisor("task", *c) for box in (large, small)), repeats=5
            )
            yield Figure(
                f"task {command[0]}, 10,000 tasks / 1,000", many / few, 12, "x", f"{many:.2f} s / {few:.2f} s"
            )
        many, few = in_turns(lambda box: float(box.run("python", "-c", PASS).stdout), (large, small), 7)
        yield Figure(
            "A scheduling pass, 10,000 tasks / 1,000", many / few, 12, "x", f"{many:.3f} s / {few:.3f} s"
        )
    with sandbox(installed) as box:
        fill(box, tasks=1)
        box.run("sh", "-c", 'for n in $(seq 20); do python -c "$0" "$n" & done; wait', SEND)
        texts = json.loads(box.run("python", "-c", TEXTS).stdout)
        wanted = {f"{sender}-{i}" for sender in range(1, 21) for i in range(100)}
        wrong = len(wanted - set(texts)) + len(texts) - len(set(texts))
        yield Figure("Lost or repeated, of 20 x 100 messages", wrong, 0, "", f"{len(texts)} stored")


TEXTS = """
import json
from supervisor.project.project import open_project
print(json.dumps([row[0] for row in open_project().store.rows("SELECT text FROM messages")]))
"""
