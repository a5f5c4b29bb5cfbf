"""`show`, `diff` and `log`."""

import json
import shutil
import time

import pexpect
import pytest

from supervisor.model import Spec, State
from supervisor.project.project import open_project
from supervisor.store import messages
from tests.sandbox import KEY, until
from tests.team import DONE

TITLE = "\x1b]2;taken\x07"


@pytest.fixture
def store(box):
    """A store with two stopped tasks, and no keeper."""
    store = open_project(box.repo, create=True).store
    for name in ("one", "two"):
        store.add_task(Spec(name, name, f"Use {KEY}{TITLE}."), State.STOPPED, "by hand", "human")
    yield store
    store.close()


def texts(box, *args):
    return [event["text"] for event in json.loads(box.supervisor("log", "--json", *args).stdout)["events"]]


def test_a_task_from_its_window_to_the_loss_of_its_folder(team, box):
    box.commit({".claude/CLAUDE.md": "old\n"})
    box.write({".claude/CLAUDE.md": "new\n", ".claude/agents/a.md": "a", "CLAUDE.md": "root\n"})
    team.script("one", f"RUN: echo 1 > a; git add -A; git commit -qm a\nRUN: echo on-screen {KEY}\n{DONE}")
    team.start(one=f"Use {KEY}.")
    team.wait("one", "done")
    until(lambda: "OUTCOME: done" in team.screen("one"))
    out = box.supervisor("show", "ONE").stdout
    for words in (
        "one  ✓ done",
        "Prompt\n  Use [redacted].",
        "Result\n  All good.",
        "running",
        "  echo 1 > a;",
    ):
        assert words in out
    assert "\n  on-screen [redacted]\n" in out.partition("Last screen")[2] and "sk-ant" not in out

    box.write({f"b\x9b{TITLE}": f"x{TITLE}\u202e\n".encode() + b"\xff\n"}, team.worktree("one"))
    assert team.json("diff", "one")["files"] == ["a", f"b\x9b{TITLE}"]
    patch, stat = (box.supervisor("diff", "one", *flags).stdout for flags in ([], ["--stat"]))
    assert r"+x\x1b]2;taken\x07\u202e" in patch and "2 files changed" in stat
    assert (patch + stat).replace("\n", "").replace("\t", "").isprintable()

    box.supervisor("stop", "one")
    until(lambda: not team.json("status")["keeper"], "the keeper to leave")
    shutil.rmtree(team.worktree("one"))
    assert "on-screen" in team.json("show", "one")["screen"]["text"]
    assert team.json("diff", "one", "-C", box.repo, cwd=box.home)["files"] == ["a"]
    box.git("update-ref", "-d", "refs/heads/one")
    assert "neither a worktree nor its branch" in box.supervisor("diff", "one", code=1).stderr


def test_show_lists_any_run_and_reads_a_headless_agents_output(box, store):
    task = store.change(store.named("one"), plan=f"Step {TITLE}one")
    store.add_run(task, "setup", headless=True, ended=time.time() + 200, exit=2, summary="npm ci failed")
    run = store.add_run(task, "agent", headless=True, ended=time.time())
    messages.to_human(store, task, "question", "Which port?")
    stream = [
        {"type": "user", "message": "x" * 1_100_000},
        {"type": "system", "subtype": "init"},
        {"type": "assistant", "message": {"content": [{"type": "tool_use"}]}},
        {"type": "assistant", "message": {"content": [{"type": "text", "text": f"Found{TITLE}\n{KEY}"}]}},
        {"type": "result", "result": f"Found{TITLE}\n{KEY}", "errors": ["Out of turns"]},
    ]
    box.write(
        {"output": "\n".join([*map(json.dumps, stream), "{oops", "on stderr"])}, store.layout.run(run.id)
    )
    out = box.supervisor("show", "one").stdout
    for words in ("Plan\n  Step one", "3m  exit 2   npm ci failed", "#1 question: Which port?"):
        assert words in out
    assert out.endswith("Last screen (run 2)\n  Found\n  [redacted]\n  Out of turns\n  {oops\n  on stderr\n")
    assert (
        json.loads(box.supervisor("show", "one", "--json").stdout)["prompt"]
        == r"Use [redacted]\x1b]2;taken\x07."
    )


