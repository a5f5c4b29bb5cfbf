"""Whether old, cleaned tasks cost the keeper anything."""

import psutil

from benchmarks.harness import Figure, sandbox, share_of_a_core
from benchmarks.overhead import hook_of
from tests.sandbox import until
from tests.team import Team

CLEANED, CALLS = 5000, 200

_FILL = """
import sys
from supervisor.project.project import open_project
from supervisor.model import Spec, State
store = open_project(create=True).store
with store.transaction():
    for i in range(int(sys.argv[1])):
        task = store.add_task(Spec(f"old{i}", f"old{i}", f"Do {i}."), State.MERGED, "", "human", cleaned=True)
        store.add_run(task, "agent", ended=1.0)
"""


def costs(installed, cleaned):
    """The keeper's processor time for one tool call, and its share of a core while one agent is quiet."""
    with sandbox(installed) as box:
        team = Team(box)
        team.use_stand_in()
        box.run("python", "-c", _FILL, cleaned)
        team.start(works="HANG:")
        team.wait("works", "working", "thinking")
        keeper = psutil.Process(team.json("status")["keeper"]["pid"])
        began, ended = (hook_of(box, cleaned + 1, event) for event in ("PreToolUse", "PostToolUse"))
        before = sum(keeper.cpu_times()[:4])
        for number in range(CALLS):
            for hook in (began, ended):
                hook(tool_name="Bash", tool_input={"command": f"probe-{number}"}, tool_use_id=str(number))
                until(lambda: not any((box.repo / ".git/supervisor/spool").iterdir()))
        return (sum(keeper.cpu_times()[:4]) - before) / CALLS, share_of_a_core(keeper, 40)


def measure(installed):
    (full_call, full_idle), (call, idle) = costs(installed, CLEANED), costs(installed, 0)
    name = f"Keeper, {CLEANED:,} cleaned tasks / none"
    detail = f"{full_call * 1000:.1f} ms / {call * 1000:.1f} ms"
    yield Figure(f"{name}: processor time for a tool call", full_call / call, 1.5, "x", detail)
    yield Figure(f"{name}: idle", full_idle / idle, 1.5, "x", f"{full_idle:.2f}% / {idle:.2f}%")
