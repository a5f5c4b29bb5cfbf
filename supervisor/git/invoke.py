"""Runs git commands.

Every call passes `--no-optional-locks`. Otherwise a command such as `git status` could lock the index just
when an agent commits, and the agent's commit would fail.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError

# The author and committer, as environment variables, of internal commits that never reach a user's branch.
INTERNAL_IDENTITY = {
    f"GIT_{who}_{what}": "supervisor" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
}


def command_in(where: Path) -> list[str]:
    """Return the words that start each of our git commands in a folder."""
    return ["git", "--no-optional-locks", "-C", str(where)]


def run_git(
    where: Path,
    *args: str | Path,
    stdin: str = "",
    env: Mapping[str, str] | None = None,
    keep: int | None = None,
) -> process.Finished:
    """Run git in the folder `where`, and return its exit code and output, even if it fails.

    `keep` is as in `process.run`.
    """
    return process.run([*command_in(where), *args], stdin=stdin, env=env, keep=keep)


def git(where: Path, *args: str | Path, stdin: str = "", env: Mapping[str, str] | None = None) -> str:
    """Run git in the folder `where`, and return its output without the last newline.

    Raises with git's own message if the command fails.
    """
    done = run_git(where, *args, stdin=stdin, env=env)
    if not done.ok:
        raise SupervisorError(f"git {args[0]} failed: {(done.err or done.out).strip()}")
    return done.out.removesuffix("\n")


def git_or_none(where: Path, *args: str | Path) -> str | None:
    """Run git and return its output without the last newline, or None if it exits with an error."""
    done = run_git(where, *args)
    return done.out.removesuffix("\n") if done.ok else None


def git_entries(where: Path, *args: str | Path, stdin: str = "") -> list[str]:
    """Run a git command that was given `-z`, and return its NUL-separated entries. Raises if it fails."""
    return [entry for entry in git(where, *args, stdin=stdin).split("\0") if entry]


def feed_git(where: Path, entries: Iterable[str], *args: str, env: Mapping[str, str] | None = None) -> None:
    """Run git with these NUL-terminated entries on stdin, unless there are none. Raises if it fails."""
    if stdin := "".join(f"{entry}\0" for entry in entries):
        git(where, *args, stdin=stdin, env=env)


def without_checkout(git_dir: Path) -> tuple[Path, str, str]:
    """Return the first arguments for `git(...)` that make it work on a git directory alone.

    Such a call works even if the checkout that belongs to the git directory is gone.
    """
    return git_dir, "--git-dir=.", "--work-tree=."
