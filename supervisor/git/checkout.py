"""Merges, rebases and commits in a checkout. Each overrides the user's settings that would change it."""

import time
from collections.abc import Mapping
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import index, locks, worktrees
from supervisor.git.invoke import git, git_or_none, run_git
from supervisor.git.refs import branch_tip
from supervisor.git.repository import commit_of, current_branch
from supervisor.process import Finished

Env = Mapping[str, str]


class Switched(SupervisorError):
    """Someone has switched a checkout to another branch."""


def fast_forward(checkout: Path, branch: str, commit: str, env: Env) -> Finished:
    """Fast-forward a checkout's branch, or change nothing. It overwrites no ignored file.

    Raises `Switched` if the checkout is on another branch by now, and an error that says what to set if
    it takes only signed commits.
    """
    options = ["--ff-only", "--no-overwrite-ignore", "--no-autostash", "--no-squash", "--quiet"]
    deadline = time.monotonic() + locks.PATIENCE
    while True:
        # Whoever had the index's lock may have been switching branches.
        if current_branch(checkout) != branch:
            raise Switched(f"{checkout} is no longer on {branch}.")
        done = run_git(checkout, "merge", *options, commit, env=env)
        if done.ok and branch_tip(checkout, branch) != commit and commit_of(checkout, "HEAD") == commit:
            # Someone switched branches after the test above, so git has moved the wrong one. Undo that.
            reset(checkout, "ORIG_HEAD", env)
            continue
        if done.ok or "index.lock" not in done.err or time.monotonic() > deadline:
            break
        time.sleep(0.2)
    if not done.ok and _refuses_signature(checkout, commit, env):
        raise SupervisorError(
            f"merge.verifySignatures is set, and git does not trust the merge's commit: {done.err.strip()}",
            "Set commit.gpgSign, with a user.signingKey that git trusts, and merge again.",
        )
    return done


def _refuses_signature(checkout: Path, commit: str, env: Env) -> bool:
    if git_or_none(checkout, "config", "--bool", "merge.verifySignatures") != "true":
        return False
    # Unless the user has set another level, a merge wants more trust than `verify-commit` does.
    level = git_or_none(checkout, "config", "gpg.minTrustLevel") or "marginal"
    return not run_git(checkout, "-c", f"gpg.minTrustLevel={level}", "verify-commit", commit, env=env).ok


def start_merge(checkout: Path, commit: str, message: str, env: Env) -> Finished:
    """Merge a commit without committing, and leave any conflicts in the files."""
    options = ["--no-ff", "--no-commit", "--no-autostash", "--no-squash", "-m", message]
    # The commit is the target's or an internal one. Signatures count when the result lands.
    options.append("--no-verify-signatures")
    # Without rerere, which would put in an earlier resolution that has just failed.
    return run_git(checkout, "-c", "rerere.enabled=false", "merge", *options, commit, env=env)


def set_second_parent(checkout: Path, commit: str) -> None:
    """Choose the second parent of the merge that the checkout's next commit concludes."""
    (worktrees.git_dir(checkout) / "MERGE_HEAD").write_text(f"{commit}\n")


def has_unfinished_merge(checkout: Path) -> bool:
    return (worktrees.git_dir(checkout) / "MERGE_HEAD").exists()


def drop_empty_merge(checkout: Path) -> bool:
    """Forget an unfinished merge that has changed nothing in the index, and tell whether there was one.

    Git leaves one, and reports a conflict, if it cannot lock or write the index. To commit that merge would
    undo all the work of the other side.
    """
    if not has_unfinished_merge(checkout) or index.staged(checkout):
        return False
    for path in worktrees.git_dir(checkout).glob("MERGE_*"):
        erase(path)
    return True


def rebase(checkout: Path, onto: str, start: str, tip: str, env: Env) -> bool:
    """Replay the commits from `start` to `tip` on `onto`, with HEAD detached. Tell whether that worked."""
    options = ["--no-autostash", "--no-update-refs", "--no-autosquash", "--onto", onto]
    return run_git(checkout, "rebase", *options, start, tip, env=env).ok


def detach_afresh(checkout: Path, commit: str) -> None:
    """Detach HEAD at a commit, and drop any unfinished merge or rebase. The files are not updated.

    It removes git's locks too, so it is only for a checkout that nobody else uses.
    """
    for pattern in ("MERGE_*", "rebase-*", "index.lock", "HEAD.lock"):
        for path in worktrees.git_dir(checkout).glob(pattern):
            erase(path)
    git(checkout, "update-ref", "--no-deref", "HEAD", commit)


def read_tree(checkout: Path, tree: str, env: Env | None) -> None:
    """Overwrite the index and the tracked files with a tree."""
    git(checkout, "read-tree", "-u", "--reset", tree, env=env)


def reset(checkout: Path, commit: str, env: Env) -> None:
    """Move the branch and its files to a commit. Raises if that would overwrite an uncommitted change."""
    git(checkout, "reset", "--keep", commit, env=env)


def commit_without_hooks(checkout: Path, message: str, env: Env, *, second_parent: str | None) -> Finished:
    """Commit what is staged, with the user's signing. The caller must have run the hooks."""
    if second_parent:
        set_second_parent(checkout, second_parent)
        (worktrees.git_dir(checkout) / "MERGE_MODE").write_text("no-ff")
    command = ("-c", "core.hooksPath=/dev/null", "commit", "--cleanup=whitespace", "-F", "-")
    return run_git(checkout, *command, stdin=message, env=env)


def attach_head(checkout: Path, branch: str) -> None:
    """Point HEAD at a branch, and leave the index and the files alone."""
    git(checkout, "symbolic-ref", "HEAD", f"refs/heads/{branch}")
