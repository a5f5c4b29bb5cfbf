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
