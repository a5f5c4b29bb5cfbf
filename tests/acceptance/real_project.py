"""A new user's first eight tasks in a published package, from the first run to a pushed, green main."""

import subprocess
from collections import Counter
from configparser import ConfigParser
from dataclasses import dataclass

import pexpect

from tests.acceptance.test_main_job import install

JUDGE = "mock-allow"
# Each task's model has the task's name, so that the mock API knows which script to play.
TASKS = f"""
[supervisor]
push = yes
gatekeeper = {JUDGE}

[task plan]
model = plan
mode = plan
prompt = Plan a new helper function.

[task feature]
model = feature
after = plan
prompt = Build the plan, with a test.

[task broken]
model = broken
prompt = Simplify a function.

[task apples]
model = apples
prompt = Thank the Apples team in the README.

[task pears]
model = pears
prompt = Thank the Pears team in the README.

[task commented]
model = commented
prompt = Write a guide for contributors.

[task tests]
model = tests
prompt = Test an edge case.

[task tidy]
model = tidy
prompt = Add a security policy.
"""


@dataclass(frozen=True)
class Edits:
    """The shell commands by which agents work on one package."""

    test: str  # runs its tests
    feature: str  # adds a function, with a test
    mistake: str  # makes its tests fail
    repair: str  # makes them pass again, and leaves a change
    new_test: str


@dataclass(frozen=True)
class Outcome:
    changed: list[str]  # the files that differ on main
    interruptions: list[str]  # the inbox items
    judge_calls: int
    runs: Counter  # by kind. A check of a merged result has the kind `merge`


def scripts(edits):
    """Return what each task's model does, step by step."""

    def done(result):
        return rf"SAY: {result}\nOUTCOME: done"

    test = f"RUN: {edits.test}"
    return {
        "plan": ["RUN: git log --oneline | head -5", "READ: README.md", "PLAN: Add one helper, and test it."],
        "feature": [
            f"RUN: {edits.feature}",
            test,
            "RUN: git add -A && git commit -m 'Add a helper'",
            done("Added the helper."),
        ],
        "broken": [
            *(f"RUN: {edits.mistake}", done("Simplified it.")),
            *(f"RUN: {edits.repair}", test, done(r"Simplified it.\nLEARNING: Run the tests first.")),
        ],
        "apples": ["RUN: echo 'Thanks, Apples.' >> README.md", done("Thanked the Apples team.")],
        "pears": [
            *("RUN: echo 'Thanks, Pears.' >> README.md", done("Thanked the Pears team.")),
            "RUN: grep -v '^[<=>]\\{7\\}' README.md > both && mv both README.md",
            "RUN: git add README.md && git commit --no-edit",
            done("Thanked both teams."),
        ],
        "commented": [
            *(r"WRITE: HACKING.md | # Hacking\n\nSend a fax.", done("Wrote the guide.")),
            *(r"RUN: printf '# Hacking\n\nSend a patch.\n' > HACKING.md", done("It now asks for a patch.")),
        ],
        "tests": [f"RUN: {edits.new_test}", f"{test} 2>&1 | tail -5", done("Added a test.")],
        "tidy": [
            "RUN: echo 'Report problems in private.' > draft.txt && cp draft.txt SECURITY.md",
            "RUN: rm draft.txt && git status --short",
            done("Added the policy."),
        ],
    }


def publish(box):
    """Commit the files in the sandbox's repository, push them to a bare origin, and return a second clone."""
    box.git("add", "-A")
    box.git("commit", "-qm", "Import the package")
    box.git("init", "-q", "--bare", origin := box.folder / "origin.git")
    box.git("remote", "add", "origin", origin)
    box.git("push", "-qu", "origin", "main")
    box.git("clone", "-q", origin, clone := box.folder / "colleague")
    return clone


def user(box, *command, cwd=None, code=0):
    """Run a command, print it with its output for whoever reads the transcript, and return that output."""
    # Not `box.run`, whose time limit is too short for a command that waits for eight setups.
    done = subprocess.run(
        command, cwd=cwd or box.repo, env=box.env, input="", stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, encoding="utf-8",
    )  # fmt: skip
    print(f"\n$ {' '.join(command)}\n{done.stdout}", flush=True)
    assert code is None or done.returncode == code, done.stdout
    return done.stdout


def accept_the_proposal(box):
    """Do the first run on a terminal, say yes to its settings, and share them."""
    terminal = box.terminal("supervisor")
    terminal.expect_exact("Use these?")
    print(terminal.before)
    terminal.send("y\r")
    terminal.expect(pexpect.EOF)
    print(terminal.before)
    box.git("add", "-A")
    box.git("commit", "-qm", "Set supervisor up")
    box.git("push", "-q")


def review(box):
    """Approve the plan, comment on a line, and wait until all is done."""
    user(box, "supervisor", "wait", code=3)
    assert "Add one helper" in user(box, "supervisor", "report")
    user(box, "supervisor", "approve", "plan")
    user(box, "supervisor", "send", "commented", "--comment", "HACKING.md:3", "Nobody has a fax.")
    user(box, "supervisor", "wait")
    assert "+Send a patch." in user(box, "supervisor", "diff", "commented", "--since-feedback")
    assert "does not pass its check" in user(box, "supervisor", "show", "broken")


def assert_pushed_and_green(box, colleague):
    """The colleague pulls everyone's work, and the committed settings pass in their clone."""
    box.git("pull", "-q", "--ff-only", cwd=colleague)
    assert box.git("rev-parse", "main") == box.git("rev-parse", "main", cwd=colleague)
    assert (colleague / "README.md").read_text().endswith("Thanks, Pears.\nThanks, Apples.\n")
    assert (colleague / "HACKING.md").read_text().endswith("Send a patch.\n")
    settings = ConfigParser(interpolation=None)
    settings.read(colleague / ".supervisor.conf")
    assert settings["defaults"]["sandbox"] == "yes"
    user(box, "sh", "-c", "{setup} && {check}".format_map(settings["defaults"]), cwd=colleague)


def eight_tasks(team, api, edits):
    """Take the package in the sandbox's repository through the whole trial, and return its `Outcome`."""
    box, colleague = team.box, publish(team.box)
    install(box, "wheel")
    api.scripts |= scripts(edits)
    accept_the_proposal(box)
    before = box.git("rev-parse", "main")

    box.write({"tasks.conf": TASKS})
    user(box, "supervisor")
    review(box)
    box.git("pull", "-q", cwd=colleague)
    box.commit({"AUTHORS.md": "A colleague\n"}, cwd=colleague, message="List the authors")
    box.git("push", "-q", cwd=colleague)
    assert "conflicts in README.md" in user(box, "supervisor", "merge", "--all")

    assert [task["state"] for task in team.tasks().values()] == ["merged"] * 8
    assert not any(api.scripts.values()), "an agent has not played all of its script"
    assert_pushed_and_green(box, colleague)
    assert "Run the tests first." in user(box, "collect-learnings", "--yes")
    return Outcome(
        changed=box.git("diff", "--name-only", before, "main").split(),
        interruptions=[text for (text,) in team.sql("SELECT text FROM events WHERE kind = 'inbox'")],
        judge_calls=sum(each["body"]["model"] == JUDGE for each in api.requests() if each["body"]),
        runs=Counter(kind for (kind,) in team.sql("SELECT kind FROM runs")),
    )
