import os
import subprocess

import pytest

from tests.sandbox import KEY, until
from tests.team import DONE


@pytest.mark.parametrize(
    "prompt",
    [
        "- starts with a dash",
        "ends with;",
        "/clear $(id) `id` #(date) 'a' \"b\" \\",
        "修复 🙂\n\n  x",
        "x" * 200_000,
    ],
    ids=["dash", "semicolon", "shell", "unicode", "large"],
)
def test_the_prompt_arrives_byte_for_byte(team, box, prompt):
    box.write({"p.txt": prompt, "tasks.conf": "[task]\nbranch = 1\nmodel = haiku\nprompt_file = p.txt\n"})
    box.supervisor()
    assert until(lambda: team.heard("1")) == [prompt]


def test_windows_have_names_colours_states_and_a_banner(team, box):
    out = team.start(one=DONE, two={"mode": "plan"}, three="Think.").stdout
    assert f"cd {team.worktree('one')}" in out and "tmux attach -t app-agents" in out
    team.wait("one", "done")
    listed = box.tmux("list-windows", "-t", "=app-agents", "-F", "#W #{window-status-style}").splitlines()
    assert [line.split(",")[0] for line in listed] == [
        "one bg=colour33",
        "two bg=colour220",
        "three bg=colour166",
    ]
    line = ("display", "-p", "-t", team.windows()["one"], "#{E:window-status-format} #{set-titles} #T")
    until(lambda: box.tmux(*line) == " 0 one ✓ done  1 one", lambda: box.tmux(*line))
    for words in ("Branch: two", "Model:  sonnet", "plan (read-only)", "CLAUDE.md", "/statusline"):
        assert words in team.screen("two")


def test_odd_paths_names_locale_and_tmux_configuration(team, box):
    repo = box.new_repo("C#Sharp #(touch pwned)/my.app é")
    box.trust(repo)
    (box.home / ".tmux.conf").write_text(
        "set -g base-index 1\nset -g destroy-unattached on\nset -s exit-unattached on\n"
        "set -g default-shell /bin/false\nset -g default-command false\nnonsense\n"
    )
    names = ["v1.2", "a;", "a#(id)", "fix#Sync", "x/y", "修复"]
    blocks = "".join(f"[task]\nbranch = {name}\nprompt = RUN: pwd > where\n" for name in names)
    box.write({"tasks.conf": blocks}, repo)
    box.supervisor("--model", "haiku", "--billing", "pro", cwd=repo, env={"LANG": "C", "LC_ALL": "POSIX"})
    for name in names:
        worktree = team.wait(name, "waiting", cwd=repo)["worktree"]
        assert worktree == f"{repo}-{name.replace('/', '-')}"
        assert box.run("cat", "where", cwd=worktree).stdout == worktree + "\n"
    assert list(team.windows()) == names
    assert box.tmux("list-sessions", "-F", "#S") == "my_app é-agents"
    assert not list(box.folder.rglob("pwned"))


def test_two_repositories_with_one_name_get_a_session_each(team, box):
    other = box.new_repo("elsewhere/app")
    box.trust(box.repo, other)
    team.start(one=DONE)
    team.write(two=DONE, cwd=other)
    box.supervisor("--billing", "pro", cwd=other)
    first, second = box.tmux("list-windows", "-a", "-F", "#S #W").splitlines()
    assert first == "app-agents one" and second.startswith("app-agents-") and second.endswith(" two")


