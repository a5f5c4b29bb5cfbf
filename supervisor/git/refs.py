"""Reads and moves branches and other refs, and lists the commits between them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import locks
from supervisor.git.invoke import git, git_or_none, run_git, without_checkout
from supervisor.git.repository import Repository, commit_of


def head(checkout: Path) -> str:
    return git(checkout, "rev-parse", "HEAD")


def branch_tip(root: Path, branch: str) -> str | None:
    """Return a local branch's commit, or None if it does not exist. A tag of that name does not count."""
    return commit_of(root, f"refs/heads/{branch}")


def head_in(git_dir: Path) -> tuple[str | None, str | None]:
    """Return the branch and the commit of a worktree from its git directory, as its folder may be gone."""
    ref = git_or_none(*without_checkout(git_dir), "symbolic-ref", "--quiet", "HEAD")
    commit = git_or_none(*without_checkout(git_dir), "rev-parse", "--verify", "--quiet", "HEAD")
    return ref.removeprefix("refs/heads/") if ref else None, commit


def merge_base(root: Path, *commits: str) -> str | None:
    """Return the newest ancestor that all these commits share, if there is one."""
    return git_or_none(root, "merge-base", *(["--octopus"] if len(commits) > 2 else []), *commits)


def fork_point(root: Path, head: str, tips: Sequence[str]) -> str | None:
    """Return the newest ancestor of `head` that any of the `tips` has, if there is one."""
    return git_or_none(root, "merge-base", head, *tips) if tips else None


def fork_points(root: Path, head: str, tips: Sequence[str]) -> list[str]:
    """Return every `fork_point`. There are several if `head` has taken in tips that have diverged."""
    return (git_or_none(root, "merge-base", "--all", head, *tips) or "").split() if tips else []


def commits_between(root: Path, start: str, tip: str) -> list[str]:
    """Return the commits that `tip` has and `start` lacks, newest first."""
    return git(root, "rev-list", tip, f"^{start}").split()


def has_merges(root: Path, start: str, tip: str) -> bool:
    """Return whether any commit that `tip` has and `start` lacks is a merge."""
    return bool(git_or_none(root, "rev-list", "--merges", "--max-count=1", tip, f"^{start}"))


def commits_not_in(root: Path, tip: str, others: Sequence[str]) -> list[str]:
    """Return the commits that `tip` has and all of `others` lack. Others that no longer exist are ignored."""
    return _history(root, [tip], others)


@lru_cache(maxsize=32)
def only_in(root: Path, commits: tuple[str, ...], others: tuple[str, ...]) -> frozenset[str]:
    """Return the history of these commits that all of `others` lack. Any that no longer exist are ignored.

    All must be ids, and not names, as the answer is remembered: the tasks of a batch ask the same question.
    """
    return frozenset(_history(root, commits, others))


def _history(root: Path, commits: Sequence[str], without: Sequence[str]) -> list[str]:
    listed = "\n".join([*commits, *(f"^{commit}" for commit in without), ""])
    return git(root, "rev-list", "--ignore-missing", "--stdin", stdin=listed).split() if commits else []


def messages_between(root: Path, start: str, tip: str, *, without: str | None = None) -> list[str]:
    """Return the messages of the commits that `tip` has and `start` lacks, oldest first, without merges.

    The ancestors of `without` are left out too.
    """
    # Not `git log`, whose output the user's settings change.
    options = ("--no-merges", "--reverse", "--no-commit-header", "--format=%B%x00")
    listed = git(root, "rev-list", *options, f"{start}..{tip}", f"^{without or start}")
    return [text.strip() for text in listed.split("\0")[:-1]]


def earlier_tips(root: Path, branch: str) -> list[str]:
    """Return the commits that a branch has been at, newest first, as far as its reflog goes."""
    listed = git_or_none(root, "rev-list", "--walk-reflogs", "--max-count=1000", f"refs/heads/{branch}", "--")
    return list(dict.fromkeys((listed or "").split()))


def describe_missing(
    root: Path, commit: str, others: Sequence[str], *, or_any_ref: bool = False
) -> list[str]:
    """Return "HASH SUBJECT" for each ancestor of `commit` that none of `others` has.

    With `or_any_ref`, a commit that is on any branch, remote branch or tag is left out too.
    """
    flags = ("--ignore-missing", "--no-commit-header", "--format=%h %s")
    any_ref = ("--branches", "--remotes", "--tags") if or_any_ref else ()
    return git(root, "rev-list", *flags, commit, "--not", *others, *any_ref, "--").splitlines()


def all_commits(git_dir: Path) -> set[str]:
    """Return every commit that a ref in this git directory leads to."""
    return set(git(*without_checkout(git_dir), "rev-list", "--all").split())


def is_on_a_branch(root: Path, commit: str) -> bool:
    """Whether a local branch, or a remote one as we last fetched it, has the commit."""
    return bool(git_or_none(root, "for-each-ref", "--contains", commit, "refs/heads", "refs/remotes"))


def commits_under(root: Path, prefixes: Sequence[str]) -> list[str]:
    """Return the commits of all refs under these prefixes."""
    return git(root, "for-each-ref", "--format=%(objectname)", *prefixes).split() if prefixes else []


def is_being_rebased(repository: Repository, branch: str) -> bool:
    """Whether any worktree is rebasing this branch. Git then lists the branch as checked out nowhere."""
    markers = ("rebase-*/head-name", "worktrees/*/rebase-*/head-name")
    paths = (path for marker in markers for path in repository.common.glob(marker))
    return any(path.read_text().strip() == f"refs/heads/{branch}" for path in paths)


def last_shared(root: Path, commit: str, other: str) -> str | None:
    """Return the newest of a commit and its first parents that `other` contains too, if there is one."""
    lacking = git(root, "rev-list", "--first-parent", commit, "--not", other).split()
    return commit_of(root, f"{lacking[-1]}^") if lacking else commit


def set_ref(root: Path, ref: str, commit: str) -> None:
    git(root, "update-ref", ref, commit)


def move_branch(
    root: Path, branch: str, old: str | None, new: str, why: str, env: Mapping[str, str] | None = None
) -> None:
    """Move a branch from `old` to `new`, or create it if `old` is None. Raises if it is anywhere else."""
    git(root, "update-ref", "-m", why, f"refs/heads/{branch}", new, old or "", env=env)


def create_branches(root: Path, commits: Mapping[str, str]) -> bool:
    """Create all these branches in one call, or none if git refuses any. Tell which of the two."""
    orders = "".join(f"create refs/heads/{branch} {commit}\n" for branch, commit in commits.items())
    return run_git(root, "update-ref", "-m", "branch: Created", "--stdin", stdin=orders).ok


def delete_under(root: Path, prefixes: Sequence[str]) -> None:
    """Delete all refs under these prefixes."""
    if orders := git(root, "for-each-ref", "--format=delete %(refname)", *prefixes):
        git(root, "update-ref", "--stdin", stdin=f"{orders}\n")


def delete_branch(repository: Repository, branch: str) -> None:
    """Delete a branch, merged or not. Raises with git's reason, such as that it is checked out."""
    locks.free_refs(repository, f"refs/heads/{branch}")
    done = run_git(repository.root, "branch", "--delete", "--force", "--", branch)
    if not done.ok:
        raise SupervisorError(done.err.strip())
