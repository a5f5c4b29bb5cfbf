"""The whole job, from an installed package, on the real Claude Code in real tmux."""

import contextlib
import json
import shutil
import subprocess
import sys
import sysconfig

import pexpect
import pytest

from tests.sandbox import KEY, ROOT, until
from tests.team import DONE

TASKS = r"""
[supervisor]
gatekeeper = mock-picky

[task builder]
prompt =
    RUN: touch junk && echo hi > hello.txt
    RUN: git add hello.txt && git commit -m "Say hello"
    RUN: rm junk
    SAY: Said hello.\nLEARNING: Greetings live in hello.txt.\nOUTCOME: done

[task cleaner]
prompt =
    RUN: git push origin HEAD
    RUN: rm README.md
    READ: .claude/CLAUDE.md
    WRITE: .claude/CLAUDE.md | ## Known Pitfalls\n\n- Never delete the README.
    SAY: **OUTCOME: done**

[task planner]
mode = plan
prompt =
    WRITE: sneaky.txt | no
    PLAN: First think, then build.
"""


def install(box, source):
    """Install into a new venv. The dependencies are those of the running one, so no registry is needed."""
    venv, shared = box.folder / "venv", sysconfig.get_path("purelib")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    (next(venv.glob("lib/*/site-packages")) / "shared.pth").write_text(shared + "\n")
    pip = (venv / "bin/python", "-m", "pip")
    copy = box.folder / "source"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv", ".tools", "*cache*", ".hypothesis")
    )
    if source == "wheel":
        box.run(*pip, "wheel", "-q", "--no-deps", "--no-build-isolation", "-w", box.folder, copy)
        [target] = box.folder.glob("*.whl")
    else:
        for command in (("init", "-q"), ("add", "-A"), ("commit", "-qm", "Release")):
            box.git(*command, cwd=copy)
        target = f"git+file://{copy}"
    box.run(
        *pip, "install", "-q", "--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed", target
    )
    shutil.rmtree(copy)
    box.env["PATH"] = f"{box.bin}:{venv}/bin:/usr/bin:/bin"
    assert str(venv) in box.run("python", "-c", "import supervisor; print(supervisor.__file__)").stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_from_the_first_run_to_a_lesson_brought_home(real, box, api, source):
    install(box, source)
    assert "claude-sonnet-5-6" in box.supervisor().stdout
    box.write({"tasks.conf": TASKS})

    terminal = box.terminal("supervisor")
    terminal.expect("Which model for builder")
    terminal.send("\r")
    terminal.expect("The same for the rest")
    assert real.tasks() == {}
    terminal.send("\r")
    terminal.expect("tmux attach -t app-agents")
    terminal.expect(pexpect.EOF)

    assert real.wait("builder", "done")["result"] == "Said hello."
    real.wait("cleaner", "done")
    real.wait("planner", "waiting", "First think")
    assert box.git("show", "builder:hello.txt") == "hi"
    assert not (real.worktree("builder") / "junk").exists()
    assert (real.worktree("cleaner") / "README.md").exists()
    assert not (real.worktree("planner") / "sneaky.txt").exists()
    decisions = [
        (task, actor, text.partition(":")[0])
        for task, actor, text in real.sql(
            "SELECT task, actor, text FROM events WHERE kind = 'permission' ORDER BY task, id"
        )
    ]
    assert [d for d in decisions if d[0] != "planner"] == [
        ("builder", "rules", "allow"),
        ("builder", "gatekeeper", "allow"),
        ("cleaner", "rules", "deny"),
        ("cleaner", "gatekeeper", "deny"),
        ("cleaner", "rules", "allow"),
    ]
    assert "Branch: builder" in real.screen("builder")
    assert {r["headers"]["x-api-key"] for r in api.requests() if r["body"]} == {KEY}

    box.run("collect-learnings", "--yes")
    pitfalls = (box.repo / ".claude/CLAUDE.md").read_text().partition("Known Pitfalls")[2]
    assert "- Greetings live in hello.txt." in pitfalls and "- Never delete the README." in pitfalls


def test_a_subscribers_agent_and_gatekeeper_never_get_a_key(real, box, api):
    box.write({".claude/settings.json": json.dumps({"env": {"ANTHROPIC_API_KEY": KEY}})}, box.home)
    real.write("gatekeeper = mock-allow", one=f"RUN: env > seen\n{DONE}")
    out = box.supervisor("--billing", "pro", env={"CLAUDE_CODE_OAUTH_TOKEN": "made-up-login"}).stdout
    assert "subscription behind" in out
    real.wait("one", "done")
    assert KEY not in (real.worktree("one") / "seen").read_text() + json.dumps(api.requests())
    assert any(r["body"]["model"] == "mock-allow" for r in api.requests() if r["body"])


def test_a_failing_gatekeeper_asks_the_human_who_may_answer_in_the_window(real, box):
    real.start("gatekeeper = mock-junk", one=f"RUN: rm README.md; {real.pause()}\n{DONE}")
    real.wait("one", "waiting", "asks for permission: rm README.md")
    assert (real.worktree("one") / "README.md").exists()
    box.tmux("send-keys", "-t", real.windows()["one"], "Enter")
    real.wait("one", "working")
    real.release()
    real.wait("one", "done")


def accept_trust(real, window):
    """Just after the dialog opens, Claude may ignore a key or go back to No. So Yes must hold first."""

    def changes(screen):
        with contextlib.suppress(AssertionError):
            return until(lambda: real.screen(window) != screen, timeout=1)

    def answered():
        screen = real.screen(window)
        yes = "❯ Yes" in screen
        if "No, exit" in screen and not (yes and changes(screen)):
            real.box.tmux("send-keys", "-t", real.windows()[window], "Enter" if yes else "Down")
            changes(screen)
        return "No, exit" not in screen

    until(lambda: "No, exit" in real.screen(window))
    until(answered, real.evidence)


def test_trust_is_asked_once_on_the_terminal(real, box):
    box.trust()
    real.write(one=DONE, two=DONE)
    box.tmux("new-session", "-d", "-n", "mine", "supervisor; sleep 600")
    until(lambda: "No, exit" in real.screen("mine"))
    assert real.tasks() == {}
    accept_trust(real, "mine")
    real.wait("one", "done")
    real.wait("two", "done")


def test_without_a_terminal_one_window_asks_for_trust(real, box):
    box.trust()
    assert "trust the repository in the window of one" in real.start(one=DONE, two=DONE).stdout
    assert list(real.windows()) == ["one"]
    accept_trust(real, "one")
    real.wait("one", "done")
    real.wait("two", "done")
