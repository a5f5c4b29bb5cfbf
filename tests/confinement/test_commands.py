"""The setups, checks and git hooks that the keeper runs for a confined task."""

import json

import pytest

from tests.sandbox import KEY, until
from tests.team import DONE

pytestmark = pytest.mark.usefixtures("bubblewrap")

YES = {"sandbox": "yes", "headless": "yes"}


def hook(box, name, script, folder=".git/hooks"):
    box.write({f"{folder}/{name}": f"#!/bin/sh\n{script}\n"})
    (box.repo / folder / name).chmod(0o755)


def test_the_careless_script_does_all_its_harm_without_the_sandbox(team, box, careless):
    team.script("t", DONE)
    team.start(t={})
    team.wait("t", "done")
    (box.home / ".cache").mkdir()
    said = box.run("sh", "careless.sh", cwd=team.worktree("t")).stdout
    assert said.count("COULD") == (box.repo / "careless.sh").read_text().count('try "')


@pytest.mark.parametrize(
    ("check", "said"),
    [
        ("touch ~/data/x", "add that folder to `sandbox_write`"),
        ("cp README.md ~/data", "to `sandbox_write`"),
        ("cat ~/.aws/credentials", ".aws, as it may hold keys"),
        ("cat ~/.aws/credentials; touch ~/data/x", "add that folder to `sandbox_write`"),
        ("touch ~/data/x 2> /dev/null", "It ran in the sandbox. If it must write outside the worktree"),
    ],
)
def test_a_check_that_the_sandbox_stopped_says_so_and_passes_once_the_key_is_set(team, box, check, said):
    box.write({".aws/credentials": "secret", "data/old": ""}, box.home)
    team.script("t", f"RUN: echo a > a\n{DONE}")
    team.start(t={**YES, "check": check, "rounds": 1})
    team.wait("t", "failed")
    assert said in team.inbox()[0]["text"]
    team.start(t={**YES, "check": check, "rounds": 1, "sandbox_write": "~/data, ~/.aws"})
    box.supervisor("resume", "t")
    team.wait("t", "done")


def test_an_ordinary_failure_is_not_blamed_on_the_sandbox(team):
    team.script("t", f"RUN: echo a > a\n{DONE}")
    team.start(t={**YES, "check": "cat missing", "rounds": 1})
    team.wait("t", "failed")
    assert "The sandbox" not in team.inbox()[0]["text"]


def test_a_check_keeps_the_network(team, api):
    team.script("t", f"RUN: echo a > a\n{DONE}")
    team.start(t={**YES, "check": f"curl -sS {api.url}/x | grep 'mock error'"})
    team.wait("t", "done")


@pytest.mark.parametrize("strategy", ["merge", "squash", "rebase"])
def test_every_hook_that_runs_the_agents_code_is_confined(team, box, careless, strategy):
    names = ["pre-commit", "commit-msg", "post-commit", "post-checkout", "prepare-commit-msg", "post-rewrite"]
    for name in names:
        hook(box, name, f"{{ echo {name}; sh careless.sh; }} >> ~/.cache/log", ".githooks")
    box.git("add", ".githooks")
    box.git("commit", "-qm", "Hooks")
    team.script("t", f"RUN: {team.pause()}\nRUN: echo a > a\n{DONE}")
    box.git("config", "core.hooksPath", ".githooks")
    team.start(f"merge_strategy = {strategy}", t=YES)
    team.wait("t", "working")
    box.git("-c", "core.hooksPath=/dev/null", "commit", "-q", "--allow-empty", "-m", "Meanwhile")
    team.release()
    team.wait("t", "done")
    box.supervisor("merge", "t")
    log = (box.home / ".cache/log").read_text()
    assert "COULD" not in log and all(name in log for name in names[:5])
    assert (box.repo / "a").exists()
    careless()


