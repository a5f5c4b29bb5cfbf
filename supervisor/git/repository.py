"""Finds a repository from any of its folders, lists its branches and worktrees, or creates a new one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git.invoke import git, git_entries, git_or_none, run_git


@dataclass(frozen=True)
class Repository:
    """Where a git repository is on disk."""

    root: Path  # the main checkout
    common: Path  # the git directory that all worktrees share
    bare: bool = False  # `root` is then one of its linked worktrees
    opened_in: Path | None = field(default=None, compare=False)  # the checkout in which the command runs


@dataclass(frozen=True)
class Worktree:
    """A checkout as `git worktree list` describes it."""

    path: Path
    head: str | None  # the commit that is checked out
    branch: str | None  # None if HEAD is detached


def discover(path: Path) -> Repository:
    """Return the repository that the folder `path` belongs to, even if `path` is in a linked worktree.

    Raises if there is none. Where git cannot name a main checkout, `root` is the git directory, and
    `project.location` knows more.
    """
    if not path.is_dir():
        raise SupervisorError(f"{path} is not a folder.", "Give the path of a git repository.")
    found = run_git(
        path, "rev-parse", "--path-format=absolute", "--git-common-dir", "--git-dir", "--show-toplevel"
    )
    lines = [Path(line) for line in found.out.splitlines()]
    if not lines:
        if "not a git repository" in found.err:
            raise _not_in_git(path.resolve())
        raise SupervisorError(f"git cannot open {path.resolve()}: {found.err.strip()}")
    common = lines[0]
    here = lines[2] if found.ok else None
    # Only in the main checkout is the git directory the common one.
    if here and lines[1] == common:
        return Repository(here, common, opened_in=here)
    if _is_bare(common):
        return Repository(here or common, common, bare=True, opened_in=here)
    # The main checkout is normally the folder around `.git`. A submodule's git directory is elsewhere,
    # and names its checkout in `core.worktree`.
    checkout = git_or_none(common, "config", "core.worktree") or (".." if common.name == ".git" else ".")
    return Repository((common / checkout).resolve(), common, opened_in=here)


class NotInRepository(SupervisorError):
    """A folder is in no git repository."""


def _not_in_git(path: Path) -> SupervisorError:
    for folder in (path, *path.parents):
        if (folder / ".jj").is_dir():
            return SupervisorError(
                f"{folder} is a jj repository that is not colocated with git.",
                "Run `jj git colocation enable` in its main workspace. That needs jj 0.35 or newer.",
            )
    return NotInRepository(f"{path} is not in a git repository.", "Run `git init` there.")


def _is_bare(folder: Path) -> bool:
    return git_or_none(folder, "config", "--bool", "core.bare") == "true"


def commit_of(where: Path, revision: str) -> str | None:
    """Return the id of the commit that `revision` names, or None if it names none."""
    return git_or_none(
        where, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"
    )


def current_branch(where: Path) -> str | None:
    """Return the name of the branch that is checked out in `where`, or None if HEAD is detached."""
    ref = git_or_none(where, "symbolic-ref", "--quiet", "HEAD")
    return ref.removeprefix("refs/heads/") if ref else None


def branches(where: Path) -> dict[str, str]:
    """Return the commit id of each local branch, by the branch's name."""
    return _tips_under(where, "refs/heads")


def remote_branches(where: Path) -> dict[str, str]:
    """Return the commit id of each remote branch as it was last fetched, by a name such as `origin/main`."""
    return _tips_under(where, "refs/remotes")


def branch_names(where: Path) -> set[str]:
    """Return the names of the local branches and of the remote ones, these without their remote's name."""
    return {*branches(where), *(name.partition("/")[2] for name in remote_branches(where))}


def _tips_under(where: Path, prefix: str) -> dict[str, str]:
    lines = git(where, "for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", prefix)
    return {name: commit for name, _, commit in (line.partition(" ") for line in lines.split("\n") if line)}


def worktrees(where: Path) -> list[Worktree]:
    """Return every registered worktree, the main checkout first. A worktree's folder may no longer exist.

    `where` should be the main checkout, as git lists the git directory in its place if the two are apart.
    """
    found: list[dict[str, str]] = []
    for entry in git_entries(where, "worktree", "list", "--porcelain", "-z"):
        key, _, value = entry.partition(" ")
        if key == "worktree":
            found.append({})
        found[-1][key] = value
    first, *linked = map(_worktree, found)
    if first.path == where and "bare" not in found[0]:
        return [first, *linked]
    here = where.resolve()
    if "bare" in found[0] or _is_bare(first.path):
        return sorted(linked, key=lambda worktree: worktree.path != here)
    if (here / ".git").is_file() and all(worktree.path != here for worktree in linked):
        first = replace(first, path=here)
    return [first, *linked]


def _worktree(attributes: dict[str, str]) -> Worktree:
    branch = attributes.get("branch", "").removeprefix("refs/heads/")
    return Worktree(Path(attributes["worktree"]), attributes.get("HEAD"), branch or None)


def create_repository(folder: Path, message: str, *, exclude: Sequence[str], env: Mapping[str, str]) -> None:
    """Turn a folder into a repository with one commit on `main`. The paths in `exclude` stay untracked."""
    git(folder, "init", "--quiet", "--initial-branch=main", env=env)
    git(folder, "add", "--", ".", *(f":!{path}" for path in exclude), env=env)
    git(folder, "commit", "--quiet", "--message", message, env=env)
