"""What it costs to leave 50 agents idle, and whether `status` stays prompt and quick."""

import statistics

import psutil

from benchmarks.harness import Figure, fill, medians, sandbox, seconds, share_of_a_core
from benchmarks.overhead import hook_of
from tests.sandbox import until
from tests.team import DONE, Team

AGENTS, EVENTS = 50, 100_000


def delay(box, hook, number):
    """From the start of a hook to the end of the first `status` that shows it."""
    command = f"probe-{number}"

    def shown():
        hook(tool_name="Bash", tool_input={"command": command}, tool_use_id=command)
        until(lambda: command in box.supervisor("status").stdout, command)

    return seconds(shown)


def measure(installed):
    with sandbox(installed) as box:
        team = Team(box)
        team.use_stand_in()
        team.start(f"max_parallel = {AGENTS}", **{f"t{i}": DONE for i in range(AGENTS)})
        until(lambda: all(task["state"] == "done" for task in team.tasks().values()), team.evidence, 180)
        keeper = psutil.Process(team.json("status")["keeper"]["pid"])
        # The overlap scan that follows the last agent's work is not part of being idle.
        request = box.repo / ".git/supervisor/scan-wanted"
        until(lambda: not request.exists() and keeper.num_threads() == 1, "the last scan")
        yield Figure(f"Keeper, {AGENTS} idle agents: share of a core", share_of_a_core(keeper), 2, "%")
        yield Figure(
            f"Keeper, {AGENTS} idle agents: resident memory", keeper.memory_info().rss / 1e6, 60, "MB"
        )

        hook_of(box, 1, "UserPromptSubmit")(prompt="Go on.")
        delays = [delay(box, hook_of(box, 1, "PreToolUse"), number) for number in range(10, 31)]
        slowest = f"slowest of {len(delays)}: {max(delays):.2f} s"
        yield Figure("From a hook to status showing it", statistics.median(delays), 0.5, "s", slowest)

        fill(box, events=EVENTS)
        empty = box.new_repo("empty")
        full, none = medians(lambda: box.supervisor("status"), lambda: box.supervisor("status", cwd=empty))
        name = f"status, {AGENTS} tasks and {EVENTS:,} events / empty"
        yield Figure(name, full / none, 1.5, "x", f"{full * 1000:.0f} ms / {none * 1000:.0f} ms")