def test_a_hook_can_stage_and_stash_and_our_commit_is_signed_with_a_hidden_key(team, box):
    key = box.home / ".ssh/key"
    key.parent.mkdir()
    box.program(
        "sign", f'cat {key} > /dev/null || exit 1; echo "[GNUPG:] x\n[GNUPG:] SIG_CREATED " >&2; echo x'
    )
    key.write_text("secret")
    box.git("config", "gpg.program", "sign")
    box.git("config", "commit.gpgsign", "true")
    stash = 'id=$(git stash create); [ -z "$id" ] || { git stash store "$id" && git stash drop; }'
    hook(box, "pre-commit", f"set -e; {stash}; echo formatted > a; git add a")
    team.script("t", f"RUN: echo a > a\n{DONE}")
    team.start(t=YES)
    team.wait("t", "done")
    assert box.git("show", "t:a") == "formatted" and "gpgsig" in box.git("cat-file", "commit", "t")


def test_husky_works_and_refuses_in_the_sandbox(team, box, husky):
    husky()
    box.commit({".husky/pre-commit": "test ! -e bad || touch ~/litter"})
    team.script("good", f"RUN: echo a > a\n{DONE}")
    team.script("bad", f"RUN: echo a > bad\n{DONE}")
    team.start(good=YES, bad={**YES, "rounds": 1})
    team.wait("good", "done")
    team.wait("bad", "failed")
    assert "sandbox_write" in team.inbox()[0]["text"] and not (box.home / "litter").exists()


def test_a_server_from_setup_lives_on_and_ends_with_the_task(team, box):
    team.script("t", f"RUN: echo a > a\n{DONE}")
    serve = "python3 -m http.server -b 127.0.0.1 $SUPERVISOR_PORT > /dev/null 2>&1 &"
    check = "until curl -s http://127.0.0.1:$SUPERVISOR_PORT/; do sleep 0.1; done"
    team.start(t={**YES, "setup": serve, "check": check})
    team.wait("t", "done")
    box.supervisor("clean", "t", "--force")
    until(lambda: not [each for each in box.processes() if "http.server" in " ".join(each.cmdline())])


def test_a_check_that_hangs_is_ended(team, box):
    team.script("t", f"RUN: echo a > a\n{DONE}")
    team.start(t={**YES, "check": "sleep 654", "check_timeout": "2s", "rounds": 1})
    team.wait("t", "failed")
    until(
        lambda: not [each for each in box.processes() if each.name() == "sleep" and "654" in each.cmdline()]
    )


def test_a_copied_dotenv_keeps_all_but_the_api_key(team, box):
    box.commit({".worktreeinclude": ".env\n"})
    with (box.repo / ".env").open("a") as file:
        file.write(f"DATABASE=here\nANTHROPIC_API_KEY={KEY}\n")
    team.script("t", f"RUN: echo a > a\n{DONE}")
    team.start(t={**YES, "check": "grep DATABASE=here .env && ! grep sk-ant .env"})
    team.wait("t", "done")
    box.supervisor("merge", "t")
    assert KEY in (box.repo / ".env").read_text()


def test_a_task_does_not_run_if_the_sandbox_has_stopped_working(team, box):
    team.script("first", f"RUN: {team.pause()}\n{DONE}")
    team.script("t", f"RUN: echo a > a\n{DONE}")
    team.start(first={}, t={**YES, "after": "first"})
    box.program("bwrap", "echo 'bwrap: No permissions to create a new namespace' >&2; exit 1")
    team.release()
    team.wait("t", "failed")
    assert "apt-get install bubblewrap" in json.dumps(team.inbox()) and not team.heard("t")


def test_a_working_agent_is_replaced_when_its_sandbox_changes(team, box):
    team.script("t", f"RUN: {team.pause()}\n{DONE}")
    team.start(t={})
    team.wait("t", "working", "running")
    team.start(t={"sandbox": "yes"})
    until(lambda: list(box.repo.glob(".git/supervisor/runs/*/confined")), team.evidence)
    team.release()
    team.wait("t", "done")


def test_what_a_read_only_role_writes_is_never_committed(team, box):
    team.script("t", f"RUN: python3 -c \"open('a', 'w')\"\n{DONE}")
    team.start("gatekeeper = mock-allow", t={"role": "reviewer", "allow": "python3"})
    team.wait("t", "done")
    assert (team.worktree("t") / "a").exists()
    assert box.git("diff", "--name-only", "main", "t") == ""
