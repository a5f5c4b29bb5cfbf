"""What our hooks add to a tool call, and what `status` takes, in bare Python start-ups."""

import json

from benchmarks.harness import Figure, medians, sandbox
from tests.team import Team


def hook_of(box, run, event):
    """Fires one of a run's hooks as Claude does."""
    settings = json.loads((box.repo / f".git/supervisor/runs/{run}/settings.json").read_text())
    command = settings["hooks"][event][0]["hooks"][0]["command"]
    return lambda **payload: box.run(
        "/bin/sh", "-c", command, stdin=json.dumps({"hook_event_name": event, **payload})
    )


def measure(installed):
    with sandbox(installed) as box:
        team = Team(box)
        team.use_stand_in()
        box.program("claude", "exec sleep 600")
        team.start(**{f"t{i}": "Do the work." for i in range(10)})
        before, after = hook_of(box, 1, "PreToolUse"), hook_of(box, 1, "PostToolUse")
        call = {"tool_name": "Bash", "tool_input": {"command": "ls"}, "tool_use_id": "a"}
        python, hooks, status = medians(
            lambda: box.run(installed / "python", "-c", "pass"),
            lambda: (before(**call), after(**call)),
            lambda: box.supervisor("status"),
            repeats=81,
        )
    detail = f" ms / {python * 1000:.0f} ms"
    yield Figure(
        "Both hooks of a tool call / Python start-up", hooks / python, 1, "x", f"{hooks * 1000:.0f}{detail}"
    )
    yield Figure(
        "status, 10 tasks / Python start-up", status / python, 12, "x", f"{status * 1000:.0f}{detail}"
    )
