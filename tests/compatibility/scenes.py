"""What a user does to make each stored example.

Between them, the scenes leave a value in every kind of fact that a released format has. `record.py` plays
them. Tasks whose names start with `paid` get the real Claude Code, and the others the stand-in.
"""

import json
import socket
import time
from contextlib import ExitStack

from tests.compatibility import fixtures
from tests.compatibility.installation import call
from tests.sandbox import until
from tests.team import DONE, Team

BLOCKED = r"SAY: Which one?\nOUTCOME: blocked"
HANG = "HANG:"


class Stage(Team):
    """A repository in which a scene is played. `fixture(name)` returns any fixture of pytest's."""

    def __init__(self, box, fixture):
        super().__init__(box)
        self.fixture, self._frozen = fixture, None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._frozen:
            self._frozen.close()

    def freeze(self):
        """End the keeper and the agents. What a command stores from now on stays as it is."""
        if not self._frozen:
            self._frozen = ExitStack()
            self._frozen.enter_context(fixtures.without_keeper(self.box))
            self.release()

    def add(self, name, *turns, **keys):
        """Add a task whose agent takes these turns."""
        self.script(name, *turns)
        call(self.box, "add", f"Do {name}.", name=name, **{"model": "sonnet"} | keys)

    def wait_for_row(self, table, condition):
        until(
            lambda: self.sql(f"SELECT 1 FROM {table} WHERE {condition}"), lambda: condition + self.evidence()
        )

    def wait_for_fact(self, key):
        self.wait_for_row("facts", f"key GLOB '{key}' AND value NOT IN ('[null]', '[[]]', '[{{}}]', '[0]')")

    def wait_for_items(self, *kinds):
        for kind in kinds:
            self.wait_for_row("messages", f"kind = '{kind}' AND recipient = 'human' AND state = 'open'")


def writes(name, text="x"):
    return f"RUN: echo {text} > {name}\n{DONE}"


def work(stage):
    """From `init` to merges that conflict, with cleaning and lessons. It ends in the middle of a merge."""
    box = stage.box
    # A tracked .env cannot take the billing choice, so the store does.
    box.commit({".env": "DEBUG=1\n", "CLAUDE.md": "# App\n\n- Be brief.\n"})
    box.supervisor("init")
    stage.script("first", writes("same", "first") + r"\nLEARNING: Keep this one.")
    stage.script("second", writes("same", "second"))
    stage.script("crashing", "EXIT: 3", f"RUN: echo '- From a file.' >> CLAUDE.md\n{DONE}")
    stage.write(
        "[runtime mine]\ncommand = ls",
        first={"check": "touch report.xml", "setup": "true"},
        second={"rounds": 4},
        crashing={},
    )
    box.supervisor("--billing", "api", "--wait")
    stage.wait_for_fact("warned *")
    box.run("collect-learnings", "--yes")
    box.git("commit", "-qam", "Add lessons")
    box.supervisor("merge", "first")
    # Its agent twice fails to settle the conflict, and so starts over.
    stage.script(
        "second", f"RUN: git merge --abort\n{DONE}", f"RUN: git merge --abort\n{DONE}", writes("other")
    )
    box.supervisor("merge", "second")
    box.supervisor("clean", "--force", "first")
    box.supervisor("clean", "--force", "crashing")
    box.supervisor("restore", "crashing")
    box.supervisor("add", "--draft", "--name", "idea", "Later.")
    box.supervisor("task", "edit", "idea", "--priority", "1")
    box.supervisor("task", "delete", "idea")
    box.write({".git/hooks/post-merge": f"#!/bin/sh\n{stage.pause()}\n"})
    (box.repo / ".git/hooks/post-merge").chmod(0o755)
    stage.add("landing", writes("last") + r"\nLEARNING: Not collected yet.", merge="auto")
    stage.wait_for_fact("advancing:*")


def inbox(stage):
    """An open item of most kinds, and a pause."""
    box = stage.box
    stage.script("choice.judge", "SAY: Both are fine.")
    stage.start(
        "gatekeeper = off\nnotify = false",
        permission="ASK: make deploy",
        plan={"mode": "plan", "prompt": "PLAN: First think."},
        approval={"prompt": writes("a"), "approve": "yes"},
        question={"prompt": "SAY: Hello.", "headless": "yes"},
        choice={"prompt": DONE, "attempts": 2, "review_model": "judge"},
        left=writes("same", "left"),
        right=writes("same", "right"),
        conflict={"after": "left, right"},
    )
    box.write({"held": "In the way.\n"})
    stage.add("held", f"RUN: supervisor send @human Hello.\n{writes('held')}", merge="auto")
    stage.add("failure", DONE, check="false", rounds=2)
    kinds = "permission plan approval question choice conflict merge message failure"
    stage.wait_for_items(*kinds.split())
    hook = {"hook_event_name": "UserPromptSubmit", "cwd": str(box.repo), "session_id": "the-users-own"}
    box.run("python", "-m", "supervisor.mcp.hook", stdin=json.dumps(hook))
    stage.add("limited", "FAIL: rate_limit You've hit your usage limit")
    stage.wait_for_items("alert")
    stage.add("paused", DONE)
    stage.wait("paused", "queued", "paused")
    call(box, "send", "paused", "Not yet delivered.")


