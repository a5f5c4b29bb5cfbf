"""Detects whether a commit's changes have reached a target branch, by a merge, a squash or a rebase."""

from pathlib import Path

from supervisor.git import refs, trees
from supervisor.git.invoke import git
from supervisor.git.objects import run_merge_tree, tree_of

# How many of the target's earlier commits are examined. Each costs a merge.
_MAX_COMMITS = 200
# With more changed paths than this, the target's history is not filtered by path.
_MAX_PATHS = 500


def contains(root: Path, target_commit: str, commit: str) -> bool:
    """Return whether the history of `target_commit` includes all the changes that `commit` brings.

    This is true after a merge, a squash or a rebase, even if the target has changed the same lines since.
    """
    fork = refs.merge_base(root, target_commit, commit)
    if fork is None or fork == commit:
        return fork == commit
    names = trees.changes(root, fork, commit)
    if not names:
        return False  # commits that cancel out add nothing to any target, yet were never merged
    if _adds_nothing(root, target_commit, commit):
        return True
    # The target may have had all of the work at an earlier commit, and changed it since.
    # The commit that completed the work must have touched one of the work's files.
    paths = [f":(literal){name}" for name in names] if len(names) <= _MAX_PATHS else []
    since = git(root, "rev-list", "--reverse", "--full-history", f"{fork}..{target_commit}", "--", *paths)
    return any(_adds_nothing(root, earlier, commit) for earlier in since.split()[:_MAX_COMMITS])


def _adds_nothing(root: Path, target_commit: str, commit: str) -> bool:
    """Return whether `commit` merges cleanly into `target_commit` and leaves its tree unchanged."""
    merge = run_merge_tree(root, target_commit, commit)
    return merge.clean and merge.tree == tree_of(root, target_commit)


def has_reverts(root: Path, start: str, tip: str) -> bool:
    """Whether `git revert` made any of the commits that `tip` has and `start` lacks."""
    return bool(git(root, "rev-list", "-1", "--grep=This reverts commit", f"{start}..{tip}"))


def revert_of(root: Path, commit: str, tip: str) -> str | None:
    """Return the commit in the history of `tip` that reverts `commit`, unless it was itself reverted."""
    found = git(root, "rev-list", "-1", f"--grep=This reverts commit {commit[:7]}", f"{commit}..{tip}")
    return found if found and revert_of(root, found, tip) is None else None
