"""Runs git. No call takes an optional lock, as that would make an agent's own commit fail."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError

# Who makes the commits that are only for our own reckoning.
NOBODY = {f"GIT_{who}_{what}": "supervisor" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


def run_git(
    where: Path, *args: str | Path, stdin: str = "", env: Mapping[str, str] | None = None
) -> process.Finished:
    return process.run(["git", "--no-optional-locks", "-C", where, *args], stdin=stdin, env=env)


def git(where: Path, *args: str | Path, stdin: str = "", env: Mapping[str, str] | None = None) -> str:
    """Git's output without its last newline. A failure raises, in git's own words."""
    done = run_git(where, *args, stdin=stdin, env=env)
    if not done.ok:
        raise SupervisorError(f"git {args[0]} failed: {(done.err or done.out).strip()}")
    return done.out.removesuffix("\n")


def git_or_none(where: Path, *args: str | Path) -> str | None:
    """Git's output, or None where its answer is no."""
    done = run_git(where, *args)
    return done.out.removesuffix("\n") if done.ok else None


def git_entries(where: Path, *args: str | Path, stdin: str = "") -> list[str]:
    """The entries that a command run with `-z` prints."""
    return [entry for entry in git(where, *args, stdin=stdin).split("\0") if entry]
