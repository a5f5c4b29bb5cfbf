"""Lists, creates and removes linked worktrees.

Creating one takes two steps: `register` is quick but runs one at a time, and `fill`, the slow checkout, can
run for many worktrees at once.
"""

import fcntl
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git.invoke import command_in, git, git_or_none, run_git
from supervisor.git.repository import Repository, Worktree, worktrees

# In the name of a merge's scratch worktree. `valid_branch` sees to it that no task's folder has that name.
SCRATCH = ".merge-"
# The file, in a worktree's git directory, that has the patterns of `ignore_privately`.
PRIVATE_IGNORE_FILE = "supervisor.ignore"
# The reason for which a worktree is locked until `register` has finished. It proves that the entry is ours.
_BEING_MADE = "supervisor is making this worktree"


def is_scratch(path: Path) -> bool:
    """Whether a worktree has the name of a merge's scratch worktree."""
    return f"-{SCRATCH}" in path.name


@contextmanager
def registry_lock(repository: Repository) -> Iterator[None]:
    """Take the lock, among all our threads and processes, for listing or changing the registered worktrees.

    Of two at once, either can fail: on git's config lock, or on the other's half-written entry.
    """
    # Each call opens the folder anew, as `flock` tells descriptors apart and not threads.
    descriptor = os.open(repository.common, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def registered(repository: Repository) -> list[Worktree]:
    """Return every registered worktree, the main checkout first. It takes `registry_lock` itself."""
    with registry_lock(repository):
        return worktrees(repository.root)


def checked_out_in(repository: Repository, branch: str) -> Path | None:
    """Return the worktree that has a branch checked out, if any does."""
    return next((each.path for each in registered(repository) if each.branch == branch), None)


def registered_git_dir(repository: Repository, path: Path) -> Path | None:
    """Return the git directory of the linked worktree that is registered at `path`, or None if none is.

    The worktree's folder need not exist any more.
    """
    return linked_worktrees(repository).get(path.resolve())


def linked_worktrees(repository: Repository) -> dict[Path, Path]:
    """Return the git directory of each linked worktree, by the worktree's path. It runs no program."""
    found: dict[Path, Path] = {}
    for pointer in repository.common.glob("worktrees/*/gitdir"):
        link = pointer.parent / os.fsdecode(pointer.read_bytes()).removesuffix("\n")
        found.setdefault(link.parent.resolve(), pointer.parent)
    return found


def belongs_to(path: Path, entry: Path) -> bool:
    """Return whether the folder `path` is the linked worktree whose git directory is `entry`.

    A symbolic link to that worktree does not count.
    """
    if path.is_symlink() or not (path / ".git").is_file():
        return False
    found = git_or_none(path, "rev-parse", "--absolute-git-dir")
    return found is not None and Path(found).resolve() == entry.resolve()


def register(repository: Repository, path: Path, branch: str | None, start: str | None) -> None:
    """Add a worktree at `path` without checking out its files.

    With only `branch`, the worktree is on that existing branch. With both, `branch` is created at `start`.
    With only `start`, HEAD is detached at that commit.
    """
    revision = start or branch
    if revision is None:
        raise ValueError("A worktree needs a branch or a commit to start from.")
    if branch is None:
        options = ["--detach"]
    elif start:
        options = ["--no-track", "-b", branch]
    else:
        options = []
    options += ["--quiet", "--no-checkout", "--lock", "--reason", _BEING_MADE]
    try:
        with registry_lock(repository):
            if path.is_relative_to(repository.root):
                _exclude(repository, path)
            git(repository.root, "worktree", "add", *options, "--", path, revision)
            (git_dir(path) / "locked").unlink()
    except SupervisorError:
        remove_half_made(repository)
        raise


def remove_half_made(repository: Repository) -> None:
    """Remove the worktrees whose `register` was cut short. They have no files yet.

    Such an entry may have a HEAD that names no commit, and then every fetch in the repository fails.
    """
    with registry_lock(repository):
        for lock in list(repository.common.glob("worktrees/*/locked")):
            if lock.read_bytes().strip() != _BEING_MADE.encode():
                continue
            for path, entry in linked_worktrees(repository).items():
                if entry == lock.parent:
                    (path / ".git").unlink(missing_ok=True)
                    with suppress(OSError):
                        path.rmdir()
            erase(lock.parent)


def _exclude(repository: Repository, path: Path) -> None:
    """List a worktree in `.git/info/exclude`, so that the main checkout around it does not show it.

    Only the worktree is listed and not its parent folder, which may contain other files.
    """
    line = os.fsencode(f"{pattern_for(str(path.relative_to(repository.root)))}/")
    (repository.common / "info").mkdir(exist_ok=True)
    with (repository.common / "info" / "exclude").open("a+b") as file:
        file.seek(0)
        before = file.read()
        if line not in before.splitlines():
            separator = b"\n" if before and not before.endswith(b"\n") else b""
            file.write(separator + line + b"\n")


def command_line_in(path: Path) -> list[str]:
    """Return the words by which a process is known as one of our git commands in this worktree."""
    return command_in(path)


def git_dir(path: Path) -> Path:
    """Return a checkout's own git directory: its `.git` folder, or the one that its `.git` file names."""
    try:
        with open(f"{path}/.git", "rb", buffering=0) as link:
            return path / os.fsdecode(link.read()).removeprefix("gitdir: ").removesuffix("\n")
    except IsADirectoryError:
        return path / ".git"


def around(folder: Path) -> Path | None:
    """Return the top of the linked worktree that a folder is in. A submodule on the way is passed over."""
    checkouts = (path for path in chain([folder], folder.parents) if os.path.isfile(f"{path}/.git"))
    return next((path for path in checkouts if os.path.exists(f"{git_dir(path)}/commondir")), None)


def is_filled(path: Path) -> bool:
    """Return whether a linked worktree's files have been checked out, as opposed to only being registered."""
    return (git_dir(path) / "index").exists()


def fill(path: Path, env: Mapping[str, str]) -> None:
    """Check out the files of a worktree that was only registered. Any number of calls can run at once."""
    # An earlier call may have been killed, and left its lock behind.
    (git_dir(path) / "index.lock").unlink(missing_ok=True)
    git(path, "read-tree", "-u", "--reset", "--no-recurse-submodules", "HEAD", env=env)


def run_checkout_hook(path: Path, env: Mapping[str, str]) -> None:
    """Run the repository's post-checkout hook in a new worktree. Raises if the hook fails.

    `git worktree add` normally runs this hook, but not when `register` tells it to skip the checkout.
    """
    head = git(path, "rev-parse", "HEAD")
    done = run_git(path, "hook", "run", "post-checkout", "--", "0" * len(head), head, "1", env=env)
    if not done.ok:
        raise SupervisorError(f"the repository's post-checkout hook failed: {done.err.strip()}")


def init_submodules(path: Path, env: Mapping[str, str]) -> None:
    """Clone and check out a worktree's submodules, recursively, if it has any."""
    if (path / ".gitmodules").exists():
        git(path, "submodule", "update", "--quiet", "--init", "--recursive", env=env)


def remove(repository: Repository, path: Path) -> None:
    """Remove a worktree with all of its files, saved or not. If its folder is gone, only unregister it."""
    with registry_lock(repository):
        section = _include_section(git_dir(path).name) if (path / ".git").is_file() else None
        git(repository.root, "worktree", "remove", "--force", "--force", "--", path)
        if section:
            run_git(repository.root, "config", "--remove-section", section)


def unregister_missing(repository: Repository, path: Path) -> None:
    """Remove git's entry for a worktree whose folder is gone. The branch stays.

    Unlike `remove`, this does not force: git refuses if the worktree is locked, or if its folder has come
    back with changes in it.
    """
    with registry_lock(repository):
        git(repository.root, "worktree", "remove", "--", path)


def repair(repository: Repository, paths: Sequence[Path]) -> None:
    """Connect a moved repository with its worktrees again. `paths` may have moved too."""
    with registry_lock(repository):
        run_git(repository.root, "worktree", "repair", "--", *(p for p in paths if (p / ".git").is_file()))


def ignore_privately(repository: Repository, path: Path, patterns: Sequence[str]) -> None:
    """Make git ignore these patterns in the worktree at `path`, and in no other checkout.

    Git has no ignore file for one worktree: `info/exclude` would apply to the main checkout too. So an
    `includeIf` section in the repository's config gives this worktree its own `core.excludesFile`.
    """
    users = excludes_file(repository.root)
    folder = git_dir(path).resolve()
    ours = folder / PRIVATE_IGNORE_FILE
    # Our file replaces the user's global ignore file in this worktree, so it starts as a copy of that file.
    before = next((file.read_bytes() for file in (ours, users) if file.is_file()), b"")
    ours.write_bytes(before + os.fsencode("\n".join(["", *patterns, ""])))
    git(path, "config", "--file", folder / "supervisor.config", "core.excludesFile", ours)
    included = f"worktrees/{folder.name}/supervisor.config"
    with registry_lock(repository):
        git(repository.root, "config", f"{_include_section(git_dir(path).name)}.path", included)


def forget_private_ignores(repository: Repository, git_dir_name: str) -> None:
    """Remove the config section that `ignore_privately` added for a worktree whose folder is gone."""
    with registry_lock(repository):
        run_git(repository.root, "config", "--remove-section", _include_section(git_dir_name))


def excludes_file(checkout: Path) -> Path:
    """Return the user's own ignore file that applies in a checkout. It may not exist."""
    configured = git_or_none(checkout, "config", "--type=path", "core.excludesFile")
    if configured:
        return checkout / configured
    return Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git", "ignore")


def pattern_for(name: str) -> str:
    """Return the gitignore pattern that matches exactly the path `name`.

    A pattern cannot contain a line break, so one in the name becomes the wildcard `?`.
    """
    escaped = re.sub(r"([\\*?\[ ])", r"\\\1", name)
    return "/" + re.sub(r"[\r\n]", "?", escaped)


def _include_section(git_dir_name: str) -> str:
    """Return the name of the git config section that applies only to the worktree with this git directory."""
    return f"includeIf.gitdir:./worktrees/{git_dir_name}"
