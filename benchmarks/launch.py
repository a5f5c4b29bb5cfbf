"""Time until every agent holds its prompt, against a serial shell loop of git and tmux."""

import os
import statistics
import subprocess
import time
from functools import partial

from benchmarks.harness import Figure, sandbox
from tests.team import Team

AGENT = """
[ "$1" = --version ] && exit
cat > "$HOME/$$" && mv "$HOME/$$" "$HOME/held/"; exec sleep 600
"""
LOOP = """
tmux new-session -d -s loop 'sleep 600'
for i in $(seq "$1"); do
  git worktree add -q -b "t$i" "../app-t$i"
  tmux new-window -d -t loop: -n "t$i" -c "$PWD/../app-t$i" "claude < $HOME/prompt"
done
"""


def one_launch(installed, tasks, files, ours):
    with sandbox(installed) as box:
        team = Team(box)
        team.use_stand_in()
        box.program("claude", AGENT)
        box.write({f"src/{i % 50}/{i}.py": f"value = {i}\n" * 40 for i in range(files)})
        box.git("add", "-A")
        box.git("commit", "-q", "--allow-empty", "-m", "Files")
        box.supervisor("init")
        team.write(f"max_parallel = {tasks}", **{f"t{i}": "Do the work." for i in range(tasks)})
        box.write({"prompt": "Do the work."}, box.home)
        held = box.home / "held"
        held.mkdir()
        command = [installed / "supervisor"] if ours else ["sh", "-c", LOOP, "loop", str(tasks)]
        began = time.perf_counter()
        with subprocess.Popen(
            command, cwd=box.repo, env=box.env, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
        ):
            while len(os.listdir(held)) < tasks:
                assert time.perf_counter() - began < 120, team.evidence()
                time.sleep(0.005)
            return time.perf_counter() - began


def measure(installed):
    for tasks, files, target, repeats in ((10, 10, 4, 11), (50, 10, 1.6, 11), (10, 5000, 1.1, 5)):
        launch = partial(one_launch, installed, tasks, files)
        pairs = [(launch(ours=True), launch(ours=False)) for _ in range(repeats)]
        # A shared machine's speed drifts, so each launch is compared with the loop that follows it.
        ratio = statistics.median(ours / loop for ours, loop in pairs)
        ours, loop = map(statistics.median, zip(*pairs, strict=True))
        name = f"Launch {tasks} agents, {files} files / shell loop"
        yield Figure(name, ratio, target, "x", f"{ours:.2f} s / {loop:.2f} s")