def test_the_environment_is_the_commands_own_and_never_holds_the_key(team, box, api):
    box.tmux("new-session", "-d", "-s", "mine", "sleep 600", env={"STALE": "1", "CHANGED": "old"})
    socket = box.tmux("display", "-p", "#{socket_path},#{pid},0")
    team.write(one=f"RUN: env > seen\n{DONE}")
    env = {
        "CHANGED": "it's\nnew",
        "CLAUDECODE": "1",
        "GIT_DIR": "/nowhere",
        "TMUX": socket,
        "TMUX_TMPDIR": "/nowhere",
    }
    box.supervisor("--billing", "api", env=env | {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": api.url})
    team.wait("one", "done")
    seen = (team.worktree("one") / "seen").read_text()
    assert "CHANGED=it's\nnew" in seen and f"TMUX_PANE={team.windows()['one']}" in seen
    assert not [word for word in ("STALE", "CLAUDECODE", "GIT_DIR", KEY) if word in seen]
    for process in box.processes():
        assert (
            KEY
            not in box.run(
                "cat", f"/proc/{process.pid}/cmdline", f"/proc/{process.pid}/environ", code=None
            ).stdout
        )
    private = box.repo / ".git/supervisor"
    [holder] = [path for path in private.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]
    assert holder.stat().st_mode & 0o777 == 0o600 and private.stat().st_mode & 0o777 == 0o700
    box.supervisor("stop", "--all")
    until(lambda: not team.json("status")["keeper"], "the keeper to leave")
    assert not list((private / "secrets").iterdir())


def test_four_runs_at_once_and_one_after_start_nothing_twice(team, box):
    team.write(one=DONE, two=DONE, three=DONE)
    runs = [
        subprocess.Popen(["supervisor"], cwd=box.repo, env=box.env, stdin=subprocess.DEVNULL)
        for _ in range(4)
    ]
    assert [run.wait() for run in runs] == [0] * 4
    for name in ("one", "two", "three"):
        team.wait(name, "done")
    assert "one: left alone (done)" in box.supervisor().stdout
    assert box.tmux("list-windows", "-a", "-F", "#W").split() == ["one", "two", "three"]
    assert [len(team.heard(name)) for name in ("one", "two", "three")] == [1, 1, 1]


def test_max_parallel_queues_and_an_idle_agent_holds_no_slot(team):
    out = team.start("max_parallel = 1", one=f"RUN: {team.pause()}", two=DONE).stdout
    assert "queued: waits for a free slot" in out
    team.wait("one", "working", "running until")
    assert not team.worktree("two").exists()
    team.release()
    team.wait("two", "done")
    assert team.tasks()["one"]["state"] == "waiting"


def test_an_unrelated_folder_is_never_adopted_and_the_rest_go_on(team, box):
    box.write({".claude/mine": "keep"}, team.worktree("one"))
    out = team.start(one=DONE, two=DONE, code=3).stdout
    assert "is not a worktree of this repository" in out
    team.wait("two", "done")
    assert os.listdir(team.worktree("one")) == [".claude"] and not box.git("branch", "--list", "one")


def test_the_checkout_hook_runs_and_its_failure_is_rolled_back(team, box):
    hook = box.repo / ".git/hooks/post-checkout"
    hook.write_text('#!/bin/sh\necho "$3" > hooked\ncase $PWD in *bad) echo no thanks >&2; exit 1;; esac\n')
    hook.chmod(0o755)
    assert "no thanks" in team.start(bad=DONE, good=DONE, code=3).stdout
    assert (team.worktree("good") / "hooked").read_text() == "1\n"
    assert not team.worktree("bad").exists() and not box.git("branch", "--list", "bad")


def test_an_explicit_branch_and_our_own_worktree_are_reused_but_a_slug_takes_no_branch(team, box):
    box.git("branch", "fix-it")
    box.git("worktree", "add", "-q", "-b", "old", team.worktree("old"))
    box.commit({"earlier": "work"}, team.worktree("old"))
    box.git("branch", "copy", "old")
    box.write({".claude/CLAUDE.md": "the agent's lesson"}, team.worktree("old"))
    box.write({".claude/CLAUDE.md": "the owner's", ".claude/commands/x.md": "x"})
    blocks = "[task]\nbranch = old\nprompt = a\n[task]\nbranch = copy\nprompt = b\n[task]\nprompt = Fix it\n"
    box.write({"tasks.conf": blocks})
    box.supervisor("--model", "haiku")
    assert (team.worktree("copy") / "earlier").exists()
    assert (team.worktree("old") / ".claude/CLAUDE.md").read_text() == "the agent's lesson"
    assert (team.worktree("old") / ".claude/commands/x.md").exists()
    assert team.tasks()["fix-it"]["branch"].startswith("fix-it-")
    assert "left alone" in box.supervisor().stdout and len(team.tasks()) == 3


def test_uncommitted_memory_reaches_the_worktree_and_is_never_committed(team, box):
    box.commit({".claude/CLAUDE.md": "old\n"})
    box.write({".claude/CLAUDE.md": "old\nnew\n", ".claude/agents/a b*.md": "a", "CLAUDE.md": "root\n"})
    before = box.git("status", "--porcelain")
    team.start(one=f"RUN: echo x > .claude/own.md; git add -A; git commit -m work\n{DONE}")
    team.wait("one", "done")
    worktree = team.worktree("one")
    assert (worktree / ".claude/CLAUDE.md").read_text() == "old\nnew\n"
    assert (worktree / "CLAUDE.md").read_text() == "root\n"
    assert box.git("diff", "--name-only", "main", "one") == ".claude/own.md"
    assert box.git("status", "--porcelain", cwd=worktree) == "" and box.git("status", "--porcelain") == before


def test_a_detached_head_and_a_submodule_work(team, box):
    library = box.new_repo("library")
    box.git("config", "--global", "protocol.file.allow", "always")
    box.git("submodule", "add", "-q", library, "lib")
    box.git("commit", "-qm", "Add the library")
    box.git("checkout", "-q", "--detach")
    team.start(one=DONE)
    assert (team.worktree("one") / "lib/README.md").exists()
    assert box.git("rev-parse", "one") == box.git("rev-parse", "HEAD")


def test_repositories_that_cannot_work_get_a_clear_error(team, box):
    empty = box.new_repo("empty", commit=False)
    team.write(one=DONE, cwd=empty)
    assert "no commits yet" in box.supervisor(empty, code=1).stderr
    assert not (empty / ".git/supervisor").exists()
    box.git("clone", "-q", "--bare", ".", "../bare.git")
    assert "bare repository" in box.supervisor("../bare.git", code=1).stderr
    assert "not in a git repository" in box.supervisor(box.home, code=1).stderr
    assert "not a folder" in box.supervisor("/no/such", code=1).stderr
    assert "Did you mean `status`" in box.supervisor("stauts", code=1).stderr


def test_an_agent_that_dies_at_once_is_failed_and_keeps_its_output(team, box):
    box.program("claude", "echo 'unknown option --x' >&2; exit 7")
    team.start(one=DONE, code=None)
    assert "(7): unknown option --x" in team.wait("one", "failed")["reason"]
    assert "unknown option --x" in box.tmux("capture-pane", "-p", "-S", "-50", "-t", team.windows()["one"])


def test_an_agent_that_stays_silent_is_waiting(team, box):
    box.program("claude", '[ "$1" = --version ] || exec sleep 600')
    team.start(one=DONE)
    team.sql("UPDATE runs SET started = started - 60")
    assert "window" in team.wait("one", "waiting", "silent")["reason"]


def test_an_agent_that_is_slow_to_start_is_silent_only_once_it_stops_making_progress(team, box):
    # Like an agent on a busy machine, it gets a little processor time now and then.
    slow = "import time\nfor _ in range(16):\n start = time.process_time()\n time.sleep(0.5)\n"
    slow += " while time.process_time() - start < 0.03: pass"
    box.program("claude", f'[ "$1" = --version ] || {{ python -c "{slow}"; touch idle; exec sleep 600; }}')
    team.start(one=DONE)
    team.sql("UPDATE runs SET started = started - 60")
    team.wait("one", "waiting", "silent")
    assert (team.worktree("one") / "idle").exists()


def test_spawn_agent_takes_the_bash_tools_six_arguments(team, box):
    arguments = (box.repo, "solo", "haiku", "normal", "1", "--help me;")
    box.run("spawn-agent.sh", *arguments, cwd=box.home)
    assert until(lambda: team.heard("solo")) == ["--help me;"]
    assert "colour70" in box.tmux("list-windows", "-a", "-F", "#{window-status-style}")
    assert "left alone" in box.run("spawn-agent", *arguments).stdout
    assert "model" in box.run("spawn-agent", box.repo, "b", "$(id)", "normal", "0", "x", code=1).stderr
    box.run("spawn-agent", box.repo, "too-few", code=2)
