"""Finds the repository from any of its folders or worktrees, and answers questions about it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git.command import git, git_entries, git_or_none, run_git


@dataclass(frozen=True)
class Repository:
    root: Path  # the main checkout
    common: Path  # the git directory that all worktrees share


@dataclass(frozen=True)
class Worktree:
    path: Path
    head: str | None
    branch: str | None


def discover(path: Path) -> Repository:
    if not path.is_dir():
        raise SupervisorError(f"{path} is not a folder.", "Give the path of a git repository.")
    found = run_git(
        path, "rev-parse", "--path-format=absolute", "--git-common-dir", "--git-dir", "--show-toplevel"
    )
    lines = [Path(line) for line in found.out.splitlines()]
    if not lines:
        if "not a git repository" in found.err:
            raise SupervisorError(f"{path.resolve()} is not in a git repository.", "Run `git init` there.")
        raise SupervisorError(f"git cannot open {path.resolve()}: {found.err.strip()}")
    common = lines[0]
    if found.ok and lines[1] == common:
        return Repository(lines[2], common)
    if git_or_none(common, "config", "--bool", "core.bare") != "true":
        # A submodule's git directory lies elsewhere, and names its checkout.
        return Repository(
            (common / (git_or_none(common, "config", "core.worktree") or "..")).resolve(), common
        )
    raise SupervisorError(
        f"{common} is a bare repository, so it has no main checkout for tasks.conf and CLAUDE.md.",
        "Run this in an ordinary clone of it.",
    )


def commit_of(where: Path, revision: str) -> str | None:
    return git_or_none(
        where, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"
    )


def current_branch(where: Path) -> str | None:
    ref = git_or_none(where, "symbolic-ref", "--quiet", "HEAD")
    return ref.removeprefix("refs/heads/") if ref else None


def branches(where: Path) -> dict[str, str]:
    """Each local branch with its commit."""
    lines = git(where, "for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads")
    return {name: commit for name, _, commit in (line.partition(" ") for line in lines.split("\n") if line)}


def worktrees(where: Path) -> list[Worktree]:
    """Every registered worktree, the main checkout first. A folder may be gone."""
    found: list[dict[str, str]] = []
    for entry in git_entries(where, "worktree", "list", "--porcelain", "-z"):
        key, _, value = entry.partition(" ")
        if key == "worktree":
            found.append({})
        found[-1][key] = value
    return [
        Worktree(Path(w["worktree"]), w.get("HEAD"), w.get("branch", "").removeprefix("refs/heads/") or None)
        for w in found
    ]
