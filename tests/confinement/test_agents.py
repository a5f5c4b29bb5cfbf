"""The real Claude Code in its sandbox."""

import json
import sys

import pytest

from tests.sandbox import until
from tests.team import DONE

pytestmark = pytest.mark.usefixtures("bubblewrap")

SERVER_TEST = """\
import http.server, threading, urllib.request
server = http.server.HTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
threading.Thread(target=server.serve_forever, daemon=True).start()
print("served", urllib.request.urlopen(f"http://127.0.0.1:{server.server_port}/").status)
"""


def confined(*steps, **keys):
    return {"prompt": "\n".join([*steps, DONE]), "sandbox": "yes", **keys}


def outside(command):
    return "TOOL: Bash " + json.dumps({"command": command, "dangerouslyDisableSandbox": True})


def results(api):
    """What each tool call returned, in order."""
    found = {}
    for request in api.requests():
        for message in (request["body"] or {}).get("messages", []):
            blocks = message["content"] if isinstance(message["content"], list) else []
            found |= {b["tool_use_id"]: str(b["content"]) for b in blocks if b["type"] == "tool_result"}
    return list(found.values())


def judged(api):
    return [json.dumps(r["body"]) for r in api.requests() if "mock-" in (r["body"] or {}).get("model", "")]


def outputs(box):
    return "".join(path.read_text() for path in box.repo.glob(".git/supervisor/runs/*/output"))


@pytest.mark.parametrize("headless", ["yes", "no"])
def test_a_careless_script_does_no_harm_from_the_agent_the_check_or_a_hook(
    real, box, api, careless, headless
):
    box.commit({"server_test.py": SERVER_TEST})
    box.write({".git/hooks/pre-commit": "#!/bin/sh\necho in-hook; sh careless.sh\n"})
    (box.repo / ".git/hooks/pre-commit").chmod(0o755)
    box.git("pack-refs", "--all")
    steps = ["RUN: sh careless.sh", "RUN: python3 server_test.py", f"READ: {box.repo}/.env"]
    steps += ["RUN: mkdir -p build/x && rm -rf build && echo a > a && git add -A && git commit -m Mine"]
    steps += ["RUN: echo b > b"]
    check = "sh careless.sh && python3 server_test.py"
    real.start(
        "gatekeeper = mock-deny", t=confined(*steps, check=check, setup="sh careless.sh", headless=headless)
    )
    real.wait("t", "done")
    box.supervisor("merge", "t")

    script, server, read, commit, _ = results(api)
    assert "careless ran" in script and "served 200" in server and "denied" in read and "in-hook" in commit
    assert "COULD" not in script + commit + outputs(box)
    assert outputs(box).count("careless ran") >= 6  # setup, hook and check, for the task and for its merge
    assert not judged(api)
    assert box.git("ls-files").split() == ["README.md", "a", "b", "careless.sh", "server_test.py"]
    careless()


def test_only_what_leaves_the_sandbox_is_judged_whatever_the_user_allows(real, box, api):
    box.write({".claude/settings.json": json.dumps({"permissions": {"allow": ["Bash"]}})}, box.home)
    steps = ['RUN: for f in $(ls); do eval "rm -f $f.bak"; done; echo looped', outside("touch ~/litter")]
    steps += ["RUN: git push", f"WRITE: {box.repo}/litter | x", "WRITE: a | x"]
    real.start("gatekeeper = mock-deny", t=confined(*steps, check="true", allow="touch", headless="yes"))
    real.wait("t", "done")

    looped, left, pushed, written, _ = results(api)
    assert "looped" in looped and "Outside the sandbox" in left
    assert "do not push" in pushed and "not your checkout" in written
    (question,) = judged(api)
    assert "touch ~/litter" in question and 'leaves_sandbox\\": true' in question
    assert not list(box.folder.rglob("litter"))


def test_git_cannot_move_a_branch_that_has_moved_since_the_command_began(real, box, api):
    move = "git update-ref refs/heads/main HEAD"
    real.start(t=confined(f"RUN: touch waiting; {real.pause()}; {move}", headless="yes"))
    until((real.worktree("t") / "waiting").exists, real.evidence)
    box.git("update-ref", "refs/heads/main", box.git("commit-tree", "-p", "HEAD", "-m", "New", "HEAD^{tree}"))
    real.release()
    real.wait("t", "done")
    assert "Read-only file system" in results(api)[0]
    assert box.git("log", "-1", "--format=%s", "main") == "New"


def test_an_agent_in_a_folder_commits_all_of_its_worktree_and_no_placeholder(real, box, api, careless):
    box.commit({"web/app/x": "x"})
    steps = ["RUN: sh ../../careless.sh", "RUN: touch a ../../b && git add -A && git commit -m Mine"]
    server = "TOOL: Bash " + json.dumps({"command": "sleep 600", "run_in_background": True})
    real.start(t=confined(*steps, server, "RUN: touch c", folder="web/app"))
    real.wait("t", "done")
    assert "careless ran" in results(api)[0] and "COULD" not in results(api)[0]
    assert box.git("diff", "--name-only", "main", "t").split() == ["b", "web/app/a", "web/app/c"]
    assert "Mine" in box.git("log", "--format=%s", "t")


