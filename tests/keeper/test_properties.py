"""Random task graphs and failures, against the real keeper and git. `SEEDS=40 pytest` tries more of them."""

import json
import os
import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

from tests.team import DONE

SEEDS = range(int(os.environ.get("SEEDS", "4")))
TASKS, ROUNDS = 7, 4
CHECK = "! test -e bad && ! { test -e left && test -e right; } && ! grep -q '^<<<<<<<' shared"
# What a task does on top of writing its own file, in a conversation's first turn.
FAULTS = {
    "none": "true",
    "breaks": "touch bad",
    "hopeless": "touch bad",
    "conflicts": "echo $SUPERVISOR_TASK >> shared",
    "left": "touch left",
    "right": "touch right",
}
CLASHING = {"conflicts", "left", "right"}
MEND = "rm -f bad; if test -e left; then rm -f right; fi; grep -v '^[<=>]' shared > kept; mv kept shared"
# Each agent keeps its own record: when it ran, and whose work it found.
AGENT = """[ "$1" = --version ] && exec agent "$@"
echo begin $SUPERVISOR_TASK $(ls | grep '^t[0-9]') >> "$HOME/record"
agent "$@"; code=$?
echo end $SUPERVISOR_TASK >> "$HOME/record"
exit $code"""
# Agents, checks and git hooks all call it, so the keeper dies in the middle of any of them.
TRIP = """echo >> "$HOME/trips"
case " {kills} " in *" $(($(wc -l < "$HOME/trips"))) "*) kill -9 $(cut -d' ' -f1 {lock}) 2> /dev/null;; esac
exit 0"""


@dataclass
class Job:
    name: str
    fault: str
    crashes: bool
    priority: int
    after: list["Job"] = field(default_factory=list)

    def family(self):
        return {self.name: self} | {n: job for before in self.after for n, job in before.family().items()}

    def faults(self):
        return {job.fault for job in self.family().values()}

    def turns(self):
        own = f"RUN: trip; touch {self.name}"
        first = f"{own}; {FAULTS[self.fault]}\n{DONE}"
        later = first if self.fault == "hopeless" else f"{own}; {MEND}\n{DONE}"
        return [*([f"{own}\nEXIT: 9"] if self.crashes else []), first, later]

    def keys(self):
        keys = {"check": f"trip; {CHECK}", "merge": "auto", "rounds": ROUNDS, "priority": self.priority}
        return keys | ({"after": ", ".join(job.name for job in self.after)} if self.after else {})


def draw(rng):
    faults = ["none", "none", "breaks", rng.choice(["breaks", "hopeless"])]
    faults += rng.choice([["left", "right"], ["conflicts"] * 3, ["left", "right", "conflicts", "conflicts"]])
    jobs = []
    for number, fault in enumerate(rng.sample([*faults, "none"], TASKS)):
        after = rng.sample(jobs, min(number, rng.choice([0, 0, 1, 1, 2])))
        jobs.append(Job(f"t{number}", fault, rng.random() < 0.2, rng.randint(1, 5), after))
    return rng.sample(jobs, TASKS)


def stage(team, box, jobs, kills):
    box.commit({"shared": "start\n"})
    (box.bin / "claude").rename(box.bin / "agent")
    box.program("claude", AGENT)
    lock = box.repo / ".git/supervisor/keeper.lock"
    box.program("trip", TRIP.format(kills=" ".join(map(str, kills)), lock=lock))
    for hook in ("pre-commit", "post-commit", "post-merge"):
        (box.repo / ".git/hooks" / hook).symlink_to(box.bin / "trip")
    for job in jobs:
        team.script(job.name, *job.turns())


def judge_record(record, jobs, cap):
    running, ended = set(), set()
    for word, name, *found in record:
        if word == "end":
            running.remove(name)
            ended.add(name)
            continue
        assert name not in running, f"{name} ran twice at once"
        running.add(name)
        assert len(running) <= cap
        if name not in ended:
            assert {job.name for job in jobs[name].after} <= ended & set(found), f"{name} started early"


def judge_events(events, jobs):
    states, started, landed = {}, set(), []
    for name, state in events:
        if state == "starting" and name not in started:
            started.add(name)
            assert all(states.get(job.name) in ("done", "merged") for job in jobs[name].after)
        if state == "merged":
            assert name not in landed and all(job.name in landed for job in jobs[name].after)
            landed.append(name)
        states[name] = state


def judge_ending(job, task, runs, rejections):
    if "hopeless" in job.faults():
        assert task["state"] != "merged"
    elif not job.faults() & CLASHING:
        assert task["state"] == "merged"
    elif task["state"] != "merged":
        # Only prerequisites that conflict, or one that waits for that reason, need the human.
        assert any(len(each.after) > 1 for each in job.family().values())
    if any("hopeless" in before.faults() for before in job.after):
        assert runs == 0
    elif job.faults() & CLASHING:
        assert runs <= 1 + job.crashes + rejections
    else:
        assert runs == job.crashes + {"none": 1, "breaks": 2, "hopeless": ROUNDS}[job.fault]


def judge_target(box, merged):
    assert {name for name in box.git("ls-tree", "--name-only", "main").split() if name[0] == "t"} == merged
    assert box.git("status", "--porcelain") == "" and len(list(box.folder.glob("app-.merge*"))) <= 1
    clone = box.folder / "clone"
    box.git("clone", "-q", box.repo, clone)
    for commit in box.git("rev-list", "--walk-reflogs", "main").split()[:-1]:
        box.git("checkout", "-q", commit, cwd=clone)
        box.run("sh", "-c", CHECK, cwd=clone)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_starts_early_or_twice_the_cap_holds_and_the_target_stays_green(team, box, seed):
    rng = random.Random(seed)
    jobs, cap = {job.name: job for job in draw(rng)}, rng.randint(1, 3)
    stage(team, box, jobs.values(), kills=rng.sample(range(1, 45), 5))
    settings = f"max_parallel = {cap}\nmerge_strategy = {('merge', 'squash')[seed % 2]}"
    team.write(settings, **{name: job.keys() for name, job in jobs.items()})
    box.supervisor("--headless")
    waited = box.supervisor("wait", "--timeout", "90s", code=None)
    print(waited.text)
    assert waited.returncode in (0, 3) and "Timed out" not in waited.text

    record = [line.split() for line in (box.home / "record").read_text().splitlines()]
    judge_record(record, jobs, cap)
    changes = team.sql("SELECT task, data FROM events WHERE kind = 'state' ORDER BY id")
    judge_events([(name, json.loads(data)["state"]) for name, data in changes], jobs)
    tasks, runs = team.tasks(), Counter(name for word, name, *_ in record if word == "begin")
    rejections = Counter(name for (name,) in team.sql("SELECT task FROM events WHERE kind = 'rejected'"))
    for name, job in jobs.items():
        judge_ending(job, tasks[name], runs[name], rejections[name])
    merged = {name for name, task in tasks.items() if task["state"] == "merged"}
    judge_target(box, merged)
    lines = Counter(box.git("show", "main:shared").split())
    assert all(lines[name] for name in merged if jobs[name].fault == "conflicts")
