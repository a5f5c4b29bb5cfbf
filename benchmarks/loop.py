"""How soon a dependent task starts, and what the merge queue adds to `git merge` and a check."""

import statistics
from itertools import pairwise

from benchmarks.harness import Figure, sandbox, seconds
from tests.team import DONE, Team

CHAIN, BRANCHES, CHECK = 11, 20, "sleep 0.2"
LOOP = f'for branch; do git merge -q --no-ff --no-edit "$branch"; sh -c "{CHECK}"; done'


def working(name):
    return f"RUN: echo {name} > {name}.txt\n{DONE}"


def handovers(installed):
    """By the agents' own marks: from the exit of one to the start of the next, with the gates between."""
    with sandbox(installed) as box:
        team = Team(box)
        team.use_stand_in()
        (box.bin / "claude").rename(box.bin / "agent")
        mark = 'touch "$HOME/$SUPERVISOR_TASK'
        box.program("claude", f'{mark}.began"; agent "$@"; {mark}.ended"')
        names = [f"t{i}" for i in range(CHAIN)]
        chain = {name: {"prompt": working(name), "after": before} for before, name in pairwise(names)}
        team.write(t0=working("t0"), **chain)
        box.supervisor("--headless", "--wait")
        at = {path.name: path.stat().st_mtime for path in box.home.glob("t*")}
        return [at[f"{name}.began"] - at[f"{before}.ended"] for before, name in pairwise(names)]


def landings(installed):
    """The same branches, landed one by one by the queue and then, in a clone from before, by the shell."""
    with sandbox(installed) as box:
        team = Team(box)
        team.use_stand_in()
        names = [f"t{i}" for i in range(BRANCHES)]
        team.write("merge_batch = 1", **{name: {"prompt": working(name), "check": CHECK} for name in names})
        box.supervisor("--headless", "--wait")
        clone = box.folder / "clone"
        box.git("clone", "-q", box.repo, clone)
        ours = seconds(lambda: box.supervisor("merge", "--all"))
        loop = seconds(lambda: box.run("sh", "-ec", LOOP, "loop", *(f"origin/{n}" for n in names), cwd=clone))
        assert box.git("rev-parse", "main^{tree}") == box.git("rev-parse", "main^{tree}", cwd=clone)
        return ours, loop


def measure(installed):
    delays = handovers(installed)
    slowest = f"slowest of {len(delays)}: {max(delays):.2f} s"
    yield Figure(
        "From a prerequisite's end to its dependent's start", statistics.median(delays), 1, "s", slowest
    )
    pairs = [landings(installed) for _ in range(3)]
    ours, loop = (statistics.median(times) for times in zip(*pairs, strict=True))
    yield Figure(
        f"Land {BRANCHES} branches / shell loop", ours / loop, 3, "x", f"{ours:.2f} s / {loop:.2f} s"
    )