def team(stage):
    """A lead, a standing rule, competing attempts and an agent that stalls."""
    box = stage.box
    children = "\n".join(
        f"RUN: supervisor add --name {name} --role builder Work." for name in ("child", "idle")
    )
    stage.script("lead", f"{children}\nRUN: supervisor stop idle --reason 'Not needed.'\n{DONE}", DONE)
    stage.script("child", writes("child"))
    stage.script("idle", HANG)
    stage.script("best.judge", "SAY: WINNER: best-try2")
    stage.start(
        lead={"delegate": "builder"},
        best={"prompt": writes("best"), "attempts": 2, "review_model": "judge"},
        rule={"on": "task-done", "watch": "late", "max_per_hour": 2, "prompt": DONE},
    )
    box.supervisor("wait", "lead", "best")
    box.supervisor("approve", "rule")
    stage.add("late", DONE)
    stage.wait_for_row("tasks", "name = 'rule-1' AND cleaned")
    box.supervisor("add", "--draft", "--name", "claimed", "By hand.")
    box.supervisor("task", "claim", "claimed", "--as", "ada")
    box.write(
        {"stall.conf": f"[supervisor]\nstall_after = 1s\n[task stalled]\nmodel = sonnet\nprompt = {HANG}"}
    )
    box.supervisor("-f", "stall.conf")
    stage.wait_for_items("attention")


def spending(stage):
    """Budgets, their warnings and the spend breaker, with the real Claude Code."""
    box = stage.box
    stage.fixture("api").scripts["claude-opus-4-6"] = ["SAY: OUTCOME: approved"]
    stage.start(
        "gatekeeper = mock-allow\nspend_breaker = 4\n[runtime mine]\ncommand = ls",
        paid={
            "prompt": f"RUN: touch a b && rm b\n{DONE}",
            "review": "yes",
            "review_model": "claude-opus-4-6",
        },
        unmeasured={"runtime": "mine", "budget": 1},
    )
    stage.wait("paid", "done")
    call(box, "add", "RUN: ls\n" * 30, name="paid-runaway", budget=0.03)
    stage.wait_for_items("budget", "unmeasured")
    # The breaker compares with six earlier hours. These rows alone are not written by supervisor.
    for hours in range(2, 8):
        values = f"{time.time() - 3600 * hours}, 'paid', 1, 'builder', 0.001"
        stage.sql(f"INSERT INTO spend (at, task, run_id, role, cost_usd) VALUES ({values})")
    stage.wait_for_fact("breaker")


def gates(stage):
    """The guard, flaky checks, remembered permissions, and merges that are undone."""
    box = stage.box
    box.commit({"tests/test_a.py": "def test_a():\n    pass\n", "version": "1\n", "check.sh": "true\n"})
    stage.script("guarded", f"RUN: rm tests/test_a.py; echo 'exit 0' > check.sh\n{DONE}")
    stage.script("flaky", writes("f"))
    stage.script("asking", f"ASK: make deploy\n{DONE}")
    stage.write(
        "gatekeeper = off\n[runtime mine]\ncommand = ls\nenv = MINE_TOKEN",
        guarded={"check": "sh check.sh"},
        flaky={"check": "test -e ../tried || ! touch ../tried"},
        failing={"prompt": DONE, "check": "false", "rounds": 1},
        edited={"prompt": writes("e"), "setup": "echo 1 > made", "check": "echo 2 > version"},
        undone={"prompt": writes("u"), "merge": "auto"},
        asking={},
    )
    box.supervisor()
    stage.wait("asking", "waiting", "permission")
    box.supervisor("approve", "asking", "--always")
    box.supervisor("wait", code=3)
    box.git("reset", "-q", "--hard", "HEAD^")
    stage.wait("undone", "done", "undone")
    box.write({"mine": "The owner's.\n"}, cwd=stage.worktree("flaky"))
    box.supervisor("send", "flaky", "Once more.")
    box.supervisor("wait", "flaky")
    box.supervisor("merge", "asking", "flaky")
    box.supervisor("clean", "--force", "edited")
    box.supervisor("restore", "edited")
    box.supervisor("task", "edit", "edited", "--check", "true")
    # Its check adds a commit, so its gates start again, and then wait.
    commits = f"test -e again && {stage.pause()}; touch again; git add again; git commit -qm Again"
    stage.add("restarted", DONE, check=commits)
    stage.wait_for_fact("restarts:*")
    stage.tasks()


