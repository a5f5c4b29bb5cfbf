"""Panes that the user opens in the agents' tmux session."""

import json

import pytest

from tests.sandbox import until
from tests.team import DONE

REPORT = "import json, os; print(json.dumps({**os.environ, 'cwd': os.getcwd()}))"
TELL_PORT = "RUN: echo $SUPERVISOR_PORT > $HOME/port-$SUPERVISOR_TASK"


def port_of(box, task):
    """Return the port that a task's agent was given."""
    told = box.home / f"port-{task['name']}"
    return until(lambda: told.exists() and told.read_text().strip())


def look(box, *command):
    """Open a pane with this tmux command, and return its shell's variables and `cwd`."""
    pane = box.tmux(*command, "-P", "-F", "#{pane_id}")
    script, seen = box.folder / "report.py", box.folder / f"seen{pane[1:]}"
    script.write_text(REPORT)
    box.tmux("send-keys", "-t", pane, f"/usr/bin/env python3 {script} > {seen}; exit", "Enter")
    return json.loads(until(lambda: seen.exists() and seen.read_text().endswith("\n") and seen.read_text()))


@pytest.fixture
def windows(team, box):
    box.env |= {"STALE": "yes"}
    box.tmux("new-session", "-d", "-s", "earlier")
    del box.env["STALE"]
    box.env |= {"FROM_THE_COMMAND": "yes"}
    box.commit({"src/app.py": ""})
    team.start(first=f"{TELL_PORT}\nHANG:", second={"prompt": f"{TELL_PORT}\nHANG:", "branch": "it's#S"})
    del box.env["FROM_THE_COMMAND"]
    team.wait("first", "working")
    team.wait("second", "working")
    return team.windows()


def test_a_new_pane_has_the_worktree_and_environment_of_its_windows_task(team, box, windows):
    for name, task in team.tasks().items():
        seen = look(box, "split-window", "-t", windows[name])
        assert (seen["cwd"], seen["SUPERVISOR_PORT"]) == (task["worktree"], port_of(box, task))
        assert seen["FROM_THE_COMMAND"] == "yes"
        assert not {"STALE", "SUPERVISOR_TASK", "SUPERVISOR_RUN"} & seen.keys()


def test_a_folder_inside_the_worktree_and_the_users_default_command_are_kept(team, box, windows):
    box.tmux("set", "-g", "default-command", "OWN=yes exec /bin/sh")
    inside = team.worktree("first") / "src"
    seen = look(box, "split-window", "-t", windows["first"], "-c", inside)
    assert (seen["cwd"], seen["OWN"]) == (str(inside), "yes")


def test_a_new_window_belongs_to_no_task(box, windows):
    seen = look(box, "new-window", "-t", "=app-agents:", "-c", "#{session_path}")
    assert seen["cwd"] == str(box.repo) and "SUPERVISOR_PORT" not in seen


def test_a_pane_opens_in_the_worktree_after_the_saved_environment_is_deleted(team, box):
    team.start(first=DONE, second=f"{TELL_PORT}\n{DONE}")
    team.wait("first", "done")
    task = team.wait("second", "done")
    for saved in (box.repo / ".git/supervisor/secrets").iterdir():
        saved.unlink(missing_ok=True)
    seen = look(box, "split-window", "-t", team.windows()["second"])
    assert (seen["cwd"], seen["SUPERVISOR_PORT"]) == (task["worktree"], port_of(box, task))
