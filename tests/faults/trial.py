"""One trial: start the tasks, strike, resume, and see that all that the agents did has landed."""

import random
import shlex
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from tests.faults.saboteur import FAULTS, Saboteur
from tests.keeper.merging.scenes import hook, in_merge
from tests.sandbox import Sandbox, until
from tests.team import Team

CHECK = 'for a in work/*.a; do test ! -e "$a" || test -e "${a%a}b" || exit 1; done'


def run(seed, tasks, faults):
    box, rng = Sandbox(), random.Random(seed)
    (box.folder / "disk").mkdir()
    box.run("mount", "-t", "tmpfs", "-o", "size=400m", "none", box.folder / "disk")
    box.repo = box.new_repo("disk/app")
    team, names = Team(box), [f"t{number}" for number in range(tasks)]
    try:
        _start(team, rng, names)
        sent = _strike(team, rng, names, faults)
        _recover(team)
        _verify(team, names, sent, faults)
    except BaseException:
        print(team.evidence(), box.supervisor("inbox").text)
        kept = f"{box.folder}-kept"
        subprocess.run(["cp", "-a", box.folder, kept])
        print(f"Its files are in {kept}.")
        raise
    finally:
        box.kill_all()
        subprocess.run(["umount", "--lazy", box.folder / "disk"])
        box.close()


def _start(team, rng, names):
    team.use_stand_in()
    agent = shlex.join([sys.executable, "-P", str(Path(__file__).with_name("agent.py"))])
    team.box.program("claude", f'exec {agent} supervisor.demo.agent "$@"')
    team.box.commit({"check.sh": CHECK, "CLAUDE.md": "# App\n\n## Known Pitfalls\n"})
    team.box.env["PYTHONPATH"] = str(Path(__file__).with_name("injection"))
    hook(team.box, "post-commit", "case $PWD in *.merge-*) rm ~/hang 2> /dev/null && sleep 600;; esac")
    # A merge's check is slow, so that tasks pile up behind it and form batches.
    tasks = {}
    for number, name in enumerate(names):
        after = rng.sample(names[:number], min(number, rng.choice([0, 0, 0, 1, 2])))
        tasks[name] = {
            "check": f"sleep 0.2; {in_merge('sleep 2')}; sh check.sh",
            "check_timeout": "15s",
            "merge": "auto",
            "headless": rng.choice(["yes", "no"]),
            "after": ", ".join(after),
        }
    team.write("max_parallel = 4", **tasks)
    team.box.supervisor(code=None)


def _strike(team, rng, names, faults):
    """Meanwhile the user sends messages, which keep finished tasks at work too. Returns those."""
    saboteur, sent, struck, phases = Saboteur(team, rng), [], Counter(), Counter()
    while struck.total() < faults:
        # The rarest are the likeliest, so that a short trial has every kind.
        [fault] = rng.choices(FAULTS, [1 if struck[name] else 10 for name in FAULTS])
        phase = saboteur.await_phase()
        if getattr(saboteur, fault)():
            struck[fault] += 1
            phases[phase] += 1
        if rng.random() < 0.4 or phase == "other":
            sent.append((rng.choice(names), f"Message {len(sent)}."))
            team.box.run("python", "-c", SEND, *sent[-1])
        if rng.random() < 0.2 or phase == "other":
            team.box.supervisor("resume", "--all", code=None)
        time.sleep(rng.random() * 0.5)
    for name in ("error", "hang"):
        (team.box.home / name).unlink(missing_ok=True)
    print(f"Faults: {dict(struck)}\nDuring: {dict(phases)}", flush=True)
    assert phases["batch"], "no fault struck in the middle of a batch"
    return sent


SEND = "import sys; from supervisor.api import Supervisor; Supervisor().send(*sys.argv[1:])"


def _recover(team):
    def settled():
        return "Timed out" not in team.box.supervisor("wait", "--timeout", "60", code=None).text

    until(settled, "the last faults to take effect", 600)
    team.box.supervisor("resume", "--all")
    until(settled, "the tasks to end", 600)


def _verify(team, names, sent, faults):
    box = team.box

    def record(name):
        return set((box.home / name).read_text().split())

    assert {name: task["state"] for name, task in team.tasks().items()} == dict.fromkeys(names, "merged")
    assert not (box.home / "twice").exists()
    assert not record("files") - set(box.git("ls-tree", "-r", "--name-only", "main").split())
    assert not record("commits") - set(box.git("rev-list", "main").split())
    assert not [(name, text) for name, text in sent if text not in "".join(team.heard(name))]
    assert box.git("status", "--porcelain") == ""
    [(paid,)] = team.sql("SELECT count(*) FROM runs WHERE kind IN ('agent', 'review')")
    assert paid <= len(names) + len(sent) + 2 * faults

    clone = box.folder / "clone"
    box.git("clone", "-q", box.repo, clone)
    landed = box.git("rev-list", "--first-parent", "main").split()
    for commit in landed:
        box.git("checkout", "-q", commit, cwd=clone)
        box.run("sh", "-c", CHECK, cwd=clone)
    box.git("fsck", "--no-dangling")
    assert team.sql("PRAGMA integrity_check") == [("ok",)] and not team.sql("PRAGMA foreign_key_check")

    box.supervisor("clean", "--all")
    box.run("collect-learnings", "--yes")
    assert all(f"The lesson of {name}." in (box.repo / "CLAUDE.md").read_text() for name in names)
    assert len(box.git("worktree", "list").splitlines()) == 1
    until(lambda: not box.processes(), lambda: [process.cmdline() for process in box.processes()])
    counts = (len(record("files")), len(record("commits")), len(sent), len(landed) - 2, paid)
    print("Kept: {} files, {} commits and {} messages, in {} merges, by {} agents.".format(*counts))
