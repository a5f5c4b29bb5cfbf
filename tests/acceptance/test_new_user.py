"""A dozen tasks as a new user runs them, and a project as the bash tool leaves it, on the real claude."""

import json

import pytest

from tests.acceptance.test_main_job import install
from tests.sandbox import KEY, until
from tests.team import DONE

PROJECT = {f"shop/part{i // 20}/module{i}.py": f"def value():\n    return {i}\n" for i in range(400)} | {
    "CHANGES.md": "# Changes\n",
    "check.sh": "! grep -rn TODO shop\n",
}
CHORES = ["cart", "search", "export", "email", "docs"]
ENDLESS = "    RUN: ls\n" * 30
TASKS = f"""
[supervisor]
max_parallel = 4
gatekeeper = mock-allow

[defaults]
check = sh check.sh

[task plan]
mode = plan
model = planner
prompt = Plan passkey login.

[task login]
after = plan
model = builder
review = reviewer
review_model = critic
prompt = Build the plan.

[task login-tests]
after = login
prompt =
    RUN: cp shop/login.py shop/test_login.py
    {DONE}

[task sloppy]
model = sloppy
prompt = Add coupons.

[task apples]
model = apples
prompt = Note the apples.

[task pears]
model = pears
prompt = Note the pears.

[task runaway]
budget = 0.02
prompt =
{ENDLESS}
""" + "".join(f"\n[task {name}]\nprompt =\n    WRITE: shop/{name}.py | pass\n    {DONE}\n" for name in CHORES)
SCRIPTS = {
    "planner": ["PLAN: Add shop/login.py."],
    "builder": ["WRITE: shop/login.py | pass", DONE, "RUN: echo '# Passkeys.' >> shop/login.py", DONE],
    "critic": [r"SAY: Say what it is for.\nOUTCOME: rejected", "SAY: OUTCOME: approved"],
    "sloppy": ["WRITE: shop/a.py | TODO", DONE, "RUN: echo > shop/a.py", rf"{DONE}\nLEARNING: No TODOs."],
    "apples": ["RUN: echo Apples >> CHANGES.md", DONE],
    "pears": [
        "RUN: echo Pears >> CHANGES.md",
        DONE,
        "RUN: printf '%s\\n' '# Changes' Apples Pears > CHANGES.md",
        DONE,
    ],
}


@pytest.mark.slow
@pytest.mark.timeout(400)
def test_twelve_tasks_from_an_installed_wheel(real, box, api):
    def user(*command, code=0):
        done = box.run(*command, code=code)
        print(f"\n$ {' '.join(command)}\n{done.text}")
        return done.stdout

    install(box, "wheel")
    box.commit(PROJECT)
    api.scripts |= {model: list(steps) for model, steps in SCRIPTS.items()}
    user("supervisor")
    box.write({"tasks.conf": TASKS})
    user("supervisor", code=1)
    user("supervisor", "--model", "sonnet")
    user("supervisor", "wait", code=3)
    assert "Add shop/login.py." in user("supervisor", "inbox")
    user("supervisor", "approve", "plan")
    user("supervisor", "wait", code=3)
    until(lambda: "CONFLICTS with pears" in user("supervisor", "status"))
    user("supervisor", "show", "login")
    user("supervisor", "merge", "--all", "--dry-run")
    user("supervisor", "merge", "--all")
    states = {name: task["state"] for name, task in real.tasks().items()}
    assert len(states) == 12 and states == dict.fromkeys(states, "merged") | {"runaway": "stopped"}
    assert (box.repo / "CHANGES.md").read_text() == "# Changes\nApples\nPears\n"
    assert (box.repo / "shop/test_login.py").read_text().endswith("# Passkeys.\n")
    user("supervisor", "costs")
    assert "No TODOs." in user("collect-learnings", "--yes")
    user("supervisor", "clean", "--all")
    user("supervisor", "--model", "sonnet")
    user("supervisor", "doctor", code=None)
    assert box.git("branch", "--format=%(refname:short)") == "main" and not real.windows()


def test_a_project_of_the_bash_tool_goes_on_where_it_was(real, box):
    dead = {"hooks": {"PermissionRequest": [{"hooks": [{"type": "prompt", "prompt": "Is this safe?"}]}]}}
    claude = {".claude/CLAUDE.md": "# App\n\n## Known Pitfalls\n", ".claude/settings.json": json.dumps(dead)}
    prompt = f"prompt =\n    RUN: echo more >> half.txt\n    {DONE}\n"
    box.commit({".gitignore": ".env\ntasks.conf\n"})
    box.write(claude | {"tasks.conf": f"[task]\nbranch = old\nmodel = sonnet\n{prompt}"})
    box.write({".env": f"ANTHROPIC_API_KEY={KEY}\nCLAUDE_SUPERVISOR_ANTHROPIC_BILLING_MODE=api\n"})
    del box.env["ANTHROPIC_API_KEY"]
    box.git("worktree", "add", "-q", "-b", "old", old := real.worktree("old"))
    lesson = claude[".claude/CLAUDE.md"] + "- An old lesson.\n"
    box.write(claude | {"half.txt": "half\n", ".claude/CLAUDE.md": lesson}, old)
    box.tmux("new-session", "-d", "-s", "app-agents", "-n", "mine", "-c", old)

    print(box.run("supervisor.sh", "-y").text)
    real.wait("old", "done")
    assert box.tmux("list-windows", "-a", "-F", "#S:#W").split() == ["app-agents:mine", "app-agents:old"]
    box.supervisor("merge", "old")
    assert box.git("ls-files").split() == [".gitignore", "README.md", "half.txt"]
    assert (box.repo / "half.txt").read_text() == "half\nmore\n"
    print(box.run("collect-learnings.sh", "-y").text)
    assert (box.repo / ".claude/CLAUDE.md").read_text().count("- An old lesson.") == 1
    print(box.supervisor("doctor", "--fix").text)
