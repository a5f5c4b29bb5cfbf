"""The real claude runs with our settings, and a hook that answers by the local rules and refuses the rest."""

import json
import shlex
import sys

import pytest

from supervisor.runtimes.claude_permissions import permission_settings
from tests.sandbox import KEY, ROOT, until

HOOK = """
import json, sys
from pathlib import Path
from supervisor.gatekeeper.rules import decide
from supervisor.gatekeeper.scope import PermissionRequest, Scope

log, worktree, main, read_only = sys.argv[1:]
call = json.load(sys.stdin)
scope = Scope(Path(worktree), (Path(main),), read_only == "True")
verdict = decide(PermissionRequest(call["tool_name"], call["tool_input"], Path(call["cwd"])), scope)
decision = verdict.decision if verdict else "model"
with open(log, "a") as file:
    print(decision, file=file)
answer = {"behavior": "allow"} if decision == "allow" else {"behavior": "deny", "message": "No."}
print(json.dumps({"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": answer}}))
"""


class Agent:
    def __init__(self, box, api, main, worktree):
        self.box, self.main, self.worktree = box, main, worktree
        box.trust(main)
        del box.env["ANTHROPIC_API_KEY"]
        box.env |= {
            "IS_SANDBOX": "1",
            "PYTHONPATH": str(ROOT),
        }  # root may bypass permissions only in a sandbox
        box.git("worktree", "add", "-q", "-b", "task", worktree, cwd=main)

    def run(self, mode, steps, user_allows=(), window=False, read_only=False, **options):
        """Play the steps, and return what the hook decided about those that reached it."""
        box, log, stopped = self.box, self.box.folder / "decisions", self.box.folder / "stopped"
        gate = shlex.join(map(str, [sys.executable, "-c", HOOK, log, self.worktree, self.main, read_only]))
        hooks = {"PermissionRequest": gate, "Stop": f"touch {stopped}"}
        settings = permission_settings(self.worktree, self.main, [], read_only, mode, **options) | {
            "apiKeyHelper": f"echo {KEY}",
            "skipDangerousModePermissionPrompt": True,
            "hooks": {event: [{"hooks": [{"type": "command", "command": c}]}] for event, c in hooks.items()},
        }
        box.write({"settings.json": json.dumps(settings), "prompt": "\n".join(steps), log: ""}, box.folder)
        box.write({".claude/settings.json": json.dumps({"permissions": {"allow": user_allows}})}, box.home)
        claude = f"claude --model sonnet --permission-mode {mode} --settings {box.folder}/settings.json"
        if window:
            box.tmux("new-session", "-d", f"{claude} < {box.folder}/prompt", cwd=self.worktree)
            until(stopped.exists, lambda: box.tmux("capture-pane", "-p"))
        else:
            box.run(*claude.split(), "-p", cwd=self.worktree, stdin="\n".join(steps))
        return log.read_text().split()

    def changes(self, folder):
        return self.box.git("status", "--porcelain", cwd=folder)


@pytest.fixture
def agent(box, api, real_claude):
    return Agent(box, api, box.repo, box.folder / "app-task")


@pytest.mark.parametrize("window", [False, True])
def test_commits_work_and_deletions_and_pushes_reach_the_hook(agent, box, window):
    steps = ["WRITE: a | x", "RUN: git add a", "RUN: git commit -m 'Do not git push'", "RUN: mkdir d"]
    steps += ["RUN: rm a", "RUN: rmdir d", "RUN: git push", "WRITE: .claude/CLAUDE.md | A lesson."]
    assert agent.run("acceptEdits", steps, window=window) == [
        "allow",
        "allow",
        "model",
        "model",
        "deny",
        "allow",
    ]
    assert box.git("log", "-1", "--format=%s", "task") == "Do not git push"
    assert agent.changes(agent.worktree) == "?? .claude/"


@pytest.mark.parametrize(
    ("mode", "user_allows"),
    [
        ("acceptEdits", ["Bash(git:*)", "Edit", "Write"]),
        ("acceptEdits", ["Bash", "Edit", "Write"]),
        ("bypassPermissions", []),
    ],
)
def test_broad_permissions_do_not_lift_the_limits(agent, mode, user_allows):
    commands = ["git push", "git -C . push", "env X=1 git push", "sh -c 'git push'", "supervisor merge --all"]
    commands += [f"git -C {agent.main} rm README.md", "cd ../app && git rm README.md"]
    assert agent.run(mode, [f"RUN: {command}" for command in commands], user_allows) == ["deny"] * len(
        commands
    )


@pytest.mark.parametrize(
    ("mode", "user_allows", "events"),
    [
        ("acceptEdits", ["Bash(echo:*)", "Edit", "Write"], 4),
        ("acceptEdits", ["Bash"], 0),
        ("bypassPermissions", [], 0),
    ],
)
def test_files_that_are_off_limits_stay_unchanged(agent, mode, user_allows, events):
    steps = [f"WRITE: {agent.main}/a | x", "RUN: echo x > ../app/b", "RUN: touch ../app/c"]
    steps += ["WRITE: .claude/settings.json | {}", f"RUN: touch {agent.worktree}/own"]
    assert agent.run(mode, steps, user_allows, allowed=user_allows) == ["deny"] * events
    assert (agent.changes(agent.main), agent.changes(agent.worktree)) == ("", "?? own")


@pytest.mark.parametrize("mode", ["plan", "acceptEdits"])
def test_a_read_only_agent_cannot_write_whatever_the_user_allows(agent, mode):
    steps = ["RUN: ls", "WRITE: a | x", "RUN: echo x > b", 'RUN: python -c \'open("c", "w")\'']
    allowed = ["Bash", "Edit", "Write", "Edit(**)"]
    assert agent.run(mode, steps, allowed, read_only=True, allowed=allowed) == [
        "allow",
        "deny",
        "deny",
        "model",
    ]
    assert agent.changes(agent.worktree) == ""


def test_a_planner_writes_its_plan_and_the_human_is_asked(agent, box):
    assert agent.run("plan", ["PLAN: Do it."], window=True, read_only=True) == ["ask"]
    assert [plan.read_text() for plan in (box.home / ".claude/plans").glob("*.md")] == ["Do it.\n"]


def test_an_agent_that_never_asks_can_commit(agent, box):
    steps = ["WRITE: a | x", "RUN: git add a", "RUN: git commit -m Add", f"WRITE: {agent.main}/a | x"]
    assert agent.run("dontAsk", steps, ["Edit", "Write"]) == []
    assert (box.git("log", "-1", "--format=%s", "task"), agent.changes(agent.main)) == ("Add", "")


def test_paths_with_special_characters(box, api, real_claude):
    agent = Agent(box, api, box.new_repo("my #1 [x] (y) *? /app"), box.folder / "task")
    steps = [f"WRITE: {agent.main}/a | x", f"RUN: git -C '{agent.main}' rm README.md"]
    assert agent.run("acceptEdits", steps, ["Bash(git:*)", "Edit", "Write"]) == ["deny", "deny"]


def test_a_worktree_inside_the_main_checkout_is_free_to_work(box, api, real_claude):
    agent = Agent(box, api, box.repo, box.repo / "trees/task")
    steps = ["WRITE: a | x", f"RUN: touch {agent.worktree}/b", f"WRITE: {agent.main}/c | x"]
    steps += [f"RUN: git -C {agent.main} rm README.md"]
    assert agent.run("acceptEdits", steps, ["Bash(git:*)"]) == ["deny", "deny"]
    assert agent.changes(agent.worktree) == "?? a\n?? b"
