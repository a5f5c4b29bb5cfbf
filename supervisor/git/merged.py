"""Tells whether a target has a commit's work, however it got there."""

from __future__ import annotations

from pathlib import Path

from supervisor.git.command import git, git_entries, git_or_none

# Each of the target's commits that we try costs a merge.
_TRIES = 200
_PATHS = 500


def contains(root: Path, target_commit: str, commit: str) -> bool:
    """True after a merge, a squash or a rebase, also when the target has changed the same lines since."""
    fork = git_or_none(root, "merge-base", target_commit, commit)
    if fork is None or fork == commit:
        return fork == commit
    names = git_entries(root, "diff-tree", "-r", "--name-only", "-z", fork, commit)
    if not names:
        return False  # commits that cancel out add nothing to any target, yet were never merged
    if _adds_nothing(root, target_commit, commit):
        return True
    # The work may have been whole at an earlier commit, which then touched one of its files.
    paths = [f":(literal){name}" for name in names] if len(names) <= _PATHS else []
    since = git(root, "rev-list", "--reverse", "--full-history", f"{fork}..{target_commit}", "--", *paths)
    return any(_adds_nothing(root, earlier, commit) for earlier in since.split()[:_TRIES])


def _adds_nothing(root: Path, target_commit: str, commit: str) -> bool:
    tree = git_or_none(root, "merge-tree", "--write-tree", target_commit, commit)
    return tree is not None and tree == git(root, "rev-parse", f"{target_commit}^{{tree}}")
