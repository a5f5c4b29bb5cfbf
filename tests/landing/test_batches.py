"""Tasks that are ready together are checked and landed together."""

import os
import random

import pytest

from tests.landing.scenes import files, finished, hook, in_merge, lines, states, tips, touching, work
from tests.sandbox import until
from tests.team import DONE

NAMES = list("abcdefgh")
# A task is guilty once the target has a file that forbids it, which its own worktree lacks.
CHECK = 'for rule in no-*; do test ! -e "${rule#no-}" || { echo "$rule forbids it"; exit 1; }; done'


def logged(box, check="true"):
    """A check that logs the files of each merged result."""
    return in_merge(f"ls | grep -v README | xargs >> {box.folder}/checked") + f"; {check}"


def checked(box):
    return lines(box.folder / "checked")


@pytest.mark.parametrize(("strategy", "merges"), [("merge", 4), ("squash", 0), ("rebase", 0)])
def test_good_tasks_cost_one_setup_and_one_check_and_land_in_one_step(team, box, strategy, merges):
    tasks = touching("abc", check=logged(box), setup=in_merge(f"echo >> {box.folder}/set-up"))
    tasks["d"] = tasks["a"] | {"prompt": work("echo more > a"), "after": "a", "priority": 1}
    finished(team, f"merge_strategy = {strategy}", **tasks)
    box.commit({"README.md": "later"})
    hook(box, "commit-msg", f"git diff --cached --name-only >> {box.folder}/hooked")
    before = tips(box)
    box.supervisor("merge", "--all")
    assert checked(box) == ["a b c"] and len(lines(box.folder / "set-up")) == 1
    assert tips(box)[:-1] == before and set(states(team).values()) == {"merged"}
    own = box.git("log", "--reverse", "--first-parent", "--name-only", "-m", "--format=", f"{before[-1]}..")
    assert own.split() == ["a", "a", "b", "c"] and (box.repo / "a").read_text() == "more\n"
    assert box.git("rev-list", "--count", "--merges", "main") == str(merges)
    assert strategy == "rebase" or lines(box.folder / "hooked") == ["a", "a", "b", "c"]


def test_a_batch_of_one_checks_every_commit(team, box):
    finished(team, "merge_batch = 1", **touching("abc", check=logged(box)))
    box.supervisor("merge", "--all")
    assert checked(box) == ["a", "a b", "a b c"]


@pytest.mark.parametrize("culprit", "adh")
def test_only_the_culprit_goes_to_its_agent(team, box, culprit):
    tasks = touching(NAMES, check=logged(box, CHECK))
    team.script(culprit, work(f"touch {culprit}"), "SAY: Which rule?")
    finished(team, **tasks | {culprit: {"check": logged(box, CHECK)}})
    box.commit({f"no-{culprit}": ""})
    before = len(tips(box))
    box.supervisor("merge", "--all", code=3)
    assert states(team) == dict.fromkeys(NAMES, "merged") | {culprit: "waiting"}
    assert f"no-{culprit} forbids it" in team.heard(culprit)[1]
    assert all(len(team.heard(name)) == 1 for name in NAMES if name != culprit) and len(checked(box)) <= 7
    for tip in tips(box)[before:]:
        content = files(box, tip)
        assert culprit not in content and " ".join(content[1:]) in checked(box)


def test_what_comes_after_a_culprit_waits_for_it(team, box):
    tasks = touching("abc", check=CHECK, rounds=1)
    finished(team, **tasks | {"b": tasks["b"] | {"after": "a"}})
    box.commit({"no-a": ""})
    box.supervisor("merge", "--all", code=3)
    assert files(box) == ["README.md", "c", "no-a"] and team.wait("b", "done", "waits for a to be merged")


def test_a_conflict_with_a_task_that_never_lands_costs_nothing(team, box):
    tasks = touching("abc", check=CHECK, rounds=1)
    tasks["a"]["prompt"], tasks["b"]["prompt"] = work("touch a; echo a > f"), work("echo b > f")
    finished(team, **tasks)
    box.commit({"no-a": ""})
    box.supervisor("merge", "--all", code=3)
    assert states(team) == {"a": "waiting", "b": "merged", "c": "merged"} and len(team.heard("b")) == 1


def test_a_conflict_holds_nothing_up(team, box):
    tasks = touching("abc", check=logged(box), rounds=1)
    tasks["a"]["prompt"], tasks["b"]["prompt"] = work("echo a > f"), work("echo b > f")
    finished(team, **tasks)
    box.supervisor("merge", "--all", code=3)
    assert checked(box) == ["c f"] and "conflicts in f" in team.wait("b", "waiting")["reason"]