def test_a_task_that_never_started_and_one_that_does_not_exist(box, store):
    assert "Runs" not in box.supervisor("show", "two").stdout
    done = box.supervisor("diff", "two")
    assert (done.stdout, done.stderr) == ("", "two has changed nothing.\n")
    for command in ("show", "diff", "log"):
        assert "Did you mean two?" in box.supervisor(command, "twoo", code=1).stderr


def test_log_finds_a_kind_that_has_a_space(box, store):
    for kind in ("left out", "tool", "reply"):
        store.log("one", "keeper", kind, kind)
    assert texts(box, "--kind", "Left out") == ["left out"]
    assert texts(box, "--kind", "left out,tool reply") == ["left out", "tool", "reply"]


def test_log_interleaves_and_filters(box, store):
    for task, kind, text in (("one", "tool", "a"), ("two", "reply", f"b{TITLE}\nc"), (None, "warning", "d")):
        store.log(task, "keeper", kind, text)
    store.rows("UPDATE events SET at = 86400 * 365 WHERE kind = 'state'")
    lines = box.supervisor("log", "-n", "3").stdout.splitlines()
    assert [" ".join(line.split()[2:]) for line in lines] == ["one tool a", "two reply b c", "- warning d"]
    assert texts(box, "ONE", "--since", "1h") == ["a"]
    assert texts(box, "--kind", "tool,Warning", "--kind", "x") == ["a", "d"]
    assert (
        texts(box, "--since", "1970-06-01", "--until", "1971-01-01T02:00+01:00") == ["stopped: by hand"] * 2
    )
    store.drop_task(store.named("two"), "human", "left the file")
    assert texts(box, "two", "-n", "1") == ["left the file"]
    assert "dropped, reply, state" in box.supervisor("log", "--kind", "tools").stderr
    assert "such as 30m" in box.supervisor("log", "--since", "lunch", code=1).stderr
    assert "Swap them" in box.supervisor("log", "--since", "1h", "--until", "2h", code=1).stderr


def test_a_long_log_comes_whole_and_in_order(box, store):
    with store.transaction():
        for number in range(4000):
            store.log("one", "keeper", "tool", str(number))
    assert texts(box, "--kind", "tool", "-n", "9" * 30) == [str(number) for number in range(4000)]
    assert box.run("sh", "-c", "supervisor log | head -1").text.endswith("stopped: by hand\n")
    assert len(box.supervisor("log", "-f", "--until", "0s").stdout.splitlines()) == 20


def test_follow_prints_each_new_event_once(box, store):
    log = box.terminal("supervisor", "log", "two", "-f", "--json")
    assert json.loads(log.readline())["text"] == "stopped: by hand"
    for text in ("first", "second"):
        store.log("one", "keeper", "tool", "not wanted")
        store.log("two", "keeper", "tool", text)
        assert json.loads(log.readline())["text"] == text
    log.sendintr()
    log.expect(pexpect.EOF)
    assert log.wait() == 130


def test_log_leaves_a_repository_without_a_store_untouched(box):
    assert texts(box) == [] and not (box.repo / ".git/supervisor").exists()


def test_status_marks_a_cost_that_is_partly_unknown(box):
    store = open_project(box.repo, create=True).store
    for name, runs in (("whole", [1, 1]), ("part", [2, 3])):
        store.add_task(Spec(name, name, "Work."), State.DRAFT, "", "human", cost_usd=2.0)
        for run, cost in zip(runs, [2.0, None], strict=True):
            store.insert("spend", at=1, task=name, run_id=run, role="builder", cost_usd=cost)
    whole, part = (line.split() for line in box.supervisor("status").stdout.splitlines()[1:])
    assert "$2.00" in whole and "$2.00+" in part
