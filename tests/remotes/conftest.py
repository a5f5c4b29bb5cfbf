"""A remote, and a colleague who has a clone of it."""

import pytest


class Colleague:
    def __init__(self, box, bare):
        self.box, self.bare, self.clone = box, bare, box.folder / "colleague"
        box.git("clone", "-q", bare, self.clone)

    def push(self, files, branch="main", message="Colleague's change"):
        """Commit on the tip of a remote branch, or on a new one from main, and return the commit."""
        git = lambda *args, **options: self.box.git(*args, cwd=self.clone, **options)  # noqa: E731
        git("fetch", "-q")
        start = branch if git("branch", "-r", "--list", f"origin/{branch}") else "main"
        git("checkout", "-q", "--detach", f"origin/{start}")
        self.box.commit(files, self.clone, message)
        git("push", "-q", "origin", f"HEAD:refs/heads/{branch}")
        return git("rev-parse", "HEAD")

    def files(self, branch="main"):
        """The files that a branch has on the remote."""
        return self.box.git("ls-tree", "-r", "--name-only", branch, cwd=self.bare).split()

    def tip(self, branch="main"):
        return self.box.git("rev-parse", "-q", "--verify", branch, cwd=self.bare, code=None)

    def hook(self, name, script):
        """Give the remote a hook."""
        self.box.write({f"hooks/{name}": f"#!/bin/sh\n{script}\n"}, self.bare)
        (self.bare / "hooks" / name).chmod(0o755)


@pytest.fixture
def colleague(box):
    """A colleague on a plain git remote, which is the repository's `origin`."""
    bare = box.folder / "remote.git"
    box.git("init", "-q", "--bare", bare)
    box.git("remote", "add", "origin", bare)
    box.git("push", "-qu", "origin", "main")
    return Colleague(box, bare)


@pytest.fixture
def maintainer(box, github):
    """A colleague on GitHub."""
    return Colleague(box, github.bare)