def cluster(stage):
    """A cluster that does not answer."""
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        stage.start(f"cluster = {address}", one={"prompt": DONE, "check": "true"})
        stage.wait("one", "done")


def remote(stage):
    """Pull requests, syncs and a remote that is down. The last requests are made with no keeper."""
    box, github = stage.box, stage.fixture("github")
    stage.script("conflicting", writes("same", "ours"), HANG)
    stage.script("opened", writes("opened"))
    others = {name: writes(name) for name in ("synced", "unsynced", "ordered", "refused", "queued")}
    stage.start(opened={"merge": "pr"}, conflicting={}, **others)
    box.supervisor("wait")
    github.set_check(1, "lint", "failed", "Too short.")
    until(lambda: stage.tasks() and stage.inbox())
    box.commit({"same": "theirs\n"})
    box.git("push", "-q")
    call(box, "sync", "synced", "conflicting")
    stage.wait_for_fact("first_base:*")
    stage.wait("conflicting", "working")
    stage.wait("synced", "done")
    call(box, "pr", "synced")
    stage.wait("synced", "done", "pull request")
    github.offline = True
    stage.add("offline", DONE, base="origin/main")
    call(box, "pr", "refused")
    stage.wait_for_items("remote")
    stage.wait("offline", "done")
    github.offline = False
    stage.freeze()
    call(box, "sync", "unsynced")
    call(box, "pr", "ordered", draft=True, title="A title")
    call(box, "merge", "queued", message="A message")


def reviewing(stage):
    """The report, feedback, `redo`, `discard`, follow-ups, a question for a lead, and the web UI's port."""
    box = stage.box
    stage.script("woken", writes("woken") + r"\nLEARNING: Read the report.", HANG)
    stage.script("lead", f"RUN: supervisor add --name child --role builder Work.\n{DONE}", HANG)
    stage.script("child", BLOCKED)
    stage.script("proposing", f"RUN: supervisor add --draft 'Fix the typo.'\n{DONE}")
    stage.start(woken={}, lead={"delegate": "builder"}, proposing={}, redone=DONE, discarded=DONE)
    box.supervisor("wait", "woken", "proposing", "redone", "discarded")
    stage.wait_for_fact("question_for_lead:*")
    box.supervisor("report")
    box.supervisor("send", "woken", "Why?")
    box.supervisor("redo", "redone", f"Another way.\n{DONE}")
    box.supervisor("discard", "discarded")
    box.supervisor("wait", "redone")
    box.terminal("supervisor", "ui", "--port", "0").expect("http://")


def interrupted(stage):
    """Facts that last only while the keeper runs git or a tracker, which here never return."""
    box, github = stage.box, stage.fixture("github")
    stage.script("issue-1", writes("one"))
    stage.script("issue-2", writes("two"))
    for title in ("It crashes", "It is slow"):
        box.supervisor("add", "--issue", github.add_issue(title), "--model", "sonnet", "--wait")
    github.offline = True
    box.supervisor("merge", "issue-1")
    stage.wait_for_items("tracker")
    box.program("gh", stage.pause())
    call(box, "merge", "issue-2")
    stage.wait_for_fact("issues_to_close")

    marked = f'for word in "$PWD" "$@"; do [ -e "$word.hangs" ] && {stage.pause()}; done'
    box.program("git", f'{marked}\nexec {(box.bin / "git").resolve()} "$@"')
    stage.script("unclear", 'RUN: touch "$PWD.hangs"\nSAY: Hello.')
    stage.script("planner", "PLAN: First think.")
    stage.start(planner={"mode": "plan", "produces": "plan.md"}, builder={"after": "planner"}, unclear={})
    stage.wait("planner", "waiting")
    (box.folder / "app-planner.hangs").touch()
    call(box, "approve", "planner")
    stage.wait_for_fact("plan_file:*")
    stage.wait_for_fact("unclear_reply:*")


# Each scene, with the first released format whose version can play it.
SCENES = {
    work: 1,
    inbox: 1,
    team: 1,
    spending: 1,
    gates: 3,
    cluster: 3,
    remote: 3,
    reviewing: 3,
    interrupted: 3,
}
