"""Nothing is destroyed or used that is not provably ours."""

import shutil
import sys

import psutil
import pytest

from supervisor.git import worktrees
from supervisor.git.repository import discover
from supervisor.hosts import processes
from tests.landing.scenes import files, finished, work
from tests.sandbox import until
from tests.team import DONE


@pytest.mark.parametrize("save", ["true", "git add -A; git commit -qm Mine", "echo mine > .gitignore"])
def test_a_failed_start_keeps_a_persons_work(team, box, save):
    box.commit({"TODO.md": "x"})
    box.supervisor("add", "--draft", "--name", "a", "--model", "sonnet", "--needs", "TODO.md", "Do it.")
    box.supervisor("task", "claim", "a")
    box.run("sh", "-c", f"echo mine > mine; rm TODO.md; {save}", cwd=team.worktree("a"))
    box.supervisor("stop", "a")
    box.supervisor("resume", "a", code=None)
    team.wait("a", "failed", "it needs TODO.md")
    assert (team.worktree("a") / "mine").read_text() == "mine\n"


def test_what_a_failed_start_removes_is_archived_first(team, box):
    finished(team, code=3, a={"setup": "echo precious > notes; false"})
    assert not team.worktree("a").exists() and box.git("branch", "--list", "a") == ""
    assert box.run("grep", "-r", "precious", ".git/supervisor/cleaned").stdout


def test_daemons_that_an_agent_started_outlive_it(team, box):
    start = f"tmux new -d -s build; ssh-agent -a {box.folder}/ssh; sleep 600 & echo $! > {box.folder}/own"
    team.start(a={"prompt": work(f"{start}; touch began; {team.pause()}"), "headless": "yes"})
    until((team.worktree("a") / "began").exists)
    own = psutil.Process(int((box.folder / "own").read_text()))
    box.tmux("new-session", "-d", "-s", "owners")
    team.release()
    team.wait("a", "done")
    box.supervisor("clean", "--force", "a")
    assert box.tmux("list-panes", "-t", "owners", "-F", "#{pane_dead}") == "0"
    assert "SUPERVISOR_TASK" not in box.tmux("show-environment", "-g")
    assert (
        "no identities" in box.run("ssh-add", "-l", env={"SSH_AUTH_SOCK": f"{box.folder}/ssh"}, code=1).text
    )
    assert not own.is_running() or own.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("command", "is_shared"),
    [
        ("gpg-agent --homedir /home/me/.gnupg --daemon", True),
        ("/usr/bin/java -Xmx2g org.gradle.launcher.daemon.bootstrap.GradleDaemon 8.5", True),
        ("/usr/lib/git-core/git credential-cache--daemon /home/me/.cache/socket", True),
        ("ssh: /home/me/.ssh/cm-host [mux]", True),
        ("java -jar app.jar", False),
        ("grep GradleDaemon build.log", False),
        ("node server.js", False),
    ],
)
def test_shared_daemons(command, is_shared):
    words = command.split()
    assert processes.is_shared_daemon(words[0].rpartition("/")[2], words, is_detached=True) == is_shared


def test_a_copy_leaves_the_originals_tasks_alone(team, box):
    team.start(a=work(f"{team.pause()}; touch a"))
    team.wait("a", "working")
    copy = box.folder / "copy"
    box.run("cp", "-r", box.repo, copy)
    for args in ([], ["status"], ["clean", "--force", "a"]):
        assert f"copy of {box.repo}" in box.supervisor(*args, cwd=copy, code=1).stderr
    assert "Moved the copied store" in box.supervisor("doctor", "--fix", cwd=copy, code=None).text
    team.write(cwd=copy, b=DONE)
    box.supervisor("--headless", "--wait", cwd=copy)
    team.release()
    team.wait("a", "done")
    box.supervisor("merge", "a")
    assert len(team.heard("a")) == 1 and "a" in files(box)


@pytest.mark.parametrize("settings", ["", "worktrees = .worktrees"])
def test_a_moved_repository_keeps_its_tasks(team, box, settings):
    team.script("busy", "HANG:", work("touch busy"))
    team.start(settings, a=work("touch a"), busy={"headless": "yes"})
    team.wait("a", "done")
    team.wait("busy", "working", "thinking")
    team.expects_faults = True  # the old keeper may be in the middle of a pass
    box.repo = box.repo.rename(box.folder / "renamed")
    team.wait("busy", "done")
    box.supervisor("merge", "--all")
    assert files(box) == ["README.md", "a", "busy"]


@pytest.mark.parametrize("how", ["deleted", "restored"])
def test_a_new_task_never_meets_an_old_runs_files(team, box, how):
    database = box.repo / ".git/supervisor/store.db"
    box.supervisor("add", "--draft", "--model", "sonnet", "Later.")
    shutil.copy(database, box.folder / "backup")
    finished(team, a=DONE)
    until(lambda: not team.json("status")["keeper"])
    database.unlink()
    if how == "restored":
        shutil.copy(box.folder / "backup", database)
    finished(team, b={"prompt": work("touch b"), "merge": "auto"})
    assert "b" in files(box)


def test_a_new_store_starts_no_second_agent_beside_an_old_one(team, box):
    team.expects_faults = True
    team.start(a="HANG:")
    team.wait("a", "working", "thinking")
    (box.repo / ".git/supervisor/store.db").unlink()
    assert "does not know is working" in box.supervisor("doctor", code=1).stdout
    team.start(code=3, a={"prompt": "HANG:", "branch": "a"})
    team.wait("a", "failed", "does not know is working")
    assert len(team.heard("a")) == 1


def test_another_process_waits_for_the_lock_on_the_worktree_list(box):
    repository = discover(box.repo)
    attempt = "import fcntl, os; fcntl.flock(os.open('.git', 0), fcntl.LOCK_EX | fcntl.LOCK_NB)"
    command = [sys.executable, "-c", f"import sys; sys.tracebacklimit = 0; {attempt}"]
    with worktrees.registry_lock(repository):
        assert "BlockingIOError" in box.run(*command, code=1).stderr
    box.run(*command)