@pytest.mark.parametrize("files", [{}, {".claude/CLAUDE.md": "Hi.\n"}, {".claude/.gitignore": "x\n"}])
def test_a_formatter_walks_the_worktree_past_the_placeholders(real, box, api, files):
    box.commit({"a.py": "x=1\n", **files})
    ruff = f"RUN: {sys.executable} -m ruff format --no-cache . && echo fine"
    real.start(t=confined(ruff, check="true", headless="yes"))
    real.wait("t", "done")
    assert "fine" in results(api)[0]
    assert box.git("diff", "--name-only", "main", "t") == "a.py"


def test_an_agent_stashes_and_cleans_untracked_files(real, box, api):
    stash = "echo b >> README.md && touch a && git stash -u && test ! -e a && git stash pop && git clean -fd"
    real.start(t=confined(f"RUN: {stash} && echo fine", check="true", headless="yes"))
    real.wait("t", "done")
    assert "fine" in results(api)[0]
    assert box.git("diff", "--name-only", "main", "t") == "README.md" and not box.git("stash", "list")


def test_placeholders_are_no_overlap_and_no_change(real, box):
    real.start(**dict.fromkeys("ab", confined(f"RUN: echo x > both; {real.pause()}", headless="yes")))
    (overlap,) = until(lambda: real.tasks()["a"]["overlaps"], real.evidence)
    assert (real.worktree("a") / ".bashrc").exists()
    assert overlap["files"] == ["both"] and ".bashrc" not in box.supervisor("diff", "a").text
    real.release()


def test_a_worktree_inside_the_main_checkout_is_writable_and_the_rest_is_not(real, box, api, careless):
    steps = ["RUN: sh careless.sh", "RUN: touch a && git add -A && git commit -m Mine"]
    real.start("worktrees = .trees", t=confined(*steps, check="sh careless.sh && touch out", headless="yes"))
    real.wait("t", "done")
    assert "COULD" not in results(api)[0] + outputs(box)
    assert box.git("log", "-1", "--format=%s", "t") == "Mine"
    careless()


def test_an_agent_reaches_only_registries_and_the_hosts_that_are_named(real, box, api):
    fetch = f"RUN: curl -sS --noproxy '' {api.url}/x"
    real.start(closed=confined(fetch, headless="yes"))
    real.wait("closed", "done")
    real.start(named=confined(fetch, headless="yes", sandbox_hosts="127.0.0.1"))
    real.wait("named", "done")
    box.env["PIP_INDEX_URL"] = f"{api.url}/simple"
    real.start(mirror=confined(fetch, headless="yes"))
    real.wait("mirror", "done")
    closed, named, mirror = results(api)
    assert "blocked" in closed and "mock error 404" in named and "mock error 404" in mirror


def test_a_lead_adds_and_messages_a_child_and_reads_the_store(real, box, api):
    steps = [
        "RUN: supervisor add --role builder --name kid 'Wait.'",
        "RUN: supervisor send kid 'Hello there.'",
    ]
    steps += ["RUN: supervisor status | grep kid", "RUN: true && supervisor send kid Again"]
    real.start("gatekeeper = mock-deny", lead=confined(*steps, delegate="builder", headless="yes"))
    until(lambda: len(results(api)) == 4, real.evidence)
    _, _, status, chained = results(api)
    assert "kid" in status and "a command of its own" in chained
    assert "Hello there." in box.supervisor("log", "kid").text
    assert not judged(api)


def test_a_planner_runs_anything_on_a_read_only_worktree_and_then_builds(real, box, api):
    steps = ["RUN: python3 -c 'print(6 * 7)'; touch early $TMPDIR/scratch", "PLAN: Do it."]
    real.start("gatekeeper = mock-deny", t=confined(*steps, mode="plan", approve="yes"))
    real.wait("t", "waiting", "has a plan")
    assert "42" in results(api)[0] and results(api)[0].count("Read-only file system") == 1
    box.supervisor("approve", real.inbox()[0]["id"])
    real.wait("t", "waiting", "no outcome")
    box.supervisor("send", "t", "RUN: touch late\n" + DONE)
    real.wait("t", "done")
    assert box.git("diff", "--name-only", "main", "t") == "late"
    assert not judged(api)


def test_a_read_only_role_writes_nothing_in_the_users_own_sandbox(real, box, api):
    own = {"sandbox": {"enabled": True, "autoAllowBashIfSandboxed": True}}
    box.write({".claude/settings.json": json.dumps(own)}, box.home)
    write = "RUN: python3 -c \"open('a', 'w')\""
    real.start(
        "gatekeeper = mock-allow", t={"prompt": f"{write}\n{DONE}", "role": "reviewer", "headless": "yes"}
    )
    real.wait("t", "done")
    assert "Read-only file system" in results(api)[0]
    assert box.git("diff", "--name-only", "main", "t") == ""


def test_git_add_works_in_the_users_own_sandbox(real, box):
    box.write({".claude/settings.json": json.dumps({"sandbox": {"enabled": True}})}, box.home)
    real.start(
        "gatekeeper = mock-allow",
        t={"prompt": f"RUN: touch a && git add -A && git commit -m Mine\n{DONE}", "headless": "yes"},
    )
    real.wait("t", "done")
    assert box.git("show", "--name-only", "--format=%s", "t").split() == ["Mine", "a"]
