"""What the tests of merging have in common."""

from tests.team import DONE


def work(command):
    """A turn of the stand-in that runs one command and says that it is done."""
    return f"RUN: {command}\n{DONE}"


def finished(team, settings="", code=0, **tasks):
    """Run tasks headless until none can move."""
    team.write(settings, **tasks)
    return team.box.supervisor("--headless", "--wait", code=code)


def files(box, branch="main"):
    return box.git("ls-tree", "-r", "--name-only", branch).splitlines()


def hook(box, name, script):
    box.write({f".git/hooks/{name}": f"#!/bin/sh\n{script}\n"})
    (box.repo / ".git/hooks" / name).chmod(0o755)


def in_merge(command):
    """A command that runs on a merged result, and not in a task's own worktree."""
    return f"case $PWD in *.merge-*) {command};; esac"


def touching(names, **keys):
    """Tasks that each add a file of their own name."""
    return {name: {"prompt": work(f"touch {name}"), **keys} for name in names}


def lines(path):
    return path.read_text().splitlines() if path.exists() else []


def tips(box, branch="main", cwd=None):
    """The commits that a branch has pointed at, oldest first."""
    return box.git("rev-list", "--walk-reflogs", branch, cwd=cwd).split()[::-1]


def states(team):
    return {name: task["state"] for name, task in team.tasks().items()}