@pytest.mark.parametrize("obstacle", ["hook", "file", "setup", "guard"])
def test_what_stops_one_task_stops_no_other(team, box, obstacle):
    finished(team, **touching("abcd", check="true", setup=in_merge("test ! -e no-c || test ! -e c")))
    if obstacle == "hook":
        hook(box, "pre-commit", "! git diff --cached --name-only | grep -x c")
    elif obstacle == "file":
        box.write({"c": "mine"})
    elif obstacle == "setup":
        box.commit({"no-c": ""})
    else:
        box.supervisor("task", "edit", "c", "--protect", "c")
    box.supervisor("merge", "--all", code=None)
    assert states(team) == dict.fromkeys("abd", "merged") | {"c": "waiting"}
    assert [item["task"] for item in team.inbox()] == ["c"] and "c" not in files(box)


def test_a_red_target_costs_one_search_however_many_tasks_wait(team, box):
    finished(team, **touching(NAMES, check=logged(box, "test ! -e bad")))
    box.commit({"bad": ""})
    box.supervisor("merge", "--all", code=3)
    assert len(team.inbox()) == 1 and len(checked(box)) <= 9


@pytest.mark.parametrize("event", ["stop", "kill", "commit", "finish"])
def test_what_happens_during_a_batchs_check(team, box, event):
    finished(team, **touching("abcd", check=logged(box, in_merge(team.pause()))))
    box.terminal("supervisor", "merge", "a", "b", "c")
    until(lambda: checked(box))
    assert "merging into main with 2 others: running" in team.tasks()["a"]["reason"]
    if event == "stop":
        box.supervisor("stop", "a")
    elif event == "kill":
        team.kill_keeper()
        box.supervisor("status")
    elif event == "commit":
        box.commit({"x": ""})
    else:
        box.terminal("supervisor", "merge", "d")
        team.wait("d", "done", "waits to be merged")
    if event in ("stop", "kill"):
        until(lambda: len(checked(box)) == 2)
    team.release()
    box.supervisor("wait")
    second = {"stop": "b c", "kill": "a b c", "commit": "a b c x", "finish": "a b c d"}[event]
    assert checked(box) == ["a b c", second] and files(box)[1:] == second.split()


def test_a_keeper_that_dies_as_a_batch_lands_lands_nothing_twice(team, box):
    tasks = touching("abc", check=logged(box))
    finished(team, "merge_strategy = squash", **tasks | {"c": tasks["c"] | {"after": "b"}})
    hook(box, "post-merge", f"kill -9 $(cut -d' ' -f1 {box.repo}/.git/supervisor/keeper.lock)")
    box.supervisor("merge", "--all")
    assert box.git("rev-list", "--count", "main") == "4" and checked(box) == ["a b c"]
    assert len({task["reason"] for task in team.tasks().values()}) == 3


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "5"))))
def test_every_innocent_task_lands_and_no_guilty_one(team, box, seed):
    rng, names = random.Random(seed), [f"t{number:02}" for number in range(14)]
    drawn = rng.sample(names, 8)
    culprits, conflicting, rivals = drawn[: rng.randint(0, 3)], drawn[3 : rng.randint(3, 5)], drawn[5:]
    tasks = {}
    for number, name in enumerate(names):
        extra = "taken" if name in conflicting else "wanted" if name in rivals else name
        tasks[name] = {"prompt": f"RUN: touch {name}; echo {name} > {extra}\n{DONE}", "check": CHECK}
        tasks[name] |= {"rounds": 1, "priority": rng.randint(1, 5)}
        if name not in drawn and number and rng.random() < 0.5:
            tasks[name]["after"] = rng.choice(names[:number])
    strategy = ("merge", "squash", "rebase")[seed % 3]
    finished(team, f"merge_strategy = {strategy}\nmerge_batch = {rng.choice([3, 8, 32])}", **tasks)
    box.commit({"taken": "main\n"} | {f"no-{name}": "" for name in culprits})
    before = len(tips(box))
    box.supervisor("merge", "--all", code=3)

    merged = {name for name, state in states(team).items() if state == "merged"}
    [winner] = merged.intersection(rivals)
    kept_out = {*culprits, *conflicting, *rivals} - {winner}
    for name in names:
        kept_out |= {name} if tasks[name].get("after") in kept_out else set()
    assert merged == set(names) - kept_out == set(files(box)).intersection(names)
    assert all(kept_out.isdisjoint(files(box, tip)) for tip in tips(box)[before:])
    assert all(len(team.heard(name)) == 1 for name in names)
